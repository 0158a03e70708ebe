"""This module finds the hidden rows and columns of a workbook that a deck file or a lesson needs."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.files.deck_forms import DeckForm
from ikyd.files.tables.grids import Grid
from ikyd.files.tables.options import ReadOptions, Remarks
from ikyd.files.tables.workbooks import is_workbook, workbook_grid
from ikyd.files.text import read_data
from ikyd.rules.cards import folded

Loaded = TypeVar("Loaded")


def grid_that_hides(table: Path, reading: ReadOptions) -> Grid | None:
    """Returns all of a workbook's sheet, if part of it is hidden.

    It returns None if the teacher has already chosen to keep all that is hidden, or none of it.
    """
    if isinstance(reading.hidden, bool):
        return None
    with suppress(IkydError):
        content = read_data(table)
        if is_workbook(content):
            grid = workbook_grid(content, msgspec.structs.replace(reading, hidden=True), Remarks())
            if grid.hidden.parts:
                return grid
    return None


def with_what_is_needed(grid: Grid, user: Form, load: Callable[[list[str | int]], Loaded]) -> Loaded:
    """Loads `user`, a deck file or a lesson, with as little of what is hidden as will do.

    `load` takes the hidden columns and rows to keep. If it fails even with all of them, the mistake lies
    elsewhere, and its error is raised.
    """
    loaded, rows = _with_fewest_rows(grid, user, load)
    columns = grid.hidden.columns
    for column in grid.hidden.columns:
        others = [other for other in columns if other != column]
        with suppress(IkydError):
            loaded = load([*others, *rows])
            columns = others
    return loaded


def _with_fewest_rows(
    grid: Grid, user: Form, load: Callable[[list[str | int]], Loaded]
) -> tuple[Loaded, tuple[int, ...]]:
    """Returns what loads with all the hidden columns, and the hidden rows that it needed.

    It tries no rows, then the rows that `user` names, and then all of them.
    """
    for rows in dict.fromkeys([(), _rows_named(grid, user)]):
        with suppress(IkydError):
            return load([*grid.hidden.columns, *rows]), rows
    all_rows = tuple(row.line for row in grid.hidden.rows)
    return load([*grid.hidden.columns, *all_rows]), all_rows


def _rows_named(grid: Grid, user: Form) -> tuple[int, ...]:
    """Returns the hidden rows with a name or a value that `user` speaks of, and that no shown row has."""
    users_text = folded(" ".join(_words(msgspec.to_builtins(_without_other_words(user)))))
    hidden_lines = {row.line for row in grid.hidden.rows}
    shown_rows = [row for row in grid.rows if row.line not in hidden_lines]
    shown_cells = {folded(cell) for row in shown_rows for cell in row.cells}

    def is_named(cell: str) -> bool:
        if not cell or cell in shown_cells or cell not in users_text:
            return False
        return bool(re.search(rf"(?<!\w){re.escape(cell)}(?!\w)", users_text))

    return tuple(row.line for row in grid.hidden.rows if any(is_named(folded(cell)) for cell in row.cells))


def _without_other_words(user: Form) -> Form:
    """Returns the form without a deck's other words, which name no card. The values that have them stay."""
    if not isinstance(user, DeckForm):
        return user
    columns = {
        title: msgspec.structs.replace(form, also=[], words={value: [] for value in form.words})
        for title, form in user.columns.items()
    }
    return msgspec.structs.replace(user, columns=columns)


def _words(value: object) -> list[str]:
    """Returns every key and text in a form's data, at any depth."""
    if isinstance(value, dict):
        return [*value, *_words([*value.values()])]
    if isinstance(value, list | tuple):
        return [word for item in value for word in _words(item)]
    return [value] if isinstance(value, str) else []
