"""This stepper walks the clues of some suspects, and has a question to ask before each."""

from collections.abc import Mapping
from itertools import pairwise

from ikyd.common.translation import _
from ikyd.inference.deduction.suspects import Suspects
from ikyd.teaching.guesses import Guess, share_guess
from ikyd.teaching.prediction_sheet import SheetQuestion
from ikyd.teaching.stepper import Stepper


class SuspectWalk(Stepper):
    def __init__(self, left: Suspects) -> None:
        super().__init__(left)
        self.left = left
        # What is asked before each clue, by its number. Nothing is asked once nothing is left.
        self.guesses: dict[int, Guess] = {}
        for number, (before, after) in enumerate(pairwise(left.counts), 1):
            if before:
                prompt = _("How many of those that are left will clue {n} rule out?").format(n=number)
                self.guesses[number] = share_guess(prompt, before - after, before)

    @property
    def questions(self) -> tuple[SheetQuestion, ...]:
        clues = self.left.clues
        return tuple(
            SheetQuestion.of(at, guess, clues[at - 1].quotation) for at, guess in self.guesses.items()
        )

    def options(self, step: int) -> Mapping[str, str]:
        return self.guesses[step].options if step in self.guesses else {}
