"""This module reads one sheet of an xlsx, xls or ods workbook as a grid."""

import datetime
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.files.tables import hidden_lines, xlsx_formats
from ikyd.files.tables.grids import Grid, GridRow, kept, tidy
from ikyd.files.tables.hidden_lines import HiddenLines
from ikyd.files.tables.hiding import without_hidden
from ikyd.files.tables.options import MOST_COLUMNS, MOST_ROWS, SPARE_ROWS, Exact, ReadOptions, Remarks, some

MOST_UNPACKED_MEGABYTES = 100
# One cell far to the right makes every cell before it count.
_MOST_CELLS = 2 * MOST_ROWS * MOST_COLUMNS
_MOST_SECONDS = 120
_TIME = re.compile(r"\d\d:\d\d:\d\d(\.\d+)?")
_SPRAWLS = _("it has cells far outside its table. Copy the table to a new sheet.")


class _Sheet(NamedTuple):
    """This is a sheet as workbook_cells.py prints it."""

    title: str
    place: int
    is_visible: bool
    # Whether it has cells so far out that it was not read.
    is_sprawling: bool
    # The line and the cells of each row that is not blank.
    rows: list[tuple[int, list[object]]]
    # The first and last line of each merged cell, and its column.
    merged: list[tuple[int, int, int]]

    @property
    def size(self) -> int:
        """Returns how many of its cells are filled. A sprawling sheet counts as the largest possible."""
        if self.is_sprawling:
            return _MOST_CELLS
        return sum(len(row) - row.count("") for _line, row in self.rows)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


@lru_cache(maxsize=1)
def _sheets(data: bytes) -> dict[str, _Sheet]:
    """Returns a workbook's sheets by their titles. Another process reads them."""
    program = [sys.executable, "-P", str(Path(__file__).with_name("workbook_cells.py"))]
    limits = [str(MOST_ROWS + SPARE_ROWS + 1), str(_MOST_CELLS)]
    done = subprocess.run([*program, *limits], input=data, capture_output=True, timeout=_MOST_SECONDS)
    if b"memory allocation" in done.stderr or b"Cell limit" in done.stderr:
        raise IkydError(_SPRAWLS)
    sheets = [_Sheet(*fields) for fields in json.loads(done.stdout)]
    return {sheet.title: sheet for sheet in sheets}


@lru_cache(maxsize=1)
def _hidden_lines(data: bytes, place: int) -> HiddenLines | None:
    """Returns a sheet's hidden rows and columns.

    It returns None where there is no telling, as in xlsb, or in a file that only calamine can read.
    """
    with suppress(Exception):  # Each of the readers has errors of its own.
        if not data.startswith(b"PK"):
            return hidden_lines.in_xls(data, place)
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "content.xml" in archive.namelist():
            return hidden_lines.in_ods(archive, place)
        return hidden_lines.in_xlsx(xlsx_formats.sheet_xml(archive, place))
    return None


def workbook_grid(data: bytes, reading: ReadOptions, remarks: Remarks) -> Grid:
    """Returns the grid of the sheet that the teacher asked for, or else of the likeliest one."""
    # calamine has no build for some computers, and ikyd is installed there without it.
    if find_spec("python_calamine") is None:
        cause = _(
            "ikyd can’t read workbooks on this computer. Open it in your spreadsheet program, save it as "
            "“CSV UTF-8”, and use that file."
        )
        raise IkydError(cause)
    wanted = reading.sheet
    try:
        archive = _archive(data)
        sheets = _sheets(data)
        filled, likeliest = _filled_and_likeliest(sheets)
        sheet = sheets[likeliest if wanted is None else one_of("sheet", wanted, sheets)]
        formats = xlsx_formats.of_sheet(archive, sheet.place, remarks)
        if not reading.is_as_it_stands:
            sheet = _with_early_dates(sheet, archive, remarks)
    except IkydError:
        raise
    except Exception:  # Each of the zip, XML and JSON readers has errors of its own.
        cause = _("it is damaged, has a password, or is not a workbook. Save it as .xlsx, .ods or .csv.")
        if b"opendocument.spreadsheet" in data[:200]:  # calamine doesn't say which.
            cause = _("it is damaged, has a password, or has cells far outside its table. Save it as .csv.")
        raise IkydError(cause) from None
    if sheet.is_sprawling:
        raise IkydError(_SPRAWLS)
    others = [title for title in filled if title != sheet.title]
    if wanted is None and others:
        text = _("The sheet {title} was read, and not {others}. To read another, use the option “sheet”.")
        remarks.ask(
            text.format(title=quoted(sheet.title), others=some(others)),
            _("Which sheet has your cards?"),
            {title: {"sheet": title} for title in (sheet.title, *others)},
        )
    hidden_sheets = [other for other in sheets.values() if other.size and not other.is_visible]
    if unread := [other.title for other in hidden_sheets if other != sheet]:
        remarks.notes.append(_("Hidden sheets are not read: {titles}.").format(titles=some(unread)))
    lines = _hidden_lines(data, sheet.place)
    if wanted is None and not sheet.is_visible:
        # In a hidden sheet that nobody asked for, every row counts as hidden.
        lines = HiddenLines([range(sys.maxsize)], lines.columns if lines else [])
    if lines is None:
        text = _("Any hidden rows and columns are read too. To leave them out, save the workbook as .xlsx.")
        remarks.doubts.append(text)
        lines = HiddenLines([], [])
    rows, hidden = without_hidden(kept(_rows(sheet, formats)), lines, reading, remarks)
    return Grid(rows, None, tuple(filled), hidden=hidden)


def _with_early_dates(sheet: _Sheet, archive: zipfile.ZipFile | None, remarks: Remarks) -> _Sheet:
    """Returns the sheet with a date in place of each time of day that is all calamine gives of one."""
    times = {
        (line, at): cell
        for line, row in sheet.rows
        for at, cell in enumerate(row)
        if isinstance(cell, str) and _TIME.fullmatch(cell)
    }
    if not times or (archive and "content.xml" in archive.namelist()):  # An ods file spells its dates out.
        return sheet
    if not (archive and "xl/workbook.xml" in archive.namelist()):
        if "00:00:00" in times.values():
            text = _("Any date before 1900 is read as “00:00:00”. To keep those, save the workbook as .xlsx.")
            remarks.doubts.append(text)
        return sheet
    dates = {
        place: day for place, day in xlsx_formats.early_dates(archive, sheet.place).items() if place in times
    }
    rows = [(line, [dates.get((line, at), cell) for at, cell in enumerate(row)]) for line, row in sheet.rows]
    return sheet._replace(rows=rows)


def _archive(data: bytes) -> zipfile.ZipFile | None:
    """Opens a workbook that is a zip, as xlsx and ods are, and refuses one that unpacks to too much."""
    if not data.startswith(b"PK"):
        return None
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 10**6:
        refusal = _("it unpacks to more than the limit of {limit} MB.")
        raise IkydError(refusal.format(limit=MOST_UNPACKED_MEGABYTES))
    return archive


def _filled_and_likeliest(sheets: dict[str, _Sheet]) -> tuple[list[str], str]:
    """Returns the titles of the visible sheets that have cells, or else of all, and the title to read."""
    sizes = {title: sheet.size for title, sheet in sheets.items() if sheet.is_visible}
    filled = [title for title, size in sizes.items() if size] or [*sheets]
    largest = max(sizes.values(), default=0)
    # A first sheet that is much smaller than another is a cover or a page of notes.
    return filled, next(title for title in filled if 3 * sheets[title].size >= largest)


def _rows(sheet: _Sheet, formats: dict[tuple[int, int], str]) -> Iterator[GridRow]:
    """Yields a sheet's rows as text."""
    # By the line that they begin on, these are the column and the last line of each merged cell.
    merged: dict[int, list[tuple[int, int]]] = {}
    for first, last, at in sheet.merged:
        merged.setdefault(first, []).append((at, last))
    # A value that is merged down the rows belongs to each of them.
    carried: dict[int, tuple[str, int]] = {}
    for line, row in sheet.rows:
        cells = [cell_as_text(cell, formats.get((line, at), "")) for at, cell in enumerate(row)]
        carried = {at: (text, last) for at, (text, last) in carried.items() if last >= line}
        for at, (text, _last) in carried.items():
            cells[at] = text
        carried |= {at: (cells[at], last) for at, last in merged.get(line, ()) if at < len(cells)}
        yield GridRow(line, cells)


def cell_as_text(value: object, style: str = "") -> str:
    """Returns a typed cell as a spreadsheet would show it, but with all of its digits.

    `style` is its number format, if that is a percentage or has leading zeros.
    """
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        if style.endswith("%"):
            return Exact(f"{value * 100:.15g}%")
        if style:
            return f"{value:0{len(style)}.0f}"
        is_whole = isinstance(value, int) or (value.is_integer() and abs(value) <= 2**53)
        return Exact(int(value) if is_whole else f"{value:.15g}")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return tidy(str(value))
