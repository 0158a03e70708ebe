"""The stepper: some hypotheses and their clues, walked forward and back."""

from itertools import islice
from typing import TYPE_CHECKING, cast

from ikyd.common.activity import Running
from ikyd.common.bitsets import members
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.induction.panel import FEW, Group, panel, tile
from ikyd.screens.activity import ActivityScreen
from ikyd.screens.screen import DisplayOptions, Standing, whole_number
from ikyd.teaching.scenes.questions import fallen_notes
from ikyd.teaching.stepper import Expect, Move, Prediction, Show, Stepper, StepperState
from ikyd.teaching.steps.cross_out import count_fallen
from ikyd.teaching.steps.predict import OPTIONS

if TYPE_CHECKING:
    import pandas as pd

_MOST_FALLEN = 2


class StepperScreen(ActivityScreen[StepperState, Move]):
    """A step is no new turn, so a slider that outruns the replies still ends where it was left."""

    title, template = _("Clue by clue"), "stepper"

    def __init__(self, running: Running[StepperState, Move], *, predict: bool, sampling: str) -> None:
        super().__init__(running, DisplayOptions())
        self._stepper, self._predicts, self._is_asking = cast(Stepper, running.activity.setup), predict, False
        self._beliefs = self._stepper.beliefs(sampling) if sampling else []

    def names(self) -> dict[str, object]:
        stepper, (step, _reached, expected) = self._stepper, self.running.state
        seen, before = stepper.hypothesis_sets[step], stepper.hypothesis_sets[max(0, step - 1)]
        fallen = before.alive ^ seen.alive
        # A long list folds its fallen rules away, so the first few are shown beside the clue.
        first = islice(members(fallen), _MOST_FALLEN if len(seen.space.rules) > FEW else 0)
        prediction = stepper.prediction(step, expected[step]) if step in expected else None
        return {
            "step": step,
            "last": len(stepper.clues),
            "seen": seen,
            "view": panel(seen, fallen_notes(before, seen)),
            "effect": count_fallen(fallen),
            "fallen": Group("fallen", "", tuple(tile(seen, place) for place in first)),
            "asked": stepper.clues[step].cards if self._is_asking else (),
            "options": OPTIONS,
            "prediction": prediction,
            "votes": prediction and stepper.votes(step),
            "belief": next(iter(self._beliefs[step:]), None),
        }

    def standing(self) -> Standing:
        stepper, (step, _reached, expected) = self._stepper, self.running.state

        def answers() -> "pd.DataFrame":
            return frame_of([stepper.prediction(*one) for one in expected.items()], Prediction._fields)

        return Standing(
            step, stepper.hypothesis_sets[step], expected, answers, len(stepper.clues), self._show
        )

    def _show(self, step: int, *, asks: bool = False) -> None:
        if step != self.running.state.step:
            self.play(Show(step))
        if asks != self._is_asking:
            self._is_asking = asks
            self.new_turn("")
        seen = self._stepper.hypothesis_sets[step]
        clue = _("Clue {n}: {clue}.").format(n=step, clue=seen.clues[-1]) if step else _("No clue yet.")
        left = _("Rules left: {count}.").format(count=len(seen))
        self.announcement = _("Will the next clue fit?") if asks else f"{clue} {left}"

    def on_step(self, value: str) -> None:
        if (step := whole_number(value)) in range(len(self._stepper.hypothesis_sets)):
            reached = self.running.state.reached if self._predicts else step
            self._show(min(step, reached), asks=step > reached)

    def on_forward(self, _value: str) -> None:
        self.on_step(str(self.running.state.step + 1))

    def on_back(self, _value: str) -> None:
        self.on_step(str(self.running.state.step - (not self._is_asking)))

    def on_expect(self, says: str) -> None:
        if self._is_asking:
            self.play(Expect(says))
            self._show(step := self.running.state.step)
            self.focus, self.announcement = (
                "go",
                f"{self._stepper.prediction(step, says).said} {self.announcement}",
            )

    def moved_elsewhere(self) -> None:
        self._is_asking = False
        super().moved_elsewhere()
