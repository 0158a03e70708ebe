"""A screen follows an attempt by playing its log. Each step's mark is for the first answer to it."""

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

# A student seems stuck after this long without a move, or after this many wrong answers in a row.
STUCK_SECONDS = 180
STUCK_MISSES = 3


@dataclass
class Answered:
    """This holds a student's answers to one step. All but `latest` and `tries` describe the first.

    `first` and `latest` have each part of an answer in words, and whether that part is right.
    """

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
        # These are by the places that the author gave the steps, whatever their order in a student's version.
        self.answered: dict[int, Answered] = {}
        # The steps at which the student asked to see the answer before giving any.
        self._shown_first: set[int] = set()
        # How many moves have been taken in, and how many of the latest answers were wrong in a row.
        self.moves = 0
        self._misses = 0
        self.last_moved = work.begun
        self.has_finished = False

    def catch_up(self, log: StoredLog) -> None:
        """Takes in the moves that follow those it has."""
        for entry in log.entries(self.lesson, self.progress, self.moves):
            self.add(entry)

    def add(self, entry: Entry) -> None:
        """Takes in the next move."""
        self.progress = entry.state
        self.moves += 1
        if entry.made:
            self.last_moved = entry.made
        if isinstance(entry.move, Answer):
            if entry.move.choices is not None:
                self._add_answer(entry.move.choices, entry)
            elif (place := self.lesson.written_place(entry.state.at)) not in self.answered:
                self._shown_first.add(place)
            return
        if self.is_at_the_end and self._has_taken_part:
            self.has_finished = True
        if isinstance(entry.move, StartAgain | GoTo):
            self._misses = 0

    def _add_answer(self, choices: Choices, entry: Entry) -> None:
        at = self.lesson.written_place(entry.state.at)
        scene, outcome = entry.state.here
        words = self.lesson.ask(entry.state.at, "answer_in_words", scene, choices, outcome.mark)
        if at in self.answered:
            self.answered[at].latest = words
            self.answered[at].tries += 1
        else:
            self.answered[at] = Answered(
                mark=outcome.mark,
                first=words,
                misjudged=outcome.misjudged,
                latest=words,
                made=entry.made,
                scene=scene,
                choices=choices,
            )
        if outcome.mark in SCORED:
            self._misses = self._misses + 1 if outcome.mark == "wrong" else 0

    def rows(self) -> list[AnswerRow]:
        """Returns a row for each step that was answered, in the lesson's order."""
        return [
            AnswerRow(
                step=at + 1,
                kind=self.lesson.as_written.steps[at].kind,
                mark="shown" if at in self._shown_first else answered.mark,
                first_answer="; ".join(answered.first),
                last_answer="; ".join(answered.latest),
                tries=answered.tries,
                misjudged="; ".join(rule.label for rule in answered.misjudged),
                cards="; ".join(self.lesson.as_written.ask(at, "cards_tested", answered.choices)),
            )
            for at, answered in sorted(self.answered.items())
        ]

    @property
    def _has_taken_part(self) -> bool:
        """Says whether the student answered anything, or had nothing to answer. Paging is not enough."""
        return bool(self.answered) or not any(isinstance(step, Task) for step in self.lesson.steps)

    @property
    def is_at_the_end(self) -> bool:
        return self.progress.at == len(self.lesson.steps)

    @property
    def keeps_missing(self) -> bool:
        return self._misses >= STUCK_MISSES and not self.is_at_the_end

    def is_stalled(self, now: float, *, is_held: bool) -> bool:
        """Says whether the student could have moved, and has not for a long time.

        A student who has nothing to answer, and is held by the teacher or at the end, is not stalled.
        """
        is_asked = isinstance(self.lesson.step(self.progress), Task) and not self.progress.here.outcome
        is_waiting = is_held or self.is_at_the_end
        # A time of 0 is one that is not known.
        has_been_still = 0 < self.last_moved <= now - STUCK_SECONDS
        return has_been_still and (is_asked or not is_waiting)


def answer_rows(lesson: LessonSetup, log: Iterable[Move]) -> list[AnswerRow]:
    """Returns the marked answers in a log that is on a screen, and may be in no store."""
    unstored_work = Work(0, 0, None, lesson.name, "", "", lesson.deal, 0, None)
    attempt = Attempt(unstored_work, lesson)
    for move in log:
        attempt.add(Entry(move, 0, lesson.apply(attempt.progress, move)))
    return attempt.rows()
