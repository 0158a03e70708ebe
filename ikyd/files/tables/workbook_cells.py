"""This program prints a workbook's sheets as JSON. It imports nothing of ours, so it starts at once.

It has a process to itself, as calamine makes room for every cell up to the furthest, and ends the process
when it can't have that much.
"""

import datetime
import io
import json
import sys
from contextlib import suppress

_MOST_BYTES = 1_500_000_000


def _plain(cell: object) -> object:
    """Returns a date or a time as text, since JSON has neither. A date at midnight loses its time."""
    is_a_day = isinstance(cell, datetime.datetime) and cell.time() == datetime.time()
    return str(cell)[:10] if is_a_day else str(cell)


def main(most_rows: int, most_cells: int) -> None:
    """Reads a workbook from standard input, and prints the fields of a `_Sheet` for each of its sheets."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for place, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(place)
        last_row, last_column = sheet.end or (0, 0)
        is_sprawling = (last_row + 1) * (last_column + 1) > most_cells
        all_rows = [] if is_sprawling or not sheet.end else sheet.to_python(skip_empty_area=False)
        rows = [(line, row) for line, row in enumerate(all_rows, 1) if row.count("") < len(row)]
        merged_ranges = sheet.merged_cell_ranges or ()
        merged = [(top + 1, bottom + 1, left) for (top, left), (bottom, _right) in merged_ranges]
        is_visible = about.visible == SheetVisibleEnum.Visible
        sheets.append([about.name, place, is_visible, is_sprawling, rows[:most_rows], merged])
    sys.stdout.write(json.dumps(sheets, default=_plain))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
