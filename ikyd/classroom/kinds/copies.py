"""Handed-in work is marked against the teacher's own copy of what it was done on, found by its outline."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from ikyd.classroom.kinds.released_grids import released_grid
from ikyd.classroom.store.digests import Material, exact_content, lesson_parts, outline
from ikyd.classroom.store.logs import Work, decoded
from ikyd.classroom.store.works import Works, checked_function
from ikyd.common.errors import IkydError
from ikyd.files import deck_forms
from ikyd.files.decks import as_released, unpacked
from ikyd.files.schema import as_form, read_form
from ikyd.files.writing import save
from ikyd.rules.deck import Deck
from ikyd.rules.functions import Tabulated
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.loading import PRACTICE, lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.prediction_sheet import PredictionSheet
from ikyd.teaching.puzzles.practice import puzzle, tidy_code

Found = TypeVar("Found", LessonSetup, Deck, PredictionSheet)


class Wanted(NamedTuple):
    """This is how a handed-in file describes a work's lesson or deck.

    Only the outline must match. The names tell us where to look first.
    """

    activity: str
    title: str
    outline: str


class Copy(NamedTuple):
    """A copy is the teacher's own lesson or deck, on which a handed-in work is played again."""

    # The teacher's key for the activity, under which the work is filed.
    activity: str
    material: Material


def published_copy(data: Path, digest: str) -> Path:
    """Returns where a lesson with this outline was kept when it was published."""
    return data / "published" / f"{digest}.toml"


def _notebooks_copy(data: Path, digest: str) -> Path:
    return published_copy(data, digest).with_suffix(".json")


def keep_published_copy(material: Material, data: Path) -> None:
    """Keeps what a published notebook's widget is marked against. It is written as a store would have it."""
    save(_notebooks_copy(data, outline(material)), exact_content(material).json.encode(), replace=True)


def _lesson_in(name: str, text: str) -> LessonSetup:
    form, functions = lesson_parts(decoded(text, dict[str, Any]))
    return lesson_of(name, form, None, map(checked_function, msgspec.convert(functions, list[Tabulated])))


def _deck_in(text: str) -> Deck:
    return unpacked(as_form(decoded(text, dict[str, Any]), deck_forms.PackedDeck, deck_forms.FORMAT))


def _if_released(lesson: LessonSetup) -> Iterator[LessonSetup]:
    """Yields the lesson on its table as the releases read that, if it has such a reading and plays on it."""
    if lesson.as_released:
        with suppress(IkydError):
            yield lesson.as_released()


class Copies:
    """This looks through a teacher's library once for each thing that is wanted.

    With `only`, no other lesson will do. With `works`, it can also look at what any class has done.
    """

    def __init__(self, library: Library, only: LessonSetup | None = None, works: Works | None = None) -> None:
        self._library, self._only, self._works = library, only, works
        self._earlier_lessons: dict[tuple[str, Wanted], LessonSetup | None] = {}
        self._lessons: dict[Wanted, LessonSetup | None] = {}
        self._decks: dict[Wanted, Deck | None] = {}

    def lesson(self, wanted: Wanted) -> LessonSetup | None:
        """Returns the lesson with the outline that is wanted, from the library or as it was published."""
        if self._only:
            versions = chain([self._only], _if_released(self._only))
            return next((lesson for lesson in versions if outline(lesson) == wanted.outline), None)
        if wanted not in self._lessons:
            alike = (
                lesson for lesson in self._likeliest_lessons(wanted) if outline(lesson) == wanted.outline
            )
            lesson = self._carried(wanted, LessonSetup) or next(alike, None)
            self._lessons[wanted] = lesson or self._as_published(wanted)
        return self._lessons[wanted]

    def earlier_lesson(
        self, wanted: Wanted, kind_name: str, is_set_work: Callable[[Work], bool]
    ) -> LessonSetup | None:
        """Returns a version that was set for some class, for when the teacher has changed it since."""
        if self._works is None:
            return None
        if (kind_name, wanted) not in self._earlier_lessons:
            one_of_each = "id IN (SELECT max(id) FROM works WHERE kind = ? GROUP BY activity, material)"
            works = reversed(self._works.where(one_of_each, kind_name))
            lessons = (self._works.sound_lesson(work) for work in works if is_set_work(work))
            alike = (lesson.as_written for lesson in lessons if lesson and outline(lesson) == wanted.outline)
            self._earlier_lessons[kind_name, wanted] = next(alike, None)
        return self._earlier_lessons[kind_name, wanted]

    def has_namesake(self, wanted: Wanted) -> bool:
        """Says whether some lesson has the work's name or title, whether or not its outline is the same."""
        titles = [listing.title for listing in self._library.listings.values()]
        return wanted.title in titles or self._namesake(wanted) is not None

    def _namesake(self, wanted: Wanted) -> LessonSetup | None:
        """Returns the lesson that the work seems to be for, whether or not its outline is the same."""
        with suppress(IkydError):  # The name may look like a puzzle's, and have no such code.
            return self._only or self._library.lesson(wanted.activity)
        return None

    def _likeliest_lessons(self, wanted: Wanted) -> Iterator[LessonSetup]:
        """Yields the lessons with the likeliest first. Each is built only in its turn, as that is slow."""
        if lesson := self._namesake(wanted):
            yield lesson
        code = wanted.activity.removeprefix(PRACTICE)
        if wanted.activity.startswith(PRACTICE):
            with suppress(IkydError):
                yield puzzle(tidy_code(code), self._library.built_in, as_drawn=True)
            # A published page has the table of these only if it has endless practice.
            with suppress(FileNotFoundError):
                if lesson := released_grid(code):
                    yield lesson
        listings = self._library.listings
        for name in sorted(listings, key=lambda name: listings[name].title != wanted.title):
            if lesson := self._library.lesson(name):
                yield lesson
                if name == wanted.activity or lesson.title == wanted.title:
                    yield from _if_released(lesson)

    def _as_published(self, wanted: Wanted) -> LessonSetup | None:
        """Returns the copy of the lesson that was kept when it was published, if there is one."""
        # Both come from a student's file. The outline becomes part of a path, and the activity a name.
        if not (
            re.fullmatch("[0-9a-f]+", wanted.outline) and re.fullmatch(r"[^/\x00-\x1f]+", wanted.activity)
        ):
            return None
        with suppress(IkydError):
            path = published_copy(self._library.data, wanted.outline)
            return lesson_of(wanted.activity, read_form(path, lesson_form.LessonForm, lesson_form.FORMAT))
        return self._from_a_notebook(wanted, partial(_lesson_in, wanted.activity))

    def _carried(self, wanted: Wanted, sort: type[Found]) -> Found | None:
        """Returns what is wanted if this is a published page, and one of its own notebooks has that."""
        build = self._library.carried.get(wanted.activity)
        material = build() if build else None
        return material if isinstance(material, sort) and outline(material) == wanted.outline else None

    def _from_a_notebook(self, wanted: Wanted, read: Callable[[str], Found]) -> Found | None:
        """Returns the copy that was kept when a notebook was published, if there is a sound one."""
        if re.fullmatch("[0-9a-f]+", wanted.outline):
            with suppress(IkydError, OSError, UnicodeError, msgspec.MsgspecError):
                material = read(_notebooks_copy(self._library.data, wanted.outline).read_text("utf-8"))
                return material if outline(material) == wanted.outline else None
        return None

    def sheet(self, wanted: Wanted) -> PredictionSheet | None:
        """Returns the sheet of the stepper that is wanted, as it was published."""
        carried = self._carried(wanted, PredictionSheet)
        return carried or self._from_a_notebook(wanted, lambda text: decoded(text, PredictionSheet))

    def deck(self, wanted: Wanted) -> Deck | None:
        """Returns the deck with the outline that is wanted: a notebook's, the teacher's or a built-in one."""
        if wanted not in self._decks:
            alike = (deck for deck in self._likeliest_decks(wanted) if outline(deck) == wanted.outline)
            published = self._carried(wanted, Deck) or self._from_a_notebook(wanted, _deck_in)
            self._decks[wanted] = published or next(alike, None)
        return self._decks[wanted]

    def _likeliest_decks(self, wanted: Wanted) -> Iterator[Deck]:
        """Yields each deck that can be read, beginning with those of the name that is wanted."""
        for name in sorted(self._library.deck_names, key=lambda name: name != wanted.title):
            # A page has the built-in deck, unless the teacher's own of that name was chosen.
            for read in (self._library.deck, self._library.built_in):
                with suppress(IkydError):
                    deck = read(name)
                    yield deck
                    if name == wanted.title:
                        yield as_released(deck)
