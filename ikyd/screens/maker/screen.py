"""The maker's screen: the way through its stages, the preview, and saving."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath

from ikyd.common.activity import Running
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.drawing.pages import page
from ikyd.files import deck_forms, lesson_forms
from ikyd.files.decks import packed, unpacked
from ikyd.files.lessons import lesson_of, whole
from ikyd.files.library import Library
from ikyd.files.made_lessons import drafted
from ikyd.files.paths import DECK_SUFFIX, lesson_files
from ikyd.files.schema import as_form, toml_data
from ikyd.files.text import MAX_MEGABYTES, check_size, decoded
from ikyd.files.writing import AlreadyThere, file_stem, save_form, toml_text
from ikyd.rules.deck import Deck
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.maker.lesson import LessonStage
from ikyd.screens.maker.rules import RulesStage
from ikyd.screens.maker.table import TableStage
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Screen
from ikyd.teaching.checking import walk
from ikyd.teaching.lesson import Lesson


class MakerScreen(Screen):
    title, template, child_actions, takes_files = _("Make a deck or a lesson"), "maker/frame", ("home",), True

    def __init__(self, library: Library, display: DisplayOptions | None = None) -> None:
        super().__init__(display)
        self._library, self._at = library, "start"
        self._table: TableStage | None = None
        self._rules: RulesStage | None = None
        self._lesson: LessonStage | None = None

    @property
    def _stages(self) -> dict[str, TableStage | RulesStage | LessonStage | None]:
        return {"table": self._table, "rules": self._rules, "lesson": self._lesson}

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._stages.get(self._at)

    def names(self) -> dict[str, object]:
        stage = self._stages.get(self._at)
        names = stage.names() if stage else {"decks": self._library.deck_names, "megabytes": MAX_MEGABYTES}
        reached = ["start", *(name for name, one in self._stages.items() if one)]
        return {"at": self._at, "reached": reached, "body": page(f"maker/{self._at}", **names)}

    def act(self, do: str, value: str) -> Download | None:
        file = super().act(do, value)
        if do in ("drop", "earlier") and not self.child:  # They name a clue by its place, which has changed.
            self.new_turn("")
        return file

    def _go(self, stage: str) -> None:
        if stage != self._at:
            self._at = stage
            self.new_turn()

    def receive(self, name: str, data: bytes) -> None:
        """A table, or a deck or lesson that a colleague has sent."""
        name, self.notice = PureWindowsPath(name).name, ""
        try:
            with within(name):
                check_size(len(data))
                if name.lower().endswith(".toml"):
                    return self._take_in(name[: -len(".toml")].removesuffix(".deck"), data)
            self._table, self._rules = TableStage(Path(name).stem, data), None
            self._go("table")
        except IkydError as error:
            self.notice = str(error)

    def _take_in(self, name: str, data: bytes) -> None:
        given = toml_data(decoded(data)[0])
        if "steps" not in given:
            return self._edit(unpacked(as_form(given, deck_forms.PackedDeck, deck_forms.FORMAT), name))
        form = as_form(given, lesson_forms.LessonForm, lesson_forms.FORMAT)
        lesson = lesson_of(name, form, self._library.deck(form.deck) if isinstance(form.deck, str) else None)
        walk(lesson)
        if not isinstance(form.deck, str):
            # So that its deck can be saved too, for the games and for other lessons.
            self._table, self._rules = None, RulesStage(lesson.deck)
        return self.ask(self._save_lesson(lesson, file_stem(name)))

    def _edit(self, deck: Deck) -> None:
        self._table, self._rules = None, RulesStage(deck)
        self._go("rules")

    def on_stage(self, stage: str) -> None:
        if stage == "rules" and self._table:
            if self._table.deck is None:
                raise IkydError(_("The table can’t be read yet."))
            if self._rules is None or self._rules.source is not self._table.deck:
                self._rules = RulesStage(self._table.deck, self._rules)
        if stage == "start" or self._stages.get(stage):
            self._go(stage)

    def on_lesson_on(self, name: str) -> None:
        self._lesson = LessonStage(self._library.deck(name))
        self._go("lesson")

    def on_edit(self, name: str) -> None:
        self._edit(self._library.deck(name))

    def _drafted(self) -> Lesson:
        if self._lesson is None:
            raise IkydError(_("There is no lesson yet."))
        return drafted(self._lesson.draft)

    def on_preview(self, _value: str) -> None:
        self.show(LessonScreen(Running(self._drafted()), DisplayOptions(home=_("Back to the maker"))))

    def on_home(self, _value: str) -> None:
        self.show(None)

    def on_download(self, _value: str) -> Download:
        lesson = self._drafted()
        text = toml_text(whole(lesson), lesson_forms.FORMAT)
        return Download(f"{file_stem(lesson.title)}.toml", text.encode())

    def on_save(self, _value: str) -> Confirm | None:
        if self._at == "rules" and self._rules:
            return self._save_deck(self._rules.deck(file_stem(self._rules.name)))
        lesson = self._drafted()
        return self._save_lesson(lesson, file_stem(lesson.title))

    def _save_deck(self, deck: Deck) -> Confirm | None:
        def saving(*, replace: bool) -> None:
            path = self._library.data / "decks" / f"{deck.name}{DECK_SUFFIX}"
            save_form(path, packed(deck), deck_forms.FORMAT, replace=replace)
            text = _("The deck {name} is saved. Both games and the explorer now offer it.")
            self.notice = text.format(name=quoted(deck.name))
            try:
                self._lesson = LessonStage(deck, self._lesson)
                self._go("lesson")
            except IkydError as error:
                self.notice += f" {error}"

        question = _("Replace the deck {name}?").format(name=quoted(deck.name))
        return _ask_first(saving, question, is_taken=deck.name in self._library.deck_names)

    def _save_lesson(self, lesson: Lesson, name: str) -> Confirm | None:
        def saving(*, replace: bool) -> None:
            path = self._library.data / "lessons" / f"{name}.toml"
            save_form(path, whole(lesson), lesson_forms.FORMAT, replace=replace)
            text = _("{title} is now on the home page. It is saved as {path}")
            self.notice = text.format(title=quoted(lesson.title), path=path)

        question = _("Replace the lesson {name}?").format(name=quoted(name))
        return _ask_first(saving, question, is_taken=name in lesson_files(self._library.data))


def _ask_first(saving: Callable[..., None], question: str, *, is_taken: bool) -> Confirm | None:
    """A built-in name counts as taken, as the new file would stand in for it."""
    if not is_taken:
        with suppress(AlreadyThere):
            saving(replace=False)
            return None
    text = _("There is one of that name already. To keep both, go back and change the name.")
    return Confirm(question, text, _("Yes, replace it"), partial(saving, replace=True))
