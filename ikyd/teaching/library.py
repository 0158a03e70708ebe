"""The lessons and decks on offer, each read once and again only when its own file changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.decks import read_deck
from ikyd.files.paths import BUILT_IN, DECK_SUFFIX, deck_files, fingerprint, is_built_in, lesson_files
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import PRACTICE, read_lesson, read_lesson_form
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.practice import puzzle, tidy_code

Value = TypeVar("Value")
# A lesson and deck within this are proved at once, so that a mistake is found before anyone opens it.
_SMALL_BYTES = 30_000


class _Reading:
    """One reading of some files as they were. Whoever wants it while it is being made waits for it."""

    def __init__(self, stamps: object) -> None:
        self.stamps, self.lock = stamps, Lock()
        self.value: Any = None
        self.fault = ""


class Library:
    """`data` is the teacher's own folder. Threads may share a library.

    With `complain`, it is for students: that is told each fault, which may quote a secret or a path.
    """

    def __init__(self, data: Path, complain: Callable[[str], None] | None = None) -> None:
        self.data, self._complain = data, complain
        self._readings: dict[tuple[str, Path], _Reading] = {}
        self._lock = Lock()
        self._stamps, self._files = fingerprint(data), lesson_files(data)

    def refresh(self) -> None:
        """Looks at the folders again."""
        if (found := fingerprint(self.data)) != self._stamps:
            self._files, self._stamps = lesson_files(self.data), found

    def _stamps_of(self, path: Path, deck: object = None) -> list[tuple[Path, int, int]]:
        """Of the teacher's files that share a name with this one, or with its deck."""
        names = {name.casefold().partition(".")[0] for name in (path.name, deck) if isinstance(name, str)}
        return [one for one in self._stamps if one[0].name.casefold().partition(".")[0] in names]

    def _once(self, kind: str, path: Path, read: Callable[[], Value], deck: object = None) -> Value:
        stamps = self._stamps_of(path, deck)
        with self._lock:
            reading = self._readings.get((kind, path))
            if reading is None or reading.stamps != stamps:
                reading = self._readings[kind, path] = _Reading(stamps)
        with reading.lock:
            if reading.value is None and not reading.fault:
                try:
                    reading.value = read()
                except IkydError as fault:
                    reading.fault = str(fault)
                    if self._complain:
                        self._complain(reading.fault)
        if reading.fault:
            raise IkydError(reading.fault)
        value: Value = reading.value
        return value

    def form(self, path: Path) -> LessonForm:
        def read() -> LessonForm:
            with within(str(path)):
                return read_lesson_form(path, self.data)

        return self._once("form", path, read)

    def _lesson(self, path: Path) -> LessonSetup:
        read = partial(read_lesson, path, self.data, self._deck)
        return self._once("lesson", path, read, self.form(path).deck)

    def _deck(self, path: Path) -> Deck:
        return self._once("deck", path, partial(read_deck, path))

    def _listing(self, path: Path) -> LessonForm | str:
        """Or its fault. A large lesson's may be found only when it is opened."""
        try:
            form = self.form(path)
            stamps, known = self._stamps_of(path, form.deck), self._readings.get(("lesson", path))
            lists = [form.rules, *(getattr(step, "rules", None) for step in form.steps)]
            is_small = (
                sum(size for _path, _time, size in stamps) <= _SMALL_BYTES and "conjunctions" not in lists
            )
            # The built-in lessons are known to play.
            is_ours = self._once("built in", path, partial(is_built_in, path))
            if (known and known.fault and known.stamps == stamps) or (is_small and not is_ours):
                self._lesson(path)
        except IkydError as fault:
            return str(fault)
        return form

    @property
    def listings(self) -> dict[str, LessonForm]:
        """What the home page says of each lesson, in course order. Those left out are in `faults`."""
        listings = ((name, self._listing(path)) for name, path in self._files.items())
        found = [(name, listing) for name, listing in listings if isinstance(listing, LessonForm)]
        return dict(sorted(found, key=lambda one: (one[1].order is None, one[1].order, one[1].title)))

    @property
    def faults(self) -> list[str]:
        return [fault for fault in map(self._listing, self._files.values()) if isinstance(fault, str)]

    def lesson(self, name: str) -> LessonSetup | None:
        """None if there is no such lesson now, or it has a mistake."""
        self.refresh()
        if name.startswith(PRACTICE):
            return puzzle(tidy_code(name.removeprefix(PRACTICE)), self.built_in)
        try:
            return self._lesson(path) if (path := self._files.get(name)) else None
        except IkydError:
            return None

    @property
    def deck_names(self) -> list[str]:
        return [*deck_files(self.data)]

    def deck(self, name: str) -> Deck:
        """Only ever one that is on offer, as the name may come from a browser."""
        self.refresh()
        if name not in (known := deck_files(self.data)):
            raise IkydError(_("There is no deck called {name}.").format(name=quoted(name)))
        try:
            return self._deck(known[name])
        except IkydError:
            if self._complain is None:
                raise
            cause = _("The deck {name} has a mistake. Ask your teacher: the window that runs ikyd says what.")
            raise IkydError(cause.format(name=quoted(name))) from None

    def built_in(self, name: str) -> Deck:
        return self._deck(BUILT_IN / "decks" / f"{name}{DECK_SUFFIX}")
