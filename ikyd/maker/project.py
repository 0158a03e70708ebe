"""A project as plain data."""

from typing import Self
from uuid import uuid4

import msgspec
from msgspec import Struct, field, structs

from ikyd.files.deck_forms import DeckForm, RuleForm
from ikyd.files.decks import source_of
from ikyd.files.tables.options import ReadOptions
from ikyd.maker.sheet import Sheet
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.lesson_form import LessonForm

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
