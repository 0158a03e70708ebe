"""Finds the hidden rows and columns of a workbook that a deck's rule cards, or a lesson, can't do without."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.files.tables.grids import Grid
from ikyd.files.tables.options import ReadOptions, Remarks
from ikyd.files.tables.workbooks import is_workbook, workbook_grid
from ikyd.files.text import read_data
from ikyd.rules.cards import folded

Loaded = TypeVar("Loaded")


def grid_that_hides(table: Path, reading: ReadOptions) -> Grid | None:
    """Returns all of a workbook's sheet, if part of it is hidden and the teacher hasn't ruled that out."""
    with suppress(IkydError):
        if not isinstance(reading.hidden, bool) and is_workbook(content := read_data(table)):
            grid = workbook_grid(content, msgspec.structs.replace(reading, hidden=True), Remarks())
            return grid if grid.hidden.parts else None
    return None


def with_what_is_needed(grid: Grid, user: Form, load: Callable[[list[str | int]], Loaded]) -> Loaded:
    """Loads `user`, a deck file or a lesson, with as little of what is hidden as will do.

    If all of it won't do, the mistake is another one, and that is raised.
    """
    columns, rows = grid.hidden.columns, [row.line for row in grid.hidden.rows]
    for fewer in dict.fromkeys([(), _rows_named(grid, user)]):
        with suppress(IkydError):
            loaded, rows = load([*columns, *fewer]), [*fewer]
            break
    else:
        loaded = load([*columns, *rows])
    for column in grid.hidden.columns:
        others = [one for one in columns if one != column]
        with suppress(IkydError):
            loaded, columns = load([*others, *rows]), others
    return loaded


def _rows_named(grid: Grid, user: Form) -> tuple[int, ...]:
    """Returns the hidden rows with a name or a value that `user` speaks of, and that no other row has."""
    said = folded(" ".join(_words(msgspec.to_builtins(user))))
    lines = {row.line for row in grid.hidden.rows}
    shown = {folded(cell) for row in grid.rows if row.line not in lines for cell in row.cells}

    def is_named(cell: str) -> bool:
        if not cell or cell in shown or cell not in said:
            return False
        return bool(re.search(rf"(?<!\w){re.escape(cell)}(?!\w)", said))

    return tuple(row.line for row in grid.hidden.rows if any(map(is_named, map(folded, row.cells))))


def _words(value: object) -> list[str]:
    if isinstance(value, dict):
        return [*value, *_words([*value.values()])]
    if isinstance(value, list | tuple):
        return [word for one in value for word in _words(one)]
    return [value] if isinstance(value, str) else []
