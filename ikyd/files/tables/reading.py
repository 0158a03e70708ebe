"""Reads a file's bytes or a DataFrame as a table, with an account of how each column was read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.tables import columns as kinds
from ikyd.files.tables.anki import anki_grid
from ikyd.files.tables.cells import DATE, is_picture, is_picture_file, looks
from ikyd.files.tables.columns import PICTURE, Decimals
from ikyd.files.tables.grids import Grid, GridRow, text_grid
from ikyd.files.tables.headers import NAME_TITLES
from ikyd.files.tables.layout import Layout, layout, too_long
from ikyd.files.tables.options import MOST_LETTERS, ReadOptions, Remarks, Role, some, too_large
from ikyd.files.tables.table import Table, cell_text
from ikyd.files.tables.workbooks import cell_as_text, is_workbook, workbook_grid
from ikyd.files.text import decoded
from ikyd.rules.cards import NAME, ColumnKind, Value, column_key, folded

if TYPE_CHECKING:
    import pandas as pd

ROLES: dict[str, str] = {
    "name": _("names"), "text": _("text"), "number": _("numbers"), "yes/no": _("yes/no"),
    "ticks": _("ticks (blank is no)"), "picture": _("pictures"), "skip": _("left out"),
}  # fmt: skip


class ColumnReport(NamedTuple):
    """How one column was read."""

    title: str
    role: Role | Literal["name"]
    values: Sequence[Value | None]
    note: str = ""

    @property
    def description(self) -> str:
        known = [*dict.fromkeys(value for value in self.values if value is not None)]
        words = [*map(cell_text, sorted(known) if self.role == "number" else known)]
        text = ", ".join(word[:40] for word in (words if len(words) <= 8 else [*words[:5], "…", words[-1]]))
        if unknown := sum(value is None for value in self.values):
            text += "; " * bool(text) + ngettext("{n} unknown cell", "{n} unknown cells", unknown).format(
                n=unknown
            )
        return f"{text}. {self.note}" if self.note else text


class ReadResult(NamedTuple):
    table: Table
    accounts: list[ColumnReport]
    remarks: Remarks
    is_numbered: bool = False


def grid_of(data: bytes, reading: ReadOptions, remarks: Remarks) -> Grid:
    if is_workbook(data):
        return workbook_grid(data, reading, remarks)
    text, guess = decoded(data, reading.encoding)
    if guess:
        words = text.replace(",", " ").replace(";", " ").split(" ")
        word = next(word for word in words if not word.isascii())
        doubt = _(
            "It is not UTF-8, and is read as {encoding}. If {word} looks wrong, use the option “encoding”."
        )
        remarks.doubts.append(doubt.format(encoding=guess, word=quoted(" ".join(word.split()), 30)))
    return anki_grid(text, reading.separator, remarks) or text_grid(text, reading.separator, remarks)


def read_bytes(data: bytes, reading: ReadOptions) -> ReadResult:
    remarks = Remarks()
    grid = grid_of(data, reading, remarks)
    found = layout(grid, reading, remarks)
    return read_layout(found, reading, remarks, is_semicolons=grid.separator == "semicolon")


def read_frame(frame: pd.DataFrame, reading: ReadOptions) -> ReadResult:
    frame = frame.T if reading.transpose else frame
    too_large(*frame.shape)
    if NAME not in [column_key(str(title)) for title in frame.columns] and (
        frame.index.name or frame.index.dtype.kind == "O"
    ):
        frame = frame.reset_index(
            names=frame.index.name or NAME if frame.index.nlevels == 1 else None, allow_duplicates=True
        )
    if frame.empty:
        raise IkydError(_("it has no cards under its header."))
    titles = [cell_as_text(str(title)) for title in frame.columns]
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    rows = [
        GridRow(line, [cell_as_text(getattr(cell, "item", lambda cell=cell: cell)()) for cell in row])
        for line, row in enumerate(cells, 1)
    ]
    # A missing number is an unknown, and never a blank that means no.
    told: dict[str, Role] = {
        title: "yes/no" if {*column.dropna()} == {0, 1} else "number"
        for title, (_title, column) in zip(titles, frame.items(), strict=True)
        if column.dtype.kind in "iuf"
    }
    return read_layout(Layout(titles, rows), reading, Remarks(), told=told)


def titles_of(found: Layout, remarks: Remarks) -> list[str]:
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
    titles = titles_of(found, remarks)
    by_column = zip(*(row.cells for row in found.rows), strict=True)
    columns = kinds.with_crosses_settled(dict(zip(titles, by_column, strict=True)))
    counts = {title: Counter(cells) for title, cells in columns.items()}
    given = (told or {}) | {
        _titled(title, titles, "columns"): role for title, role in reading.columns.items()
    }
    name_title = _name_column(counts, reading, given)
    among_codes = sum(map(kinds.is_coded, counts.values())) > 1
    roles = {
        title: given.get(title) or kinds.role_of(title, cells, among_codes=among_codes)
        for title, cells in counts.items()
        if title != name_title
    }
    numbers = [counts[title] for title, role in roles.items() if role == "number"]
    evidence = cache(lambda: kinds.decimal_evidence(chain(*numbers)))
    decimals = Decimals(reading.decimal, evidence, is_semicolons)
    names = (
        _names(columns[name_title], found.rows, remarks)
        if name_title
        else [str(n + 1) for n in range(len(found.rows))]
    )
    if not name_title:
        remarks.notes.append(_("No column holds names, so the cards are numbered."))
    read = ReadResult(Table(names, {}), [], remarks, is_numbered=not name_title)
    for title, cells in columns.items():
        if roles.get(title) != "skip" and len(longest := max(counts[title], key=len)) > MOST_LETTERS:
            raise too_long(found.rows[cells.index(longest)].line)
        if title == name_title:
            read.accounts.append(ColumnReport(title, "name", names))
            continue
        role = "text" if roles[title] == "picture" and PICTURE in read.table.columns else roles[title]
        with within(_("column {name}").format(name=quoted(title))):
            values, note, doubt = kinds.typed(role, counts[title], decimals)
        if role == "skip":
            doubt, why = "", title not in given and kinds.why_left_out(counts[title])
            text = _("The column {name} is left out. {why}.")
            remarks.notes.extend([text.format(name=quoted(title), why=why)] if why else [])
        if doubt:
            remarks.doubts.append(f"{_('Column {name}').format(name=quoted(title))}: {doubt}")
        read.accounts.append(ColumnReport(title, role, column := [values[cell] for cell in cells], note))
        if role != "skip":
            kind: ColumnKind = "yes/no" if role == "ticks" else "text" if role == "picture" else role
            # These two titles mean something else in a deck.
            is_taken = column_key(title) in (NAME, PICTURE)
            read.table.columns[PICTURE if role == "picture" else f"{title} column" if is_taken else title] = (
                kind,
                column,
            )
    return read


def _titled(wanted: str, titles: list[str], option: str) -> str:
    for title in titles:
        if column_key(title) == column_key(wanted):
            return title
    cause = _("there is no column {name}.")
    raise IkydError(f"{option}: {cause.format(name=quoted(wanted))} {hint(wanted, titles)}")


def _name_column(counts: dict[str, Counter[str]], reading: ReadOptions, given: dict[str, Role]) -> str:
    if reading.name_column is not None:
        return reading.name_column and _titled(reading.name_column, [*counts], "name_column")

    def variety(title: str) -> float:
        words = {
            folded(cell)
            for cell in counts[title]
            if looks(cell) == "text" and not (is_picture(cell) or is_picture_file(cell) or DATE.match(cell))
        }
        return len(words) / counts[title].total()

    keys = {column_key(title.rstrip(":")): title for title in counts}
    if NAME in keys or (len(counts) == 1 and not given):
        return keys.get(NAME) or next(iter(counts))
    free = [title for title in counts if title not in given and not kinds.why_left_out(counts[title])]
    likely = [keys[key] for key in NAME_TITLES if keys.get(key) in free]
    likely += [title for title in free if NAME in column_key(title).split()]
    candidates = [
        *((title, 0.5) for title in likely),
        *((title, 0.9 if at else 0.7) for at, title in enumerate(free)),
    ]
    return next((title for title, enough in candidates if variety(title) >= enough), "")


def _names(cells: Sequence[str], rows: list[GridRow], remarks: Remarks) -> list[str]:
    if blank := [str(row.line) for cell, row in zip(cells, rows, strict=True) if not cell]:
        text = _("Some rows have no name, and are named by their number: {rows}.")
        remarks.doubts.append(text.format(rows=some(blank)))
    return _apart(
        (cell or f"row {row.line}" for cell, row in zip(cells, rows, strict=True)),
        remarks,
        is_cards=True,
    )


def _apart(names: Iterable[str], remarks: Remarks, *, is_cards: bool) -> list[str]:
    """The second frog is "frog (2)"."""
    names, key = [str(name) for name in names], folded if is_cards else column_key
    taken, uses, found, shared = set(map(key, names)), Counter[str](), [], {}
    for name in names:
        uses[key(name)] += 1
        if uses[key(name)] > 1:
            shared[key(name)] = name
            while key(numbered := f"{name} ({uses[key(name)]})") in taken:
                uses[key(name)] += 1
            taken.add(key(name := numbered))
        found.append(name)
    if shared:
        text = (
            _("Cards that share a name are kept apart by a number: {names}.")
            if is_cards
            else _("Columns that share a name are kept apart by a number: {names}.")
        )
        (remarks.notes if is_cards else remarks.doubts).append(text.format(names=some([*shared.values()])))
    return found
