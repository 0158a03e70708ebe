"""What remains is whatever is still possible after some clues: rules, suspects or worlds.

A panel, a stepper, a chart and a scene ask only for this type. It never lists all its members, and it has
no `len`, because some kinds have too many for either.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol, Self

from ikyd.common.display import Displayable
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.rules.deck import Deck


class AnyClue(Protocol):
    """A clue of any kind has a number, counted from 1. `str` says it in words."""

    @property
    def number(self) -> int: ...


class Fallen(Protocol):
    """A member that has fallen knows the clue that removed it, and why."""

    @property
    def clue(self) -> AnyClue | None: ...

    @property
    def reason(self) -> str: ...


class Remaining(Displayable, ABC):
    """It is immutable. Two are equal, and hash alike, if they began alike and have had the same clues."""

    __slots__ = ()

    # The name of the file in templates/remaining/ that draws its clues, its panel and its chart.
    template: ClassVar[str]

    @property
    @abstractmethod
    def deck(self) -> Deck:
        """Returns the deck whose cards and columns its clues speak of."""

    @property
    @abstractmethod
    def clues(self) -> Sequence[AnyClue]:
        """Returns its clues in order."""

    @property
    @abstractmethod
    def counts(self) -> tuple[int, ...]:
        """Returns how many remained at the start, and after each clue."""

    @property
    def count(self) -> int:
        """Returns how many remain."""
        return self.counts[-1]

    @abstractmethod
    def after(self, count: int) -> Self:
        """Returns what remained after only the first few clues."""

    @abstractmethod
    def just_fallen(self, most: int) -> Sequence[Fallen]:
        """Returns up to `most` of the members that the latest clue removed."""

    @abstractmethod
    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> Panel:
        """Returns its view, which holds no more than `mode` lets a student see.

        notes: what an activity has to say of some members, by each one's place.
        among: the bitset of the members that a student must choose among, so that each must be drawn.
        """

    @property
    @abstractmethod
    def effect(self) -> str:
        """Returns a sentence that says how many the latest clue removed."""

    @property
    @abstractmethod
    def announcement(self) -> str:
        """Returns the latest clue and how many remain, for a screen reader."""
