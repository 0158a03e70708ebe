"""What the console and the projector both read from the store: the class, how to join it, and each step."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ikyd.classroom.kinds.attempts import Attempts
from ikyd.classroom.kinds.marking import Attempt
from ikyd.classroom.people.roster import Roster
from ikyd.classroom.reports.habit_book import HabitBook
from ikyd.classroom.reports.tallies import Tally, tally
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings
from ikyd.screens.registry import KINDS
from ikyd.teaching.conjecture.pooling import Pool, pooled
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.scenes.questions import Question
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.step import Walked

_walked = lru_cache(maxsize=16)(walk)


class JoinInfo(NamedTuple):
    address: str
    code: str
    others: list[str]
    # False if the classroom was opened for this computer alone.
    is_open: bool

    @property
    def link(self) -> str:
        return f"{self.address}?code={self.code}" if self.is_open else self.address

    @property
    def typed(self) -> str:
        return self.address.removeprefix("http://").rstrip("/")

    @property
    def is_offline(self) -> bool:
        return self.is_open and self.typed.startswith("127.")


class Taught(NamedTuple):
    """A lesson as most of the class has it, and each student's latest attempt."""

    lesson: LessonSetup
    attempts: dict[int, Attempt]

    @property
    def alike(self) -> list[Attempt]:
        return [one for one in self.attempts.values() if one.lesson is self.lesson]


class Report(NamedTuple):
    at: int
    walked: Walked
    question: Question
    tally: Tally


class ClassState:
    def __init__(self, settings: Settings) -> None:
        self.store = store = Store(settings.store, create=False)
        self._is_open = settings.is_class
        self.roster, self.works, self.library = Roster(store), Works(store), Library(settings.data)
        self.attempts = Attempts(self.works)
        self.habits = HabitBook(self.works, KINDS)
        self._version: object = None
        self.refresh()

    def refresh(self) -> bool:
        if (version := self.store.version) == self._version:
            return False
        self.current = self.roster.current
        self.students = {one.id: one for one in self.roster.students(self.current.id)}
        self._version = version
        return True

    @property
    def joining(self) -> JoinInfo:
        addresses = (self.store.setting("addresses") or "").split() or [""]
        chosen = self.store.setting("address")
        address = chosen if chosen in addresses else addresses[0]
        return JoinInfo(address, self.current.code, addresses, self._is_open)

    def titles(self) -> dict[str, str]:
        """Of the lessons in the library, and of others that this class has begun."""
        titles = {name: cover.title for name, cover in self.library.listings.items() if not cover.lab_only}
        for name, students in sorted(self.attempts.lessons_begun(self.current.id).items()):
            # A practice puzzle is listed once it is shared.
            if name not in titles and students > name.startswith(PRACTICE) and (taught := self.taught(name)):
                titles[name] = taught.lesson.title
        return titles

    def taught(self, name: str) -> Taught | None:
        found = self.attempts.of_class(self.current.id, name)
        attempts = {one.work.student_id or 0: one for one in found}
        versions = Counter(one.lesson for one in attempts.values())
        lesson = versions.most_common(1)[0][0] if versions else self.library.lesson(name)
        return Taught(lesson, attempts) if lesson else None


def class_rules(taught: Taught, at: int, tested: Sequence[str] = ()) -> Pool | None:
    """At a conjecture, every rule that a student has made there, after its own clues and these tests."""
    walked = _walked(taught.lesson)[min(at, len(taught.lesson.steps) - 1)]
    if not isinstance(walked.step, Conjecture):
        return None
    scene, deck = walked.step.opened(walked.before), taught.lesson.deck
    for name in tested:
        with suppress(IkydError):  # The lesson may have been edited since.
            scene = scene.tested(deck.card(name))
    acts = (one.progress.answers.get(at, ()) for one in taught.alike)
    return pooled(
        ([deck.rule(act[4:]) for act in own if act.startswith("add:")] for own in acts), scene.remaining
    )


def report(taught: Taught, at: int) -> Report:
    at = min(at, len(taught.lesson.steps) - 1)
    walked = _walked(taught.lesson)[at]
    return Report(at, walked, walked.question, tally(taught.alike, at))
