"""Reads one sheet of an xlsx workbook as a grid."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.files.tables.grids import Grid, Row, kept, tidy
from ikyd.files.tables.options import MOST_COLUMNS, MOST_ROWS, SPARE_ROWS, Exact, Remarks, some, too_large

MOST_UNPACKED_MEGABYTES = 100
# One cell far to the right makes every cell before it count.
_MOST_CELLS = 2 * MOST_ROWS * MOST_COLUMNS
_NOT_WORKED_OUT = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v\s*/>|<v></v>)?</c>')
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_grid(data: bytes, sheet: str | None, remarks: Remarks) -> Grid:
    from openpyxl import load_workbook

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 10**6:
            refusal = _("it unpacks to more than the limit of {limit} MB.")
            raise IkydError(refusal.format(limit=MOST_UNPACKED_MEGABYTES))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _grid(book, archive, sheet, remarks)
    except IkydError:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do.
        cause = _("it is damaged, has a password, or is not an xlsx workbook. Save it as .xlsx or .csv.")
        raise IkydError(cause) from None


def _grid(book: Any, archive: zipfile.ZipFile, wanted: str | None, remarks: Remarks) -> Grid:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    parts = {title: archive.read(sheet._worksheet_path) for title, sheet in sheets.items()}
    sizes = {title: len(re.findall(rb"[<:](?:v|is)>", part)) for title, part in parts.items()}
    filled = [title for title in sheets if sizes[title] and sheets[title].sheet_state == "visible"] or [
        *sheets
    ]
    # A first sheet that is much smaller than another is a cover or a page of notes.
    likeliest = next(title for title in filled if 3 * sizes[title] >= max(sizes[one] for one in filled))
    title = likeliest if wanted is None else one_of("sheet", wanted, sheets)
    if wanted is None and (others := [one for one in filled if one != title]):
        text = _("The sheet {title} was read, and not {others}. To read another, use the option “sheet”.")
        remarks.doubts.append(text.format(title=quoted(title), others=some(others)))
    if _NOT_WORKED_OUT.search(parts[title]):
        remarks.doubts.append(
            _(
                "Some formulas have no saved result, and are read as blank. Open the workbook and save it "
                "again."
            )
        )
    too_large(len(re.findall(rb"</(?:v|is)></c>(?:<c [^>]*/>)*</row>", parts[title])) - SPARE_ROWS, 0)
    return Grid(kept(_rows(sheets[title], parts[title])), None, tuple(filled))


def _rows(sheet: Any, part: bytes) -> Iterator[Row]:
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    for column, first, last in _MERGED.findall(part):
        merged.setdefault(int(first), []).append((column_index_from_string(column.decode()) - 1, int(last)))
    sheet.reset_dimensions()  # Some programs write them wrong, and the rest would be lost.
    # A value that is merged down the rows belongs to each of them.
    carried: dict[int, tuple[str, int]] = {}
    visited = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        if (visited := visited + len(row) + 1) > _MOST_CELLS:
            raise IkydError(_("it has cells far outside its table. Copy the table to a new sheet."))
        cells = ["" if cell.value is None else cell_as_text(cell.value, cell.number_format) for cell in row]
        if any(cells):
            carried = {at: one for at, one in carried.items() if one[1] >= line}
            for at, (text, _last) in carried.items():
                cells += [""] * (at + 1 - len(cells))
                cells[at] = text
            carried |= {at: (cells[at], last) for at, last in merged.get(line, ()) if at < len(cells)}
            yield Row(line, cells)


def cell_as_text(value: object, style: str = "") -> str:
    """A typed cell as a spreadsheet would show it, but with all of its digits."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        if re.fullmatch("00+", style):
            return f"{value:0{len(style)}.0f}"
        if style.endswith("%"):
            return Exact(f"{value * 100:.15g}%")
        return Exact(value if isinstance(value, int) else f"{value:.15g}")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return tidy(str(value))
