"""This module finds the sums, notes, legends and other tables that stand beside a table.

Each function takes `is_bold`. Without it, a function leaves out only what is plainly no part of the table.
"""

import re
from collections.abc import Collection
from itertools import groupby, takewhile

from ikyd.files.tables.cells import looks
from ikyd.files.tables.grids import GridRow, used_columns
from ikyd.files.tables.headers import SAMPLE, from_header
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.ranges import in_columns
from ikyd.files.tables.title_words import SUMS, heads_an_aside, is_a_label
from ikyd.rules.cards import NAME, column_key


class _Block:
    """A block is a run of columns, seen from the row on which the table begins."""

    def __init__(self, rows: list[GridRow], columns: range, top: GridRow, *, has_header: bool) -> None:
        rows = in_columns([row for row in rows if row.line >= top.line], columns)
        self.titles = top.at(columns) if has_header else []
        body = [row for row in rows if row.line > top.line or not has_header]
        self.lines = [row.line for row in body]
        self.cells = [row.at(columns) for row in body]
        self.width = len(columns)

    @property
    def has_names(self) -> bool:
        """Says whether its first column has a different word in each row."""
        names = [row[0] for row in self.cells]
        return len(set(names)) == len(names) > 1 and {*map(looks, names)} <= {"text", "yes/no"}

    @property
    def lacks_a_title(self) -> bool:
        by_column = zip(self.titles, zip(*self.cells, strict=True), strict=False)
        return any(any(cells) and not _is_a_title(title) for title, cells in by_column)

    @property
    def is_labeled(self) -> bool:
        """Says whether it calls itself a legend, a summary or sums. One such column alone may be a fact."""
        labels = [*self.titles[:1], *(row[0] for row in self.cells)]
        return self.width > 1 and any(heads_an_aside(cell) or is_a_label(cell, SUMS) for cell in labels)


def _is_a_title(cell: str) -> bool:
    return bool(cell) and (looks(cell) != "number" or bool(re.fullmatch(r"(1[5-9]|20)\d\d", cell)))


def _runs(places: list[int]) -> list[range]:
    """Returns each run of places that has no gap in it."""
    groups = ([*run] for _key, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]))
    return [range(run[0][1], run[-1][1] + 1) for run in groups]


def _size(rows: list[GridRow], columns: range) -> int:
    return sum(row.filled for row in in_columns(rows, columns) if row.filled > 1)


def without_blocks_apart(
    rows: list[GridRow], hidden: Collection[int], reading: ReadOptions, *, is_bold: bool
) -> list[GridRow]:
    """Returns the rows without whatever an empty column parts from the table. A hidden column is no gap."""
    sample = rows[:SAMPLE]
    runs = _runs(sorted({*used_columns(sample), *hidden}))
    if len(runs) < 2:
        return rows
    sizes = [_size(sample, run) for run in runs]
    if not any(sizes):
        return rows
    at = next(at for at, size in enumerate(sizes) if 2 * size >= max(sizes))
    own_rows, has_header = from_header(in_columns(sample, runs[at]), reading)
    top = next(row for row in sample if row.line == own_rows[0].line)
    blocks = [_Block(sample, run, top, has_header=has_header) for run in runs]

    def belongs(other: int) -> bool:
        return not _is_apart(blocks[other], blocks[at], is_left=other < at, is_bold=is_bold)

    first = min([at, *takewhile(belongs, reversed(range(at)))])
    last = max([at, *takewhile(belongs, range(at + 1, len(runs)))])
    if (first, last) == (0, len(runs) - 1):
        return rows
    return in_columns(rows, range(runs[first].start, runs[last].stop))


def _is_apart(block: _Block, table: _Block, *, is_left: bool, is_bold: bool) -> bool:
    """Says whether a block is something else than more columns of the table."""
    if not table.lines:
        return False
    if not block.lines:
        return block.width > 1 and bool(block.titles) and not all(map(_is_a_title, block.titles))
    if block.titles and block.titles[0] and block.titles[0] == table.titles[0]:
        return True
    holds_the_names = is_left and set(block.lines) >= set(table.lines) and not table.has_names
    if holds_the_names or NAME in {*map(column_key, block.titles)} - {*map(column_key, table.titles)}:
        return False
    if is_left and block.width == 1 and block.lines == table.lines:
        return False
    rows_beyond = sum(line > table.lines[-1] for line in block.lines)
    rows_short = sum(line > block.lines[-1] for line in table.lines)
    if rows_beyond > 1 or block.lacks_a_title or (block.is_labeled and block.lines != table.lines):
        return True
    if not block.titles and 2 * len(block.lines) <= len(table.lines):
        return True
    if not (block.width > 1 and block.has_names and table.has_names):
        return False
    is_a_full_table = len(block.lines) > 2 and all(map(all, block.cells))
    return is_bold or (is_a_full_table and bool(rows_short > 1 or rows_beyond))


def without_last_columns(rows: list[GridRow], reading: ReadOptions, *, is_bold: bool) -> list[GridRow]:
    """Returns the rows without any sums, notes or legend that stand right against the table's last column."""
    sample, has_header = from_header(rows[:SAMPLE], reading)
    if not has_header or len(sample) < 4:
        return rows
    top = sample[0]
    first, *others = used_columns(sample)
    # A cell beyond the header's end is more likely a sign of a stray separator, which is refused later.
    if not others or (others[-1] >= len(top.cells) and any(row.filled > len(top.cells) for row in sample)):
        return rows
    cards = len(in_columns(sample[1:], range(first, first + 1)))
    titles = top.at(range(others[-1] + 1))
    start = others[-1] + 1
    # It goes leftward for as long as the columns don't have a cell for each card.
    for at in reversed(others):
        filled = sum(any(row.cells[at : at + 1]) for row in sample[1:])
        is_short = filled <= (cards - 2 if is_bold else 0.6 * cards)
        if not is_short and filled <= cards + 1:
            break
        block = _Block(sample, range(at, others[-1] + 1), top, has_header=True)
        if not titles[at] or _begins_an_aside(block, is_bold=is_bold):
            start = at
    if start > others[-1]:
        return rows
    return in_columns(rows, range(start))


def _begins_an_aside(block: _Block, *, is_bold: bool) -> bool:
    """Says whether a short block with a title is a legend, sums or another table, and not sparse facts."""
    if block.width < 2 or not (block.has_names or len(block.lines) < 2):
        return False
    if block.is_labeled:
        return not all(map(_is_a_title, block.titles)) or all(map(all, block.cells))
    return is_bold and len(block.lines) > 2 and all(map(all, block.cells))
