"""This module reads and writes the option "cells", which gives a part of a sheet as in "A1:D8"."""

import re
import sys
from collections.abc import Sequence
from string import ascii_uppercase

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.grids import GridRow, used_columns
from ikyd.files.tables.hiding import column_letters
from ikyd.files.tables.options import Remarks, some

_RANGE = re.compile(r"([A-Z]{1,3})(\d{0,7}):([A-Z]{1,3})(\d{0,7})")


def column_place(letters: str) -> int:
    """Returns the place of the column that has these letters: 0 for A, and 26 for AA."""
    place = 0
    for letter in letters:
        place = 26 * place + ascii_uppercase.index(letter) + 1
    return place - 1


def range_of(table: list[GridRow], last_line: int | None = None) -> str:
    """Returns the range that these rows fill. It is open-ended if they reach the sheet's `last_line`.

    An open range takes in the cards that are added later.
    """
    used = used_columns(table)
    end = "" if table[-1].line == last_line else table[-1].line
    return f"{column_letters(used[0])}{table[0].line}:{column_letters(used[-1])}{end}"


def in_columns(rows: Sequence[GridRow], columns: range) -> list[GridRow]:
    """Returns the rows that have anything in these columns, with those cells alone, in their own places."""
    narrowed = []
    for row in rows:
        if any(cells := row.cells[columns.start : columns.stop]):
            narrowed.append(row._replace(cells=[""] * columns.start + cells))
    return narrowed


def left_out(rows: list[GridRow], table: list[GridRow]) -> list[str]:
    """Returns the different cells of a sheet's rows that a part of them lacks."""
    kept = {row.line: row.cells for row in table}
    cells: list[str] = []
    for row in rows:
        own = kept.get(row.line, [])
        if own != row.cells:
            cells += (cell for at, cell in enumerate(row.cells) if at >= len(own) or not own[at])
    return [*dict.fromkeys(filter(None, cells))]


def in_range(rows: list[GridRow], given: str, remarks: Remarks) -> list[GridRow]:
    """Returns the part of the rows that a teacher has asked for, and notes what that leaves out."""
    ends = _RANGE.fullmatch(re.sub(r"[$ ]", "", given.upper()))
    if not ends:
        cause = _('cells: {text} is not a range. Give one such as "A1:D8" or "A:D", or else "all".')
        raise IkydError(cause.format(text=quoted(given)))
    lines = range(int(ends[2] or 1), int(ends[4]) + 1 if ends[4] else sys.maxsize)
    columns = range(column_place(ends[1]), column_place(ends[3]) + 1)
    table = in_columns([row for row in rows if row.line in lines], columns)
    if not table:
        raise IkydError(_("cells: there is nothing in {range}.").format(range=quoted(given)))
    if others := left_out(rows, table):
        text = _("Outside {range}, and so left out: {cells}.")
        remarks.notes.append(text.format(range=given, cells=some(others)))
    return table
