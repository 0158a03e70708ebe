"""The lessons and decks on offer, each read once and again only when a file changes."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ikyd.files.decks import deck_file, read_deck
from ikyd.files.lesson_forms import FORMAT, LessonForm
from ikyd.files.lessons import read_lesson
from ikyd.files.places import BUILT_IN, fingerprint, lesson_files
from ikyd.files.practice import PRACTICE, puzzle, tidy_code
from ikyd.files.schema import read_form
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, within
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
        self._files, self._lessons = lesson_files(), dict[str, Lesson]()
        self.faults: list[str] = []
        covers = {}
        for name, path in self._files.items():
            try:
                with within(str(path)):
                    covers[name] = read_form(path, LessonForm, FORMAT)
                # The built-in lessons are known to play, and reading them all would slow every seat.
                if not _is_built_in(path):
                    self._lessons[name] = read_lesson(path, self._read)
            except IkydError as fault:
                covers.pop(name, None)
                self.faults.append(str(fault))
                self._complain(str(fault))
        # What the home page says of each lesson, in course order.
        self.covers: dict[str, LessonForm] = dict(
            sorted(covers.items(), key=lambda one: (one[1].order is None, one[1].order, one[1].title))
        )
        return True

    def lesson(self, name: str) -> Lesson | None:
        """None if there is no such lesson now."""
        if name.startswith(PRACTICE):
            return puzzle(tidy_code(name.removeprefix(PRACTICE)), self.built_in)
        if name in self.covers and name not in self._lessons:
            self._lessons[name] = read_lesson(self._files[name], self._read)
        return self._lessons.get(name)

    def built_in(self, name: str) -> Deck:
        return self._read(BUILT_IN / "decks" / f"{name}.csv")

    def deck(self, name: str) -> Deck:
        return self._read(deck_file(name))


def _is_built_in(path: Path) -> bool:
    """Or an unchanged copy, as `ikyd lab` makes."""
    try:
        return path.read_bytes() == (BUILT_IN / "lessons" / path.name).read_bytes()
    except OSError:
        return False
