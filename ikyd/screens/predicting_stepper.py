"""This stepper can also ask what each clue will be, and show the likeliest rules. Only rules allow that."""

from typing import TYPE_CHECKING

from ikyd.common.activity import Running
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.panel import Panel
from ikyd.screens.screen import Standing, whole_number
from ikyd.screens.stepper import StepperScreen
from ikyd.teaching.predictions import Prediction, likeliest_rules, prediction
from ikyd.teaching.scenes.questions import fallen_notes
from ikyd.teaching.stepper import Expect, Move, StepperState
from ikyd.teaching.steps.predict import OPTIONS

if TYPE_CHECKING:
    import pandas as pd


class PredictingStepperScreen(StepperScreen):
    template = "predicting_stepper"

    def __init__(
        self, running: Running[StepperState, Move], hypotheses: Hypotheses, *, predict: bool, sampling: str
    ) -> None:
        super().__init__(running)
        self._hypotheses = hypotheses
        self._predicts = predict
        self._is_asking = False
        self._beliefs = likeliest_rules(hypotheses, sampling) if sampling else []

    def names(self) -> dict[str, object]:
        hypotheses = self._hypotheses
        step, _reached, expected = self.running.state
        marked = votes = None
        if step in expected:
            marked, votes = prediction(hypotheses, step, expected[step])
        return super().names() | {
            "asked": hypotheses.clues[step].cards if self._is_asking else (),
            "options": OPTIONS,
            "prediction": marked,
            "votes": votes,
            "belief": self._beliefs[step] if step < len(self._beliefs) else None,
        }

    def _panel(self) -> Panel:
        now = self._hypotheses.after(self._step)
        before = self._hypotheses.after(max(0, self._step - 1))
        return now.panel(fallen_notes(before, now))

    def standing(self) -> Standing:
        step, _reached, expected = self.running.state

        def answers() -> "pd.DataFrame":
            rows = [prediction(self._hypotheses, number, says)[0] for number, says in expected.items()]
            return frame_of(rows, Prediction._fields)

        return Standing(step, self._stages[step], expected, answers, len(self._stages) - 1, self._show)

    def _show(self, step: int, *, asks: bool = False) -> None:
        """Shows a step. With `asks`, it also asks whether the next clue will fit."""
        super()._show(step)
        announcement = _("Will the next clue fit?") if asks else self.announcement
        if asks != self._is_asking:
            self._is_asking = asks
            self.new_turn("")
        self.announcement = announcement

    def on_step(self, value: str) -> None:
        """Goes to a step. If predictions are asked for, it stops to ask at the first clue not yet seen."""
        step = whole_number(value)
        if step not in range(len(self._stages)):
            return
        reached = self.running.state.reached
        if self._predicts and step > reached:
            self._show(reached, asks=True)
        else:
            self._show(step)

    def on_back(self, _value: str) -> None:
        self.on_step(str(self._step if self._is_asking else self._step - 1))

    def on_expect(self, says: str) -> None:
        if self._is_asking:
            self.play(Expect(says))
            self._show(self._step)
            self.focus = "go"
            marked, _votes = prediction(self._hypotheses, self._step, says)
            self.announcement = f"{marked.feedback} {self.announcement}"

    def moved_elsewhere(self) -> None:
        self._is_asking = False
        super().moved_elsewhere()
