"""The maker's first stage: the teacher's drafts, lessons and decks, and what can be done with each."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.files import deck_forms
from ikyd.files.decks import packed, read_deck, unpacked
from ikyd.files.paths import DECK_SUFFIX, lesson_files
from ikyd.files.schema import as_form, toml_data
from ikyd.files.writing import file_stem, save, toml_text
from ikyd.maker.own_files import OwnFiles, free_name
from ikyd.maker.project import Origin, Project
from ikyd.maker.project_lessons import OWN_DECK, plan_first
from ikyd.maker.saved_projects import Drafts
from ikyd.rules.deck import Deck
from ikyd.rules.worlds import worlds_deck
from ikyd.screens.maker.stage import MOST_TITLE
from ikyd.screens.screen import Confirm, Download
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.loading import deck_named, form_with_deck, lesson_of


class Listed(NamedTuple):
    title: str
    about: str = ""
    is_broken: bool = False


class StartStage:
    """A lesson or a deck is named by a value such as "deck:leaves"."""

    def __init__(
        self, own: OwnFiles, drafts: Drafts, begin: Callable[[Project, str], None], say: Callable[[str], None]
    ) -> None:
        self._own, self._drafts, self._begin, self._say = own, drafts, begin, say
        self._library, self._renaming, self._title = own.library, "", ""

    def _listed(self, name: str) -> Listed:
        try:
            form = self._own.form(name)
        except IkydError as error:
            return Listed(name, str(error), is_broken=True)
        deck = (form.deck or _("worlds")) if isinstance(form.deck, str) else form.deck.name
        return Listed(form.title, _("{n} steps, on {deck}").format(n=len(form.steps), deck=deck))

    def names(self) -> dict[str, object]:
        self._library.refresh()
        lessons, decks = self._own.lessons, self._own.decks
        return {
            "drafts": self._drafts.summaries(),
            "lessons": {name: self._listed(name) for name in lessons},
            "own_decks": {name: Listed(name) for name in decks},
            "built_in": {
                name: one.title for name, one in self._library.listings.items() if name not in lessons
            },
            "decks": self._library.deck_names,
            "renaming": self._renaming,
            "most_title": MOST_TITLE,
        }

    def _named(self, value: str) -> tuple[bool, str]:
        """Whether it is a deck, and its name."""
        kind, _colon, name = value.partition(":")
        is_a_deck = kind == "deck"
        return is_a_deck, one_of(
            kind, name, self._library.deck_names if is_a_deck else lesson_files(self._library.data)
        )

    def _deck_of(self, name: str) -> Deck:
        if lesson := self._library.lesson(name):  # It may have hidden cards that the games don't.
            return lesson.deck
        if worlds := self._own.form(name).worlds:
            return worlds_deck(worlds)
        deck, path = self._own.form(name).deck, self._own.lesson_path(name)
        return (
            read_deck(deck_named(deck, path, self._library.data)) if isinstance(deck, str) else unpacked(deck)
        )

    def _on_deck(self, deck: Deck) -> Project:
        """Saving its deck replaces the teacher's own, if that is the very same."""
        project = Project.of_deck(deck)
        if deck.name in self._own.decks and packed(self._library.deck(deck.name)).cards == packed(deck).cards:
            project.deck_origin = Origin(deck.name, self._own.stamp("deck", deck.name))
        return project

    def on_open(self, value: str) -> None:
        is_a_deck, name = self._named(value)
        if is_a_deck:
            return self._begin(self._on_deck(self._library.deck(name)), "rules")
        project = Project.of_deck(self._deck_of(name))
        project.lesson = lesson = deepcopy(self._own.form(name))
        lesson.deck = lesson.deck if isinstance(lesson.deck, str) else OWN_DECK
        project.lesson_origin = Origin(name, self._own.stamp("lesson", name))
        return self._begin(project, "lesson")

    def on_lesson_on(self, name: str) -> None:
        if name:
            project = self._on_deck(deck := self._library.deck(name))
            plan_first(project, deck)
            self._begin(project, "lesson")

    def on_copy(self, value: str) -> None:
        is_a_deck, name = self._named(value)
        copy = self._own.copy_deck(name) if is_a_deck else self._own.copy_lesson(name)
        self.on_open(f"{'deck' if is_a_deck else 'lesson'}:{copy}")
        self._say(_("This is your own copy, to change as you like."))

    def on_send(self, value: str) -> Download:
        is_a_deck, name = self._named(value)
        if is_a_deck:
            text = toml_text(packed(self._library.deck(name)), deck_forms.FORMAT)
            return Download(name + DECK_SUFFIX, text.encode())
        form = form_with_deck(lesson_of(name, self._own.form(name), self._deck_of(name)))
        return Download(f"{file_stem(form.title)}.toml", toml_text(form, lesson_form.FORMAT).encode())

    def on_rename(self, value: str) -> None:
        self._renaming, self._title = "" if value == self._renaming else value, ""

    def on_new_name(self, value: str) -> None:
        self._title = value[:MOST_TITLE]

    def on_renamed(self, _value: str) -> None:
        if self._title:
            is_a_deck, name = self._named(self._renaming)
            (self._own.rename_deck if is_a_deck else self._own.retitle_lesson)(name, self._title)
        self.on_rename("")

    def on_delete(self, value: str) -> Confirm:
        is_a_deck, name = self._named(value)
        question = _("Delete {name}?").format(name=quoted(name if is_a_deck else self._listed(name).title))
        text = _("Students’ work is kept, and so is each lesson’s own deck. The file moves to {folder}.")
        deleting = partial(self._own.delete_deck if is_a_deck else self._own.delete_lesson, name)
        return Confirm(question, text.format(folder=self._own.deleted), _("Yes, delete it"), deleting)

    def on_resume(self, name: str) -> None:
        project = self._drafts.read(name)
        self._begin(project, project.at if project.at != "start" else "lesson" if project.lesson else "table")

    def on_discard(self, name: str) -> Confirm:
        text = _("Whatever you have not saved in it will be lost.")
        return Confirm(
            _("Discard this draft?"), text, _("Yes, discard it"), partial(self._drafts.discard, name)
        )

    def take_in(self, name: str, text: str) -> Confirm | None:
        """A colleague's deck is opened. A lesson goes on the home page, and its deck into the games."""
        given = toml_data(text)
        if "steps" not in given:
            project = Project.of_deck(
                unpacked(as_form(given, deck_forms.PackedDeck, deck_forms.FORMAT), name)
            )
            project.unsaved.add("deck")
            self._begin(project, "rules")
            return None
        form = as_form(given, lesson_form.LessonForm, lesson_form.FORMAT)
        walk(
            lesson := lesson_of(
                name,
                form,
                self._library.deck(form.deck) if form.deck and isinstance(form.deck, str) else None,
            )
        )

        def saving(stem: str) -> None:
            self._own.delete_lesson(stem)
            save(self._library.data / "lessons" / f"{stem}.toml", text.encode(), replace=False)
            deck = form.deck if isinstance(form.deck, str) else self._own.take_in_deck(lesson.deck)
            words = _("{title} is now on the home page, and the games offer its deck, {deck}.")
            words = words if deck else _("{title} is now on the home page.")
            self._say(words.format(title=quoted(form.title), deck=quoted(deck)))

        same = next((one for one in self._own.lessons if self._listed(one).title == form.title), None)
        if same is None:
            saving(free_name(name, lesson_files(self._library.data)))
            return None
        words = _("You have one with that title already. To keep both, go back and rename yours.")
        question = _("Replace the lesson {name}?").format(name=quoted(form.title))
        return Confirm(question, words, _("Yes, replace it"), partial(saving, same))
