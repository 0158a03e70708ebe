"""When a table companion has no rule left, this module finds the entries that may be the mistake."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

# An entry is named only if it has at least this share of the likeliest entry's weight.
_WORTH_NAMING = 1 / 4
_MOST_NAMED = 3


class Reversal(NamedTuple):
    """A reversal is one way for an entry to be wrong. `saved` is the bitset of the rules that then fit."""

    place: int
    name: str
    saved: int
    # How likely such a slip is, beside a slip on a single card.
    slip: float = 1
    # What the screen calls the entry, if not by its own number.
    label: str = ""


class DoubtfulEntry(NamedTuple):
    """This entry may be the mistake. Its `rules` would fit if it were, and the likeliest comes first."""

    place: int
    label: str
    name: str
    rules: tuple[Rule, ...]
    weight: float

    @property
    def number(self) -> int:
        return self.place + 1

    @property
    def sentence(self) -> Feedback:
        text = _("If the answer to {entry} ({name}) was wrong, the rule could be {rule}.")
        return found("doubt-entry", text, entry=self.label, name=self.name, rule=quoted(self.rules[0].label))


def ranked_entries(rules: Hypotheses, reversals: Iterable[Reversal]) -> list[DoubtfulEntry]:
    """Returns the few entries that are likeliest to be wrong, with the likeliest first.

    An explanation is a rule and a slip. It is the likelier, the simpler the rule and the easier the slip.
    An entry's weight is that of all its explanations together.
    """
    listed = rules.space.rules
    by_entry: dict[tuple[int, str, str], dict[int, float]] = {}
    for place, name, saved, slip, label in reversals:
        called = label or _("entry {number}").format(number=place + 1)
        for rule_place in members(saved):
            weights = by_entry.setdefault((place, called, name), {})
            weights[rule_place] = weights.get(rule_place, 0) + slip * listed[rule_place].simplicity
    entries = []
    for (place, label, name), weights in by_entry.items():
        likeliest = sorted(weights, key=weights.__getitem__, reverse=True)
        saved_rules = tuple(listed[rule_place] for rule_place in likeliest)
        entries.append(DoubtfulEntry(place, label, name, saved_rules, sum(weights.values())))
    entries.sort(key=lambda entry: -entry.weight)
    return [entry for entry in entries[:_MOST_NAMED] if entry.weight >= _WORTH_NAMING * entries[0].weight]


def doubts(entries: Sequence[DoubtfulEntry], ring: str = "") -> list[Feedback]:
    """Says that no rule is left, with a line for each thing that might explain it. Any entry may be right."""
    if ring:
        opening = found("doubt-ring-empty", _("No rule is left for {ring}."), ring=ring)
    else:
        opening = found("doubt-none-left", _("No rule is left."))
    if not entries:
        text = _("No one wrong answer explains it. More may be wrong, or the secret is not on this list.")
        return [opening, found("doubt-no-one-entry", text)]
    off_the_list = found("doubt-or-off-the-list", _("Or the secret is not on this list."))
    return [opening, *(entry.sentence for entry in entries), off_the_list]


def why_none_is_left(entries: Sequence[DoubtfulEntry], ring: str = "") -> Feedback:
    return together(*doubts(entries, ring))
