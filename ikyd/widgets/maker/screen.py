"""The maker's screen: the way through its stages, the preview, and saving."""

from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from ikyd.drawing.pages import page
from ikyd.drawing.templating import styles
from ikyd.files import deck_forms, lesson_forms
from ikyd.files.decks import packed, read_deck, unpacked
from ikyd.files.drafting import drafted
from ikyd.files.lessons import lesson_of, whole
from ikyd.files.places import DECK_SUFFIX, deck_files, lesson_files, own_folder
from ikyd.files.schema import as_form, toml_data
from ikyd.files.text import MAX_MEGABYTES, check_size, decoded
from ikyd.files.writing import AlreadyThere, file_stem, save_form, toml_text
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, within
from ikyd.logic.translation import _, quoted
from ikyd.teaching.checking import walk
from ikyd.teaching.lesson import Lesson
from ikyd.widgets.lesson_screen import LessonScreen
from ikyd.widgets.maker.lesson import LessonStage
from ikyd.widgets.maker.rules import RulesStage
from ikyd.widgets.maker.table import TableStage
from ikyd.widgets.screen import Download, Manner, Page
from ikyd.widgets.window import STYLES, Window


class MakerScreen:
    title = _("Make a deck or a lesson")

    def __init__(self, home: str = "") -> None:
        self._home, self._at = home, "start"
        self._table: TableStage | None = None
        self._rules: RulesStage | None = None
        self._lesson: LessonStage | None = None
        self._preview: LessonScreen | None = None
        # A question, and the saving that a yes to it would do.
        self._asking: tuple[str, Callable[[], None]] | None = None
        self._notice = ""

    @property
    def _stages(self) -> dict[str, TableStage | RulesStage | LessonStage | None]:
        return {"table": self._table, "rules": self._rules, "lesson": self._lesson}

    def page(self) -> Page:
        if self._preview:
            inner = self._preview.page()
            return inner._replace(turn=f"preview/{inner.turn}")
        stage = self._stages.get(self._at)
        names = stage.names() if stage else {"decks": [*deck_files()], "most_bytes": MAX_MEGABYTES * 10**6}
        html = page(
            "maker/frame",
            title=self.title,
            home=self._home,
            at=self._at,
            reached=["start", *(name for name, one in self._stages.items() if one)],
            body=page(f"maker/{self._at}", **names),
            notice=self._notice,
            question=self._asking and self._asking[0],
        )
        return Page(
            html, f"{self._at}/{bool(self._asking)}", "stay" if self._asking else "heading", self._notice
        )

    @property
    def is_previewing(self) -> bool:
        return self._preview is not None

    def receive(self, name: str, data: bytes) -> None:
        """A table, or a deck or lesson that a colleague has sent."""
        name = PureWindowsPath(name).name
        try:
            self._notice = ""
            with within(name):
                check_size(len(data))
                if name.lower().endswith(".toml"):
                    return self._take_in(name[: -len(".toml")].removesuffix(".deck"), data)
            self._table, self._rules, self._at = TableStage(Path(name).stem, data), None, "table"
        except IkydError as error:
            self._notice = str(error)
        return None

    def _take_in(self, name: str, data: bytes) -> None:
        given = toml_data(decoded(data)[0])
        if "steps" not in given:
            self._table, self._at = None, "rules"
            self._rules = RulesStage(unpacked(as_form(given, deck_forms.PackedDeck, deck_forms.FORMAT), name))
            return
        form = as_form(given, lesson_forms.LessonForm, lesson_forms.FORMAT)
        lesson = lesson_of(name, form, self._deck_named(form.deck) if isinstance(form.deck, str) else None)
        walk(lesson)
        if not isinstance(form.deck, str):
            # So that its deck can be saved too, for the games and for other lessons.
            self._table, self._rules = None, RulesStage(lesson.deck)
        self._save_lesson(lesson, file_stem(name))

    def _deck_named(self, name: str) -> Deck:
        if name not in (known := deck_files()):
            raise IkydError(_("There is no deck called {name}.").format(name=quoted(name)))
        return read_deck(known[name])

    def act(self, do: str, value: str) -> Download | None:
        self._notice, asking, self._asking = "", self._asking, None
        try:
            if self._preview:
                self._preview.act(do, value)
                self._preview = None if do == "home" else self._preview
            elif asking:
                asking[1]() if do == "confirm" else None
            else:
                return self._act(do, value)
        except IkydError as error:
            self._notice = str(error)
        return None

    def _act(self, do: str, value: str) -> Download | None:
        match self._at, do:
            case _, "stage" if value == "rules" and self._table:
                if self._table.deck is None:
                    raise IkydError(_("The table can’t be read yet."))
                if self._rules is None or self._rules.source is not self._table.deck:
                    self._rules = RulesStage(self._table.deck, self._rules)
                self._at = value
            case _, "stage" if value == "start" or self._stages.get(value):
                self._at = value
            case "start", "lesson-on" if value:
                self._lesson, self._at = LessonStage(self._deck_named(value)), "lesson"
            case "start", "edit" if value:
                self._table, self._rules, self._at = None, RulesStage(self._deck_named(value)), "rules"
            case "rules", "save" if self._rules:
                self._save_deck(self._rules.deck(file_stem(self._rules.name)))
            case "lesson", "preview" if self._lesson:
                self._preview = LessonScreen(drafted(self._lesson.draft), Manner(home=_("Back to the maker")))
            case "lesson", "save" if self._lesson:
                self._save_lesson(drafted(self._lesson.draft), file_stem(self._lesson.draft.title))
            case "lesson", "download" if self._lesson:
                text = toml_text(whole(drafted(self._lesson.draft)), lesson_forms.FORMAT)
                return Download(f"{file_stem(self._lesson.draft.title)}.toml", text.encode())
            case _ if stage := self._stages.get(self._at):
                stage.act(do, value)
        return None

    def _save_deck(self, deck: Deck) -> None:
        def saving(replace: bool) -> None:
            save_form(
                own_folder() / "decks" / f"{deck.name}{DECK_SUFFIX}",
                packed(deck),
                deck_forms.FORMAT,
                replace=replace,
            )
            self._notice = _("The deck {name} is saved. Both games and the explorer now offer it.").format(
                name=quoted(deck.name)
            )
            try:
                self._lesson, self._at = LessonStage(deck, self._lesson), "lesson"
            except IkydError as error:
                self._notice += f" {error}"

        self._ask_first(
            saving, deck.name in deck_files(), _("Replace the deck {name}?").format(name=quoted(deck.name))
        )

    def _save_lesson(self, lesson: Lesson, name: str) -> None:
        def saving(replace: bool) -> None:
            path = own_folder() / "lessons" / f"{name}.toml"
            save_form(path, whole(lesson), lesson_forms.FORMAT, replace=replace)
            self._notice = _("{title} is now on the home page. It is saved as {path}").format(
                title=quoted(lesson.title), path=path
            )

        self._ask_first(
            saving, name in lesson_files(), _("Replace the lesson {name}?").format(name=quoted(name))
        )

    def _ask_first(self, saving: Callable[[bool], None], is_taken: bool, question: str) -> None:
        """A built-in name counts as taken, as the new file would stand in for it."""
        if not is_taken:
            try:
                return saving(False)
            except AlreadyThere:
                pass
        self._asking = question, lambda: saving(True)
        return None


class MakerWindow(Window):
    _css = styles(*STYLES, "console", "progress", "maker")
