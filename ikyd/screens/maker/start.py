"""The maker's first stage lists the teacher's drafts, lessons and decks, and what can be done with each."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files import deck_forms
from ikyd.files.decks import packed, read_deck, unpacked
from ikyd.files.paths import DECK_SUFFIX, lesson_files
from ikyd.files.schema import as_form, toml_data
from ikyd.files.writing import file_stem, save, toml_text
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.maker.arguments.lessons import argument_stretches
from ikyd.maker.own_files import OwnFiles, free_name
from ikyd.maker.project import Origin, Project
from ikyd.maker.project_lessons import OWN_DECK, plan_first
from ikyd.maker.saved_projects import Drafts
from ikyd.rules.deck import Deck
from ikyd.screens.maker.stage import MOST_TITLE
from ikyd.screens.screen import Confirm, Download
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import deck_named, form_with_deck, lesson_of
from ikyd.teaching.scenes.opening import deck_of_worlds, grid_scene


class Listed(NamedTuple):
    """This is a lesson or a deck as the stage lists it."""

    title: str
    about: str = ""
    is_broken: bool = False


def _subject_of(form: LessonForm) -> str:
    """Returns what a lesson is on, as words that follow "on"."""
    if form.argument:
        count = len(argument_stretches(form))
        return ngettext("{n} argument", "{n} arguments", count).format(n=count) if count else _("formulas")
    if form.sees is not None:
        return _("who knows what")
    if form.deck == "":
        return _("a logic grid") if form.grid else _("worlds")
    return form.deck if isinstance(form.deck, str) else form.deck.name


class StartStage:
    """This stage has no project open. Its actions name a lesson or deck by a value such as "deck:leaves"."""

    def __init__(
        self,
        own_files: OwnFiles,
        drafts: Drafts,
        begin: Callable[[Project, str], None],
        say: Callable[[str], None],
    ) -> None:
        self._own_files = own_files
        self._drafts = drafts
        self._begin = begin
        self._say = say
        self._library = own_files.library
        self._renaming = ""
        self._title = ""

    def _listed(self, name: str) -> Listed:
        try:
            form = self._own_files.form(name)
        except IkydError as error:
            return Listed(name, str(error), is_broken=True)
        text = ngettext("{n} step, on {deck}", "{n} steps, on {deck}", len(form.steps))
        return Listed(form.title, text.format(n=len(form.steps), deck=_subject_of(form)))

    def names(self) -> dict[str, object]:
        self._library.refresh()
        lessons = self._own_files.lessons
        decks = self._own_files.decks
        return {
            "drafts": self._drafts.summaries(),
            "lessons": {name: self._listed(name) for name in lessons},
            "own_decks": {name: Listed(name) for name in decks},
            "built_in": {
                name: cover.title for name, cover in self._library.listings.items() if name not in lessons
            },
            "decks": self._library.deck_names,
            "renaming": self._renaming,
            "most_title": MOST_TITLE,
        }

    def _named(self, value: str) -> tuple[bool, str]:
        """Returns whether a value names a deck, and the name. It refuses a name that is not there."""
        kind, _colon, name = value.partition(":")
        is_a_deck = kind == "deck"
        known = self._library.deck_names if is_a_deck else lesson_files(self._library.data)
        return is_a_deck, one_of(kind, name, known)

    def _deck_of(self, name: str) -> Deck:
        """Returns a lesson's deck, even if the lesson itself can't be played."""
        if lesson := self._library.lesson(name):  # It may have hidden cards that the games don't.
            return lesson.deck
        if self._own_files.form(name).argument:
            return TruthTable().deck
        if self._own_files.form(name).grid:
            return grid_scene(self._own_files.form(name)).deck
        if worlds := self._own_files.form(name).worlds:
            return deck_of_worlds(worlds)
        deck = self._own_files.form(name).deck
        path = self._own_files.lesson_path(name)
        if isinstance(deck, str):
            return read_deck(deck_named(deck, path, self._library.data))
        return unpacked(deck)

    def _on_deck(self, deck: Deck) -> Project:
        """Returns a new project on a deck. If that is the teacher's own deck, saving will replace it."""
        project = Project.of_deck(deck)
        if (
            deck.name in self._own_files.decks
            and packed(self._library.deck(deck.name)).cards == packed(deck).cards
        ):
            project.deck_origin = Origin(deck.name, self._own_files.stamp("deck", deck.name))
        return project

    def on_open(self, value: str) -> None:
        is_a_deck, name = self._named(value)
        if is_a_deck:
            self._begin(self._on_deck(self._library.deck(name)), "rules")
            return
        deck = self._deck_of(name)
        lesson = deepcopy(self._own_files.form(name))
        project = Project(deck_name=lesson.title) if lesson.grid or lesson.argument else Project.of_deck(deck)
        project.lesson = lesson
        if not isinstance(lesson.deck, str):
            lesson.deck = OWN_DECK
        project.lesson_origin = Origin(name, self._own_files.stamp("lesson", name))
        stretches = argument_stretches(lesson) if lesson.argument else []
        if stretches and all(stretch.usual for stretch in stretches):
            self._begin(project, "arguments")
        else:
            self._begin(project, "clues" if lesson.grid else "lesson")

    def on_lesson_on(self, name: str) -> None:
        """Begins a new lesson on the deck of this name."""
        if name:
            deck = self._library.deck(name)
            project = self._on_deck(deck)
            plan_first(project, deck)
            self._begin(project, "lesson")

    def on_copy(self, value: str) -> None:
        is_a_deck, name = self._named(value)
        copy = self._own_files.copy_deck(name) if is_a_deck else self._own_files.copy_lesson(name)
        self.on_open(f"{'deck' if is_a_deck else 'lesson'}:{copy}")
        self._say(_("This is your own copy, to change as you like."))

    def on_send(self, value: str) -> Download:
        """Returns a deck or a lesson as one file, to be sent to a colleague."""
        is_a_deck, name = self._named(value)
        if is_a_deck:
            text = toml_text(packed(self._library.deck(name)), deck_forms.FORMAT)
            return Download(name + DECK_SUFFIX, text.encode())
        form = form_with_deck(lesson_of(name, self._own_files.form(name), self._deck_of(name)))
        return Download(f"{file_stem(form.title)}.toml", toml_text(form, lesson_form.FORMAT).encode())

    def on_rename(self, value: str) -> None:
        """Opens the box for a new name, or closes it if it is open for this deck or lesson."""
        self._renaming = "" if value == self._renaming else value
        self._title = ""

    def on_new_name(self, value: str) -> None:
        self._title = value[:MOST_TITLE]

    def on_renamed(self, _value: str) -> None:
        if self._title:
            is_a_deck, name = self._named(self._renaming)
            if is_a_deck:
                self._own_files.rename_deck(name, self._title)
            else:
                self._own_files.retitle_lesson(name, self._title)
        self.on_rename("")

    def on_delete(self, value: str) -> Confirm:
        is_a_deck, name = self._named(value)
        question = _("Delete {name}?").format(name=quoted(name if is_a_deck else self._listed(name).title))
        text = _("Students’ work is kept, and so is each lesson’s own deck. The file moves to {folder}.")
        deleting = partial(self._own_files.delete_deck if is_a_deck else self._own_files.delete_lesson, name)
        return Confirm(question, text.format(folder=self._own_files.deleted), _("Yes, delete it"), deleting)

    def on_resume(self, name: str) -> None:
        project = self._drafts.read(name)
        stage = project.at
        if stage == "start" and project.puzzle and project.has_puzzle_changes:
            stage = "clues" if project.puzzle.text == project.puzzle.read_text else "text"
        elif stage == "start" and "arguments" in project.unsaved:
            stage = "arguments"
        elif stage == "start":
            stage = "lesson" if project.lesson else "table"
        self._begin(project, stage)

    def on_discard(self, name: str) -> Confirm:
        text = _("Whatever you have not saved in it will be lost.")
        return Confirm(
            _("Discard this draft?"), text, _("Yes, discard it"), partial(self._drafts.discard, name)
        )

    def take_in(self, name: str, text: str) -> Confirm | None:
        """Takes in a colleague's TOML file, and returns any question to ask first.

        A deck is opened. A lesson goes on the home page, and its deck into the games.
        """
        data = toml_data(text)
        if "steps" in data:
            return self._take_in_lesson(name, text, as_form(data, lesson_form.LessonForm, lesson_form.FORMAT))
        packed_deck = as_form(data, deck_forms.PackedDeck, deck_forms.FORMAT)
        project = Project.of_deck(unpacked(packed_deck, name))
        project.unsaved.add("deck")
        self._begin(project, "rules")
        return None

    def _take_in_lesson(self, name: str, text: str, form: lesson_form.LessonForm) -> Confirm | None:
        named_deck = self._library.deck(form.deck) if form.deck and isinstance(form.deck, str) else None
        lesson = lesson_of(name, form, named_deck)
        walk(lesson)  # This refuses a lesson that can't be played.

        def save_as(stem: str) -> None:
            self._own_files.delete_lesson(stem)
            save(self._library.data / "lessons" / f"{stem}.toml", text.encode(), replace=False)
            deck = form.deck if isinstance(form.deck, str) else self._own_files.take_in_deck(lesson.deck)
            if deck:
                notice = _("{title} is now on the home page, and the games offer its deck, {deck}.")
            else:
                notice = _("{title} is now on the home page.")
            self._say(notice.format(title=quoted(form.title), deck=quoted(deck)))

        namesake = next(
            (stem for stem in self._own_files.lessons if self._listed(stem).title == form.title), None
        )
        if namesake is None:
            save_as(free_name(name, lesson_files(self._library.data)))
            return None
        words = _("You have one with that title already. To keep both, go back and rename yours.")
        question = _("Replace the lesson {name}?").format(name=quoted(form.title))
        return Confirm(question, words, _("Yes, replace it"), partial(save_as, namesake))
