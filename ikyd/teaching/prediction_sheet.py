"""A sheet lists what a stepper asks and the mark for each answer, so its work is marked without its rules."""

from collections.abc import Mapping

from ikyd.common.form import Record
from ikyd.teaching.guesses import Guess
from ikyd.teaching.scenes.questions import Mark
from ikyd.teaching.stepper import Slides


class SheetAnswer(Record):
    # The name under which it is stored.
    name: str
    words: str
    mark: Mark


class SheetQuestion(Record):
    """This is asked before the slide with the number `step` is shown."""

    step: int
    prompt: str
    answers: tuple[SheetAnswer, ...]
    cards: str = ""

    @classmethod
    def of(cls, step: int, guess: Guess, clue: str = "") -> "SheetQuestion":
        """Returns a guess as a question. `clue` has the words that it is about, if its prompt lacks them."""
        answers = [SheetAnswer(name, words, guess.mark(name)) for name, words in guess.options.items()]
        return cls(step, f"{clue} {guess.prompt}".strip(), tuple(answers))

    def answer(self, name: str) -> SheetAnswer:
        return next(answer for answer in self.answers if answer.name == name)


class PredictionSheet(Record):
    # The last part of the key under which its work is stored.
    name: str
    title: str
    # The steps at which the stepper begins and ends.
    first: int
    last: int
    questions: tuple[SheetQuestion, ...]


class SheetSlides(Slides):
    """These slides show nothing, but allow just the moves that the sheet's own stepper does."""

    def __init__(self, sheet: PredictionSheet) -> None:
        super().__init__(sheet.last)
        self.first = sheet.first
        self._questions = {question.step: question for question in sheet.questions}

    def options(self, step: int) -> Mapping[str, str]:
        answers = self._questions[step].answers if step in self._questions else ()
        return {answer.name: answer.words for answer in answers}
