"""Survivors are a space's rules, filtered by some clues. `Hypotheses` adds all that follows from them."""

from collections.abc import Iterable, Iterator
from typing import Self

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.induction.clues import Clue, ClueKind
from ikyd.inference.induction.spaces import Space
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule


class Survivors:
    """The set is immutable. Each clue gives a new one, which points back to the last."""

    __slots__ = ("_alive", "_clues", "_last", "_space", "_step")

    def __init__(
        self,
        space: Space,
        alive: int,
        last: Card | None,
        step: tuple[Self, ClueKind, tuple[Card, ...]] | None,
    ) -> None:
        """`step` has the set before the last clue, and the clue's kind and cards, or is None at first."""
        self._space = space
        self._alive = alive
        self._last = last
        self._step = step
        # The clues are made only when they are asked for, which keeps `yes` and `no` quick.
        self._clues: tuple[Clue, ...] | None = None if step else ()

    @classmethod
    def of(cls, space: Space) -> Self:
        return cls(space, space.everything, None, None)

    @property
    def space(self) -> Space:
        return self._space

    @property
    def deck(self) -> Deck:
        return self._space.deck

    @property
    def alive(self) -> int:
        """Returns the bitset of the survivors."""
        return self._alive

    @property
    def last(self) -> Card | None:
        """Returns the last accepted card, after which the next one is judged."""
        return self._last

    @property
    def clues(self) -> tuple[Clue, ...]:
        if self._clues is None:
            # It goes back only as far as the latest set whose clues are already made.
            steps = []
            earlier = self
            while earlier._clues is None and earlier._step:
                steps.append(earlier._step)
                earlier = earlier._step[0]
            clues = list(earlier._clues or ())
            for before, kind, cards in reversed(steps):
                clues.append(Clue(len(clues) + 1, kind, cards, before._last))
            self._clues = tuple(clues)
        return self._clues

    @property
    def history(self) -> list[int]:
        """Returns the bitset of the survivors at the start, and after each clue."""
        latest_first = [self._alive]
        earlier = self
        while earlier._step:
            earlier = earlier._step[0]
            latest_first.append(earlier._alive)
        return latest_first[::-1]

    @property
    def counts(self) -> tuple[int, ...]:
        """Returns how many rules were left at the start, and after each clue."""
        return tuple(alive.bit_count() for alive in self.history)

    def after(self, count: int) -> Self:
        """Returns the rules that were left after only the first few clues."""
        earlier = self
        for _clue in self.clues[count:]:
            assert earlier._step
            earlier = earlier._step[0]
        return earlier

    def yes(self, card: str | Card) -> Self:
        """Returns the rules that are left if the card fits, and joins the line."""
        space = self._space
        played = space.deck.card(card)
        alive = self._alive & space.spared(played, self._last).yes
        return type(self)(space, alive, played, (self, "yes", (played,)))

    def no(self, card: str | Card) -> Self:
        """Returns the rules that are left if the card does not fit after the last accepted card."""
        space = self._space
        played = space.deck.card(card)
        alive = self._alive & space.spared(played, self._last).no
        return type(self)(space, alive, self._last, (self, "no", (played,)))

    def failed_run(self, *cards: str | Card) -> Self:
        """Returns the rules left if at least one of these cards, played in this order, does not fit."""
        if not cards:
            raise IkydError(_("A failed run needs at least one card."))
        if isinstance(cards[0], list | tuple):
            raise IkydError(_("Give the cards one by one, not as a list: failed_run(*cards)"))
        run = tuple(map(self.deck.card, cards))
        alive = self._alive & ~self._space.accepting(run, self._last)
        kind: ClueKind = "failed run" if len(run) > 1 else "no"
        return type(self)(self._space, alive, self._last, (self, kind, run))

    def told(self, clues: Iterable[Clue]) -> Self:
        """Returns the rules left after these clues too. Each is judged after the card that is then last."""
        seen = self
        for clue in clues:
            seen = seen.yes(clue.cards[0]) if clue.fits else seen.failed_run(*clue.cards)
        return seen

    def why_not(self, rule: GivenRule) -> Clue | None:
        """Returns the clue that removed a rule, or None if it is still possible."""
        return self.felled_by(self._space.place(rule))

    def felled_by(self, place: int) -> Clue | None:
        """Returns the clue that removed the rule at this place in the space, or None if none did."""
        bit = 1 << place
        if self._alive & bit:
            return None
        return next(clue for clue, alive in zip(self.clues, self.history[1:], strict=True) if not alive & bit)

    def __len__(self) -> int:
        return self._alive.bit_count()

    def __iter__(self) -> Iterator[Rule]:
        return (self._space.rules[place] for place in members(self._alive))

    def __contains__(self, rule: GivenRule) -> bool:
        place = self._space.find(self.deck.rule(rule))
        return place is not None and bool(self._alive >> place & 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Survivors) and self._space is other._space and self.clues == other.clues

    def __hash__(self) -> int:
        return hash((self._alive, self._last.index if self._last else None))
