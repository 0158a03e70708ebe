"""When a table companion has no rule left, this module finds the entries that may be the mistake."""

from collections.abc import Iterable
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

# An entry is named only if it has at least this share of the likeliest entry's weight.
_WORTH_NAMING = 1 / 3
_MOST_NAMED = 3


class Reversal(NamedTuple):
    """A reversal supposes that one entry's answer was wrong. `saved` is the bitset of rules that then fit."""

    place: int
    name: str
    saved: int
    # How readily such an answer is got wrong.
    slip: float = 1


class DoubtfulEntry(NamedTuple):
    """This entry may be the mistake. Its `rules` would fit if it were, and the simplest comes first."""

    place: int
    name: str
    rules: tuple[Rule, ...]
    weight: float

    @property
    def number(self) -> int:
        return self.place + 1

    @property
    def sentence(self) -> str:
        saved = ngettext(
            "If its answer was wrong, {rule} would fit.",
            "If its answer was wrong, {count} rules would fit, such as {rule}.",
            len(self.rules),
        )
        text = _("Check entry {number} ({name}).") + " " + saved
        return text.format(
            number=self.number, name=self.name, rule=quoted(self.rules[0].label), count=len(self.rules)
        )


def ranked_entries(rules: Hypotheses, reversals: Iterable[Reversal]) -> list[DoubtfulEntry]:
    """Returns the few entries that are likeliest to be wrong, with the likeliest first.

    An entry is the likelier to be wrong, the more rules it alone keeps out and the simpler they are.
    """
    entries = []
    for place, name, saved, slip in reversals:
        saved_rules = [rules.space.rules[rule_place] for rule_place in members(saved)]
        if saved_rules:
            saved_rules.sort(key=lambda rule: -rule.simplicity)
            weight = slip * sum(rule.simplicity for rule in saved_rules)
            entries.append(DoubtfulEntry(place, name, tuple(saved_rules), weight))
    entries.sort(key=lambda entry: -entry.weight)
    return [entry for entry in entries[:_MOST_NAMED] if entry.weight >= _WORTH_NAMING * entries[0].weight]
