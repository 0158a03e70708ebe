"""An entry of a table companion that may be the mistake which left no rule."""

from collections.abc import Iterable
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

# An entry is named only if it is at least this likely, beside the likeliest.
_WORTH_NAMING, _MOST_NAMED = 1 / 3, 3


class Reversal(NamedTuple):
    """An entry, and the bitset of rules that would fit if its answer had been the other one."""

    place: int
    name: str
    saved: int
    # How readily such an answer is got wrong.
    slip: float = 1


class DoubtfulEntry(NamedTuple):
    """Its rules run from the simplest."""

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
    """The likeliest first: an entry is as likely to be wrong as the rules that it keeps out are simple."""
    found = []
    for place, name, saved, slip in reversals:
        kept = sorted((rules.space.rules[one] for one in members(saved)), key=lambda rule: -rule.simplicity)
        found += [DoubtfulEntry(place, name, (*kept,), slip * sum(rule.simplicity for rule in kept))] * bool(
            kept
        )
    found.sort(key=lambda suspect: -suspect.weight)
    return [one for one in found[:_MOST_NAMED] if one.weight >= _WORTH_NAMING * found[0].weight]
