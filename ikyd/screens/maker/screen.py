"""The maker's screen: the way through its stages, its draft, uploads, and the preview."""

from contextlib import suppress
from pathlib import PurePosixPath

from ikyd.common.activity import Running
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.drawing.pages import page
from ikyd.files import lesson_forms, photos
from ikyd.files.lessons import whole
from ikyd.files.library import Library
from ikyd.files.own_files import OwnFiles
from ikyd.files.paths import TABLE_SUFFIXES
from ikyd.files.projects.lessons import follow_deck, plan_first, proved
from ikyd.files.projects.project import Drafts, Project, Upload
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.tables.sheet import Sheet
from ikyd.files.tables.table import Table
from ikyd.files.writing import file_stem, toml_text
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.maker import saving, uploads
from ikyd.screens.maker.cards import CardsStage
from ikyd.screens.maker.lesson import LessonStage
from ikyd.screens.maker.rules import RulesStage
from ikyd.screens.maker.stage import Stage, Workbench
from ikyd.screens.maker.start import StartStage
from ikyd.screens.maker.table import TableStage
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Screen, whole_number

_STAGES: dict[str, type[Stage]] = {
    "cards": CardsStage,
    "table": TableStage,
    "rules": RulesStage,
    "lesson": LessonStage,
}
# They name a row by its place, which they change.
_MOVING = ("drop", "earlier", "insert", "remove-card", "add-column")


class MakerScreen(Screen):
    title, template, child_actions = _("Make a deck or a lesson"), "maker/frame", ("home",)

    def __init__(self, library: Library, display: DisplayOptions | None = None) -> None:
        super().__init__(display)
        self._own, self._drafts, self._waiting = OwnFiles(library), Drafts(library.data), uploads.Waiting()
        self._start = StartStage(self._own, self._drafts, self._begin, self._say)
        self._bench: Workbench | None = None
        self._stages: dict[str, Stage] = {}
        self._at = "start"
        for latest in self._drafts.summaries()[:1]:
            with suppress(IkydError):
                if latest.at != "start":
                    self._start.on_resume(latest.id)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._stages.get(self._at, self._start)

    @property
    def _open(self) -> Workbench:
        if self._bench is None:
            raise IkydError(_("Open a deck or a lesson first."))
        return self._bench

    def names(self) -> dict[str, object]:
        names = self._stages.get(self._at, self._start).names() | {"turn": self._turn, "limits": photos}
        return {
            "at": self._at,
            "is_open": bool(self._bench),
            "waiting": self._waiting,
            "body": page(f"maker/{self._at}", **names),
        }

    def allows(self, do: str) -> bool:
        return not self._waiting.files or do in ("take-pictures", "home")

    def act(self, do: str, value: str) -> Download | None:
        self._waiting.faults *= do == "take-pictures"
        try:
            file = super().act(do, value)
        except IkydError as error:  # From what a question's yes went on to do.
            file, self.notice = None, str(error)
        if do in _MOVING and not self.child:
            self.new_turn("")
        self._keep_draft()
        return file

    def _keep_draft(self) -> None:
        if self._bench and not self.child:
            self._bench.project.at = self._at
            try:
                self._drafts.keep(self._bench.project)
            except IkydError as error:
                self.notice = f"{self.notice} {error}".strip()
            if self._at == "start":
                self._bench, self._stages = None, {}

    def _say(self, notice: str) -> None:
        self.notice = notice

    def _begin(self, project: Project, stage: str) -> None:
        self._bench, self._at = (bench := Workbench(project)), "table"
        self._stages = {name: kind(bench) for name, kind in _STAGES.items()}
        self.new_turn()
        self.on_stage(stage)

    def on_stage(self, stage: str) -> None:
        if stage == self._at or stage not in ("start", *self._stages):
            return
        bench = self._open
        if stage == "cards" and bench.project.sheet is None:
            raise IkydError(_("The table can’t be read yet."))
        if stage in ("rules", "lesson"):
            with within(_("The cards can’t be used yet")):
                deck = bench.deck
        if stage == "lesson" and bench.project.lesson is None:
            plan_first(bench.project, deck)
        elif stage == "lesson" and bench.is_lesson_behind:
            self.notice = f"{self.notice} {follow_deck(bench.project, deck)}".strip()
        if stage == "lesson":
            bench.is_lesson_behind = False
            bench.forget("lesson")
        self._at = stage
        self.new_turn()

    def wants_file(self, name: str, size: int, count: int) -> bool:
        try:
            uploads.check_upload(PurePosixPath(name).name, size, count)
        except IkydError as error:
            self._waiting.faults += [str(error)] * (str(error) not in self._waiting.faults)
            return False
        return True

    def receive(self, name: str, data: bytes) -> None:
        """A table, pictures, or a colleague's file. A picture may be named for its row: "3/oak.jpg"."""
        (place, _slash, name), self.notice = name.rpartition("/"), ""
        stem = PurePosixPath(name).stem.removesuffix(".deck")
        try:
            with within(name):
                if place and isinstance(stage := self._stages.get(self._at), CardsStage | LessonStage):
                    stage.take_photo(name, photos.photo_of(data), whole_number(place))
                elif name.lower().endswith(".toml"):
                    self.ask(self._start.take_in(stem, data))
                elif uploads.is_a_zip(name):
                    table, pictures = uploads.unzipped(data)
                    if table and self._at == "start":
                        self._take_table(stem, table[1])
                    self._take_pictures(stem, pictures)
                elif is_picture_file(name) or (
                    self._at != "start" and not name.lower().endswith(TABLE_SUFFIXES)
                ):
                    self._take_pictures(_("my pictures"), {name: lambda: data})
                else:
                    self._take_table(stem, data)
        except IkydError as error:
            self._waiting.faults.append(str(error))
        self._keep_draft()

    def _take_table(self, name: str, data: bytes) -> None:
        self._begin(Project(deck_name=name, upload=Upload(data)), "table")
        TableStage(self._open).read_file()

    def _take_pictures(self, name: str, pictures: dict[str, uploads.Reader]) -> None:
        if pictures:
            if self._at == "start":
                self._begin(Project(deck_name=name, sheet=Sheet.of_table(Table([], {}))), "cards")
            self.on_stage("cards")
            self._waiting.add(pictures)
            self.on_take_pictures("")

    def on_take_pictures(self, _value: str) -> None:
        if isinstance(stage := self._stages.get("cards"), CardsStage):
            for name, photo in self._waiting.some():
                stage.take_photo(name, photo)

    def on_preview(self, _value: str) -> None:
        lesson = proved(self._open.project, self._open.deck)
        self.show(LessonScreen(Running(lesson), DisplayOptions(home=_("Back to the maker"))))

    def on_home(self, _value: str) -> None:
        self.show(None)

    def on_download(self, _value: str) -> Download:
        lesson = proved(self._open.project, self._open.deck)
        text = toml_text(whole(lesson), lesson_forms.FORMAT)
        return Download(f"{file_stem(lesson.title)}.toml", text.encode())

    def on_save(self, _value: str) -> Confirm | None:
        if self._at == "lesson":
            return saving.save_lesson(self._open, self._own, self._say)
        return saving.save_deck(self._open, self._own, self._go_on_to_the_lesson)

    def _go_on_to_the_lesson(self, notice: str) -> None:
        self.notice = notice
        try:
            self.on_stage("lesson")
        except IkydError as error:
            self.notice += f" {error}"
