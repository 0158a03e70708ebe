"""A walk is the steps by which a person would fill a grid. A step's words are made only when asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ikyd.common.display import Displayable
from ikyd.common.feedback import Feedback, together
from ikyd.common.frames import frame_of
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, and_list
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining import words
from ikyd.inference.deduction.grids.explaining.leads import Link, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, marks_of
from ikyd.inference.deduction.grids.explaining.shortening import short_way
from ikyd.rules.grids.grid import LogicGrid, Pairing

if TYPE_CHECKING:
    import pandas as pd


class GridStep:
    """A step `makes` some marks, from its `clues` and the marks that it `rests_on`. True is a tick.

    Its three stages of text are `look`, `why` and `mark`, and str() gives its whole reason.
    """

    def __init__(self, grid: LogicGrid, link: Link, before: Sequence[BoxMark]) -> None:
        self.grid, self.link, self._before = grid, link, before
        self.kind: StepKind = link.kind
        self.clues: tuple[GridClue, ...] = link.clues
        self.rests_on: dict[Pairing, bool] = dict(link.rests_on)
        self.makes: dict[Pairing, bool] = dict(link.makes)

    @property
    def kind_name(self) -> str:
        return words.kind_name(self.kind)

    @property
    def marks_before(self) -> dict[Pairing, bool]:
        return dict(self._before)

    @property
    def marks(self) -> dict[Pairing, bool]:
        """Returns all the marks once this step is made, in the order of their making."""
        return self.marks_before | self.makes

    @remembered
    def look(self) -> Feedback:
        """Says where to look, and gives nothing away."""
        return words.where_to_look(self.grid, self.link)

    @remembered
    def lines(self) -> tuple[Feedback, ...]:
        """Returns `why` as lines to set one beneath another. Only a supposition has more than one."""
        return tuple(words.why(self.grid, self.link))

    @property
    def why(self) -> Feedback:
        return together(*self.lines)

    @remembered
    def mark(self) -> Feedback:
        """Tells a student which marks to make."""
        return words.what_to_mark(self.grid, self.link)

    @remembered
    def conclusion(self) -> Feedback:
        """Says what follows, for a reader who has no marks to make."""
        return words.conclusion(self.grid, self.link)

    def __str__(self) -> str:
        return f"{self.why} {self.conclusion}"

    def __repr__(self) -> str:
        return f"<Step: {self}>"


class FoldedStep(GridStep):
    """This step of a short walk makes the routine links that follow from it too, and each tick's crosses."""

    def __init__(self, grid: LogicGrid, links: Sequence[Link], before: Sequence[BoxMark]) -> None:
        super().__init__(grid, links[0], before)
        self.links = tuple(links)
        known = dict(before)
        made = [mark for link in links for mark in link.makes]
        ends = [end for box, holds in made if holds for end in (box, box[::-1])]
        crosses = marks_of((item, grid.category_of(other).bits ^ 1 << other, False) for item, other in ends)
        self.makes = {box: holds for box, holds in (*made, *crosses) if box not in known}
        self.rests_on = {box: holds for link in links for box, holds in link.rests_on if box in known}

    @remembered
    def conclusion(self) -> Feedback:
        sequel = words.sequel(self.grid, self.link, self.links[1:])
        return together(words.conclusion(self.grid, self.link), *sequel)


class GridWalk(list[GridStep], Displayable):
    """This is a list of steps, which between them make each mark that the `clues` settle, just once."""

    def __init__(self, grid: LogicGrid, clues: Sequence[GridClue], steps: Iterable[GridStep]) -> None:
        super().__init__(steps)
        self.grid, self.clues = grid, tuple(clues)

    @property
    def marks(self) -> dict[Pairing, bool]:
        return self[-1].marks if self else {}

    @property
    def grade(self) -> StepKind:
        """Returns the hardest kind of step in it."""
        return max((step.kind for step in self), default=StepKind.OUTRIGHT)

    def shortened(self) -> GridWalk:
        """Returns the walk as a person would tell it, with only the steps that the answer rests on."""
        if any(isinstance(step, FoldedStep) for step in self):
            return self
        steps: list[GridStep] = []
        made: tuple[BoxMark, ...] = ()
        for links in short_way(self.grid, [step.link for step in self]):
            steps.append(FoldedStep(self.grid, links, made))
            made += tuple(steps[-1].makes.items())
        if rest := tuple(sorted(self.marks.items() - {*made})):
            ticks = tuple(mark for mark in made if mark[1])
            steps.append(FoldedStep(self.grid, [Link(StepKind.SHARED, rest, ticks)], made))
        return GridWalk(self.grid, self.clues, steps)

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each step, with its kind, its clues' numbers, its reason and its conclusion."""
        rows = []
        for number, step in enumerate(self, 1):
            clues = and_list([str(clue.number) for clue in step.clues])
            rows.append((number, step.kind_name, clues, str(step.why), str(step.conclusion)))
        return frame_of(rows, ["step", "kind", "clues", "reason", "conclusion"]).set_index("step")

    def __repr__(self) -> str:
        lines = [f"{number}. {step}" for number, step in enumerate(self, 1)]
        return "\n".join(lines) or _("The clues settle nothing yet.")
