"""Hypotheses: the rules that are still possible after some clues."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ikyd.common.bitsets import members
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.induction.clues import NO_RULE_LEFT, Clue, ClueKind
from ikyd.inference.induction.conflict import Conflict, conflict
from ikyd.inference.induction.sequences import Teaching, teach
from ikyd.inference.induction.spaces import GivenRule, Space
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

if TYPE_CHECKING:
    import pandas as pd

    from ikyd.inference.induction.belief import Beliefs
    from ikyd.inference.induction.generality import Diagram

# The methods that need NumPy or pandas import their modules themselves, as lessons and games need neither.


class Hypotheses(Displayable):
    """An immutable set of rules. Each clue gives a new one, which points back to the last."""

    __slots__ = ("_alive", "_last", "_made", "_space", "_step")

    def __init__(
        self,
        space: Space,
        alive: int,
        last: Card | None,
        step: tuple[Hypotheses, ClueKind, tuple[Card, ...]] | None,
    ) -> None:
        self._space, self._alive, self._last, self._step = space, alive, last, step
        self._made: tuple[Clue, ...] | None = None if step else ()

    @classmethod
    def of(cls, space: Space) -> Hypotheses:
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

    def yes(self, card: str | Card) -> Hypotheses:
        """The card fits, and joins the line."""
        space = self._space
        found = space.deck.card(card)
        return Hypotheses(
            space, self._alive & space.spared(found, self._last).yes, found, (self, "yes", (found,))
        )

    def no(self, card: str | Card) -> Hypotheses:
        """The card does not fit after the last accepted card."""
        space, last = self._space, self._last
        found = space.deck.card(card)
        return Hypotheses(space, self._alive & space.spared(found, last).no, last, (self, "no", (found,)))

    def failed_run(self, *cards: str | Card) -> Hypotheses:
        """At least one of these cards, played in this order, did not fit."""
        if not cards:
            raise IkydError(_("A failed run needs at least one card."))
        if isinstance(cards[0], list | tuple):
            raise IkydError(_("Give the cards one by one, not as a list: failed_run(*cards)"))
        run = tuple(map(self.deck.card, cards))
        alive = self._alive & ~self._space.accepting(run, self._last)
        return Hypotheses(self._space, alive, self._last, (self, "failed run" if run[1:] else "no", run))

    def told(self, clues: Iterable[Clue]) -> Hypotheses:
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

    def to_frame(self) -> pd.DataFrame:
        """Every rule by its text: its sentence, whether it is possible, and the clue that removed it."""
        from ikyd.inference.induction.frames import hypotheses_frame

        return hypotheses_frame(self)

    def best_tests(self) -> pd.DataFrame:
        """Every card, most telling first: how the survivors vote on it, and the bits to be expected."""
        from ikyd.inference.induction.frames import tests_frame

        self._warn_if_empty()
        return tests_frame(self)

    def probabilities(self, sampling: str = "weak", error: float = 0) -> pd.Series[float]:
        """Each survivor's probability, or if `error` is above 0 every rule's, likeliest first.

        sampling: "strong" takes each yes to be drawn from the rule's own cards, and "weak" does not.
        error: the chance that any one clue is wrong.
        """
        from ikyd.inference.induction.frames import probability_series

        return probability_series(self, sampling, error)

    def beliefs(self, sampling: str = "weak", error: float = 0) -> Beliefs:
        """A picture of the likeliest rules' probabilities, clue by clue."""
        from ikyd.inference.induction.belief import beliefs

        return beliefs(self, sampling, error)

    def most_specific(self) -> list[Rule]:
        """The survivors beneath which there is no other."""
        from ikyd.inference.induction.generality import boundary

        self._warn_if_empty()
        return boundary(self, general=False)

    def most_general(self) -> list[Rule]:
        """The survivors above which there is no other."""
        from ikyd.inference.induction.generality import boundary

        self._warn_if_empty()
        return boundary(self, general=True)

    def diagram(self) -> Diagram:
        """A picture of a few survivors, from general to specific."""
        from ikyd.inference.induction.generality import diagram

        return diagram(self)

    def conflict(self) -> Conflict | None:
        """Why no rule is left, or None if one is."""
        return None if self._alive else conflict(self)

    def teach(self, secret: GivenRule, *, gentle: bool = False) -> Teaching:
        """Clues that leave only the secret and its twins: as few as can be, or else a `gentle` many."""
        return teach(self, self.deck.rule(secret), gentle=gentle)

    def _warn_if_empty(self) -> None:
        if not self._alive:
            warnings.warn(NO_RULE_LEFT, stacklevel=3)

    def __len__(self) -> int:
        return self._alive.bit_count()

    def __iter__(self) -> Iterator[Rule]:
        return (self._space.rules[place] for place in members(self._alive))

    def __contains__(self, rule: GivenRule) -> bool:
        place = self._space.find(self.deck.rule(rule))
        return place is not None and bool(self._alive >> place & 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hypotheses) and self._space is other._space and self.clues == other.clues

    def __hash__(self) -> int:
        return hash((self._alive, self._last and self._last.index))

    def __repr__(self) -> str:
        if not self._alive:
            return f"<Hypotheses: no rule is left of {len(self._space.rules)}; .conflict() says why>"
        return f"<Hypotheses: {len(self)} of {len(self._space.rules)} rules still possible>"
