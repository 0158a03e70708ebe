"""The moves of a lesson. They hold plain data, so that a log can be stored."""

from dataclasses import dataclass

# An answer of any kind, as text: rules, card names or option names.
Choices = tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """Commits to an answer. None asks for the reveal without one."""

    choices: Choices | None


@dataclass(frozen=True)
class Try:
    """Tests a card during Investigate."""

    card: str


@dataclass(frozen=True)
class Next:
    pass


@dataclass(frozen=True)
class Back:
    pass


@dataclass(frozen=True)
class StartAgain:
    pass


@dataclass(frozen=True)
class GoTo:
    """The teacher brings the student to a step, counted from 0. What is skipped stays unanswered."""

    step: int


Move = Answer | Try | Next | Back | StartAgain | GoTo
