"""A tally counts how a class first answered one step of a lesson."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from ikyd.classroom.kinds.marking import Answered, Attempt
from ikyd.common.translation import _
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.questions import Mark


class Bar(NamedTuple):
    """A bar has one answer, or one part of an answer, and the ids of the students who gave it."""

    words: str
    students: tuple[int, ...]
    # This is None where it was right for some and wrong for others, who had different clues.
    is_right: bool | None


class WrittenAnswer(NamedTuple):
    student: int
    text: str

    @property
    def key(self) -> str:
        """Returns a key that changes with the text, so nobody can rewrite what the teacher put on show."""
        return f"{self.student}-{sha256(self.text.encode()).hexdigest()[:16]}"


class Tally(NamedTuple):
    """A tally holds the first answers to one step, counted by their marks and by their words."""

    students: frozenset[int]
    marks: Counter[Mark]
    bars: list[Bar]
    # The rules that the most students were wrong about, and how many students that was.
    misjudged: list[Rule]
    misjudged_by: int
    # Each student's latest written answer.
    writing: list[WrittenAnswer]

    @property
    def answered(self) -> int:
        return len(self.students)


def tally(attempts: Iterable[Attempt], step: int, *, by_mark: bool = False) -> Tally:
    """Counts the answers to a step. If a student answered it in several attempts, the last of them counts.

    `by_mark` is for a step whose answers are in each student's own letters, and so can't be compared.
    """
    answers: dict[int, Answered] = {}
    for attempt in attempts:
        if step in attempt.answered:
            student = attempt.work.student_id or 0
            answers[student] = attempt.answered[step]
    mistakes: Counter[Rule] = Counter()
    writing = []
    for student, answer in answers.items():
        mistakes.update(answer.misjudged)
        if answer.mark == "written":
            writing.append(WrittenAnswer(student, next(iter(answer.latest))))
    most = max(mistakes.values(), default=0)
    return Tally(
        students=frozenset(answers),
        marks=Counter(answer.mark for answer in answers.values()),
        bars=_bars_of_marks(answers) if by_mark else _bars(answers),
        misjudged=[rule for rule, count in mistakes.items() if count == most],
        misjudged_by=most,
        writing=writing,
    )


def _bars_of_marks(answers: dict[int, Answered]) -> list[Bar]:
    sorts = [
        ("right", _("A right answer"), True),
        ("partly", _("A partly right answer"), None),
        ("wrong", _("A wrong answer"), False),
    ]
    bars = [
        Bar(words, tuple(student for student, answer in answers.items() if answer.mark == mark), is_right)
        for mark, words, is_right in sorts
    ]
    return [bar for bar in bars if bar.students]


def _bars(answers: dict[int, Answered]) -> list[Bar]:
    """Returns a bar for each part of the students' first answers, the longest first. Writing gets none."""
    # For each part's words, this has the students who gave it, and whether it was right for each.
    parts: dict[str, dict[int, bool]] = {}
    for student, answer in answers.items():
        if answer.mark != "written":
            for words, is_right in answer.first.items():
                parts.setdefault(words, {})[student] = is_right
    bars = []
    for words, by_student in parts.items():
        verdicts = set(by_student.values())
        shared_verdict = all(verdicts) if len(verdicts) == 1 else None
        bars.append(Bar(words, tuple(by_student), shared_verdict))
    return sorted(bars, key=lambda bar: (-len(bar.students), bar.words))
