"""A page holds the chosen activities and the files that they read. Some may have to be left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from msgspec import json

from ikyd.classroom.homework.pages.work import PRACTICE_KEY
from ikyd.classroom.kinds import released_grids
from ikyd.classroom.store.digests import outline
from ikyd.common.errors import IkydError, hint
from ikyd.common.tex.typesetting import READY_MADE, ready_made
from ikyd.common.translation import _, quoted
from ikyd.files import deck_forms
from ikyd.files.decks import packed
from ikyd.files.notebooks import own_notebooks
from ikyd.files.paths import BUILT_IN, DECK_SUFFIX, deck_files, lesson_files
from ikyd.files.writing import toml_text
from ikyd.rules.deck import Deck
from ikyd.screens.booklets.booklet import BOOKLET_KEY, Booklet
from ikyd.screens.booklets.recipes import AnyRecipe, LessonRecipe, StepperRecipe, needs_numpy
from ikyd.screens.console.publishing import DECK_KEY
from ikyd.screens.registry import ACTIVITIES
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import PRACTICE, form_with_deck, load_lesson
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.lessons.tex_checking import all_tex
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import is_a_code, tidy_code

# A page finds the built-in files in the first of these folders, and the teacher's in the second.
OURS = "app/ikyd/data"
THEIRS = "own"
# A game or a tool may be named by the last part of its key.
_KEYS_BY_NAME = {key.partition("/")[2]: key for key in ACTIVITIES}


@dataclass
class Contents:
    """The contents are what goes into one page."""

    lessons: dict[str, LessonSetup] = field(default_factory=dict)
    booklets: list[Booklet] = field(default_factory=list)
    # The keys of games and tools.
    others: list[str] = field(default_factory=list)
    decks: list[str] = field(default_factory=list)
    # The reason for each thing that was left out.
    left_out: list[str] = field(default_factory=list)
    # What the page shows of a notebook otherwise than JupyterLab does.
    remarks: list[str] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        return [*self.lessons, *(booklet.key for booklet in self.booklets), *self.others]

    @property
    def recipes(self) -> list[AnyRecipe]:
        return [recipe for booklet in self.booklets for recipe in booklet.recipes]

    @property
    def all_lessons(self) -> dict[str, LessonSetup]:
        """Returns each lesson on which work is kept, with those in the booklets, by its key."""
        return self.lessons | {
            recipe.key: recipe.material()
            for recipe in self.recipes
            if isinstance(recipe, LessonRecipe) and not recipe.whole_class
        }

    @property
    def needing_numpy(self) -> list[str]:
        """Returns the keys of the activities that need NumPy."""
        forms = {name: cast(LessonForm, lesson.source) for name, lesson in self.lessons.items()}
        lessons = [name for name, form in forms.items() if needs_numpy(form)]
        booklets = [one.key for one in self.booklets if any(recipe.needs_numpy for recipe in one.recipes)]
        others = [key for key in self.others if ACTIVITIES[key].needs_numpy]
        return lessons + booklets + others


def chosen(names: Sequence[str], library: Library, tell: Callable[[str], object] = str) -> Contents:
    """Returns the contents for some names. Each is a lesson, a notebook, a game, a puzzle's code or a deck.

    With no names it is every lesson, game and tool. A teacher's deck may be a class list, so it goes in only
    if it is named. `tell` hears of each notebook that is run.
    """
    contents = Contents()
    lessons = lesson_files(library.data)
    decks = deck_files(library.data)
    notebooks: dict[str, Path] = {}
    if not names:
        contents.left_out += library.faults
    for name in names or [*library.listings, *ACTIVITIES]:
        try:
            if path := _notebook_named(name, library.data):
                _add_notebook(notebooks, path)
            else:
                _add_named(contents, name, library, lessons, decks)
        except IkydError as fault:
            if names:
                raise
            contents.left_out.append(str(fault))
    if notebooks:  # They take longest, so any other mistake is found first.
        _add_booklets(contents, [*notebooks.values()], library.data, tell)
    if contents.decks and set(contents.others) <= {PRACTICE_KEY}:
        text = _("{name} is a deck, and there is no game or explorer here to use it.")
        contents.left_out += [text.format(name=quoted(name)) for name in contents.decks]
        contents.decks.clear()
    if not contents.keys:
        raise IkydError(" ".join([_("There is nothing to publish."), *contents.left_out]))
    return contents


def _notebook_named(name: str, data: Path) -> Path | None:
    """Returns the notebook whose path or key a name is, or None if it is neither."""
    if name.startswith(BOOKLET_KEY) and (path := own_notebooks(data).get(name.removeprefix(BOOKLET_KEY))):
        return path
    return Path(name).expanduser() if name.lower().endswith(".ipynb") else None


def _add_notebook(notebooks: dict[str, Path], path: Path) -> None:
    if notebooks.setdefault(path.stem, path).resolve() != path.resolve():
        cause = _("Two of these notebooks are called {name}. Rename one file.")
        raise IkydError(cause.format(name=quoted(path.stem)))


def _add_booklets(
    contents: Contents, paths: Sequence[Path], data: Path, tell: Callable[[str], object]
) -> None:
    # Jupyter is slow to import, and a console that only lists the activities has no need of it.
    from ikyd.publishing.notebooks.booklets import booklet_of

    keys = {path.resolve(): BOOKLET_KEY + path.stem for path in paths}
    taken = {name: outline(lesson) for name, lesson in contents.lessons.items()}
    for path in paths:
        tell(_("Running {name}.").format(name=path.name))
        booklet, remarks = booklet_of(path, data, keys, taken)
        contents.remarks += remarks
        if booklet.parts:
            contents.booklets.append(booklet)
        else:
            contents.left_out.append(_("{name} has nothing to show.").format(name=quoted(path.name)))


def _add_named(
    contents: Contents, name: str, library: Library, lessons: dict[str, Path], decks: dict[str, Path]
) -> None:
    """Adds the lesson, game, tool, deck or puzzle that a name means."""
    key = _KEYS_BY_NAME.get(name, name)
    deck = name.removeprefix(DECK_KEY)
    if name in lessons or name.lower().endswith(".toml"):
        _add_lesson(contents, load_lesson(name, library.data))
    elif key in ACTIVITIES:
        if key not in contents.others:
            contents.others.append(key)
    elif deck in decks:
        library.deck(deck)  # This raises an error if the deck can't be read.
        contents.decks.append(deck)
    elif is_a_code(name):
        _add_lesson(contents, cast(LessonSetup, library.lesson(PRACTICE + tidy_code(name))))
    else:
        cause = _("There is no lesson, game or deck called {name}.").format(name=quoted(name))
        raise IkydError(f"{cause} {hint(name, [*lessons, *_KEYS_BY_NAME], also=decks)}")


def _add_lesson(contents: Contents, lesson: LessonSetup) -> None:
    name = lesson.name.replace(PRACTICE, "puzzle-")
    if lesson.is_lab_only:
        contents.left_out.append(_("{title} needs JupyterLab.").format(title=quoted(lesson.title)))
    elif name in contents.lessons and form_with_deck(contents.lessons[name]) != form_with_deck(lesson):
        raise IkydError(
            _("Two of these lessons are called {name}. Rename one file.").format(name=quoted(name))
        )
    else:
        contents.lessons[name] = lesson


def _deck_file(deck: Deck) -> bytes:
    return toml_text(packed(deck), deck_forms.FORMAT).encode()


def data_files(contents: Contents, library: Library) -> dict[str, bytes]:
    """Returns the decks, lessons and booklets of a page, by their paths in it.

    Every deck is written with its cards, so that a page has no table to work out.
    """
    paths = deck_files(library.data)
    ours = [
        path.name.removesuffix(DECK_SUFFIX) for path in sorted((BUILT_IN / "decks").glob(f"*{DECK_SUFFIX}"))
    ]
    theirs = [name for name in contents.decks if _is_theirs(paths[name])]
    files = {f"{THEIRS}/decks/{name}{DECK_SUFFIX}": _deck_file(library.deck(name)) for name in theirs}
    files |= {f"{THEIRS}/booklets/{one.name}.json": json.encode(one) for one in contents.booklets}
    wanted = {"characters"}
    # A game or the explorer offers the built-in decks beside its own.
    if contents.others or offers_decks(contents.recipes):
        wanted.update(ours)
    for name, lesson in contents.lessons.items():
        form = cast(LessonForm, lesson.source)
        # Lessons share one file of a built-in deck. Any other deck goes inside its lesson.
        is_shared = (
            form.deck in ours
            and form.deck not in theirs
            and packed(lesson.deck) == packed(library.built_in(str(form.deck)))
        )
        if is_shared:
            wanted.add(str(form.deck))
        else:
            form = form_with_deck(lesson)
        files[f"{OURS}/lessons/{name}.toml"] = toml_text(form, lesson_form.FORMAT).encode()
    return files | built_in_deck_files(sorted(wanted), library)


def offers_decks(recipes: Sequence[AnyRecipe]) -> bool:
    return not all(isinstance(one, LessonRecipe | StepperRecipe) for one in recipes)


def built_in_deck_files(names: Sequence[str], library: Library) -> dict[str, bytes]:
    return {f"{OURS}/decks/{name}{DECK_SUFFIX}": _deck_file(library.built_in(name)) for name in names}


def typeset_files(written: Sequence[str]) -> dict[str, bytes]:
    """Returns some TeX already typeset, by its path in a page, which then needs no library."""
    return {f"app/ikyd/common/tex/{READY_MADE.name}": ready_made(written)}


def tex_files(contents: Contents) -> dict[str, bytes]:
    written = [tex for lesson in contents.lessons.values() for tex in all_tex(lesson)]
    written += [tex for recipe in contents.recipes for tex in recipe.tex]
    return typeset_files(written)


def migration_files(contents: Contents) -> dict[str, bytes]:
    """Returns what a page needs to take back an earlier release's work on its activities, by path."""
    if PRACTICE_KEY not in contents.others:
        return {}
    return {f"app/ikyd/classroom/kinds/{released_grids.TABLE.name}": released_grids.TABLE.read_bytes()}


def _is_theirs(path: Path) -> bool:
    """Says whether a deck's file is the teacher's own."""
    return path.parent != BUILT_IN / "decks"
