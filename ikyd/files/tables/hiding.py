"""This module leaves a sheet's hidden rows and columns out of its grid, and says so."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, and_list, ngettext
from ikyd.files.tables.grids import GridRow, Hidden, used_columns
from ikyd.files.tables.hidden_lines import HiddenLines
from ikyd.files.tables.options import KeptHidden, ReadOptions, Remarks

_MOST_NAMED = 6


def column_letters(at: int) -> str:
    """Returns what a spreadsheet calls the column at this place: A for 0, and AA for 26."""
    before, letter = divmod(at, 26)
    if not before:
        return ascii_uppercase[letter]
    return column_letters(before - 1) + ascii_uppercase[letter]


def _within(places: Iterable[int], ranges: list[range]) -> Iterator[int]:
    """Yields the places that are in a range. One range may have a million, so none is spelled out."""
    ahead = sorted(ranges, key=lambda span: -span.start)
    for place in sorted(places):
        while ahead and ahead[-1].stop <= place:
            ahead.pop()
        if ahead and place in ahead[-1]:
            yield place


def without_hidden(
    rows: list[GridRow], lines: HiddenLines, reading: ReadOptions, remarks: Remarks
) -> tuple[list[GridRow], Hidden]:
    """Returns the rows to read, and all that is hidden and not empty, whether it was kept or not."""
    by_line = {row.line: row for row in rows if row.filled}
    columns = {column_letters(at): at for at in _within(used_columns(by_line.values()), lines.columns)}
    # A row that the teacher has named as the header is wanted, whether it shows or not.
    header = None if reading.transpose else reading.header
    hidden = Hidden([*columns], [by_line[line] for line in _within(by_line, lines.rows) if line != header])
    if not hidden.parts:
        return rows, hidden

    kept, gone = _kept_and_gone(hidden.parts, reading.hidden)
    gone_columns = {columns[part] for part in gone if isinstance(part, str)}
    remarks.lacks_hidden_columns = bool(gone_columns)
    gone_lines = {part for part in gone if isinstance(part, int)}
    shown = _without(by_line.values(), gone_lines, gone_columns)
    if not shown:
        raise IkydError(_("all of its cells are hidden. Unhide them, or use the option hidden = true."))

    if kept:
        remarks.notes.append(_("Hidden in the workbook, but kept: {parts}.").format(parts=_named(kept)))
    if gone and reading.hidden is None:
        text = _("Hidden in the workbook, and so left out: {parts}. To keep them, use the option “hidden”.")
        remarks.doubts.append(text.format(parts=_named(gone)))
    elif gone:
        text = _("Hidden in the workbook, and so left out: {parts}.")
        remarks.notes.append(text.format(parts=_named(gone)))
    return shown, hidden


def _kept_and_gone(
    parts: list[str | int], wanted: KeptHidden | None
) -> tuple[list[str | int], list[str | int]]:
    """Splits the hidden columns and rows into those that the option "hidden" keeps, and the rest."""
    if wanted is True:
        return parts, []
    asked = {str(part).upper() for part in wanted or ()}
    kept = [part for part in parts if str(part) in asked]
    gone = [part for part in parts if str(part) not in asked]
    return kept, gone


def _without(rows: Iterable[GridRow], lines: set[int], columns: set[int]) -> list[GridRow]:
    """Returns the rows without these lines, and with these columns blank. A row that is left empty goes."""
    shown = []
    skipped = 0
    for row in rows:
        if row.line in lines:
            skipped += 1
            continue
        cells = ["" if at in columns else cell for at, cell in enumerate(row.cells)]
        if any(cells):
            shown.append(GridRow(row.line, cells, skipped))
            skipped = 0
    return shown


def _named(parts: list[str | int]) -> str:
    """Names columns and rows by their letters and numbers, so that no message repeats what they hold."""
    columns = [part for part in parts if isinstance(part, str)]
    rows = [str(part) for part in parts if isinstance(part, int)]
    phrases = []
    for names, few, many in (
        (columns, ngettext("column {names}", "columns {names}", len(columns)), _("{n} columns")),
        (rows, ngettext("row {names}", "rows {names}", len(rows)), _("{n} rows")),
    ):
        if len(names) > _MOST_NAMED:
            phrases.append(many.format(n=len(names)))
        elif names:
            phrases.append(few.format(names=", ".join(names)))
    return and_list(phrases)
