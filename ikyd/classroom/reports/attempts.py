"""What each student has done in each lesson, read from the logs: the teacher's grid, tallies and results."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Entry, StoredLog, Work
from ikyd.classroom.store.works import Works
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.moves import Answer, Choices, GoTo, Move, StartAgain
from ikyd.teaching.scenes.questions import SCORED, Mark
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task

STUCK_SECONDS, STUCK_MISSES = 180, 3


@dataclass
class Answered:
    """A student's answers to one step. The mark is for the first."""

    mark: Mark
    first: dict[str, bool]
    misjudged: tuple[Rule, ...]
    latest: dict[str, bool]
    made: float
    scene: Scene
    choices: Choices
    tries: int = 1


class AnswerRow(NamedTuple):
    """The same in words, for a table. Its step is counted from 1, as on the screen."""

    step: int
    kind: str
    mark: str
    first_answer: str
    last_answer: str
    tries: int
    misjudged: str
    cards: str


class Attempt:
    """One work on a lesson. Starting again never replaces a first answer."""

    def __init__(self, work: Work, lesson: LessonSetup) -> None:
        self.work, self.lesson = work, lesson
        self.progress = lesson.start()
        self.answered: dict[int, Answered] = {}
        self.moves = self._misses = 0
        self.last_moved = work.begun
        self.has_finished = False
        # The steps whose marks went with a move that can't be read.
        self._unmarked: set[int] = set()

    def add(self, entry: Entry) -> None:
        move, made, after, is_lost = entry
        self.progress, self.moves, self.last_moved = after, self.moves + 1, made or self.last_moved
        if not isinstance(move, Answer):
            self.has_finished |= self.is_at_the_end and self._has_taken_part
            self._misses *= not isinstance(move, StartAgain | GoTo)
            return
        at, (scene, outcome) = after.at, after.here
        if is_lost:
            self._unmarked |= {*self.lesson.resting_on(after)} - self.answered.keys()
        if move.choices is not None and at not in self._unmarked:
            words = self.lesson.ask(at, "worded", scene, move.choices, outcome.mark)
            if one := self.answered.get(at):
                one.latest, one.tries = words, one.tries + 1
            else:
                self.answered[at] = Answered(
                    outcome.mark, words, outcome.misjudged, words, made, scene, move.choices
                )
            if outcome.mark in SCORED:
                self._misses = self._misses + 1 if outcome.mark == "wrong" else 0

    def rows(self) -> list[AnswerRow]:
        return [
            AnswerRow(
                at + 1, self.lesson.steps[at].kind, one.mark, "; ".join(one.first), "; ".join(one.latest),
                one.tries, "; ".join(rule.label for rule in one.misjudged),
                "; ".join(self.lesson.ask(at, "cards_tested", one.choices)),
            )
            for at, one in sorted(self.answered.items())
        ]  # fmt: skip

    @property
    def _has_taken_part(self) -> bool:
        """To page through the reveals is not to finish."""
        return bool(self.answered or self._unmarked) or not any(
            isinstance(one, Task) for one in self.lesson.steps
        )

    @property
    def is_at_the_end(self) -> bool:
        return self.progress.at == len(self.lesson.steps)

    @property
    def score(self) -> tuple[int, int]:
        """How many first answers were right, of how many."""
        marks = [one.mark for one in self.answered.values() if one.mark in SCORED]
        return marks.count("right"), len(marks)

    @property
    def keeps_missing(self) -> bool:
        return self._misses >= STUCK_MISSES and not self.is_at_the_end

    def is_stalled(self, now: float, *, is_held: bool) -> bool:
        """A student who is waiting for the teacher is not stalled."""
        is_asked = isinstance(self.lesson.step(self.progress), Task) and not self.progress.here.outcome
        return 0 < self.last_moved <= now - STUCK_SECONDS and (
            is_asked or not (is_held or self.is_at_the_end)
        )


def answer_rows(lesson: LessonSetup, log: Iterable[Move | None]) -> list[AnswerRow]:
    """Of a log that is in no store. A move that is not allowed raises an IkydError."""
    attempt = Attempt(Work(0, 0, None, lesson.name, "lesson", "", "{}", 0, None), lesson)
    for move in filter(None, log):
        attempt.add(Entry(move, 0, lesson.apply(attempt.progress, move), is_lost=False))
    return attempt.rows()


class Attempts:
    """Keeps up with the logs, reading each move once."""

    def __init__(self, works: Works) -> None:
        self._works = works
        self._known: dict[int, Attempt] = {}

    def of_student(self, student_id: int) -> list[Attempt]:
        """Practice puzzles are left out, as there may be any number."""
        return self._where("student_id = ? AND activity NOT LIKE ?", student_id, f"{PRACTICE}%")

    def last_practice(self, student_id: int) -> Attempt | None:
        condition = """id = (SELECT id FROM works WHERE student_id = ? AND activity LIKE ?
            ORDER BY coalesce((SELECT max(made) FROM moves WHERE work_id = id), begun) DESC LIMIT 1)"""
        return next(iter(self._where(condition, student_id, f"{PRACTICE}%")), None)

    def of_class(self, class_id: int, activity: str | None = None) -> list[Attempt]:
        return self._where("class_id = ? AND activity = coalesce(?, activity)", class_id, activity)

    def _where(self, condition: str, *values: object) -> list[Attempt]:
        """Leaves out a work that is damaged, so that the rest can still be seen."""
        found = []
        for work in self._works.where(f"kind = 'lesson' AND {condition}", *values):
            with suppress(Damaged):
                attempt = self._known.get(work.id) or Attempt(work, self._works.lesson(work))
                log = StoredLog(self._works.store, work)
                for entry in log.entries(attempt.lesson, attempt.progress, attempt.moves):
                    attempt.add(entry)
                self._known[work.id] = attempt
                found.append(attempt)
        return found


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
