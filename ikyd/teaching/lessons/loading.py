"""This module reads a lesson file, and proves that the lesson can be played."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

from msgspec import structs

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files.decks import as_released, packed, read_deck, source_of, unpacked
from ikyd.files.encoding_migration import deck_names_in, migrate
from ikyd.files.hidden_needs import grid_that_hides, with_what_is_needed
from ikyd.files.literal_needs import as_it_was_meant
from ikyd.files.paths import DECK_SUFFIX, deck_files, lesson_files, located, table_of
from ikyd.files.photos import shown_photos
from ikyd.files.schema import read_form
from ikyd.files.sheet_needs import with_all_cells_if_needed
from ikyd.files.tables.options import ALL_CELLS
from ikyd.files.text import is_unicode, read_data, read_text, refuse_a_notebook
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.guides import Guide
from ikyd.teaching.lessons.lesson_form import FORMAT, LessonForm
from ikyd.teaching.lessons.practice_wording import translated_puzzle
from ikyd.teaching.lessons.problems import problem_set_of
from ikyd.teaching.lessons.setup import LessonSetup, with_panels
from ikyd.teaching.scenes.logic.opening import argument_scene
from ikyd.teaching.scenes.opening import deck_of_worlds, first_scene, grid_scene
from ikyd.teaching.steps.logic.formula_task import FormulaTask
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell

# The names of practice puzzles begin with this.
PRACTICE = "practice/"


def load_lesson(source: str | os.PathLike[str], data: Path) -> LessonSetup:
    """Returns the lesson that has this name, or that is in the file at this path."""
    if not isinstance(source, str | os.PathLike):
        cause = _("A lesson comes from a name or a path, not from {value}.")
        raise IkydError(cause.format(value=repr(source)))
    return read_lesson(located(source, lesson_files(data), _("There is no lesson called {name}.")), data)


def read_lesson_form(path: Path, data: Path) -> LessonForm:
    """Returns what a lesson file says. Its errors leave it to the caller to name the file."""
    content = read_data(path)
    refuse_a_notebook(content)
    if is_unicode(content):
        return read_form(path, LessonForm, FORMAT)
    encodings: dict[Path, str] = {}
    for name in deck_names_in(path):
        with suppress(IkydError):
            encodings = migrate(deck_named(name, path, data), path)
            break
    form = read_form(path, LessonForm, FORMAT, encodings.get(path))
    has_an_argument = form.argument and not form.is_only_words
    if has_an_argument or any(isinstance(step, FormulaTask) for step in form.steps):
        _check_no_sign_is_misread(read_text(path, encodings.get(path)))
    return form


def _check_no_sign_is_misread(text: str) -> None:
    """Raises an IkydError if a wrong guess at the encoding may have made a letter of a sign.

    Letters need no declaring, so "¬p" would pass for another formula if it were read as "Āp".
    """
    if word := re.search(r"\w{0,20}[^\W\0-\x7f]\w{0,20}", text):
        cause = _(
            "it is not saved as UTF-8, so {word} may be a misread sign, such as ¬. Save it as UTF-8 text."
        )
        raise IkydError(cause.format(word=quoted(word[0])))


def read_lesson(path: Path, data: Path, read: Callable[[Path], Deck] = read_deck) -> LessonSetup:
    """Returns the lesson in a file, once it is proved to play. `read` reads the deck that it names."""
    with within(str(path)):
        form = read_lesson_form(path, data)
        if not form.deck or not isinstance(form.deck, str):
            return _proved(path.stem, form, None)
        deck_file = deck_named(form.deck, path, data)
        # The deck may have been read before this lesson was there to show its encoding.
        encoding = migrate(deck_file, path).get(table_of(deck_file))
        options = {"encoding": encoding} if encoding else {}
        deck = read_deck(deck_file, options) if options else read(deck_file)
        lesson = with_all_cells_if_needed(
            source_of(deck).form.read,
            lambda: _on_deck(path.stem, form, deck, deck_file),
            lambda: _on_deck(
                path.stem, form, read_deck(deck_file, options | {"cells": ALL_CELLS}), deck_file
            ),
        )
    if source_of(deck).read_as_released is None:
        return lesson
    return replace(lesson, as_released=cache(lambda: _proved(path.stem, form, as_released(deck))))


def _on_deck(name: str, form: LessonForm, deck: Deck, deck_file: Path) -> LessonSetup:
    """Returns the lesson on the deck that it names, which is read literally if its rules are written so."""
    reading = source_of(deck).form.read
    if reading is None or reading.literal is not None:
        return _with_what_is_hidden(name, form, deck, deck_file)

    def load(is_literal: bool) -> LessonSetup:
        chosen = read_deck(deck_file, structs.asdict(reading) | {"literal": True}) if is_literal else deck
        return _with_what_is_hidden(name, form, chosen, deck_file)

    return as_it_was_meant(form, load, lambda lesson: lesson.deck)


def _with_what_is_hidden(name: str, form: LessonForm, deck: Deck, deck_file: Path) -> LessonSetup:
    """Returns the lesson on the deck that it names, with any hidden cards and columns that it needs."""
    try:
        return _proved(name, form, deck)
    except IkydError:
        reading = source_of(deck).form.read
        if reading is None:
            raise
        grid = grid_that_hides(table_of(deck_file), reading)
        if grid is None:
            raise

    def load(needed: list[str | int]) -> LessonSetup:
        options = structs.asdict(reading.also_keeping(needed))
        return _proved(name, form, read_deck(deck_file, options))

    return with_what_is_needed(grid, form, load)


def _proved(name: str, form: LessonForm, deck: Deck | None) -> LessonSetup:
    lesson = lesson_of(name, form, deck)
    walk(lesson)
    return lesson


def lesson_of(
    name: str, form: LessonForm, deck: Deck | None = None, functions: Iterable[Callable[..., object]] = ()
) -> LessonSetup:
    """Returns the lesson that a form describes, unproved. Without a `deck`, the form must hold its own."""
    _check_form(form)
    deck = _deck_of(form, deck)
    function_rules = tuple(map(deck.rule, functions))
    source = form
    is_practice = name.startswith(PRACTICE)
    if is_practice:
        form = translated_puzzle(name.removeprefix(PRACTICE), form, deck)
    return LessonSetup(
        name=name,
        title=form.title,
        puzzle=first_scene(deck, form),
        steps=with_panels(_steps_with_photos(form), form.panel),
        idea=form.idea,
        takeaway=form.takeaway,
        ages=form.ages,
        minutes=form.minutes,
        picture=form.picture,
        order=form.order,
        guide=form.guide or Guide(),
        is_lab_only=form.lab_only,
        source=source,
        functions=function_rules,
        is_puzzle=is_practice,
        problem_set=problem_set_of(form),
        credit=form.credit,
    )


def _check_form(form: LessonForm) -> None:
    """Raises an IkydError if the form's fields don't make sense together."""
    if form.ages and form.ages[0] > form.ages[1]:
        raise IkydError(_("“ages” goes from youngest to oldest, as in: ages = [7, 10]"))
    if form.deck and form.worlds:
        raise IkydError(_("it needs a “deck” or “worlds”, but not both."))
    if form.deck and form.grid:
        raise IkydError(_("it needs a “deck” or a “grid”, but not both."))
    if form.deck and form.argument:
        raise IkydError(_("it needs a “deck” or an “argument”, but not both."))
    if not form.deck and form.needs_a_deck:
        raise IkydError(_("“deck” is missing."))
    if (form.suspects or form.worlds) and form.rules:
        raise IkydError(_("with “suspects” or “worlds” the secret is a card, so take out “rules”."))


def _deck_of(form: LessonForm, given: Deck | None) -> Deck:
    """Returns the deck of the form's grid or worlds, or else the given deck, or else the form's own."""
    if form.argument:
        return argument_scene(form.argument).deck
    if form.grid:
        return grid_scene(form).deck
    if form.worlds:
        with within("“worlds”"):
            return deck_of_worlds(form.worlds)
    if given is not None:
        return given
    if isinstance(form.deck, str):
        raise IkydError(_("it names a deck, where it should hold one."))
    with within("“deck”"):
        return unpacked(form.deck)


def _steps_with_photos(form: LessonForm) -> list[Step]:
    """Returns the form's steps, with each photo in place of its name."""
    photos = shown_photos(form.photos)
    steps = []
    for step in form.steps:
        if isinstance(step, Tell):
            step = structs.replace(step, picture=photos.get(step.picture, step.picture))
        steps.append(step)
    return steps


def form_with_deck(lesson: LessonSetup) -> LessonForm:
    """Returns the lesson's form with its deck packed inside, so that it needs no other file."""
    form = cast(LessonForm, lesson.source)
    return structs.replace(form, deck=packed(lesson.deck)) if form.needs_a_deck else form


def check_name(path: Path) -> None:
    """Raises an IkydError unless the path is one that a lesson's file may have."""
    if path.suffix.lower() != ".toml" or path.name.lower().endswith(DECK_SUFFIX):
        raise IkydError(_("a lesson's file must end in .toml, and not in .deck.toml."))


def deck_named(name: str, lesson: Path, data: Path) -> Path:
    """Returns the file of the deck that a lesson names, among those on offer and those near the lesson.

    A lesson names its deck and never gives a path, so it can't be made to read any other file.
    """
    folder = lesson.absolute().parent
    known = dict(deck_files(data))
    for near in (folder.parent / "decks", folder):
        for path in sorted(near.glob("*.csv")):
            if not path.is_symlink() and _is_a_deck(path):
                known[path.stem] = path
    for known_name, path in known.items():
        if name.casefold() in (known_name.casefold(), f"{known_name}.csv".casefold(), path.name.casefold()):
            return path
    cause = _("there is no deck called {name}, built in or beside the lesson.").format(name=quoted(name))
    raise IkydError(f"{cause} {hint(name, known)}")


def _is_a_deck(path: Path) -> bool:
    """Says whether a CSV file is meant as a deck: by its folder, its deck file, or a "name" near its top.

    Any text can be read as a table, and a stray file beside a lesson must not be shown to a class.
    """
    if path.parent.name == "decks" or path.with_name(path.stem + DECK_SUFFIX).exists():
        return True
    try:
        with path.open("rb") as file:
            top = file.read(4000).replace(b"\0", b"")
    except OSError:
        return False
    return bool(re.search(rb'(?im)(^|[,;\t|\r\xbf\xfe])[ "]*name[ "]*($|[,;\t|\r])', top))
