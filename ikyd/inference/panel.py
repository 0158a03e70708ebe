"""A panel is the view of what remains. Each kind of what remains has a subclass with its own members."""

from dataclasses import dataclass
from typing import Literal

# How much of what remains is on show.
PanelMode = Literal["off", "count", "list"]


@dataclass(frozen=True)
class Note:
    """A note is what an activity has to say of one member. Its `tone` picks its style."""

    tone: str
    tag: str
    text: str = ""


@dataclass(frozen=True)
class Panel:
    # How many remained at the start, and after each clue.
    counts: tuple[int, ...]

    @property
    def left(self) -> int:
        return self.counts[-1]

    @property
    def total(self) -> int:
        return self.counts[0]

    @property
    def places(self) -> list[int]:
        """Returns the place of each member that is drawn by itself, and so can be tapped."""
        return []

    def wants_a_chart(self, *, has_clues: bool) -> bool:
        """Says whether a lesson should draw the chart of `counts` beside this panel."""
        return has_clues
