"""This screen steps through an argument or a truth table, and can ask for a guess before each step."""

from functools import partial
from typing import cast

from ikyd.common.activity import Running
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.screens.screen import Standing
from ikyd.screens.steppers.sliding import MOST_FALLEN, AskingScreen
from ikyd.teaching.argument_walk import ArgumentWalk
from ikyd.teaching.stepper import Move, StepperState


class ArgumentStepperScreen(AskingScreen):
    title = _("Step by step")
    template = "argument_stepper"

    def __init__(self, running: Running[StepperState, Move], *, predict: bool) -> None:
        super().__init__(running)
        self._walk = cast(ArgumentWalk, running.activity.setup)
        self._predicts = predict

    def names(self) -> dict[str, object]:
        step, slide = self._step, self._walk.slides[self._step]
        return {
            "step": step,
            "last": self._last,
            "walk": self._walk,
            "slide": slide,
            "asked": self._walk.slides[step + 1] if self._is_asking else None,
            "says": self.running.state.expected.get(step),
            "panel": self._walk.panel(step),
            "fallen": slide.shown.just_fallen(MOST_FALLEN),
        }

    def _said_of(self, step: int) -> str:
        return self._walk.slides[step].words

    def _question_before(self, step: int) -> str:
        guess = self._walk.slides[step].guess
        return guess.prompt if guess and self._predicts else ""

    def _reply_to(self, says: str) -> str:
        guess = self._walk.slides[self._step].guess
        return guess.feedback(says) if guess else ""

    def standing(self) -> Standing:
        step, _reached, expected = self.running.state
        slides = self._walk.slides
        rows: list[tuple[object, ...]] = []
        if self._predicts:
            columns = ["step", "question", "answer", "key", "mark"]
            for number, says in expected.items():
                if guess := slides[number].guess:
                    rows.append((number, guess.prompt, says, guess.key, guess.mark(says)))
        else:
            columns = ["step", "shown", "left"]
            rows += [(at, one.words, one.shown.count) for at, one in enumerate(slides[1 : step + 1], 1)]
        answers = partial(frame_of, rows, columns)
        return Standing(step, slides[step].shown, rows, answers, self._last, self._show)
