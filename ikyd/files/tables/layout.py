"""Finds the table within a grid: its header, its cards, and the totals and notes around them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.cells import NO, key, looks
from ikyd.files.tables.grids import SIGNS, Grid, GridRow
from ikyd.files.tables.headers import NAME_TITLES, SAMPLE, beginning, usual
from ikyd.files.tables.options import MOST_LETTERS, ReadOptions, Remarks, some, too_large

_TOTAL = re.compile(r"(?i)(grand |sub ?)?(totals?\b.*|sum|summe|gesamt|totale|totaal|average|mean|итого)\W*")
_NOTE = re.compile(r"(?i)# |\*|//|(sources?|notes?|quelle|key|legend)\b(.*:|$)|(generated|exported|printed) ")


class Layout(NamedTuple):
    """Every row has a cell under each title. A title is empty where the table gives none."""

    titles: list[str]
    rows: list[GridRow]


def _used(rows: Iterable[GridRow]) -> list[int]:
    return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})


def layout(grid: Grid, reading: ReadOptions, remarks: Remarks) -> Layout:
    rows = _turned(grid.rows, remarks) if reading.transpose else grid.rows
    too_large(0, len(used := _used(rows)))
    if reading.separator != "none":
        _check_rows_are_split(rows, grid)
    if grid.titles and not (reading.header or reading.transpose):
        too_large(len(rows), len(used))
        return Layout([grid.titles[at] for at in used], [GridRow(row.line, row.at(used)) for row in rows])
    if reading.header:
        start, has_header = sum(row.line < reading.header for row in rows), True
    else:
        noted = Remarks() if reading.all_rows else remarks
        start, has_header = beginning(rows, used, noted, is_headless=reading.header == 0)
        start = 0 if reading.all_rows and not has_header else start
    if not rows[start + has_header :]:
        raise IkydError(_("it has no cards under its header."))
    first, body = rows[start], rows[start + has_header :]
    if has_header and max(map(len, first.cells)) > MOST_LETTERS:
        raise too_long(first.line)
    if has_header and used[1:]:  # A header may be repeated on each printed page.
        body = [row for row in body if row.cells != first.cells] or body
    if not reading.all_rows:
        body = _without_notes(body, remarks, is_a_list=not used[1:])
    if grid.separator and not reading.transpose:
        _check_widths(len(first.cells), body, remarks)
    used = _used([first, *body])
    body = _without_stray_quotes([GridRow(row.line, row.at(used)) for row in body], remarks)
    too_large(len(body), len(used))
    if reading.transpose is None and _looks_turned(body):
        cause = _(
            "it looks transposed, with a card in each column, such as {cards}. To turn it, use the option "
            "transpose = true. To keep it as it is, use transpose = false."
        )
        raise IkydError(cause.format(cards=some(first.at(used)[1:])))
    return Layout(first.at(used) if has_header else [""] * len(used), body)


def too_long(line: int) -> IkydError:
    cause = _("row {row} has a cell of more than {limit:,} letters. Is a quotation mark left open?")
    return IkydError(cause.format(row=line, limit=MOST_LETTERS))


def _check_rows_are_split(rows: list[GridRow], grid: Grid) -> None:
    """A spreadsheet that opens a CSV with the wrong separator puts each line in one cell, and saves it so."""
    rows, width = rows[:SAMPLE], max(row.filled for row in rows[:SAMPLE])
    lone = [row for row in rows if row.filled == 1 and len(row.first) <= MOST_LETTERS]
    for sign in SIGNS.values():
        split = {row.line: next(csv.reader([row.first], delimiter=sign), []) for row in lone}
        split = {
            line: cells for line, cells in split.items() if cells[1:] and looks(sign.join(cells)) == "text"
        }
        if not split:
            continue
        (line, cells), widths = next(iter(split.items())), Counter(map(len, split.values()))
        # "Paris, France" is one name, and a title or a note may have commas too.
        is_tight = not any(cell.startswith(" ") for cell in cells)
        if width == 1:
            is_titled = key(cells[0].strip()) in NAME_TITLES
            is_packed = (is_tight or is_titled) and max(widths.values()) >= max(2, 0.8 * len(rows))
        else:
            is_packed = is_tight and len(cells) == width and SIGNS.get(grid.separator or "", sign) == sign
        if is_packed:
            cause = _(
                "a spreadsheet has saved whole rows inside single cells, as in row {row}: {cell}. Use the "
                "original file, or split the cells with Data, Text to Columns. If each is one name, use the "
                'option separator = "none".'
            )
            raise IkydError(cause.format(row=line, cell=quoted(sign.join(cells), 60)))


def _without_stray_quotes(rows: list[GridRow], remarks: Remarks) -> list[GridRow]:
    """One after a digit means inches."""
    strays = {
        cell: cell.strip('" ')
        for row in rows
        if '"' in "".join(row.cells)
        for cell in row.cells
        if re.fullmatch(r'"[^"]+|[^"]*[^"\d]"', cell)
    }
    if not strays:
        return rows
    text = _("A quotation mark with no partner is left off {cells}.")
    remarks.doubts.append(text.format(cells=some([*strays])))
    return [GridRow(row.line, [strays.get(cell, cell) for cell in row.cells]) for row in rows]


def _turned(rows: list[GridRow], remarks: Remarks) -> list[GridRow]:
    start = next((at for at, row in enumerate(rows) if row.filled > 1), 0)
    rows = _without_notes(rows[start:], remarks, is_a_list=False, has_units=False)
    width = max(len(row.cells) for row in rows)
    too_large(width, len(rows))
    columns = zip(*(row.at(range(width)) for row in rows), strict=True)
    return [GridRow(number, [*cells]) for number, cells in enumerate(columns, 1) if any(cells)]


def _is_of_units(rows: list[GridRow]) -> bool:
    """Whether the first row has no name, and words wherever the rest have numbers."""
    first = rows[0].cells
    below = zip(*(row.at(range(len(rows[0].cells))) for row in rows[1:SAMPLE]), strict=True)
    numbers = [
        cell
        for cell, column in zip(first, below, strict=False)
        if cell and usual(map(looks, column)) == "number"
    ]
    is_unnamed = first[0].casefold() in ("", "-", "unit", "units")
    return is_unnamed and bool(numbers) and not any(looks(cell) == "number" for cell in numbers)


def _is_a_total(row: GridRow) -> bool:
    return bool(_TOTAL.fullmatch(row.first)) and any(looks(cell) == "number" for cell in row.cells)


def _is_a_note(row: GridRow) -> bool:
    return row.filled == 1 and (
        bool(_NOTE.match(row.first)) or row.first.endswith(":") or len(row.first.split()) > 5
    )


def _without_notes(
    rows: list[GridRow], remarks: Remarks, *, is_a_list: bool, has_units: bool = True
) -> list[GridRow]:
    if is_a_list:
        cards = [row for row in rows if not row.first.endswith(":") and not row.first.startswith("# ")]
    else:
        end = len(rows)
        gaps = [at for at, (one, other) in enumerate(pairwise(rows), 1) if other.is_apart_from(one)]
        # A last block that opens as a note does, such as a key, is all notes.
        for at in gaps[-3:]:
            is_wordy = rows[at].filled == 1 and len(rows[at].first.split()) > 2 and len(gaps) < len(rows) - 1
            if (
                (_is_a_note(rows[at]) or is_wordy)
                and len(rows) - at <= 10
                and all(row.filled <= 2 for row in rows[at:])
            ):
                end = min(end, at)
        is_summed = [
            _is_a_total(row) and (at >= end - 3 or "total" in row.first.casefold())
            for at, row in enumerate(rows)
        ]
        cards = [
            row
            for row, is_a_sum in zip(rows[:end], is_summed, strict=False)
            if not (is_a_sum or _is_a_note(row))
        ]
        cards = cards[1:] if has_units and cards and _is_of_units(cards) else cards
    if cards and len(cards) < len(rows):
        lines = {row.line for row in cards}
        text = _(
            "These rows look like totals, units or notes, and are left out: {rows}. To keep them, use the "
            "option all_rows = true."
        )
        remarks.doubts.append(text.format(rows=some([row.first for row in rows if row.line not in lines])))
    bare = [row.first for row in cards if row.filled == 1]
    # Where a blank means no, a row with only a name is a card like any other.
    others = {key(cell) for row in cards[:SAMPLE] for cell in row.cells if looks(cell) == "yes/no"}
    if (
        bare
        and max(row.filled for row in cards) > 2
        and 2 * len(bare) < len(cards)
        and (not others or others & NO)
    ):
        words = _("These rows have only a name, and may be headings: {rows}. They are read as cards.")
        remarks.doubts.append(words.format(rows=some(bare)))
    return cards or rows


def _check_widths(width: int, rows: list[GridRow], remarks: Remarks) -> None:
    for row in rows:
        if any(row.cells[width:]):
            cause = _(
                "row {row} does not line up with the first: it has more than {n} cells. Put double quotes "
                "round a cell that holds the separator, or use the option “header” or “separator”."
            )
            raise IkydError(cause.format(row=row.line, n=width))
    needed = _used(rows)[-1] + 1
    if short := [str(row.line) for row in rows if len(row.cells) < needed]:
        text = _("Some rows have too few cells, and their last ones are read as blank: {rows}.")
        remarks.doubts.append(text.format(rows=some(short)))


def _looks_turned(rows: list[GridRow]) -> bool:
    """Whether each row keeps to one kind of cell, and the columns don't."""
    kinds = [[*map(looks, row.cells[1:])] for row in rows[:SAMPLE]]

    def strays(lines: Iterable[Sequence[str | None]]) -> int:
        counts = (Counter(filter(None, line)) for line in lines)
        return sum(count.total() - max(count.values(), default=0) for count in counts)

    down = strays(zip(*kinds, strict=True))
    return down >= max(3, 0.7 * len(kinds[0])) and len(kinds[0]) > 2 and 3 * strays(kinds) <= down
