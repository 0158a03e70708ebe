"""This module reads a file's bytes or a DataFrame as a table, and reports how each column was read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.tables import columns as kinds
from ikyd.files.tables.anki import anki_grid, anki_sheet, as_exported, with_tags_as_facts
from ikyd.files.tables.columns import PICTURE, Decimals
from ikyd.files.tables.finding.names import name_column, titled
from ikyd.files.tables.grids import Grid, GridRow, text_grid
from ikyd.files.tables.layout import Layout, layout, too_long
from ikyd.files.tables.meaning.spellings import has_circles_and_crosses, without_footnotes
from ikyd.files.tables.meaning.understanding import ColumnToRead, read_column
from ikyd.files.tables.options import (
    ALL_CELLS,
    MOST_LETTERS,
    ReadOptions,
    Remarks,
    Role,
    check_table_size,
    some,
)
from ikyd.files.tables.ranges import in_range
from ikyd.files.tables.table import Meaning, Table
from ikyd.files.tables.workbooks import cell_as_text, is_workbook, workbook_grid
from ikyd.files.text import decoded, refuse_a_notebook
from ikyd.rules.cards import NAME, ColumnKind, Value, column_key, folded, notation_of, written
from ikyd.rules.units import readable

if TYPE_CHECKING:
    import pandas as pd

ROLES: dict[str, str] = {
    "name": _("names"), "text": _("text"), "number": _("numbers"), "yes/no": _("yes/no"),
    "ticks": _("ticks (blank is no)"), "picture": _("pictures"), "skip": _("left out"),
}  # fmt: skip


class ColumnReport(NamedTuple):
    """A report says how one column was read."""

    title: str
    role: Role | Literal["name"]
    values: Sequence[Value | None]
    note: str = ""
    doubt: str = ""
    is_bookkeeping: bool = False

    @property
    def remark(self) -> str:
        """Returns its doubt with its title, as the table's remarks have it."""
        return f"{_('Column {name}').format(name=quoted(self.title))}: {self.doubt}"

    @property
    def description(self) -> str:
        """Returns some of the column's values, how many of its cells are unknown, and its note."""
        known = [*dict.fromkeys(value for value in self.values if value is not None)]
        if self.role == "number":
            known.sort()
        notation = None if self.is_bookkeeping else notation_of(known)
        if len(known) > 8:
            known = [*known[:5], "…", known[-1]]
        words = [*map(written, known)]
        if self.role == "number":
            # The teacher is checking how commas were read, so none may part the thousands.
            words = [word if word == "…" else readable(word, notation).replace(",", "") for word in words]
        text = ", ".join(word[:40] for word in words)
        if unknown := sum(value is None for value in self.values):
            if text:
                text += "; "
            text += ngettext("{n} unknown cell", "{n} unknown cells", unknown).format(n=unknown)
        return f"{text}. {self.note}" if self.note else text


class ReadResult(NamedTuple):
    """This is a table that has been read, with a report on each column and the remarks for the teacher."""

    table: Table
    accounts: list[ColumnReport]
    remarks: Remarks
    # Whether the cards have numbers for names, because no column holds any.
    is_numbered: bool = False


def grid_of(data: bytes, reading: ReadOptions, remarks: Remarks) -> Grid:
    """Returns the cells of a workbook, an Anki export or any other text, or the range that is asked for."""
    grid = _whole_grid(data, reading, remarks)
    if reading.cells is None and not (reading.literal or reading.header or reading.transpose):
        return with_tags_as_facts(grid, remarks)
    if reading.cells is None or reading.cells == ALL_CELLS:
        return grid
    return grid._replace(rows=in_range(grid.rows, reading.cells, remarks))


def _whole_grid(data: bytes, reading: ReadOptions, remarks: Remarks) -> Grid:
    refuse_a_notebook(data)
    is_as_it_stands = reading.cells == ALL_CELLS
    if is_workbook(data):
        grid = workbook_grid(data, reading, remarks)
        return grid if is_as_it_stands else anki_sheet(grid)
    text, guess = decoded(data, reading.encoding)
    if guess:
        words = text.replace(",", " ").replace(";", " ").split(" ")
        word = next(word for word in words if not word.isascii())
        doubt = _(
            "It is not UTF-8, and is read as {encoding}. If {word} looks wrong, use the option “encoding”."
        )
        remarks.doubts.append(doubt.format(encoding=guess, word=quoted(" ".join(word.split()), 30)))
    if not is_as_it_stands:
        text = as_exported(text)
    return anki_grid(text, reading.separator, remarks) or text_grid(text, reading.separator, remarks)


def read_bytes(data: bytes, reading: ReadOptions) -> ReadResult:
    remarks = Remarks()
    grid = grid_of(data, reading, remarks)
    is_semicolons = grid.separator == "semicolon"
    return read_layout(layout(grid, reading, remarks), reading, remarks, is_semicolons=is_semicolons)


def read_frame(frame: pd.DataFrame, reading: ReadOptions) -> ReadResult:
    if reading.transpose:
        frame = frame.T
    check_table_size(*frame.shape)
    frame = _with_names_from_index(frame)
    if frame.empty:
        raise IkydError(_("it has no cards under its header."))
    titles = [cell_as_text(str(title)) for title in frame.columns]
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    rows = [GridRow(line, [_frame_cell_as_text(cell) for cell in row]) for line, row in enumerate(cells, 1)]
    # A missing number is an unknown, and never a blank that means no.
    roles: dict[str, Role] = {}
    for title, (_label, column) in zip(titles, frame.items(), strict=True):
        if column.dtype.kind in "iuf":  # These are NumPy's codes for whole and decimal numbers.
            roles[title] = "yes/no" if {*column.dropna()} == {0, 1} else "number"
    return read_layout(Layout(titles, rows), reading, Remarks(), told=roles)


def _with_names_from_index(frame: pd.DataFrame) -> pd.DataFrame:
    """Makes a column of the index if it has a title or holds text, unless a column is called "name"."""
    has_names = NAME in [column_key(str(title)) for title in frame.columns]
    if has_names or not (frame.index.name or frame.index.dtype.kind == "O"):
        return frame
    title = (frame.index.name or NAME) if frame.index.nlevels == 1 else None
    return frame.reset_index(names=title, allow_duplicates=True)


def _frame_cell_as_text(cell: object) -> str:
    if hasattr(cell, "item"):  # This turns one of NumPy's values into Python's own.
        cell = cell.item()
    return cell_as_text(cell)


def titles_of(found: Layout, remarks: Remarks) -> list[str]:
    """Returns a different title for each column, and makes one up where the table gives none."""
    # The names that we make up for columns and rows are stored with the deck, so they are not translated.
    titles = (title or f"column {at}" for at, title in enumerate(found.titles, 1))
    return _apart(titles, remarks, is_cards=False)


def read_layout(
    found: Layout,
    reading: ReadOptions,
    remarks: Remarks,
    *,
    is_semicolons: bool = False,
    told: dict[str, Role] | None = None,
) -> ReadResult:
    """Finds the cards' names, and reads each other column as values of one kind.

    `told` has the roles that are known already, by title. Those in `reading` overrule them.
    """
    titles = titles_of(found, remarks)
    by_column = zip(*(row.cells for row in found.rows), strict=True)
    columns = kinds.with_crosses_settled(dict(zip(titles, by_column, strict=True)))
    counts = {title: Counter(cells) for title, cells in columns.items()}
    given = dict(told or {})
    chosen = {titled(title, titles, "columns"): role for title, role in reading.columns.items()}
    given |= chosen
    name_title = name_column(counts, reading, given, remarks)
    roles = _roles(counts, given, name_title)
    numbers = [counts[title] for title, role in roles.items() if role == "number"]
    evidence = cache(lambda: kinds.decimal_evidence(chain(*numbers)))
    decimals = Decimals(reading.decimal, evidence, is_semicolons)

    if name_title:
        written_names = columns[name_title]
        if not reading.is_as_it_stands:
            written_names = _without_footnotes(written_names, remarks)
        names = _names(written_names, found.rows, remarks)
    else:
        names = [str(number) for number in range(1, len(found.rows) + 1)]
        remarks.notes.append(_("No column holds names, so the cards are numbered."))
    unit_of = dict(zip(titles, found.units, strict=False))
    has_circles = any(map(has_circles_and_crosses, counts.values()))
    meanings: dict[str, Meaning] = {}
    read = ReadResult(Table(names, {}, meanings), [], remarks, is_numbered=not name_title)

    for title, cells in columns.items():
        longest = max(counts[title], key=len)
        if roles.get(title) != "skip" and len(longest) > MOST_LETTERS:
            raise too_long(found.rows[cells.index(longest)].line)
        if title == name_title:
            read.accounts.append(ColumnReport(title, "name", names))
            continue
        role = roles[title]
        if role == "picture" and PICTURE in read.table.columns:  # A card has only one picture.
            role = "text"
        column = ColumnToRead(
            title,
            cells,
            counts[title],
            role,
            title in chosen,
            title == titles[0],
            unit_of.get(title, ""),
            has_circles,
        )
        with within(_("column {name}").format(name=quoted(title))):
            role, values, note, doubt, meaning = read_column(
                column, decimals, is_literal=bool(reading.literal)
            )
        report = ColumnReport(
            title, role, values, note, "" if role == "skip" else doubt, bool(meaning.is_bookkeeping)
        )
        read.accounts.append(report)
        if role != "skip":
            kept_as = _add_column(read.table, title, role, values)
            if meaning != Meaning():
                meanings[kept_as] = meaning
            if doubt:
                remarks.doubts.append(report.remark)
        elif title not in given:
            _note_why_left_out(title, counts[title], remarks)
    return read


def _roles(counts: dict[str, Counter[str]], given: dict[str, Role], name_title: str) -> dict[str, Role]:
    """Returns the role of each column but the names: the one that is given, or else a guess."""
    among_codes = sum(map(kinds.is_coded, counts.values())) > 1
    return {
        title: given.get(title) or kinds.role_of(title, cells, among_codes=among_codes)
        for title, cells in counts.items()
        if title != name_title
    }


def _add_column(
    table: Table,
    title: str,
    role: Literal["text", "number", "yes/no", "ticks", "picture"],
    values: list[Value | None],
) -> str:
    """Adds a column to the table, and returns the title that it has there."""
    if role == "picture":
        table.columns[PICTURE] = ("text", values)
        return PICTURE
    if column_key(title) in (NAME, PICTURE):  # These two titles mean something else in a deck.
        title = f"{title} column"
    kind: ColumnKind = "yes/no" if role == "ticks" else role
    table.columns[title] = (kind, values)
    return title


def _note_why_left_out(title: str, cells: Counter[str], remarks: Remarks) -> None:
    if why := kinds.why_left_out(cells):
        text = _("The column {name} is left out. {why}.")
        remarks.notes.append(text.format(name=quoted(title), why=why))


def _without_footnotes(names: Sequence[str], remarks: Remarks) -> Sequence[str]:
    """Returns the names without their footnotes' marks, unless only those tell two cards apart."""
    bare = without_footnotes(dict.fromkeys(names))
    plain = [bare.get(name, name) for name in names]
    if not bare or len({*plain}) < len({*names}):
        return names
    remarks.notes.append(_("A footnote’s mark is left off {cells}.").format(cells=some([*bare])))
    return plain


def _names(cells: Sequence[str], rows: list[GridRow], remarks: Remarks) -> list[str]:
    """Returns a different name for each card. A card that has none is named by its row."""
    if blank := [str(row.line) for cell, row in zip(cells, rows, strict=True) if not cell]:
        text = _("Some rows have no name, and are named by their number: {rows}.")
        remarks.doubts.append(text.format(rows=some(blank)))
    names = (cell or f"row {row.line}" for cell, row in zip(cells, rows, strict=True))
    return _apart(names, remarks, is_cards=True)


def _apart(names: Iterable[str], remarks: Remarks, *, is_cards: bool) -> list[str]:
    """Returns the names of cards or columns with each repeat numbered, so the second frog is "frog (2)"."""
    names = [str(name) for name in names]
    key = folded if is_cards else column_key
    taken = set(map(key, names))
    uses = Counter[str]()
    repeated = {}
    distinct = []
    for name in names:
        name_key = key(name)
        uses[name_key] += 1
        if uses[name_key] == 1:
            distinct.append(name)
            continue
        repeated[name_key] = name
        while key(f"{name} ({uses[name_key]})") in taken:
            uses[name_key] += 1
        numbered = f"{name} ({uses[name_key]})"
        taken.add(key(numbered))
        distinct.append(numbered)
    if repeated and is_cards:
        text = _("Cards that share a name are kept apart by a number: {names}.")
        remarks.notes.append(text.format(names=some([*repeated.values()])))
    elif repeated:
        text = _("Columns that share a name are kept apart by a number: {names}.")
        remarks.doubts.append(text.format(names=some([*repeated.values()])))
    return distinct
