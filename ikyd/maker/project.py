"""A project is all that a teacher has open in the maker, as plain data that can be kept as a draft."""

from typing import Self
from uuid import uuid4

import msgspec
from msgspec import Struct, field, structs

from ikyd.files.deck_forms import DeckForm, RuleForm
from ikyd.files.decks import source_of
from ikyd.files.tables.options import ReadOptions
from ikyd.maker.arguments.kept import KeptArguments
from ikyd.maker.kept_puzzle import KeptPuzzle
from ikyd.maker.sheet import Sheet
from ikyd.maker.steps.settings import OpenStep
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.lesson_form import LessonForm

FORMAT = 1


class Upload(Struct):
    """An upload is the teacher's file, which is kept for as long as it might be read another way."""

    data: bytes
    reading: ReadOptions = field(default_factory=ReadOptions)


class Origin(Struct):
    """An origin names the deck or lesson that a save will replace, with its stamp when it was opened."""

    name: str = ""
    stamp: str = ""


class Project(Struct, kw_only=True):
    format: int = FORMAT
    id: str = field(default_factory=lambda: uuid4().hex)
    # The stage that it was left at, which is "start" if it was put aside.
    at: str = "start"
    changed: float = 0
    deck_name: str
    sheet: Sheet | None = None
    upload: Upload | None = None
    # What a deck file says besides the table. Its rules are the saved ones, and any that the teacher added.
    notes: DeckForm = field(default_factory=DeckForm)
    # For a deck that was saved before: the kind of each column that has had its rule cards proposed.
    settled: dict[str, str] | None = None
    finds_pictures: bool = True
    # The teacher's changes to rule cards, by the rule's text.
    edits: dict[str, RuleForm] = {}
    # The texts of the rule cards that the teacher has struck out.
    struck: set[str] = set()
    # The lesson's `deck` is the name of a deck that it may go on naming, or else a dash.
    lesson: LessonForm | None = None
    # The step whose settings are being edited.
    open_step: OpenStep | None = None
    # Whether the maker chose the lesson's steps, and so may choose them again unasked.
    is_planned: bool = False
    # Whether the lesson's cards list whatever facts its rules need.
    adds_facts: bool = False
    # A logic-grid puzzle that was pasted, or that was taken out of the lesson to be corrected.
    puzzle: KeptPuzzle | None = None
    # The arguments that were entered, or that were taken out of the lesson to be edited.
    arguments: KeptArguments | None = None
    deck_origin: Origin = field(default_factory=Origin)
    lesson_origin: Origin = field(default_factory=Origin)
    # It holds "deck", "lesson", "puzzle" and "arguments" while each has changes that are not saved. It holds
    # "text" while the puzzle's text has changes that are not read.
    unsaved: set[str] = set()

    @classmethod
    def of_deck(cls, deck: Deck) -> Self:
        """Returns a project for editing a deck that exists already."""
        table, form = source_of(deck)[:2]
        # Going through plain data makes a deep copy, so that edits leave the deck's own form alone.
        notes = msgspec.convert(msgspec.to_builtins(structs.replace(form, read=None)), DeckForm)
        notes.columns = {deck.column(title).name: column_form for title, column_form in notes.columns.items()}
        settled: dict[str, str] = {column.name: column.kind for column in deck.columns}
        return cls(deck_name=deck.name, sheet=Sheet.of_table(table), notes=notes, settled=settled)

    @property
    def is_on_a_grid(self) -> bool:
        """Says whether it is a lesson on a logic grid."""
        return bool(self.lesson.grid if self.lesson else self.puzzle)

    @property
    def is_on_logic(self) -> bool:
        """Says whether it is a lesson on arguments or formulas."""
        return bool(self.lesson.argument if self.lesson else self.arguments)

    @property
    def has_cards(self) -> bool:
        return not (self.is_on_a_grid or self.is_on_logic)

    @property
    def has_versions(self) -> bool:
        holder = self.lesson or self.arguments
        return bool(holder and holder.versions)

    @property
    def has_puzzle_changes(self) -> bool:
        return bool(self.unsaved & {"puzzle", "text"})

    @property
    def lesson_title(self) -> str:
        """Returns the lesson's title. Until there is a lesson, that is kept as the deck's name."""
        return self.lesson.title if self.lesson else self.deck_name

    def retitle(self, title: str) -> None:
        if self.lesson:
            self.lesson.title = title
        else:
            self.deck_name = title

    @property
    def title(self) -> str:
        """Returns the lesson's title if the lesson has unsaved changes, or else the deck's name."""
        return self.lesson.title if self.lesson and self.unsaved - {"deck"} else self.deck_name
