"""This module finds the table within a grid: its header, its cards, and the totals and notes around them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.cells import NO, key, looks
from ikyd.files.tables.finding.placing import LEFT_OUT, ask_which_way, placed_table
from ikyd.files.tables.finding.sideways import has_a_kind_in_each_row, with_labels_first
from ikyd.files.tables.finding.sums import checks_out
from ikyd.files.tables.grids import SIGNS, Grid, GridRow, used_columns
from ikyd.files.tables.headers import (
    NAME_TITLES,
    SAMPLE,
    after_gaps,
    beginning,
    is_a_note,
    is_a_source,
    is_a_total,
    usual,
)
from ikyd.files.tables.options import ALL_CELLS, MOST_LETTERS, ReadOptions, Remarks, check_table_size, some
from ikyd.files.tables.title_words import CORNERS
from ikyd.rules.cards import NAME, folded
from ikyd.rules.units import known_unit, usual_spelling

# If more rows than this are left out, the teacher is asked, whatever they are.
_MOST_CHECKED = 12


class Layout(NamedTuple):
    """A layout has a table's titles, and rows with a cell under each. A title is empty if none is given."""

    titles: list[str]
    rows: list[GridRow]
    # The unit under each title, if a row gives those.
    units: Sequence[str] = ()


def layout(grid: Grid, reading: ReadOptions, remarks: Remarks) -> Layout:
    """Returns the titles and the cards' rows, without the empty columns and all that is around the table."""
    rows = grid.rows
    if not grid.titles:
        rows, is_turned = placed_table(grid, reading, remarks)
        if is_turned:
            reading = structs.replace(reading, transpose=True)
    if reading.transpose:
        rows = _turned(rows, reading, remarks)
    used = used_columns(rows)
    check_table_size(0, len(used))
    if reading.separator != "none":
        _check_rows_are_split(rows, grid)
    if grid.titles and not (reading.header or reading.transpose):
        check_table_size(len(rows), len(used))
        return Layout([grid.titles[at] for at in used], [GridRow(row.line, row.at(used)) for row in rows])

    start, has_header = beginning(rows, used, reading, remarks)
    body = rows[start + 1 :] if has_header else rows[start:]
    if not body:
        # It may be on its side, or else be more than one table.
        causes = [_("it has no cards under its header."), *(one.doubt for one in remarks.questions[:1])]
        raise IkydError(" ".join(causes))
    first = rows[start]
    is_a_list = len(used) <= 1
    if has_header and max(map(len, first.cells)) > MOST_LETTERS:
        raise too_long(first.line)
    if has_header and not is_a_list:  # A header may be repeated on each printed page.
        body = [row for row in body if row.cells != first.cells] or body
    under_header = GridRow(0, [])
    if not reading.all_rows:
        cards = _without_notes(body, reading, remarks, is_a_list=is_a_list)
        if has_header and cards[0] is not body[0] and _is_of_units([body[0], *cards[:SAMPLE]]):
            under_header = body[0]
        body = cards
    if grid.separator and not reading.transpose:
        _check_widths(len(first.cells), body, remarks)

    used = used_columns([first, *body])
    body = _without_stray_quotes([GridRow(row.line, row.at(used)) for row in body], remarks)
    check_table_size(len(body), len(used))
    if reading.transpose is None and has_a_kind_in_each_row(body):
        cause = _(
            "it looks transposed, with a card in each column, such as {cards}. To turn it, use the option "
            "transpose = true. To keep it as it is, use transpose = false."
        )
        cause = cause.format(cards=some(first.at(used)[1:]))
        ask_which_way(cause, remarks, is_turned=True)
        raise IkydError(cause)
    titles = first.at(used) if has_header else [""] * len(used)
    return Layout(titles, body, [*map(_unit_in, under_header.at(used))])


def _unit_in(cell: str) -> str:
    """Returns the unit that a cell such as "(kg)" or "in cm" gives, or "" if it gives none."""
    unit = cell.strip("()[] ").removeprefix("in ")
    return usual_spelling(unit) if looks(unit) and len(unit) <= 20 else ""


def too_long(line: int) -> IkydError:
    """Returns the error for a row that has a cell of too many letters."""
    cause = _("row {row} has a cell of more than {limit:,} letters. Is a quotation mark left open?")
    return IkydError(cause.format(row=line, limit=MOST_LETTERS))


def _check_rows_are_split(rows: list[GridRow], grid: Grid) -> None:
    """Refuses a table that has whole rows inside single cells.

    A spreadsheet that opens a CSV with the wrong separator puts each line in one cell, and saves it so.
    """
    rows = rows[:SAMPLE]
    width = max(row.filled for row in rows)
    for sign in SIGNS.values():
        split = _lone_cells_split(rows, sign)
        if not split:
            continue
        line, cells = split[0]
        # "Paris, France" is one name, and a title or a note may have commas too.
        is_tight = not any(cell.startswith(" ") for cell in cells)
        if width == 1:
            is_titled = key(cells[0].strip()) in NAME_TITLES
            widths = Counter(len(parts) for _line, parts in split)
            is_even = max(widths.values()) >= max(2, 0.8 * len(rows))
            is_packed = (is_tight or is_titled) and is_even
        else:
            is_packed = is_tight and len(cells) == width and SIGNS.get(grid.separator or "", sign) == sign
        if is_packed:
            cause = _(
                "a spreadsheet has saved whole rows inside single cells, as in row {row}: {cell}. Use the "
                "original file, or split the cells with Data, Text to Columns. If each is one name, use the "
                'option separator = "none".'
            )
            raise IkydError(cause.format(row=line, cell=quoted(sign.join(cells), 60)))


def _lone_cells_split(rows: list[GridRow], sign: str) -> list[tuple[int, list[str]]]:
    """Returns the line and the parts of each row that has only one cell, of text that this sign splits."""
    split = []
    for row in rows:
        if row.filled == 1 and len(row.first) <= MOST_LETTERS:
            parts = next(csv.reader([row.first], delimiter=sign), [])
            if len(parts) > 1 and looks(sign.join(parts)) == "text":
                split.append((row.line, parts))
    return split


def _without_stray_quotes(rows: list[GridRow], remarks: Remarks) -> list[GridRow]:
    """Returns the rows without any quotation mark that has no partner, unless it means inches, as in 12"."""
    strays = {}
    for row in rows:
        if '"' not in "".join(row.cells):
            continue
        for cell in row.cells:
            if re.fullmatch(r'"[^"]+|[^"]*[^"\d]"', cell):
                strays[cell] = cell.strip('" ')
    if not strays:
        return rows
    text = _("A quotation mark with no partner is left off {cells}.")
    remarks.doubts.append(text.format(cells=some([*strays])))
    return [GridRow(row.line, [strays.get(cell, cell) for cell in row.cells]) for row in rows]


def _turned(rows: list[GridRow], reading: ReadOptions, remarks: Remarks) -> list[GridRow]:
    """Returns the columns as rows, without any titles and notes around them."""
    start = next((at for at, row in enumerate(rows) if row.filled > 1), 0)
    rows = rows[start:]
    if not reading.is_as_it_stands:
        rows = with_labels_first(rows) or rows
    if not reading.all_rows or reading.cells == ALL_CELLS:
        rows = _without_notes(rows, reading, remarks, is_a_list=False, has_units=False)
    width = max(len(row.cells) for row in rows)
    check_table_size(width, len(rows))
    columns = zip(*(row.at(range(width)) for row in rows), strict=True)
    turned = [GridRow(number, [*cells]) for number, cells in enumerate(columns, 1) if any(cells)]
    # A corner such as "property" spoke of the facts, and would be a wrong word for the cards.
    corner = turned[0].cells[0]
    if folded(corner) in CORNERS and not (
        reading.name_column or reading.columns or reading.cells == ALL_CELLS
    ):
        turned[0].cells[0] = NAME
    return turned


def _is_of_units(rows: list[GridRow]) -> bool:
    """Says whether the first row gives units: it has no name, and words wherever the rest have numbers."""
    first = rows[0].cells
    below = zip(*(row.at(range(len(first))) for row in rows[1:SAMPLE]), strict=True)
    over_numbers = [
        cell
        for cell, column in zip(first, below, strict=False)
        if cell and usual(map(looks, column)) == "number"
    ]
    is_unnamed = first[0].casefold() in ("", "-", "unit", "units")
    return is_unnamed and bool(over_numbers) and not any(looks(cell) == "number" for cell in over_numbers)


def _without_notes(
    rows: list[GridRow], reading: ReadOptions, remarks: Remarks, *, is_a_list: bool, has_units: bool = True
) -> list[GridRow]:
    """Returns the rows that are not totals, units or notes, or all the rows if that would leave none."""
    if is_a_list:
        cards = [row for row in rows if not row.first.endswith(":") and not row.first.startswith("# ")]
    else:
        cards = _without_totals_and_notes(rows)
        if has_units and cards and _is_of_units(cards):
            cards = cards[1:]
    if cards and len(cards) < len(rows):
        lines = {row.line for row in cards}
        text = _(
            "These rows look like totals, units or notes, and are left out: {rows}. To keep them, use the "
            "option all_rows = true."
        )
        dropped = [row for row in rows if row.line not in lines]
        others = some([row.first for row in dropped])
        is_sure = len(dropped) <= _MOST_CHECKED and all(_is_surely_no_card(row, cards) for row in dropped)
        if reading.all_rows is None and not is_sure:
            remarks.ask(
                text.format(rows=others),
                _("Are these rows cards? {rows}").format(rows=others),
                {_("No, leave them out"): {"all_rows": False}, _("Yes, keep them"): {"all_rows": True}},
            )
        else:
            remarks.notes.append(LEFT_OUT.format(rows=others))
    if headings := _possible_headings(cards):
        text = _("These rows have only a name, and may be headings: {rows}. They are read as cards.")
        remarks.doubts.append(text.format(rows=some(headings)))
    return cards or rows


def _is_surely_no_card(row: GridRow, cards: list[GridRow]) -> bool:
    """Says whether a row gives the table's source, its units, or sums that are right."""
    is_of_units = row.line < cards[0].line and any(known_unit(_unit_in(cell)) for cell in row.cells[1:])
    return is_of_units or is_a_source(row) or checks_out(row, cards)


def _without_totals_and_notes(rows: list[GridRow]) -> list[GridRow]:
    end = _start_of_last_notes(rows)
    cards = []
    for at, row in enumerate(rows[:end]):
        # A row that is called "mean" or "sum" is a total only near the end.
        is_a_sum = is_a_total(row) and (at >= end - 3 or "total" in row.first.casefold())
        if not is_a_sum and not is_a_note(row):
            cards.append(row)
    return cards


def _start_of_last_notes(rows: list[GridRow]) -> int:
    """Returns the index at which the notes under a table begin, or the number of rows if there are none.

    A short and narrow last block that opens as a note does, such as a key, is all notes.
    """
    gaps = after_gaps(rows)
    is_double_spaced = len(gaps) == len(rows) - 1
    for at in gaps[-3:]:
        is_wordy = rows[at].filled == 1 and len(rows[at].first.split()) > 2 and not is_double_spaced
        is_small = len(rows) - at <= 10 and all(row.filled <= 2 for row in rows[at:])
        if (is_a_note(rows[at]) or is_wordy) and is_small:
            return at
    return len(rows)


def _possible_headings(cards: list[GridRow]) -> list[str]:
    """Returns the names of the rows that have only a name, if such rows stand out in this table."""
    bare = [row.first for row in cards if row.filled == 1]
    if not bare or max(row.filled for row in cards) <= 2 or 2 * len(bare) >= len(cards):
        return []
    # Where a blank means no, a row with only a name is a card like any other.
    cells = [cell for row in cards[:SAMPLE] for cell in row.cells]
    marks = {key(cell) for cell in cells if looks(cell) == "yes/no"}
    if marks and not marks & NO:
        return []
    return bare


def _check_widths(width: int, rows: list[GridRow], remarks: Remarks) -> None:
    """Refuses a row that has more cells than the first, and remarks on any that have too few."""
    for row in rows:
        if any(row.cells[width:]):
            cause = _(
                "row {row} does not line up with the first: it has more than {n} cells. Put double quotes "
                "round a cell that holds the separator, or use the option “header” or “separator”."
            )
            raise IkydError(cause.format(row=row.line, n=width))
    needed = used_columns(rows)[-1] + 1
    if short := [str(row.line) for row in rows if len(row.cells) < needed]:
        text = _("Some rows have too few cells, and their last ones are read as blank: {rows}.")
        remarks.doubts.append(text.format(rows=some(short)))
