"""An entry of a table companion that may be the mistake which left no rule."""

from collections.abc import Iterable
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.hypotheses import Hypotheses
from ikyd.rules.rule import Rule


class Suspect(NamedTuple):
    """An entry, and the rules that would be left if it alone were a mistake."""

    place: int
    name: str
    rules: tuple[Rule, ...]

    @property
    def number(self) -> int:
        return self.place + 1

    @property
    def said(self) -> str:
        saved = ngettext(
            "Without it, {rule} would fit.", "Without it, {count} rules would fit.", len(self.rules)
        )
        text = _("Check entry {number} ({name}).") + " " + saved
        return text.format(
            number=self.number, name=self.name, rule=quoted(self.rules[0].label), count=len(self.rules)
        )


def ranked_suspects(rules: Hypotheses, entries: Iterable[tuple[int, str, int]]) -> list[Suspect]:
    """Of each entry's place, name and bitset of rules saved, those that save any. The best come first."""
    found = [
        Suspect(place, name, tuple(rules.space.rules[one] for one in members(saved)))
        for place, name, saved in entries
        if saved
    ]
    return sorted(found, key=lambda suspect: -len(suspect.rules))
