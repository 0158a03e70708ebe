"""This stepper shows each clue about some suspects, and asks how many it rules out before they fall."""

from functools import partial
from typing import cast

from ikyd.common.frames import frame_of
from ikyd.screens.screen import Standing
from ikyd.screens.steppers.sliding import AskingScreen, StepperScreen
from ikyd.teaching.suspect_walk import SuspectWalk


class SuspectStepperScreen(AskingScreen, StepperScreen):
    template = "suspect_stepper"

    @property
    def _walk(self) -> SuspectWalk:
        return cast(SuspectWalk, self.running.activity.setup)

    def names(self) -> dict[str, object]:
        step, guesses = self._step, self._walk.guesses
        return super().names() | {
            "asked": guesses[step + 1] if self._is_asking else None,
            "told": self._stages[step + 1] if self._is_asking else self._stages[step],
            "guess": guesses.get(step),
            "says": self.running.state.expected.get(step),
        }

    def _question_before(self, step: int) -> str:
        guess = self._walk.guesses.get(step)
        return f"{self._walk.left.clues[step - 1].quotation} {guess.prompt}" if guess else ""

    def _reply_to(self, says: str) -> str:
        return self._walk.guesses[self._step].feedback(says)

    def standing(self) -> Standing:
        rows = []
        for number, says in self.running.state.expected.items():
            guess = self._walk.guesses[number]
            rows.append((number, str(self._walk.left.clues[number - 1]), says, guess.key, guess.mark(says)))
        answers = partial(frame_of, rows, ["step", "clue", "answer", "key", "mark"])
        return Standing(self._step, self._stages[self._step], rows, answers, self._last, self._show)
