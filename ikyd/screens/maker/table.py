"""At the maker's table stage, a teacher says how each column is read, shown and spoken of."""

from contextlib import suppress
from functools import partialmethod
from typing import Any, NamedTuple, get_args

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.files.deck_defaults import can_be_listed, fact_line
from ikyd.files.deck_forms import ColumnForm, LookForm
from ikyd.files.other_words import LONGEST_LIST, split_words, word_count
from ikyd.files.photos import MOST_CREDIT
from ikyd.files.schema import converted
from ikyd.files.tables.options import ReadOptions, Remarks, Role
from ikyd.files.tables.reading import ROLES, ColumnReport, grid_of
from ikyd.files.tables.workbooks import is_workbook
from ikyd.files.text import ENCODINGS
from ikyd.maker.column_words import ColumnWords
from ikyd.maker.project_decks import BuiltDeck, relabel, rename_column, without_fact
from ikyd.maker.project_words import give_words, remember_values, wording_in, words_of
from ikyd.maker.reading_choices import ColumnReading, OpenQuestion, next_question
from ikyd.maker.sheet import Sheet, SheetColumn
from ikyd.rules import syntax as s
from ikyd.rules.cards import MOST_FACTS, NAME, Column
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.screens.maker.stage import MOST_TITLE, Stage, Workbench, placed
from ikyd.screens.maker.word_editor import WordEditor, marked_list, page_to_open, word_editor
from ikyd.screens.screen import whole_number

_WORDS: dict[str, Any] = {"": None, "yes": True, "no": False}
_SHOWING = {
    "": _("Shown if a rule needs it"),
    "card": _("Always on the card"),
    "evident": _("Students can see or know it"),
}


class ColumnRow(NamedTuple):
    """A row has what the stage shows of one of the table's columns."""

    account: ColumnReport
    # How many other words the teacher has given for it.
    word_count: int
    # The rest are for a column that is a fact about the cards.
    column: Column | None = None
    showing: str = ""
    wording: ColumnForm | None = None
    example: str = ""
    is_clumsy: bool = False
    words: ColumnWords | None = None
    # Only the column whose other words are open has an editor.
    editor: WordEditor | None = None


def _option_value(option: str, text: str) -> object:
    """Returns the value of a reading option that a control's text stands for."""
    if option in ("sheet", "separator", "cells"):
        return text or None
    if option == "header" and text.isdecimal():
        return int(text)
    return _WORDS.get(text, text)


class TableStage(Stage):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        # The column whose other words are open, and the page of its values that is on show.
        self._open: SheetColumn | None = None
        self._page = 0
        # The question on show, and the cards that it is about. Working out its choices reads the table again.
        self._question: OpenQuestion | None = None
        self._asked_of: BuiltDeck | None = None

    def read_file(self) -> str:
        """Makes the sheet from the teacher's file. It returns why it can't, or else ""."""
        project = self.project
        assert project.upload
        project.sheet = None
        project.notes.look = LookForm()
        self.bench.changed_cards()
        try:
            project.sheet = Sheet.of_file(project.upload.data, project.upload.reading)
        except IkydError as error:
            return str(error)
        return ""

    def names(self) -> dict[str, object]:
        project = self.project
        built = None
        grid = None
        trouble = self.read_file() if project.sheet is None else ""
        try:
            built = self.bench.built
        except IkydError as error:
            trouble = trouble or str(error)
        with suppress(IkydError):
            if project.upload:
                grid = grid_of(project.upload.data, project.upload.reading, Remarks())
        if built is None or built is not self._asked_of:
            self._question = next_question(project, built.read.accounts if built else [])
            self._asked_of = built
        return {
            "name": project.deck_name,
            "question": self._question,
            "deck": built.cards if built else None,
            "remarks": built.read.remarks if built else None,
            "rows": [self._row(account, built.cards) for account in built.read.accounts] if built else [],
            "trouble": trouble,
            "reading": project.upload.reading if project.upload else None,
            "project": project,
            "grid": grid,
            "is_a_workbook": bool(project.upload and is_workbook(project.upload.data)),
            "roles": ROLES,
            "showings": _SHOWING,
            "encodings": ("utf-8", *ENCODINGS),
            "most_title": MOST_TITLE,
            "longest_list": LONGEST_LIST,
        }

    def _row(self, account: ColumnReport, deck: Deck) -> ColumnRow:
        column = deck.find_column(account.title) if account.role not in ("name", "picture", "skip") else None
        wording = wording_in(self.project, account.title)[1]
        if column is None or not column.values:
            return ColumnRow(account, word_count(wording))
        caption = self.bench.built.form.look.caption
        is_in_caption = len(without_fact(caption, column.name)) < len(caption.split("\n"))
        if is_in_caption:
            showing = "card"
        elif deck.on_show is None or column.name in deck.on_show:
            showing = "evident"
        else:
            showing = ""
        is_clumsy = (
            language().is_clumsy(column) and not column.is_bookkeeping and len(column.values) < len(deck)
        )
        test = s.Compare(s.Cell(column.name), "=", s.Constant(column.values[0]))
        example = ""
        with suppress(IkydError):  # A very long value makes no rule.
            example = str(deck.rule(s.spelled(test)))
        words = None if column.name == NAME else words_of(self.project, self.bench.built, column)
        editor = None
        if words and self._open and self._open.title == account.title:
            editor = word_editor(column, words, self._page)
        return ColumnRow(
            account, word_count(wording), column, showing, wording, example, is_clumsy, words, editor
        )

    def _reshape(self, option: str, value: str) -> None:
        """Sets an option for reading the file, and reads it again, since the columns may then differ."""
        if upload := self.project.upload:
            options = structs.asdict(upload.reading) | {option: _option_value(option, value)}
            upload.reading = converted(options, ReadOptions)
            self.read_file()

    def on_reading(self, value: str) -> None:
        """Takes the teacher's answer to the question on show. The value is the place of their choice."""
        reading = placed(value, self._question.choices if self._question else ())[1].reading
        sheet, upload = self.project.sheet, self.project.upload
        if isinstance(reading, ColumnReading):
            assert sheet is not None
            column = sheet.columns[reading.at]
            remember_values(self.project, column, lambda: self.bench.built)
            column.role, column.accepted_doubt, sheet.decimal = reading.role, reading.doubt, reading.decimal
            self.bench.changed_cards()
        elif upload:
            look = self.project.notes.look
            upload.reading = reading
            self.read_file()
            new = self.project.sheet
            # If the cells are the same, all that the teacher has said of their columns still holds.
            if sheet and new and [one.cells for one in sheet.columns] == [one.cells for one in new.columns]:
                self.project.sheet = structs.replace(sheet, remarks=new.remarks)
                self.project.notes.look = look

    on_cells = partialmethod(_reshape, "cells")
    on_sheet = partialmethod(_reshape, "sheet")
    on_encoding = partialmethod(_reshape, "encoding")
    on_header = partialmethod(_reshape, "header")
    on_transpose = partialmethod(_reshape, "transpose")
    on_separator = partialmethod(_reshape, "separator")
    on_all_rows = partialmethod(_reshape, "all_rows")
    on_hidden = partialmethod(_reshape, "hidden")

    def on_decimal(self, value: str) -> None:
        if self.project.sheet is not None:
            self.project.sheet.decimal = converted({"decimal": value or None}, ReadOptions).decimal
            self.bench.changed_cards()

    def on_pictures(self, _value: str) -> None:
        self.project.finds_pictures = not self.project.finds_pictures
        self.bench.changed_cards()

    def on_credit(self, value: str) -> None:
        self.project.notes.credit = value.strip()[:MOST_CREDIT]
        self.bench.changed_cards()

    def on_noun(self, value: str) -> None:
        self.project.notes.noun = value.strip()[:MOST_TITLE]
        self.bench.changed_cards()

    def _column(self, value: str) -> tuple[SheetColumn, str]:
        """Reads a value such as "2:text", and returns the sheet's column at that place, and the text."""
        sheet = self.project.sheet
        _at, column, text = placed(value, () if sheet is None else sheet.columns)
        return column, text

    def on_role(self, value: str) -> None:
        column, role = self._column(value)
        sheet = self.project.sheet
        assert sheet is not None
        remember_values(self.project, column, lambda: self.bench.built)
        if role == "name":
            if old_names := sheet.with_role("name"):
                old_names.role = None
            column.role = "name"
        else:
            column.role = one_of("kind", role, get_args(Role))
        self.bench.changed_cards()

    def _own_look(self) -> LookForm:
        """Returns the project's look, to be edited. If it has no caption, it gets the built deck's.

        A deck of numbered cards has a caption that the teacher didn't write.
        """
        look = self.project.notes.look
        look.caption = look.caption or self.bench.built.form.look.caption
        return look

    def on_showing(self, value: str) -> None:
        """Sets how students learn a column's fact. The value has its place, and a key of `_SHOWING`."""
        sheet_column, showing = self._column(value)
        deck = self.bench.built.cards
        look = self._own_look()
        column = deck.column(sheet_column.title)
        lines = without_fact(look.caption, column.name)
        if showing == "card":
            if len(lines) > MOST_FACTS:
                raise IkydError(
                    _("A card has room for {n} facts. Take another off first.").format(n=MOST_FACTS)
                )
            if can_be_listed(column):
                lines.append(fact_line(column))
        look.caption = "\n".join(lines)
        every_column = [other.name for other in deck.columns]
        was_evident = every_column if look.evident is True else look.evident
        evident = [name for name in was_evident or [] if name != column.name]
        if showing == "evident":
            evident.append(column.name)
        look.evident = evident
        self.bench.changed_cards()

    def _word(self, setting: str, value: str) -> None:
        """Changes one of the words that a column is spoken of with, and its label on the cards to match."""
        sheet_column, text = self._column(value)
        look = self._own_look()
        old = self.bench.built.cards.column(sheet_column.title)
        # The built deck's wording lacks whatever doesn't suit the cards just now, but it may have a singular.
        title, wording = wording_in(self.project, old.name)
        changes = {"one": wording.one or old.wording.one, setting: text.strip()[:MOST_TITLE]}
        self.project.notes.columns[title] = structs.replace(wording, **changes)
        self.bench.changed_cards()
        relabel(look, old, self.bench.built.cards.column(sheet_column.title))
        self.bench.changed_cards()

    on_said_yes = partialmethod(_word, "yes")
    on_said_no = partialmethod(_word, "no")
    on_called = partialmethod(_word, "noun")
    on_unit = partialmethod(_word, "unit")

    def on_other_words(self, value: str) -> None:
        """Opens a column's other words, or closes them if they are open."""
        sheet_column = self._column(value)[0]
        column = self.bench.built.cards.column(sheet_column.title)
        self._open = None if sheet_column is self._open else sheet_column
        self._page = page_to_open(column, words_of(self.project, self.bench.built, column))

    def on_words_page(self, value: str) -> None:
        self._page = max(whole_number(value), 0)

    def on_column_words(self, value: str) -> None:
        """Sets the other words for a column itself. The value is "column:text"."""
        column, text = self._column(value)
        self._give_words(column, "", text)

    def on_value_words(self, value: str) -> None:
        """Sets the other words for one of a column's values. The value is "column:mark:text"."""
        column, rest = self._column(value)
        mark, _colon, text = rest.partition(":")
        built = self.bench.built
        words = words_of(self.project, built, built.cards.column(column.title))
        self._give_words(column, marked_list(words, mark).key, text)

    def _give_words(self, column: SheetColumn, key: str, text: str) -> None:
        if len(text) > LONGEST_LIST:  # A longer text may have been cut short on its way here.
            raise IkydError(
                _("A list may have {most:,} letters. Take some words out.").format(most=LONGEST_LIST)
            )
        give_words(self.project, self.bench.built, column, key, split_words(text))
        self.bench.changed_cards()

    def on_rename_column(self, value: str) -> None:
        sheet_column, text = self._column(value)
        sheet = self.project.sheet
        deck = self.bench.built.cards
        assert sheet is not None
        old_title = sheet_column.title
        old_column = deck.find_column(old_title)
        look = self._own_look()
        sheet_column.title = sheet.free_title(text, old_title)
        self.bench.changed_cards()
        if not old_column or sheet_column.role == "name":
            return
        if new_column := self.bench.built.cards.find_column(sheet_column.title):
            relabel(look, old_column, new_column)
            rename_column(self.project, deck, old_title, sheet_column.title)
            self.bench.changed_cards()
