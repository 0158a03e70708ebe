"""What goes into a page: the chosen activities, the files that they read, and what had to be left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from msgspec import json

from ikyd.classroom.homework.page_work import PRACTICE_KEY
from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.files import deck_forms
from ikyd.files.decks import packed
from ikyd.files.paths import BUILT_IN, DECK_SUFFIX, deck_files, lesson_files
from ikyd.files.writing import toml_text
from ikyd.rules.deck import Deck
from ikyd.screens.console.homework import DECK_KEY
from ikyd.screens.registry import ACTIVITIES
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import PRACTICE, form_with_deck, load_lesson
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import is_a_code, tidy_code

# Where a page finds the built-in files, and the teacher's.
OURS, THEIRS = "app/ikyd/data", "own"
_SHORT = {key.partition("/")[2]: key for key in ACTIVITIES}
_NEEDS_NUMPY = re.compile(r'"rules":"conjunctions"|"kind":"weigh"|\{\{\s*(strong|weak|most )')


@dataclass
class Contents:
    lessons: dict[str, LessonSetup] = field(default_factory=dict)
    # The keys of games and tools.
    others: list[str] = field(default_factory=list)
    decks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        return [*self.lessons, *self.others]

    @property
    def needing_numpy(self) -> list[str]:
        lessons = (
            name
            for name, one in self.lessons.items()
            if _NEEDS_NUMPY.search(json.encode(one.source).decode())
        )
        return [*lessons, *(key for key in self.others if ACTIVITIES[key].needs_numpy)]


def chosen(names: Sequence[str], library: Library) -> Contents:
    """Each name is a lesson or its path, a game, a puzzle's code or a deck.

    With no names it is every lesson, game and tool. A teacher's deck may be a class list, so it goes in only
    if it is named.
    """
    found, lessons, decks = Contents(), lesson_files(library.data), deck_files(library.data)
    if not names:
        found.left_out += library.faults
    for name in names or [*library.listings, *ACTIVITIES]:
        try:
            if name in lessons or name.lower().endswith(".toml"):
                _add_lesson(found, load_lesson(name, library.data))
            elif key := _SHORT.get(name, name if name in ACTIVITIES else ""):
                if key not in found.others:
                    found.others.append(key)
            elif (deck := name.removeprefix(DECK_KEY)) in decks:
                library.deck(deck)
                found.decks.append(deck)
            elif is_a_code(name):
                _add_lesson(found, cast(LessonSetup, library.lesson(PRACTICE + tidy_code(name))))
            else:
                cause = _("There is no lesson, game or deck called {name}.").format(name=quoted(name))
                raise IkydError(f"{cause} {hint(name, [*lessons, *_SHORT], also=decks)}")
        except IkydError as fault:
            if names:
                raise
            found.left_out.append(str(fault))
    if found.decks and set(found.others) <= {PRACTICE_KEY}:
        text = _("{name} is a deck, and there is no game or explorer here to use it.")
        found.left_out += [text.format(name=quoted(name)) for name in found.decks]
        found.decks.clear()
    if not found.keys:
        raise IkydError(" ".join([_("There is nothing to publish."), *found.left_out]))
    return found


def _add_lesson(found: Contents, lesson: LessonSetup) -> None:
    name = lesson.name.replace(PRACTICE, "puzzle-")
    if lesson.is_lab_only:
        found.left_out.append(_("{title} needs JupyterLab.").format(title=quoted(lesson.title)))
    elif name in found.lessons and form_with_deck(found.lessons[name]) != form_with_deck(lesson):
        raise IkydError(
            _("Two of these lessons are called {name}. Rename one file.").format(name=quoted(name))
        )
    else:
        found.lessons[name] = lesson


def _deck_file(deck: Deck) -> bytes:
    return toml_text(packed(deck), deck_forms.FORMAT).encode()


def data_files(contents: Contents, library: Library) -> dict[str, bytes]:
    """Every deck is written with its cards, so that a page has no table to work out."""
    paths = deck_files(library.data)
    ours = [
        path.name.removesuffix(DECK_SUFFIX) for path in sorted((BUILT_IN / "decks").glob(f"*{DECK_SUFFIX}"))
    ]
    theirs = [name for name in contents.decks if _is_theirs(paths[name])]
    files = {f"{THEIRS}/decks/{name}{DECK_SUFFIX}": _deck_file(library.deck(name)) for name in theirs}
    wanted = {"characters", *(ours if contents.others else ())}
    for name, lesson in contents.lessons.items():
        form = cast(LessonForm, lesson.source)
        is_shared = (
            form.deck in ours
            and form.deck not in theirs
            and packed(lesson.deck) == packed(library.built_in(str(form.deck)))
        )
        wanted |= {str(form.deck)} if is_shared else set()
        form = form if is_shared else form_with_deck(lesson)
        files[f"{OURS}/lessons/{name}.toml"] = toml_text(form, lesson_form.FORMAT).encode()
    return files | {
        f"{OURS}/decks/{name}{DECK_SUFFIX}": _deck_file(library.built_in(name)) for name in sorted(wanted)
    }


def _is_theirs(path: Path) -> bool:
    return path.parent != BUILT_IN / "decks"
