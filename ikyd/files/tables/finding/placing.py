"""This module puts together where on its sheet a table is and which way up, and asks about each doubt."""

from ikyd.common.translation import _, quoted
from ikyd.files.tables.finding.beneath import without_last_sums, without_other_tables
from ikyd.files.tables.finding.beside import without_blocks_apart, without_last_columns
from ikyd.files.tables.finding.sideways import from_headings, stance, with_labels_first
from ikyd.files.tables.finding.sums import checks_out
from ikyd.files.tables.grids import Grid, GridRow
from ikyd.files.tables.headers import is_a_source
from ikyd.files.tables.options import ALL_CELLS, ReadOptions, ReadSettings, Remarks, some
from ikyd.files.tables.ranges import column_place, left_out, range_of

LEFT_OUT = _("Left out as totals, units or notes: {rows}.")


def placed_table(grid: Grid, reading: ReadOptions, remarks: Remarks) -> tuple[list[GridRow], bool]:
    """Returns the table's rows without what surrounds it, and whether it is to be turned."""
    rows = wider = narrower = grid.rows
    if reading.cells is None:
        hidden = [*map(column_place, grid.hidden.columns)]
        wider = without_blocks_apart(rows, hidden, reading, is_bold=False)
        narrower = without_blocks_apart(rows, hidden, reading, is_bold=True)
    is_open = reading.transpose is None and reading.header != 0
    found = stance(wider) if is_open else "upright"
    mirrored = (
        with_labels_first(wider) if is_open and found == "upright" and not reading.is_as_it_stands else None
    )
    if mirrored:
        found = "doubtful"
    if reading.cells is None and not reading.transpose and found == "upright":
        wider = _trimmed(wider, reading, is_bold=False)
        narrower = _trimmed(narrower, reading, is_bold=True)
    _ask_about_surroundings(rows, wider, narrower, remarks)

    # Whoever has named a row or a column has taken the table as it stands.
    is_taken = reading.header or reading.name_column or reading.columns or reading.cells == ALL_CELLS
    if found == "declared" and not is_taken:
        corner, *cards = filter(None, from_headings(wider)[0].cells)
        doubt = _(
            "Its first column is headed {corner}, so each other column is read as a card: {cards}. If each "
            "row is a card, use the option transpose = false."
        )
        ask_which_way(doubt.format(corner=quoted(corner), cards=some(cards)), remarks, is_turned=True)
        return wider, True
    if found != "upright":
        doubt = _(
            "It may be on its side, with a card in each column, such as {cards}. To turn it, use the option "
            "transpose = true. To keep it as it is, use transpose = false."
        )
        headings = [*filter(None, from_headings(mirrored or wider)[0].cells)]
        is_cornered = len(headings) >= max(row.filled for row in wider)
        ask_which_way(doubt.format(cards=some(headings[1:] if is_cornered else headings)), remarks)
    return wider, bool(reading.transpose)


def _trimmed(rows: list[GridRow], reading: ReadOptions, *, is_bold: bool) -> list[GridRow]:
    if reading.all_rows:
        return without_last_columns(rows, reading, is_bold=is_bold)
    rows = without_other_tables(rows, reading, is_bold=is_bold)
    return without_last_sums(without_last_columns(rows, reading, is_bold=is_bold), reading)


def ask_which_way(doubt: str, remarks: Remarks, *, is_turned: bool = False) -> None:
    """Asks whether the cards are the rows or the columns."""
    ways: list[tuple[str, ReadSettings]] = [
        (_("Each row is a card"), {"transpose": False}),
        (_("Each column is a card"), {"transpose": True, "header": None}),
    ]
    remarks.ask(doubt, _("Which way up is your table?"), dict(reversed(ways) if is_turned else ways))


def _ask_about_surroundings(
    rows: list[GridRow], table: list[GridRow], narrower: list[GridRow], remarks: Remarks
) -> None:
    """Says what has been left out of the table, and what else perhaps should be."""
    outside = [] if table is rows else left_out(rows, table)
    sums = [row for row in rows if row.line > table[-1].line] if outside else []
    is_only_sums = sums and not left_out(rows[: -len(sums)], table)
    if is_only_sums and all(is_a_source(row) or checks_out(row, table) for row in sums):
        remarks.notes.append(LEFT_OUT.format(rows=some([row.first for row in sums])))
        outside = []
    perhaps = [] if narrower is table else left_out(table, narrower)
    if not outside and not perhaps:
        return
    part, smaller_part = (range_of(one, rows[-1].line) for one in (table, narrower))
    only = _("Only the cells {range}")
    choices: dict[str, ReadSettings] = {}
    doubts = []
    if outside:
        text = _(
            "The table seems to be {range}, so these are left out: {cells}. If so, use the option cells = "
            '"{range}". To keep them, use cells = "all".'
        )
        doubts.append(text.format(range=part, cells=some(outside)))
        choices[only.format(range=part)] = {"cells": part}
    choices[_("Everything on the sheet")] = {"cells": ALL_CELLS}
    if perhaps:
        text = _(
            "These are read too, but may be another table: {cells}. To leave them out, use the option "
            'cells = "{range}". To keep them, use cells = "{kept}".'
        )
        doubts.append(
            text.format(cells=some(perhaps), range=smaller_part, kept=part if outside else ALL_CELLS)
        )
        choices[only.format(range=smaller_part)] = {"cells": smaller_part}
    why = _("These seem to be no part of your table: {cells}.").format(cells=some(outside or perhaps))
    remarks.ask(" ".join(doubts), _("Which part of the sheet has your cards?"), choices, why)
