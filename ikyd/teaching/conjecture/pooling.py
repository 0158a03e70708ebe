"""A class's own rules as one list, merged by meaning."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ikyd.common.bitsets import Answers
from ikyd.common.translation import ngettext
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import RulePanel, rule_panel
from ikyd.inference.induction.spaces import Space
from ikyd.inference.induction.twins import mean_the_same
from ikyd.inference.panel import Note
from ikyd.rules import syntax as s
from ikyd.rules.rule import Rule


class Pool(NamedTuple):
    seen: Hypotheses
    panel: RulePanel


def _has_own_words(rule: Rule) -> bool:
    """A rule about spelling can be made to say anything, which must not go on a projector."""
    return any(isinstance(node, s.Spelling) and len(node.text) > 2 for node in s.nodes(rule.formula))


def pooled(lists: Iterable[Sequence[Rule]], seen: Hypotheses) -> Pool:
    """Each student's rules, after the clues of `seen`. Those that most thought of come first."""
    groups: list[list[tuple[int, Rule]]] = []
    # Only rules that agree after one card need to be compared after the others.
    agreeing: dict[Answers, list[list[tuple[int, Rule]]]] = {}
    found: dict[Rule, list[tuple[int, Rule]]] = {}
    for student, rules in enumerate(lists):
        for rule in (rule for rule in rules if not _has_own_words(rule)):
            if rule not in found:
                near = agreeing.setdefault(rule.answers(seen.deck.cards[0]), [])
                found[rule] = next((one for one in near if mean_the_same(one[0][1], rule)), [])
                if not found[rule]:
                    near.append(found[rule])
                    groups.append(found[rule])
            found[rule].append((student, rule))
    counts = {
        min((rule for _student, rule in group), key=lambda rule: (len(rule.label), rule.label)): len(
            dict(group)
        )
        for group in groups
    }
    rules = sorted(counts, key=lambda rule: (-counts[rule], rule.label))
    own = Hypotheses.of(Space(seen.deck, rules)).told(seen.clues)
    tags = (ngettext("{n} of us", "{n} of us", counts[rule]).format(n=counts[rule]) for rule in rules)
    return Pool(
        own, rule_panel(own, {place: Note("unsure", tag) for place, tag in enumerate(tags)}, flat=True)
    )
