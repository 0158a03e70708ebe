"""The maker's stage for columns: how each is read, shown and spoken of."""

from contextlib import suppress
from functools import partialmethod
from typing import Any, NamedTuple, get_args

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.files.deck_defaults import can_be_listed, fact_line
from ikyd.files.deck_forms import ColumnForm, LookForm
from ikyd.files.schema import converted
from ikyd.files.tables.options import ReadOptions, Remarks, Role
from ikyd.files.tables.reading import ROLES, ColumnReport, grid_of
from ikyd.files.tables.workbooks import is_workbook
from ikyd.files.text import ENCODINGS
from ikyd.maker.project_decks import relabel, rename_column, without_fact
from ikyd.maker.sheet import Sheet, SheetColumn
from ikyd.rules import syntax as s
from ikyd.rules.cards import MOST_FACTS, Column
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.screens.maker.stage import MOST_TITLE, Stage, placed

_WORDS: dict[str, Any] = {"": None, "yes": True, "no": False}
_SHOWING = {
    "": _("Shown if a rule needs it"),
    "card": _("Always on the card"),
    "evident": _("Students can see or know it"),
}


class ColumnRow(NamedTuple):
    account: ColumnReport
    # The rest are for a column that is a fact about the cards.
    column: Column | None = None
    showing: str = ""
    wording: ColumnForm | None = None
    example: str = ""
    is_clumsy: bool = False


class TableStage(Stage):
    def read_file(self) -> str:
        """Makes the sheet from the teacher's file, or says why it can't."""
        project = self.project
        assert project.upload
        project.sheet, project.notes.look = None, LookForm()
        self.bench.changed_cards()
        try:
            project.sheet = Sheet.of_file(project.upload.data, project.upload.reading)
        except IkydError as error:
            return str(error)
        return ""

    def names(self) -> dict[str, object]:
        project, built, grid = self.project, None, None
        trouble = self.read_file() if project.sheet is None else ""
        try:
            built = self.bench.built
        except IkydError as error:
            trouble = trouble or str(error)
        with suppress(IkydError):
            grid = project.upload and grid_of(project.upload.data, project.upload.reading, Remarks())
        return {
            "name": project.deck_name,
            "deck": built and built.cards,
            "remarks": built and built.read.remarks,
            "rows": [self._row(one, built.cards) for one in built.read.accounts] if built else [],
            "trouble": trouble,
            "reading": project.upload and project.upload.reading,
            "project": project,
            "grid": grid,
            "is_a_workbook": bool(project.upload and is_workbook(project.upload.data)),
            "roles": ROLES,
            "showings": _SHOWING,
            "encodings": ("utf-8", *ENCODINGS),
            "most_title": MOST_TITLE,
        }

    def _row(self, account: ColumnReport, deck: Deck) -> ColumnRow:
        column = deck.find_column(account.title) if account.role not in ("name", "picture", "skip") else None
        if column is None or not column.values:
            return ColumnRow(account)
        look, test = (
            self.bench.built.form.look,
            s.Compare(s.Cell(column.name), "=", s.Constant(column.values[0])),
        )
        is_listed = len(without_fact(look.caption, column.name)) <= look.caption.count("\n")
        showing = (
            "card" if is_listed else "evident" if deck.on_show is None or column.name in deck.on_show else ""
        )
        wording = self.project.notes.columns.get(column.name, ColumnForm())
        is_clumsy = (
            language().is_clumsy(column) and not column.is_bookkeeping and len(column.values) < len(deck)
        )
        example = ""
        with suppress(IkydError):  # A very long value makes no rule.
            example = str(deck.rule(s.spelled(test)))
        return ColumnRow(account, column, showing, wording, example, is_clumsy)

    def _reshape(self, option: str, value: str) -> None:
        """Any of these may change what the columns are."""
        if upload := self.project.upload:
            given = _WORDS.get(value, int(value) if option == "header" and value.isdecimal() else value)
            given = (value or None) if option in ("sheet", "separator") else given
            upload.reading = converted(structs.asdict(upload.reading) | {option: given}, ReadOptions)
            self.read_file()

    on_sheet, on_encoding = partialmethod(_reshape, "sheet"), partialmethod(_reshape, "encoding")
    on_header, on_transpose = partialmethod(_reshape, "header"), partialmethod(_reshape, "transpose")
    on_separator, on_all_rows = partialmethod(_reshape, "separator"), partialmethod(_reshape, "all_rows")
    on_hidden = partialmethod(_reshape, "hidden")

    def on_decimal(self, value: str) -> None:
        if self.project.sheet is not None:
            self.project.sheet.decimal = converted({"decimal": value or None}, ReadOptions).decimal
            self.bench.changed_cards()

    def on_pictures(self, _value: str) -> None:
        self.project.finds_pictures ^= True
        self.bench.changed_cards()

    def on_noun(self, value: str) -> None:
        self.project.notes.noun = value.strip()[:MOST_TITLE]
        self.bench.changed_cards()

    def _column(self, value: str) -> tuple[SheetColumn, str]:
        sheet = self.project.sheet
        return placed(value, () if sheet is None else sheet.columns)[1:]

    def on_role(self, value: str) -> None:
        (column, role), sheet = self._column(value), self.project.sheet
        assert sheet is not None
        if role == "name" and (names := sheet.with_role("name")):
            names.role = None
        column.role = "name" if role == "name" else one_of("kind", role, get_args(Role))
        self.bench.changed_cards()

    def _own_look(self) -> LookForm:
        """A deck of numbered cards has a caption that the teacher didn't write."""
        look = self.project.notes.look
        look.caption = look.caption or self.bench.built.form.look.caption
        return look

    def on_showing(self, value: str) -> None:
        (given, showing), deck, look = self._column(value), self.bench.built.cards, self._own_look()
        column = deck.column(given.title)
        lines = without_fact(look.caption, column.name)
        if showing == "card" and len(lines) > MOST_FACTS:
            raise IkydError(_("A card has room for {n} facts. Take another off first.").format(n=MOST_FACTS))
        look.caption = "\n".join(lines + [fact_line(column)] * (showing == "card" and can_be_listed(column)))
        evident = [one.name for one in deck.columns] if look.evident is True else look.evident or []
        look.evident = [one for one in evident if one != column.name] + [column.name] * (showing == "evident")
        self.bench.changed_cards()

    def _word(self, setting: str, value: str) -> None:
        (given, text), look = self._column(value), self._own_look()
        old, columns = self.bench.built.cards.column(given.title), self.project.notes.columns
        usual = self.bench.built.form.columns.get(old.name, ColumnForm())
        columns[old.name] = structs.replace(usual, **{setting: text.strip()[:MOST_TITLE]})
        self.bench.changed_cards()
        relabel(look, old, self.bench.built.cards.column(given.title))
        self.bench.changed_cards()

    on_said_yes, on_said_no = partialmethod(_word, "yes"), partialmethod(_word, "no")
    on_called = partialmethod(_word, "noun")

    def on_rename_column(self, value: str) -> None:
        (given, text), sheet, deck = self._column(value), self.project.sheet, self.bench.built.cards
        assert sheet is not None
        old, look = deck.find_column(given.title), self._own_look()
        title, given.title = given.title, sheet.free_title(text, given.title)
        self.bench.changed_cards()
        if old and given.role != "name" and (new := self.bench.built.cards.find_column(given.title)):
            relabel(look, old, new)
            rename_column(self.project, deck, title, given.title)
            self.bench.changed_cards()
