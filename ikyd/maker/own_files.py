"""This module lists, saves, copies, renames and deletes the files of a teacher's own decks and lessons."""

import errno
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files import deck_forms
from ikyd.files.deck_forms import DeckForm, PackedDeck
from ikyd.files.decks import packed, source_of
from ikyd.files.paths import DECK_SUFFIX, TABLE_SUFFIXES, deck_files, is_built_in, lesson_files
from ikyd.files.text import read_data
from ikyd.files.writing import file_stem, save_form
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.library import Library

_DELETED = "deleted"


def free_name(title: str, taken: Collection[str]) -> str:
    """Returns a file's stem for the title, with a number added if that is taken."""
    stem = file_stem(title)
    names = {name.casefold() for name in taken}
    name = stem
    number = 1
    while name in names:
        number += 1
        name = f"{stem}-{number}"
    return name


def _content_of(path: Path | None) -> bytes:
    """Returns the file's bytes, or none if there is no file to read."""
    if path:
        with suppress(IkydError):
            return read_data(path)
    return b""


class OwnFiles:
    """These are a teacher's own decks and lessons, each of which is known by its file's name.

    A lesson keeps its name when its title changes, because students' work is kept under that name.
    """

    def __init__(self, library: Library, own_folder: Path) -> None:
        self.library = library
        self._data = library.data
        self.deleted = own_folder / _DELETED

    @property
    def lessons(self) -> dict[str, Path]:
        return {name: path for name, path in lesson_files(self._data).items() if not is_built_in(path)}

    @property
    def decks(self) -> list[str]:
        return [name for name in deck_files(self._data) if not all(map(is_built_in, self._deck_paths(name)))]

    def _deck_paths(self, name: str) -> list[Path]:
        """Returns the teacher's files that make up a deck: its deck file, its table, or both."""
        names = {(name + suffix).casefold() for suffix in (DECK_SUFFIX, *TABLE_SUFFIXES)}
        return [path for path in sorted((self._data / "decks").glob("*")) if path.name.casefold() in names]

    def _lesson_paths(self, name: str) -> list[Path]:
        """Returns the teacher's own file of this lesson in a list, which is empty if there is none."""
        path = self.lessons.get(name)
        return [path] if path else []

    def lesson_path(self, name: str) -> Path:
        """Returns the path only of a lesson that is on offer, as the name may come from a browser."""
        known = lesson_files(self._data)
        if name not in known:
            raise IkydError(_("There is no lesson called {name}.").format(name=quoted(name)))
        return known[name]

    def form(self, name: str) -> LessonForm:
        self.library.refresh()
        return self.library.form(self.lesson_path(name))

    def stamp(self, kind: str, name: str) -> str:
        """Returns a text that changes when the files of this deck or lesson do."""
        paths = self._deck_paths(name) if kind == "deck" else self._lesson_paths(name)
        return " ".join(f"{path.stat().st_mtime_ns}/{path.stat().st_size}" for path in paths)

    def save_lesson(self, name: str, form: LessonForm, source: str = "") -> Path:
        """Saves the lesson with the comments of its `source`, or else of the lesson that it replaces."""
        known = lesson_files(self._data)
        path = self.lessons.get(name) or self._data / "lessons" / f"{name}.toml"
        old = _content_of(known.get(source or name))
        save_form(path, form, lesson_form.FORMAT, replace=name in known, old=old)
        return path

    def copy_lesson(self, name: str) -> str:
        """Saves a copy of the lesson, and returns the copy's name."""
        form = self.form(name)
        title = _("{title} (copy)").format(title=form.title)
        copy = free_name(title, lesson_files(self._data))
        self.save_lesson(copy, structs.replace(form, title=title), name)
        return copy

    def retitle_lesson(self, name: str, title: str) -> None:
        if not title.strip():
            raise IkydError(_("Give the lesson a title."))
        self.save_lesson(name, structs.replace(self.form(name), title=title.strip()))

    def delete_lesson(self, name: str) -> None:
        self._put_away(self._lesson_paths(name))

    def save_deck(self, deck: Deck, source: str = "") -> None:
        """Saves the deck with the comments of its `source`, or else of the deck file that it replaces.

        A deck that is kept as a table stays so, until its cards are changed here.
        """
        name = deck.name
        whole = packed(deck)
        paths = self._deck_paths(name)
        form = DeckForm()
        tables = [path for path in paths if path.suffix.lower() != ".toml"]
        with suppress(IkydError):
            before = self.library.deck(name)
            if tables and source_of(before).read and _cards_of(packed(before)) == _cards_of(whole):
                form = structs.replace(source_of(deck).form, read=source_of(before).form.read)
        notes = deck_files(self._data).get(source or name)
        old = _content_of(notes if notes and notes.suffix == ".toml" else None)
        path = self._data / "decks" / f"{name}{DECK_SUFFIX}"
        if form.read:  # The table stays, and the deck file says how to read it.
            save_form(path, form, deck_forms.FORMAT, replace=bool(paths), old=old)
        else:
            save_form(path, whole, deck_forms.FORMAT, replace=bool(paths), old=old)
            self._put_away(tables)

    def lacks_a_deck(self, form: LessonForm) -> bool:
        """Says whether a lesson holds cards that no deck has, so that no game can be played on them."""
        if not isinstance(form.deck, PackedDeck):
            return False
        cards = {row[0] for row in form.deck.cards}
        stem = form.deck.name.casefold()
        # Reading a deck takes time, so the likeliest comes first.
        for name in sorted(self.library.deck_names, key=lambda name: name.casefold() != stem):
            with suppress(IkydError):
                if cards == {*source_of(self.library.deck(name))[0].names}:
                    return False
        return True

    def take_in_deck(self, deck: Deck) -> str:
        """Saves the deck under a name that is free, unless it is there already, and returns its name."""
        for name in self.library.deck_names:
            with suppress(IkydError):
                is_near = name.startswith(file_stem(deck.name))
                if is_near and packed(self.library.deck(name)) == structs.replace(packed(deck), name=name):
                    return name
        return self._save_apart(deck, deck.name)

    def copy_deck(self, name: str) -> str:
        """Saves a copy of the deck, and returns the copy's name."""
        return self._save_apart(self.library.deck(name), _("{title} (copy)").format(title=name))

    def _save_apart(self, deck: Deck, title: str) -> str:
        """Saves the deck under a free name that is made from the title, and returns that name."""
        name = free_name(title, self.library.deck_names)
        path = self._data / "decks" / f"{name}{DECK_SUFFIX}"
        save_form(path, structs.replace(packed(deck), name=name), deck_forms.FORMAT, replace=False)
        return name

    def rename_deck(self, name: str, title: str) -> str:
        """Renames a deck's files, mends the lessons that name it, and returns the new name."""
        new = file_stem(title)
        if new != name.casefold() and new in map(str.casefold, self.library.deck_names):
            raise IkydError(_("There is already a deck called {name}.").format(name=quoted(new)))
        users = dict(self._lessons_on(name))
        for path in self._deck_paths(name):
            _move(path, path.with_name(new + path.name[len(name) :]))
        for lesson, form in users.items():
            self.save_lesson(lesson, structs.replace(form, deck=new))
        return new

    def delete_deck(self, name: str) -> None:
        """Puts a deck's files away. Lessons that only name the deck are given a copy of it first."""
        for lesson, form in dict(self._lessons_on(name)).items():
            playable = self.library.lesson(lesson)  # It may have hidden cards that the games don't.
            deck = playable.deck if playable else self.library.deck(name)
            self.save_lesson(lesson, structs.replace(form, deck=packed(deck)))
        self._put_away(self._deck_paths(name))

    def _lessons_on(self, deck: str) -> Iterator[tuple[str, LessonForm]]:
        """Yields the name and form of each of the teacher's lessons that names this deck."""
        names = {deck.casefold(), *(path.name.casefold() for path in self._deck_paths(deck))}
        for name in self.lessons:
            with suppress(IkydError):
                form = self.form(name)
                if isinstance(form.deck, str) and form.deck.casefold() in names:
                    yield name, form

    def _put_away(self, paths: list[Path]) -> None:
        """Moves files into a new, dated folder under `deleted`, from which they can be fetched back."""
        taken = [path.name for path in self.deleted.glob("*")]
        folder = self.deleted / free_name(time.strftime("%Y-%m-%d %H-%M"), taken)
        for path in paths:
            _move(path, folder / path.name)


def _cards_of(form: PackedDeck) -> object:
    return form.header, form.kinds, form.cards


def _rename(path: Path, to: Path) -> None:
    """Renames a file, and copies it only between disks, as on a hub.

    A file that a spreadsheet has locked must not be doubled.
    """
    try:
        path.rename(to)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(path, to)


def _move(path: Path, to: Path) -> None:
    with within(path.name):
        try:
            to.parent.mkdir(parents=True, exist_ok=True)
            _rename(path, to)
        except OSError as error:
            raise IkydError(_("it could not be moved ({why}).").format(why=error.strerror)) from None
