"""The stepper walks forward and back through the clues of whatever remains."""

from functools import partial
from typing import cast

from ikyd.common.activity import Running
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.panel import Panel
from ikyd.screens.activity import ActivityScreen
from ikyd.screens.screen import DisplayOptions, Standing, whole_number
from ikyd.teaching.stepper import Expect, Move, Show, Slides, Stepper, StepperState

MOST_FALLEN = 2


class SlidingScreen(ActivityScreen[StepperState, Move]):
    """This screen has a slider, with Back and Next.

    A step begins no new turn, so a slider that outruns the replies still ends where it was left.
    """

    def __init__(self, running: Running[StepperState, Move]) -> None:
        super().__init__(running, DisplayOptions())
        self._last = cast(Slides, running.activity.setup).last

    @property
    def _step(self) -> int:
        return self.running.state.step

    def _said_of(self, step: int) -> str:
        """Returns what a screen reader hears on reaching a step."""
        raise NotImplementedError

    def _show(self, step: int) -> None:
        if step != self._step:
            self.play(Show(step))
        self.announcement = self._said_of(step)

    def on_step(self, value: str) -> None:
        step = whole_number(value)
        if step in range(self._last + 1):
            self._show(step)

    def on_forward(self, _value: str) -> None:
        self.on_step(str(self._step + 1))

    def on_back(self, _value: str) -> None:
        self.on_step(str(self._step - 1))


class AskingScreen(SlidingScreen):
    """This screen can stop before a step that has not been seen, and ask what the student expects of it."""

    _is_asking = False

    def _question_before(self, step: int) -> str:
        """Returns what is asked before a step is first shown, or nothing."""
        raise NotImplementedError

    def _reply_to(self, says: str) -> str:
        """Returns the feedback on what was expected of the step that is on show."""
        raise NotImplementedError

    def _show(self, step: int, *, question: str = "") -> None:
        """Shows a step, and asks any question about the next."""
        super()._show(step)
        announcement = question or self.announcement
        if bool(question) != self._is_asking:
            self._is_asking = bool(question)
            self.new_turn("")
        self.announcement = announcement

    def on_step(self, value: str) -> None:
        """Goes to a step, unless there is a question to ask on the way."""
        step = whole_number(value)
        if step not in range(self._last + 1):
            return
        for unseen in range(self.running.state.reached + 1, step + 1):
            if question := self._question_before(unseen):
                self._show(unseen - 1, question=question)
                return
        self._show(step)

    def on_back(self, _value: str) -> None:
        self.on_step(str(self._step if self._is_asking else self._step - 1))

    def on_expect(self, says: str) -> None:
        if self._is_asking:
            self.play(Expect(says))
            self._show(self._step)
            self.focus = "go"
            self.announcement = f"{self._reply_to(says)} {self.announcement}"

    def moved_elsewhere(self) -> None:
        self._is_asking = False
        super().moved_elsewhere()


class StepperScreen(SlidingScreen):
    """This screen shows what remains after each clue."""

    title = _("Clue by clue")
    template = "stepper"

    def __init__(self, running: Running[StepperState, Move]) -> None:
        super().__init__(running)
        self._stages = cast(Stepper, running.activity.setup).stages

    def names(self) -> dict[str, object]:
        remaining = self._stages[self._step]
        return {
            "step": self._step,
            "last": self._last,
            "remaining": remaining,
            "panel": self._panel(),
            "fallen": remaining.just_fallen(MOST_FALLEN),
        }

    def _panel(self) -> Panel:
        """Returns the view of what remains at this step. A subclass may add notes to it."""
        return self._stages[self._step].panel()

    def standing(self) -> Standing:
        remaining = self._stages[self._step]
        counts = remaining.counts
        rows = [(clue.number, str(clue), counts[clue.number]) for clue in remaining.clues]
        answers = partial(frame_of, rows, ["step", "clue", "left"])
        return Standing(self._step, remaining, remaining, answers, self._last, self._show)

    def _said_of(self, step: int) -> str:
        return self._stages[step].announcement
