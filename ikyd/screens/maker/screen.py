"""The maker's screen leads through its stages, keeps its draft, takes uploads, and shows the preview."""

from contextlib import suppress
from pathlib import Path, PurePosixPath
from random import Random
from typing import cast

from msgspec import structs

from ikyd.common.activity import Running
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.drawing.pages import page
from ikyd.files import photos
from ikyd.files.tables.table import Table
from ikyd.files.writing import file_stem, toml_text
from ikyd.maker.arguments.kept import KeptArgument, KeptArguments
from ikyd.maker.kept_puzzle import KeptPuzzle
from ikyd.maker.own_files import OwnFiles
from ikyd.maker.project import Project, Upload
from ikyd.maker.project_lessons import follow_deck, plan_first, proved
from ikyd.maker.puzzle_lessons import is_in, puzzle_in
from ikyd.maker.saved_projects import Drafts, bring_from_shared_folder
from ikyd.maker.sheet import Sheet
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.maker import saving
from ikyd.screens.maker.arguments import ArgumentsStage
from ikyd.screens.maker.cards import CardsStage
from ikyd.screens.maker.intake import Intake
from ikyd.screens.maker.lesson import LessonStage
from ikyd.screens.maker.puzzle_clues import PuzzleCluesStage
from ikyd.screens.maker.puzzle_making import make_lesson
from ikyd.screens.maker.stage import Stage, Workbench
from ikyd.screens.maker.stage_list import OF_A_PUZZLE, OF_CARDS, STAGES, offered_stages, safe_stage
from ikyd.screens.maker.start import StartStage
from ikyd.screens.maker.table import TableStage
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Screen, whole_number
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.dealing import new_version
from ikyd.teaching.lessons.loading import form_with_deck
from ikyd.teaching.library import Library
from ikyd.teaching.pasting.pasted_puzzle import MOST_CHARACTERS, read_puzzle

_UNTITLED_PUZZLE = _("A logic puzzle")
_UNTITLED_ARGUMENTS = _("A lesson in logic")
# These actions move or add rows or columns, which presses name by their places. So each begins a new turn.
_MOVING = (
    "reading",
    "drop",
    "earlier",
    "later",
    "add-row",
    "drop-row",
    "remove-card",
    "add-column",
    "move-argument",
)
# A box shows a new text only in a new turn.
_REFILLING = (
    "step-choice",
    "undo-step",
    "example",
    "earlier-text",
    "argument-example",
    "open-argument",
    "remove-argument",
)
# These actions open or close a page about one step.
_OF_A_STEP = ("add-step", "insert", "edit-step", "close-step")
# These actions are all part of taking in files, so they leave the report on those files on show.
_TAKING_IN = ("take-pictures", "spelling", "confirm", "stay")


class MakerScreen(Screen):
    title = _("Make a deck or a lesson")
    template = "maker/frame"
    child_actions = ("home",)

    def __init__(
        self, library: Library, display: DisplayOptions | None = None, own_folder: Path | None = None
    ) -> None:
        """Drafts and deleted files go in `own_folder`, if the library's folder is shared with others."""
        super().__init__(display)
        own_folder = own_folder or library.data
        if own_folder != library.data:
            bring_from_shared_folder(library.data, own_folder)
        self._own_files = OwnFiles(library, own_folder)
        self._drafts = Drafts(own_folder)
        self._intake = Intake(self)
        self._start = StartStage(self._own_files, self._drafts, self._begin, self._say)
        self._bench: Workbench | None = None
        self._stages: dict[str, Stage] = {}
        self._at = "start"
        drafts = self._drafts.summaries()
        if drafts and drafts[0].at != "start":  # The teacher left off inside their latest draft.
            with suppress(IkydError):
                self._start.on_resume(drafts[0].id)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._stages.get(self._at, self._start)

    @property
    def _open_bench(self) -> Workbench:
        """Returns the workbench of the open project, or raises an IkydError if none is open."""
        if self._bench is None:
            raise IkydError(_("Open a deck or a lesson first."))
        return self._bench

    def names(self) -> dict[str, object]:
        names = self._stages.get(self._at, self._start).names() | {"turn": self._turn, "limits": photos}
        if self._at == "lesson":
            names["lacks_a_deck"] = saving.lacks_a_deck(self._open_bench, self._own_files)
        return {
            "at": self._at,
            "stages": offered_stages(self._bench.project if self._bench else None),
            "intake": self._intake,
            "body": page(f"maker/{self._at}", **names),
        }

    def most_characters(self, do: str) -> int:
        """Keeps a text that is far too long for a puzzle, so that it is refused and not cut short."""
        return 5 * MOST_CHARACTERS if do in ("puzzle-text", "argument-text") else super().most_characters(do)

    def allows(self, do: str) -> bool:
        """Allows little else while a file's spelling is in question, or pictures are being taken in."""
        if self._intake.question:
            return do == "spelling"
        return not self._intake.pictures or do in ("take-pictures", "home")

    def act(self, do: str, value: str) -> Download | None:
        if do not in _TAKING_IN:
            self._intake.forget()
        earlier_notice = self.notice if do in ("take-pictures", "spelling") else ""
        try:
            file = super().act(do, value)
        except IkydError as error:  # Whatever a yes to a question went on to do has failed.
            file = None
            self.notice = str(error)
        self.notice = f"{earlier_notice} {self.notice}".strip()
        if do in ("spelling", "confirm", "stay"):
            self._intake.go_on()
        if do in (*_MOVING, *_REFILLING) and not self.child:
            self.new_turn("")
        stage = self._stages.get(self._at)
        if do in _OF_A_STEP and isinstance(stage, LessonStage) and not self.child:
            self.new_turn(stage.focus)
        if do == "add-argument":
            self.new_turn("argument")
        self._keep_draft()
        return file

    def _keep_draft(self) -> None:
        """Saves the open project as a draft, and closes it if the teacher has gone back to the start."""
        if self._bench and not self.child:
            self._bench.project.at = self._at
            try:
                self._say(self._drafts.keep(self._bench.project))
            except IkydError as error:
                self._say(str(error))
            if self._at == "start":
                self._bench = None
                self._stages = {}

    def _say(self, notice: str) -> None:
        """Adds a sentence to the notice, unless the notice has it already."""
        if notice not in self.notice:
            self.notice = f"{self.notice} {notice}".strip()

    def _begin(self, project: Project, stage: str) -> None:
        """Opens a project at this stage. If that stage is refused, the project stays at one that never is."""
        bench = Workbench(project)
        self._bench = bench
        self._at = safe_stage(project)
        self._stages = {name: kind(bench) for name, kind in STAGES.items()}
        self.new_turn()
        self.on_stage(stage)

    def on_stage(self, stage: str) -> None:
        if stage == self._at or stage not in ("start", *self._stages):
            return
        bench = self._open_bench
        if stage in OF_CARDS:
            self._check_has_cards()
        if stage in OF_A_PUZZLE:
            self._find_puzzle(bench.puzzle.place if bench.project.puzzle else 0)
        if stage == "arguments":
            if not bench.project.is_on_logic:
                raise IkydError(_("Enter an argument first, under Library."))
            ArgumentsStage(bench).follow_lesson()
        if stage == "lesson" and bench.project.arguments and not bench.project.lesson:
            raise IkydError(_("Press “Make the lesson” under Arguments first."))
        if stage == "clues":
            self._read_puzzle()
        if stage == "lesson" and bench.project.puzzle and not bench.project.lesson:
            raise IkydError(_("Press “Make the lesson” under Clues first."))
        if stage == "cards" and bench.project.sheet is None:
            raise IkydError(_("The table can’t be read yet."))
        if stage in ("rules", "lesson"):
            with within(_("The cards can’t be used yet")):
                deck = bench.deck
        if stage == "lesson":
            if bench.project.lesson is None:
                plan_first(bench.project, deck)
            elif bench.is_lesson_behind:
                self.notice = f"{self.notice} {follow_deck(bench.project, deck)}".strip()
            bench.is_lesson_behind = False
            bench.forget("lesson")
        self._at = stage
        self.new_turn()

    def _find_puzzle(self, place: int) -> None:
        """Takes a puzzle out of the lesson, unless that one is open, with all that the lesson has of it."""
        bench = self._open_bench
        puzzle, lesson = bench.project.puzzle, bench.project.lesson
        has_corrections = bench.project.has_puzzle_changes
        if puzzle and puzzle.place == place and (has_corrections or not lesson or is_in(puzzle, lesson)):
            return
        if lesson is None:
            raise IkydError(_("Paste a puzzle first, under Library."))
        if has_corrections:
            raise IkydError(_("Save the other puzzle’s corrections first, under Clues."))
        bench.project.puzzle = puzzle_in(lesson, place)
        bench.forget("checked")

    def _read_puzzle(self) -> None:
        """Reads the puzzle's text if that has changed, and gets its clues ready to be shown."""
        project, puzzle = self._open_bench.project, self._open_bench.puzzle
        if puzzle.grid is None or puzzle.text != puzzle.read_text:
            if not puzzle.text.strip():
                raise IkydError(_("Paste a puzzle into the box first."))
            found = read_puzzle(puzzle.text)
            if puzzle.is_another(found, project.lesson_title if project.lesson else ""):
                earlier = structs.replace(puzzle, text=puzzle.read_text)
                self._put_aside(structs.replace(project, puzzle=earlier, unsaved=project.unsaved - {"text"}))
                notice = _(
                    "This is another puzzle, so it will be a new lesson. {title} is kept, under Library."
                )
                self._say(notice.format(title=quoted(project.lesson_title)))
                self._begin_puzzle(KeptPuzzle(text=puzzle.text))
                project, puzzle = self._open_bench.project, self._open_bench.puzzle
            if found.title and found.title != puzzle.title:
                title = found.title
                project.retitle(title if project.lesson else saving.free_title(title, self._own_files))
            puzzle.take(found)
            project.unsaved.discard("text")
            self._open_bench.changed_puzzle()
        self._stages["clues"] = PuzzleCluesStage(self._open_bench)

    def _put_aside(self, project: Project) -> None:
        """Keeps whatever is not saved of a project, before another is begun in its place."""
        self._say(self._drafts.keep(structs.replace(project, at="start")))

    def _begin_puzzle(self, puzzle: KeptPuzzle) -> None:
        title = saving.free_title(_UNTITLED_PUZZLE, self._own_files)
        self._begin(
            Project(deck_name=title, puzzle=puzzle, unsaved={"text"} if puzzle.text else set()), "text"
        )

    def _close_project(self) -> None:
        if self._bench:
            project = self._bench.project
            self._put_aside(project)
            self._say(_("{title} is kept, under Library.").format(title=quoted(project.lesson_title)))

    def on_paste_puzzle(self, _value: str) -> None:
        self._close_project()
        self._begin_puzzle(KeptPuzzle())

    def on_enter_argument(self, _value: str) -> None:
        self.open_argument("")

    def open_argument(self, text: str) -> None:
        """Begins a new lesson on logic, with this text for its first argument."""
        self._close_project()
        title = saving.free_title(_UNTITLED_ARGUMENTS, self._own_files)
        arguments = KeptArguments(listed=[KeptArgument(text=text)])
        unsaved = {"arguments"} if text else set()
        self._begin(Project(deck_name=title, arguments=arguments, unsaved=unsaved), "arguments")
        self.new_turn("argument")

    def on_correct_clues(self, place: str) -> None:
        self._find_puzzle(whole_number(place))
        self.on_stage("clues")

    def on_make_lesson(self, _value: str) -> Confirm | None:
        if self._at not in ("clues", "arguments"):
            return None
        bench = self._open_bench

        def save(news: str = "") -> None:
            def show(notice: str) -> None:
                self.notice = f"{news} {notice}".strip()
                self.on_stage("lesson")

            self.ask(saving.save_lesson(bench, self._own_files, show))

        if self._at == "clues":
            return make_lesson(bench, save)
        self.new_turn("")  # An argument that has a fault is about to take the open one's place.
        return ArgumentsStage(bench).make_lesson(self._own_files, save)

    def open_puzzle(self, text: str) -> None:
        """Opens a puzzle that was given as a table."""
        self._begin_puzzle(KeptPuzzle(text=text, may_be_a_table=True))
        self._say(
            _("This looks like a logic puzzle and not a table, so it is here. Press “Read the puzzle”.")
        )

    def on_as_table(self, _value: str) -> None:
        project = self._open_bench.project
        if project.puzzle and project.puzzle.may_be_a_table:
            self._drafts.discard(project.id)
            self.open_table(_("my cards"), Upload(project.puzzle.text.encode()))

    def _check_has_cards(self) -> None:
        if self._open_bench.project.is_on_logic:
            raise IkydError(_("A lesson on logic has no cards."))
        if self._open_bench.project.is_on_a_grid:
            raise IkydError(_("A lesson on a logic grid has no cards."))

    def wants_file(self, name: str, size: int, count: int) -> bool:
        return self._intake.wants(PurePosixPath(name).name, size, count)

    def receive(self, name: str, data: bytes) -> None:
        """Takes a table, a picture or a colleague's file. A picture's name may give its row: "3/oak.jpg"."""
        place, _slash, name = name.rpartition("/")
        if self._intake.is_alone:
            self.notice = ""
        stage = self._stages.get(self._at)
        if place and isinstance(stage, CardsStage | LessonStage):
            self._intake.take_one(
                name, data, lambda photo: stage.take_photo(name, photo, whole_number(place))
            )
        else:
            self._intake.take(name, data)
        self._keep_draft()

    def on_spelling(self, encoding: str) -> None:
        """Takes the teacher's answer to which encoding spells a file's words right."""
        self.new_turn()
        self._intake.answer(encoding)

    def on_take_pictures(self, _value: str) -> None:
        self._intake.go_on()

    @property
    def has_a_project(self) -> bool:
        return self._at != "start"

    def show_question(self) -> None:
        self.new_turn("spelling")

    def open_table(self, name: str, upload: Upload) -> None:
        self._begin(Project(deck_name=name, upload=upload), "table")
        TableStage(self._open_bench).read_file()

    def open_toml(self, name: str, text: str) -> None:
        self.ask(self._start.take_in(name, text))

    def open_cards(self, name: str) -> CardsStage:
        """Goes to the open deck's cards, or else begins a deck of this name."""
        if not self.has_a_project:
            self._begin(Project(deck_name=name, sheet=Sheet.of_table(Table([], {}))), "cards")
        self._check_has_cards()
        if self._open_bench.project.sheet is None:
            raise IkydError(_("it was not used, as the table can’t be read yet. Add it once it can."))
        self.on_stage("cards")
        return cast(CardsStage, self._stages["cards"])

    def on_preview(self, _value: str) -> None:
        lesson = proved(self._open_bench.project, self._open_bench.deck)
        self.show(
            LessonScreen(Running(new_version(lesson, Random())), DisplayOptions(home=_("Back to the maker")))
        )

    def on_home(self, _value: str) -> None:
        self.show(None)

    def on_download(self, _value: str) -> Download:
        lesson = proved(self._open_bench.project, self._open_bench.deck)
        text = toml_text(form_with_deck(lesson), lesson_form.FORMAT)
        return Download(f"{file_stem(lesson.title)}.toml", text.encode())

    def on_save(self, what: str) -> Confirm | None:
        if self._at == "lesson" and what != "deck":
            return saving.save_lesson(self._open_bench, self._own_files, self._say)
        self._check_has_cards()
        return saving.save_deck(self._open_bench, self._own_files, self._go_on_to_the_lesson)

    def _go_on_to_the_lesson(self, notice: str) -> None:
        self.notice = notice
        try:
            self.on_stage("lesson")
        except IkydError as error:
            self.notice += f" {error}"
