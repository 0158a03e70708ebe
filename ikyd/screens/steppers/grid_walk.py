"""This stepper plays the walk through a logic grid, one deduction at a time."""

from functools import partial

from ikyd.common.activity import Running
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.screens.screen import Standing
from ikyd.screens.steppers.sliding import SlidingScreen
from ikyd.teaching.stepper import Move, StepperState


class GridWalkScreen(SlidingScreen):
    """Each step lights the marks that it makes, the marks that it rests on and the clues that it names."""

    title = _("Step by step")
    template = "grid_walk"

    def __init__(self, running: Running[StepperState, Move], walk: GridWalk) -> None:
        super().__init__(running)
        self._walk = walk
        self._told = GridSuspects(walk.grid, walk.clues)

    def names(self) -> dict[str, object]:
        return {
            "step": self._step,
            "last": self._last,
            "told": self._told,
            "deduction": self._walk[self._step - 1] if self._step else None,
        }

    def _said_of(self, step: int) -> str:
        return str(self._walk[step - 1]) if step else _("The grid is blank.")

    def standing(self) -> Standing:
        rows = [(number, str(step)) for number, step in enumerate(self._walk[: self._step], 1)]
        answers = partial(frame_of, rows, ["step", "reason"])
        return Standing(self._step, self._told, self._step, answers, self._last, self._show)
