"""What the console and the projector both read from the store: the class, how to join it, and each step."""

import os
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ikyd.classroom.attempts import Attempt, Attempts, Tally, tally
from ikyd.classroom.roll import Roll
from ikyd.classroom.store import IN_A_CLASS, STORE, Store
from ikyd.classroom.works import Works
from ikyd.drawing.templating import styles
from ikyd.files.shelf import Shelf
from ikyd.teaching.checking import Walked, walk
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.steps.step import Question
from ikyd.widgets.live import LiveWindow
from ikyd.widgets.window import STYLES

_walked = lru_cache(maxsize=16)(walk)


class TeacherWindow(LiveWindow):
    _css = styles(*STYLES, "console", "progress", "projector", "maker")


class Joining(NamedTuple):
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

    lesson: Lesson
    attempts: dict[int, Attempt]

    @property
    def alike(self) -> list[Attempt]:
        return [one for one in self.attempts.values() if one.lesson is self.lesson]


class Report(NamedTuple):
    at: int
    walked: Walked
    question: Question
    tally: Tally


class Room:
    def __init__(self, store: Store, *, is_open: bool) -> None:
        self.store, self._is_open = store, is_open
        self.roll, self.works, self.shelf = Roll(store), Works(store), Shelf()
        self.attempts = Attempts(self.works)
        self._version: object = None
        self.refresh()

    @classmethod
    def of_this_server(cls) -> "Room":
        return cls(Store(Path(os.environ[STORE])), is_open=bool(os.environ.get(IN_A_CLASS)))

    def refresh(self) -> bool:
        if (version := self.store.version) == self._version:
            return False
        self.current = self.roll.current
        self.students = {one.id: one for one in self.roll.students(self.current.id)}
        self._version = version
        return True

    @property
    def joining(self) -> Joining:
        addresses = (self.store.setting("addresses") or "").split() or [""]
        chosen = self.store.setting("address")
        return Joining(
            chosen if chosen in addresses else addresses[0], self.current.code, addresses, self._is_open
        )

    def titles(self) -> dict[str, str]:
        """Of the lessons on the shelf, and of others that this class has begun."""
        titles = {name: cover.title for name, cover in self.shelf.covers.items() if not cover.lab_only}
        # A practice puzzle is listed once it is shared.
        sql = """SELECT activity FROM works WHERE class_id = ? AND kind = 'lesson' GROUP BY activity
            HAVING count(DISTINCT student_id) > (activity LIKE 'practice/%')"""
        for (name,) in self.store.rows(sql, self.current.id):
            if name not in titles and (taught := self.taught(name)):
                titles[name] = taught.lesson.title
        return titles

    def taught(self, name: str) -> Taught | None:
        found = self.attempts.where("class_id = ? AND activity = ?", self.current.id, name)
        attempts = {one.work.student_id or 0: one for one in found}
        versions = Counter(one.lesson for one in attempts.values())
        lesson = versions.most_common(1)[0][0] if versions else self.shelf.lesson(name)
        return Taught(lesson, attempts) if lesson else None


def report(taught: Taught, at: int) -> Report:
    at = min(at, len(taught.lesson.steps) - 1)
    walked = _walked(taught.lesson)[at]
    return Report(at, walked, walked.question, tally(taught.alike, at))
