"""A project as plain data, and its draft on the disk."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Self
from uuid import uuid4

import msgspec
from msgspec import Struct, field, structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.deck_forms import DeckForm, RuleForm
from ikyd.files.decks import source_of
from ikyd.files.lesson_forms import LessonForm
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.sheet import Sheet
from ikyd.rules.deck import Deck

FORMAT = 1


class Upload(Struct):
    """The teacher's file, for as long as it might be read another way."""

    data: bytes
    reading: ReadOptions = field(default_factory=ReadOptions)


class Origin(Struct):
    """The saved deck or lesson that a save will replace, and its stamp when it was opened."""

    name: str = ""
    stamp: str = ""


class Project(Struct, kw_only=True):
    format: int = FORMAT
    id: str = field(default_factory=lambda: uuid4().hex)
    # The stage that it was left at. "start" if it was put aside.
    at: str = "start"
    changed: float = 0
    deck_name: str
    sheet: Sheet | None = None
    upload: Upload | None = None
    # Its rules are the saved ones, and those that the teacher added.
    notes: DeckForm = field(default_factory=DeckForm)
    # For a deck that was saved before: the kind of each column that has had its rule cards proposed.
    settled: dict[str, str] | None = None
    finds_pictures: bool = True
    # By the rule's text.
    edits: dict[str, RuleForm] = {}
    struck: set[str] = set()
    # Its `deck` is the name of one that it may go on naming, or else a dash.
    lesson: LessonForm | None = None
    # Whether the maker chose its steps, and so may choose them again unasked.
    is_planned: bool = False
    # Whether its cards list whatever facts its rules need.
    adds_facts: bool = False
    deck_origin: Origin = field(default_factory=Origin)
    lesson_origin: Origin = field(default_factory=Origin)
    # "deck" and "lesson", if they have changes that are not saved.
    unsaved: set[str] = set()

    @classmethod
    def of_deck(cls, deck: Deck) -> Self:
        table, form = source_of(deck)[:2]
        notes = msgspec.convert(msgspec.to_builtins(structs.replace(form, read=None)), DeckForm)  # A copy.
        notes.columns = {deck.column(title).name: one for title, one in notes.columns.items()}
        settled: dict[str, str] = {column.name: column.kind for column in deck.columns}
        return cls(deck_name=deck.name, sheet=Sheet.of_table(table), notes=notes, settled=settled)

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson and "lesson" in self.unsaved else self.deck_name


class Summary(Struct):
    format: int
    id: str
    title: str
    at: str
    changed: float


class Drafts:
    """A file for each project that has unsaved changes, with its summary on the first line."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "maker-drafts"

    def summaries(self) -> list[Summary]:
        """The latest first."""
        found = []
        for path in self._folder.glob("*.jsonl"):
            with suppress(OSError, msgspec.MsgspecError), path.open("rb") as file:
                one = msgspec.json.decode(file.readline(), type=Summary)
                found += [one] if one.format == FORMAT and one.id == path.stem else []
        return sorted(found, key=lambda one: -one.changed)

    def _path(self, name: str) -> Path:
        if not name.isalnum():
            raise IkydError(_("There is no such draft."))
        return self._folder / f"{name}.jsonl"

    def read(self, name: str) -> Project:
        try:
            return msgspec.json.decode(self._path(name).read_bytes().partition(b"\n")[2], type=Project)
        except (OSError, msgspec.MsgspecError):
            raise IkydError(_("That draft is damaged, or has gone.")) from None

    def keep(self, project: Project) -> None:
        """This follows every key, so it doesn't wait for the disk."""
        if not project.unsaved or project.sheet is None:
            return self.discard(project.id)
        path, project.changed = self._path(project.id), time.time()
        summary = Summary(FORMAT, project.id, project.title, project.at, project.changed)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            part = path.with_suffix(f".{uuid4().hex}.part")
            part.write_bytes(msgspec.json.Encoder().encode_lines([summary, project]))
            part.replace(path)
        except OSError as error:
            cause = _("Your draft can’t be kept ({why}), so a reload would lose it.")
            raise IkydError(cause.format(why=error.strerror)) from None

    def discard(self, name: str) -> None:
        with suppress(OSError):
            self._path(name).unlink()
