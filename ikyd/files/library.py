"""The lessons and decks on offer, each read once and again only when a file changes."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.decks import read_deck
from ikyd.files.lesson_forms import FORMAT, LessonForm
from ikyd.files.lessons import read_lesson
from ikyd.files.paths import BUILT_IN, deck_files, fingerprint, lesson_files
from ikyd.files.practice import PRACTICE, puzzle, tidy_code
from ikyd.files.schema import read_form
from ikyd.rules.deck import Deck
from ikyd.teaching.lesson import Lesson


class Library:
    """`data` is the teacher's own folder. `complain` is told of each lesson that can't be read."""

    def __init__(self, data: Path, complain: Callable[[str], None] = lambda fault: None) -> None:
        self.data, self._complain = data, complain
        self._fingerprint: object = None
        self.refresh()

    def refresh(self) -> None:
        """Looks at the folders again."""
        if (found := fingerprint(self.data)) != self._fingerprint:
            self._fingerprint = found
            self._read: Callable[[Path], Deck] = cache(read_deck)
            self._files, self._lessons = lesson_files(self.data), dict[str, Lesson]()
            self._covers: dict[str, LessonForm] | None = None
            self.faults: list[str] = []

    @property
    def covers(self) -> dict[str, LessonForm]:
        """What the home page says of each lesson, in course order. Those left out are in `faults`."""
        if self._covers is None:
            found = [(name, one) for name, path in self._files.items() if (one := self._cover(name, path))]
            found.sort(key=lambda one: (one[1].order is None, one[1].order, one[1].title))
            self._covers = dict(found)
        return self._covers

    def _cover(self, name: str, path: Path) -> LessonForm | None:
        try:
            # The built-in lessons are known to play, and reading them all would slow every seat.
            if not _is_built_in(path):
                self._lessons[name] = read_lesson(path, self.data, self._read)
            with within(str(path)):
                return read_form(path, LessonForm, FORMAT)
        except IkydError as fault:
            self.faults.append(str(fault))
            self._complain(str(fault))
            return None

    def lesson(self, name: str) -> Lesson | None:
        """None if there is no such lesson now."""
        self.refresh()
        if name.startswith(PRACTICE):
            return puzzle(tidy_code(name.removeprefix(PRACTICE)), self.built_in)
        if name in self.covers and name not in self._lessons:
            self._lessons[name] = read_lesson(self._files[name], self.data, self._read)
        return self._lessons.get(name)

    @property
    def deck_names(self) -> list[str]:
        return [*deck_files(self.data)]

    def deck(self, name: str) -> Deck:
        """Only ever one that is on offer, as the name may come from a browser."""
        self.refresh()
        if name not in (known := deck_files(self.data)):
            raise IkydError(_("There is no deck called {name}.").format(name=quoted(name)))
        return self._read(known[name])

    def built_in(self, name: str) -> Deck:
        return self._read(BUILT_IN / "decks" / f"{name}.csv")


def _is_built_in(path: Path) -> bool:
    """Or an unchanged copy, as `ikyd lab` makes."""
    try:
        return path.read_bytes() == (BUILT_IN / "lessons" / path.name).read_bytes()
    except OSError:
        return False
