"""A game's public record says what was laid down, what the Keeper did, and what that proves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card

EventKind = Literal["first", "play", "trade"]


@dataclass(frozen=True)
class Exchange:
    """An exchange has some cards that everyone saw, and those of them that the Keeper `added` to the line."""

    kind: EventKind
    cards: tuple[Card, ...]
    added: tuple[Card, ...] = ()
    seat: int | None = None

    @property
    def name(self) -> str:
        """Returns the kind, except that a play is called a "card" or a "run"."""
        if self.kind != "play":
            return self.kind
        return "run" if len(self.cards) > 1 else "card"

    @property
    def went_well(self) -> bool:
        """Says whether the player was right."""
        if self.kind == "trade":
            return not self.added
        return bool(self.added)

    @property
    def clue_count(self) -> int:
        """Returns how many clues the exchange teaches."""
        if self.added:
            return len(self.added)
        return len(self.cards) if self.kind == "trade" else 1

    def judged(self, added: tuple[Card, ...]) -> "Exchange":
        """Returns the exchange with the Keeper's verdict, and refuses one that is not allowed."""
        if self.kind != "trade" and added not in ((), self.cards):
            raise IllegalMove(_("A play joins the line whole and in order, or goes back whole."))
        if self.kind == "trade" and (len(added) > 1 or not set(added) <= set(self.cards)):
            raise IllegalMove(_("Choose one card that fits from the hand that was shown."))
        return replace(self, added=added)

    def taught(self, seen: Hypotheses) -> Hypotheses:
        """Returns the hypotheses after this exchange.

        A wrong trade tells only of the card that was added, and a returned run doesn't tell which card
        failed.
        """
        if self.added:
            for card in self.added:
                seen = seen.yes(card)
        elif self.kind == "trade":
            for card in self.cards:
                seen = seen.no(card)
        else:
            seen = seen.failed_run(*self.cards)
        return seen

    def returned(self, clue: Clue) -> bool:
        """Says whether this exchange sent back the cards of a clue."""
        plays = [(card,) for card in self.cards] if self.kind == "trade" else [self.cards]
        return not self.added and clue.cards in plays

    def told(self, who: str) -> Feedback:
        """Says what happened, in a sentence or two."""
        card = (self.added or self.cards)[0].name
        count = len(self.cards)
        match self.name, self.went_well:
            case "first", _went_well:
                return found("line-first-card", _("The line starts with {card}. It fits."), card=card)
            case "card", True:
                return found("line-card-fits", _("{who} played {card}. It fits!"), who=who, card=card)
            case "card", False:
                text = _("{who} played {card}. It does not fit.")
                return found("line-card-returned", text, who=who, card=card)
            case "run", True:
                text = _("{who} played a run of {count}. They all fit!")
                return found("line-run-fits", text, who=who, count=count)
            case "run", False:
                text = _("{who} played a run of {count}. At least one does not fit.")
                return found("line-run-returned", text, who=who, count=count)
            case "trade", True if count == 1:
                text = _("{who} traded {card}. Right: it does not fit!")
                return found("line-card-traded", text, who=who, card=card)
            case "trade", True:
                text = _("{who} traded {count} cards. Right: none of them fit!")
                return found("line-hand-traded", text, who=who, count=count)
        return found("line-wrong-trade", _("{who} tried to trade, but {card} fits."), who=who, card=card)


def check_once_each(cards: Iterable[Card]) -> None:
    met = set()
    for card in cards:
        if card in met:
            cause = _("There is only one {card}. It can’t be played twice.")
            raise IllegalMove(cause.format(card=quoted(card.name)))
        met.add(card)


def check_held(cards: Sequence[Card], hand: Sequence[Card]) -> None:
    check_once_each(cards)
    for card in cards:
        if card not in hand:
            raise IllegalMove(_("{card} is not in your hand.").format(card=quoted(card.name)))


@dataclass
class Slot:
    """A slot holds a card of the line, and the plays that were returned after it."""

    # This is None only in the table companion, while its first card is undone.
    clue: Clue | None
    returned: list[Clue] = field(default_factory=list)


def line_of(seen: Hypotheses) -> list[Slot]:
    """Lays out the clues as the line, with a slot for each card that fits."""
    slots: list[Slot] = []
    for clue in seen.clues:
        if clue.fits:
            slots.append(Slot(clue))
        elif not slots:
            slots.append(Slot(None, [clue]))
        # The same play, returned again after the same card, is no new clue.
        elif all(clue.cards != earlier.cards for earlier in slots[-1].returned):
            slots[-1].returned.append(clue)
    return slots
