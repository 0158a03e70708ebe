"""This answer is a few sentences, which the student writes or says aloud."""

from ikyd.common.translation import N_, _
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.scenes.moves import Answer, Choices
from ikyd.teaching.scenes.questions import Namer, Printed, Worked

MOST_LETTERS = 600
# This is stored as the answer of a student who spoke, so it is translated only when it is shown.
_SAID_ALOUD = N_("(Said aloud.)")


def as_shown(answer: str) -> str:
    """Returns a written answer as a screen shows it."""
    return _(answer) if answer == _SAID_ALOUD else answer


class Writing(Draft):
    macro = "writing"
    is_prose = True
    most_letters = MOST_LETTERS

    def restore(self, earlier: Choices) -> None:
        self.typed = as_shown("".join(earlier))

    @property
    def choices(self) -> Choices:
        return (self.typed.strip(),) if self.typed.strip() else ()

    @property
    def unsent(self) -> Choices:
        return tuple(text[:MOST_LETTERS] for text in self.choices)

    def on_told(self, _value: str) -> None:
        """Answers that the student has said it aloud, instead of writing it."""
        self.play(Answer((_SAID_ALOUD,)))

    def on_type(self, value: str) -> None:
        self.typed = value

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts |= {"help": worked.question.help, "lines": 3}
