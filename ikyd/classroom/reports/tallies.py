"""A tally counts how a class first answered one step of a lesson."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from ikyd.classroom.kinds.marking import Attempt
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.questions import Mark


class Bar(NamedTuple):
    words: str
    students: tuple[int, ...]
    # None where it was right for some and wrong for others, who had different clues.
    is_right: bool | None


class WrittenAnswer(NamedTuple):
    student: int
    text: str

    @property
    def key(self) -> str:
        """It changes with the text, so that nobody can rewrite what the teacher has put on show."""
        return f"{self.student}-{sha256(self.text.encode()).hexdigest()[:16]}"


class Tally(NamedTuple):
    """How a class first answered one step."""

    students: frozenset[int]
    marks: Counter[Mark]
    bars: list[Bar]
    # The rules that most were wrong about, and how many were.
    misjudged: list[Rule]
    misjudged_by: int
    # Each student's latest.
    writing: list[WrittenAnswer]

    @property
    def answered(self) -> int:
        return len(self.students)


def tally(attempts: Iterable[Attempt], step: int) -> Tally:
    answers = {one.work.student_id or 0: one.answered[step] for one in attempts if step in one.answered}
    parts: dict[str, dict[int, bool]] = {}
    for student, answer in answers.items():
        for words, is_right in answer.first.items() if answer.mark != "written" else ():
            parts.setdefault(words, {})[student] = is_right
    bars = [
        Bar(words, tuple(rights), all(rights.values()) if len(set(rights.values())) == 1 else None)
        for words, rights in parts.items()
    ]
    mistakes = Counter(rule for answer in answers.values() for rule in answer.misjudged)
    most = max(mistakes.values(), default=0)
    return Tally(
        frozenset(answers),
        Counter(answer.mark for answer in answers.values()),
        sorted(bars, key=lambda bar: (-len(bar.students), bar.words)),
        [rule for rule, count in mistakes.items() if count == most],
        most,
        [WrittenAnswer(who, next(iter(one.latest))) for who, one in answers.items() if one.mark == "written"],
    )
