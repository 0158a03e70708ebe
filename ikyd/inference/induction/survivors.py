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

    __slots__ = ("_alive", "_last", "_made", "_space", "_step")

    def __init__(
        self,
        space: Space,
        alive: int,
        last: Card | None,
        step: tuple[Self, ClueKind, tuple[Card, ...]] | None,
    ) -> None:
        self._space, self._alive, self._last, self._step = space, alive, last, step
        self._made: tuple[Clue, ...] | None = None if step else ()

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
        """The bitset of the survivors."""
        return self._alive

    @property
    def last(self) -> Card | None:
        """The last accepted card, after which the next one is judged."""
        return self._last

    @property
    def clues(self) -> tuple[Clue, ...]:
        if self._made is None:
            steps, known = [], self
            while known._made is None and known._step:
                steps.append(known._step)
                known = known._step[0]
            old = known._made or ()
            numbered = enumerate(reversed(steps), len(old) + 1)
            self._made = (
                *old,
                *(Clue(n, kind, cards, before._last) for n, (before, kind, cards) in numbered),
            )
        return self._made

    @property
    def history(self) -> list[int]:
        """The bitset of survivors at the start, and after each clue."""
        found, seen = [self._alive], self
        while seen._step:
            seen = seen._step[0]
            found.append(seen._alive)
        return found[::-1]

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
        """The card fits, and joins the line."""
        space = self._space
        found = space.deck.card(card)
        return type(self)(
            space, self._alive & space.spared(found, self._last).yes, found, (self, "yes", (found,))
        )

    def no(self, card: str | Card) -> Self:
        """The card does not fit after the last accepted card."""
        space, last = self._space, self._last
        found = space.deck.card(card)
        return type(self)(space, self._alive & space.spared(found, last).no, last, (self, "no", (found,)))

    def failed_run(self, *cards: str | Card) -> Self:
        """At least one of these cards, played in this order, did not fit."""
        if not cards:
            raise IkydError(_("A failed run needs at least one card."))
        if isinstance(cards[0], list | tuple):
            raise IkydError(_("Give the cards one by one, not as a list: failed_run(*cards)"))
        run = tuple(map(self.deck.card, cards))
        alive = self._alive & ~self._space.accepting(run, self._last)
        return type(self)(self._space, alive, self._last, (self, "failed run" if run[1:] else "no", run))

    def told(self, clues: Iterable[Clue]) -> Self:
        """After these clues too, each judged after whichever card is then the last."""
        seen = self
        for clue in clues:
            seen = seen.yes(clue.cards[0]) if clue.fits else seen.failed_run(*clue.cards)
        return seen

    def why_not(self, rule: GivenRule) -> Clue | None:
        """The clue that removed a rule, or None if it is still possible."""
        return self.felled_by(self._space.place(rule))

    def felled_by(self, place: int) -> Clue | None:
        """The clue that removed the rule at this place in the space."""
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
        return hash((self._alive, self._last and self._last.index))
