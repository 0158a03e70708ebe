"""This stepper can also ask what each clue will be, and show the likeliest rules. Only rules allow that."""

from typing import TYPE_CHECKING

from ikyd.common.activity import Running
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.panel import Panel
from ikyd.screens.screen import Standing
from ikyd.screens.steppers.sliding import AskingScreen, StepperScreen
from ikyd.teaching.predictions import Prediction, likeliest_rules, prediction
from ikyd.teaching.scenes.questions import fallen_notes
from ikyd.teaching.stepper import Move, StepperState
from ikyd.teaching.steps.predict import OPTIONS

if TYPE_CHECKING:
    import pandas as pd


class PredictingStepperScreen(AskingScreen, StepperScreen):
    template = "predicting_stepper"

    def __init__(
        self, running: Running[StepperState, Move], hypotheses: Hypotheses, *, predict: bool, sampling: str
    ) -> None:
        super().__init__(running)
        self._hypotheses = hypotheses
        self._predicts = predict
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

    def _question_before(self, step: int) -> str:
        return _("Will the next clue fit?") if self._predicts else ""

    def _reply_to(self, says: str) -> str:
        marked, _votes = prediction(self._hypotheses, self._step, says)
        return marked.feedback
