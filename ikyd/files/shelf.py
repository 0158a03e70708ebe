"""The lessons and decks on offer, each read once and again only when a file changes."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ikyd.files.decks import deck_file, read_deck
from ikyd.files.lessons import read_lesson
from ikyd.files.places import fingerprint, lesson_files
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError
from ikyd.teaching.lesson import Lesson


class Shelf:
    """`complain` is told of each lesson that can't be read."""

    def __init__(self, complain: Callable[[str], None] = lambda fault: None) -> None:
        self._complain = complain
        self._fingerprint: object = None
        self.refresh()

    def refresh(self) -> bool:
        """Looks at the folders again, and says whether anything in them had changed."""
        if (found := fingerprint()) == self._fingerprint:
            return False
        self._fingerprint = found
        self._read: Callable[[Path], Deck] = cache(read_deck)
        lessons: list[Lesson] = []
        self.faults: list[str] = []
        for path in lesson_files().values():
            try:
                lessons.append(read_lesson(path, self._read))
            except IkydError as fault:
                self.faults.append(str(fault))
                self._complain(str(fault))
        lessons.sort(key=lambda one: (one.order is None, one.order, one.title))
        self.lessons = {lesson.name: lesson for lesson in lessons}
        return True

    def deck(self, name: str) -> Deck:
        return self._read(deck_file(name))
