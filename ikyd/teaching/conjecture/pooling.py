"""This module pools a class's own rules in one list, where rules with the same meaning are merged."""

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
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

# A group holds rules that mean the same, each after the number of a student who thought of it.
_Group = list[tuple[int, Rule]]


class Pool(NamedTuple):
    """A pool holds the class's rules after the clues, and a panel that says how many thought of each."""

    seen: Hypotheses
    panel: RulePanel


def _has_own_words(rule: Rule) -> bool:
    """Says whether a rule quotes more than two letters of a student's own choosing.

    A rule about spelling can be made to say anything, which must not go on a projector.
    """
    return any(isinstance(node, s.Spelling) and len(node.text) > 2 for node in s.nodes(rule.formula))


def _grouped_by_meaning(lists: Iterable[Sequence[Rule]], deck: Deck) -> list[_Group]:
    groups: list[_Group] = []
    group_of: dict[Rule, _Group] = {}
    # Only rules that agree after one card need to be compared after the others.
    agreeing: dict[Answers, list[_Group]] = {}

    def find_or_begin_group(rule: Rule) -> _Group:
        candidates = agreeing.setdefault(rule.answers(deck.cards[0]), [])
        for group in candidates:
            _student, first_rule = group[0]
            if mean_the_same(first_rule, rule):
                return group
        new_group: _Group = []
        candidates.append(new_group)
        groups.append(new_group)
        return new_group

    for student, rules in enumerate(lists):
        for rule in rules:
            if _has_own_words(rule):
                continue
            if rule not in group_of:
                group_of[rule] = find_or_begin_group(rule)
            group_of[rule].append((student, rule))
    return groups


def pooled(lists: Iterable[Sequence[Rule]], seen: Hypotheses) -> Pool:
    """Pools the students' lists, after the clues of `seen`. The rules that most thought of come first."""
    counts = {}
    for group in _grouped_by_meaning(lists, seen.deck):
        shortest = min((rule for _student, rule in group), key=lambda rule: (len(rule.label), rule.label))
        counts[shortest] = len({student for student, _rule in group})
    rules = sorted(counts, key=lambda rule: (-counts[rule], rule.label))
    remaining = Hypotheses.of(Space(seen.deck, rules)).told(seen.clues)
    notes = {}
    for place, rule in enumerate(rules):
        tag = ngettext("{n} of us", "{n} of us", counts[rule]).format(n=counts[rule])
        notes[place] = Note("unsure", tag)
    return Pool(remaining, rule_panel(remaining, notes, flat=True))
