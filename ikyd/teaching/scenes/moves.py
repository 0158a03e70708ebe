"""These are the moves of a lesson, which its log stores."""

from ikyd.common.form import Record

# An answer of any kind, as text: rules, card names or option names.
Choices = tuple[str, ...]


class Answer(Record):
    """The student commits to an answer. None asks for the reveal without an answer."""

    choices: Choices | None


class Try(Record):
    """The student tests a card during Investigate."""

    card: str


class Do(Record):
    """The student does one thing in a conjecture.

    The `kind` is "add", "drop" or "announce" if it is `about` a rule. If it tests a card, the kind is what
    the student expects: "yes", "no" or "unsure".
    """

    kind: str
    about: str


class Next(Record):
    pass


class Back(Record):
    pass


class StartAgain(Record):
    pass


class GoTo(Record):
    """The teacher brings the student to a step, counted from 0. What is skipped stays unanswered."""

    step: int


Move = Answer | Try | Do | Next | Back | StartAgain | GoTo
