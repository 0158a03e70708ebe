"""Hypotheses: the rules that are still possible after some clues."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.clues import Clue, ClueKind
from ikyd.logic.deck import Deck
from ikyd.logic.display import Pictured
from ikyd.logic.errors import IkydError
from ikyd.logic.rules import Rule
from ikyd.logic.spaces import Space
from ikyd.logic.translation import _

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True, repr=False)
class Hypotheses(Pictured):
    """An immutable set of rules. Each clue gives a new one."""

    space: Space
    clues: tuple[Clue, ...]
    # The bitset of survivors at the start, and after each clue.
    history: tuple[int, ...]
    # The last accepted card, after which the next one is judged.
    last: Card | None

    @classmethod
    def of(cls, space: Space) -> Hypotheses:
        return cls(space, (), (space.everything,), None)

    @property
    def deck(self) -> Deck:
        return self.space.deck

    @property
    def alive(self) -> int:
        return self.history[-1]

    def yes(self, card: str | Card) -> Hypotheses:
        """The card fits, and joins the line."""
        return self._told("yes", (self.deck.card(card),))

    def no(self, card: str | Card) -> Hypotheses:
        """The card does not fit after the last accepted card."""
        return self._told("no", (self.deck.card(card),))

    def failed_run(self, *cards: str | Card) -> Hypotheses:
        """At least one of these cards, played in this order, did not fit."""
        if not cards:
            raise IkydError(_("A failed run needs at least one card."))
        return self._told("failed run" if len(cards) > 1 else "no", tuple(map(self.deck.card, cards)))

    def _told(self, kind: ClueKind, cards: tuple[Card, ...]) -> Hypotheses:
        clue = Clue(len(self.clues) + 1, kind, cards, self.last)
        alive = self.alive & ~self.space.refuted_by(clue)
        last = cards[0] if clue.fits else self.last
        return Hypotheses(self.space, (*self.clues, clue), (*self.history, alive), last)

    def why_not(self, rule: str | Rule) -> Clue | None:
        """The clue that removed a rule, or None if it is still possible."""
        return self.felled_by(self.space.place(rule))

    def felled_by(self, place: int) -> Clue | None:
        """The clue that removed the rule at this place in the space."""
        after = zip(self.clues, self.history[1:], strict=True)
        return next((clue for clue, alive in after if not alive >> place & 1), None)

    def to_frame(self) -> pd.DataFrame:
        """Every rule by its text: its sentence, whether it is possible, and the clue that removed it."""
        from ikyd.logic.frames import hypotheses_frame

        return hypotheses_frame(self)

    def best_tests(self) -> pd.DataFrame:
        """Every card, most telling first: how the survivors vote on it, and the bits to be expected."""
        from ikyd.logic.frames import tests_frame

        return tests_frame(self)

    def __len__(self) -> int:
        return self.alive.bit_count()

    def __iter__(self) -> Iterator[Rule]:
        return (self.space.rules[place] for place in members(self.alive))

    def __contains__(self, rule: str | Rule) -> bool:
        wanted = self.deck.rule(rule)
        return any(wanted == survivor for survivor in self)

    def __repr__(self) -> str:
        return f"<Hypotheses: {len(self)} of {len(self.space.rules)} rules still possible>"
