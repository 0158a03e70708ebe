"""A lesson is marked by playing its log again. Each step's mark is for the first answer to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ikyd.classroom.store.logs import Entry, StoredLog, Work
from ikyd.rules.rule import Rule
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
    """A row has one step's answers in words. Steps are counted from 1, as on the screen."""

    step: int
    kind: str
    mark: str
    first_answer: str
    last_answer: str
    tries: int
    misjudged: str
    cards: str


class Attempt:
    """An attempt is one work on a lesson. Starting again never replaces a first answer."""

    def __init__(self, work: Work, lesson: LessonSetup) -> None:
        self.work, self.lesson = work, lesson
        self.progress = lesson.start()
        self.answered: dict[int, Answered] = {}
        self.moves = self._misses = 0
        self.last_moved = work.begun
        self.has_finished = False

    def catch_up(self, log: StoredLog) -> None:
        """Takes in the moves that follow those it has."""
        for entry in log.entries(self.lesson, self.progress, self.moves):
            self.add(entry)

    def add(self, entry: Entry) -> None:
        move, made, after = entry
        self.progress, self.moves, self.last_moved = after, self.moves + 1, made or self.last_moved
        if not isinstance(move, Answer):
            if self.is_at_the_end and self._has_taken_part:
                self.has_finished = True
            if isinstance(move, StartAgain | GoTo):
                self._misses = 0
            return
        at, (scene, outcome) = after.at, after.here
        if move.choices is not None:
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
        return bool(self.answered) or not any(isinstance(one, Task) for one in self.lesson.steps)

    @property
    def is_at_the_end(self) -> bool:
        return self.progress.at == len(self.lesson.steps)

    @property
    def score(self) -> tuple[int, int]:
        """Returns how many first answers were right, and out of how many."""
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


def answer_rows(lesson: LessonSetup, log: Iterable[Move]) -> list[AnswerRow]:
    """Returns the marked answers in a log that is on a screen, and may be in no store."""
    attempt = Attempt(Work(0, 0, None, lesson.name, "", "", "{}", 0, None), lesson)
    for move in log:
        attempt.add(Entry(move, 0, lesson.apply(attempt.progress, move)))
    return attempt.rows()
