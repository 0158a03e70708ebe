"""A clue is what the Rule Keeper said of a card, or of a run of cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ikyd.common.translation import _
from ikyd.rules.cards import Card

ClueKind = Literal["yes", "no", "failed run"]
NO_RULE_LEFT = _("No rule is left. Call .conflict() to see why.")


@dataclass(frozen=True, slots=True)
class Clue:
    """This is the `number`th clue. Its cards were played after `previous`, the last accepted card."""

    number: int
    kind: ClueKind
    cards: tuple[Card, ...]
    previous: Card | None

    @property
    def fits(self) -> bool:
        return self.kind == "yes"

    def plays(self) -> Iterator[tuple[Card, Card | None]]:
        """Yields each card, with the card before it."""
        return zip(self.cards, (self.previous, *self.cards), strict=False)

    def __str__(self) -> str:
        text = {
            "yes": _("{cards} fits"),
            "no": _("{cards} does not fit"),
            "failed run": _("the run {cards} does not fit"),
        }
        return text[self.kind].format(cards=", ".join(card.name for card in self.cards))

    def __repr__(self) -> str:
        return f"<Clue {self.number}: {self}>"
