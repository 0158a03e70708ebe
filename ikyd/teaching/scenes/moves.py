"""The moves of a lesson."""

from ikyd.common.form import Record

# An answer of any kind, as text: rules, card names or option names.
Choices = tuple[str, ...]


class Answer(Record):
    """Commits to an answer. None asks for the reveal without one."""

    choices: Choices | None


class Try(Record):
    """Tests a card during Investigate."""

    card: str


class Do(Record):
    """ "add", "drop" or "announce" a rule, or test a card, expecting "yes", "no" or "unsure"."""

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
