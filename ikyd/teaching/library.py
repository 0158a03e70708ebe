"""The library has the lessons and decks on offer. It reads each again only when its files change."""

from collections.abc import Callable, Mapping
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
from ikyd.teaching.prediction_sheet import PredictionSheet
from ikyd.teaching.puzzles.practice import puzzle, tidy_code

Value = TypeVar("Value")
# A lesson whose files are no larger than this is proved at once, to find a mistake before anyone opens it.
_SMALL_BYTES = 30_000


class _Reading:
    """This holds what came of reading some files. Whoever wants it while it is being made waits for it."""

    def __init__(self, stamps: object) -> None:
        self.stamps = stamps
        self.lock = Lock()
        self.value: Any = None
        self.fault = ""


def _bare_name(file_name: str) -> str:
    """Returns a file's name up to its first dot, in a form that ignores case."""
    return file_name.casefold().partition(".")[0]


class Library:
    """A library offers what is built in, and what is in the teacher's own folder, `data`.

    Threads may share a library. One that is for students is given `complain`, which it calls with each fault,
    since a fault may quote a secret or a path.
    """

    def __init__(self, data: Path, complain: Callable[[str], None] | None = None) -> None:
        self.data = data
        self._complain = complain
        self._readings: dict[tuple[str, Path], _Reading] = {}
        self._lock = Lock()
        self._stamps = fingerprint(data)
        self._files = lesson_files(data)
        # The names of the lessons that come with ikyd.
        self.built_in_lessons = frozenset(lesson_files(BUILT_IN))
        # On a published page, each of these gives what a widget of its notebooks is marked against, if
        # anything. They are under the keys of the widgets' work, and none is on offer by itself.
        self.carried: Mapping[str, Callable[[], LessonSetup | Deck | PredictionSheet | None]] = {}

    def refresh(self) -> None:
        """Looks at the folders again."""
        stamps = fingerprint(self.data)
        if stamps != self._stamps:
            self._files = lesson_files(self.data)
            self._stamps = stamps

    def _stamps_of(self, path: Path, deck: object = None) -> list[tuple[Path, int, int]]:
        """Returns the stamps of the teacher's files that share a name with this file, or with its deck."""
        names = {_bare_name(path.name)}
        if isinstance(deck, str):
            names.add(_bare_name(deck))
        return [(file, time, size) for file, time, size in self._stamps if _bare_name(file.name) in names]

    def _once(self, kind: str, path: Path, read: Callable[[], Value], deck: object = None) -> Value:
        """Returns what `read` returns, or raises its fault. It reads again only if the files change."""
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
        """Returns what a lesson's file says, without reading its deck or proving that it plays."""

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
        """Returns a lesson's form, or its fault. A large lesson's fault may be found only on opening it."""
        try:
            form = self.form(path)
            if self._should_prove(path, form):
                self._lesson(path)
        except IkydError as fault:
            return str(fault)
        return form

    def _should_prove(self, path: Path, form: LessonForm) -> bool:
        """Says whether a lesson is known to have a fault, or is the teacher's own and quick to prove."""
        stamps = self._stamps_of(path, form.deck)
        reading = self._readings.get(("lesson", path))
        has_known_fault = bool(reading and reading.fault and reading.stamps == stamps)
        rule_lists = [form.rules, *(getattr(step, "rules", None) for step in form.steps)]
        total_size = sum(size for _path, _time, size in stamps)
        is_small = total_size <= _SMALL_BYTES and "conjunctions" not in rule_lists
        # The built-in lessons are known to play.
        is_ours = self._once("built in", path, partial(is_built_in, path))
        return has_known_fault or (is_small and not is_ours)

    @property
    def listings(self) -> dict[str, LessonForm]:
        """Returns each lesson's form by its name, in course order. The lessons left out are in `faults`."""
        forms = {}
        for name, path in self._files.items():
            listing = self._listing(path)
            if isinstance(listing, LessonForm):
                forms[name] = listing

        def course_order(name: str) -> tuple[bool, int | None, str]:
            form = forms[name]
            return form.order is None, form.order, form.title

        return {name: forms[name] for name in sorted(forms, key=course_order)}

    @property
    def faults(self) -> list[str]:
        return [fault for fault in map(self._listing, self._files.values()) if isinstance(fault, str)]

    def lesson(self, name: str) -> LessonSetup | None:
        """Returns a lesson or a practice puzzle, or None if the lesson is gone or has a mistake."""
        self.refresh()
        if name.startswith(PRACTICE):
            return puzzle(tidy_code(name.removeprefix(PRACTICE)), self.built_in)
        path = self._files.get(name)
        if path is None:
            return None
        try:
            return self._lesson(path)
        except IkydError:
            return None

    @property
    def deck_names(self) -> list[str]:
        return [*deck_files(self.data)]

    def deck(self, name: str) -> Deck:
        """Returns a deck only if it is on offer, since the name may come from a browser."""
        self.refresh()
        known = deck_files(self.data)
        if name not in known:
            raise IkydError(_("There is no deck called {name}.").format(name=quoted(name)))
        try:
            return self._deck(known[name])
        except IkydError:
            if self._complain is None:
                raise
            cause = _("The deck {name} has a mistake. Ask your teacher: the window that runs ikyd says what.")
            raise IkydError(cause.format(name=quoted(name))) from None

    def built_in(self, name: str) -> Deck:
        """Returns the built-in deck of this name, even if the teacher has a deck of the same name."""
        return self._deck(BUILT_IN / "decks" / f"{name}{DECK_SUFFIX}")
