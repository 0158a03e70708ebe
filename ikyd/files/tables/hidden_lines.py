"""Finds which rows and columns of a sheet are hidden, filtered out, folded away or of no size.

calamine tells none of this. xlrd tells it for xls. The libraries for xlsx and ods tell it only after making
an object for every cell, which a merged or repeated range can make endless, so their XML is read as a stream.
"""

import io
import re
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

# A row of less than a point, or a column of less than a third of a letter, shows nothing.
_LEAST_HEIGHT, _LEAST_WIDTH = 1.0, 0.3
_TRUE = ("1", "true")


class HiddenLines(NamedTuple):
    """Rows count from 1 and columns from 0, as in a grid."""

    rows: list[range]
    columns: list[range]


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def in_xlsx(sheet: bytes) -> HiddenLines:
    """Takes the XML of one sheet. Filtered and folded rows are marked there as hidden ones are."""
    found, line = HiddenLines([], []), 0

    def is_hidden(marks: dict[str, str], size: str, least: float) -> bool:
        return marks.get("hidden") in _TRUE or float(marks.get(size) or least) < least

    def start(tag: str, marks: dict[str, str]) -> None:
        nonlocal line
        if _local(tag) == "row":
            line = int(marks.get("r", line + 1))
            if is_hidden(marks, "ht", _LEAST_HEIGHT):
                found.rows.append(range(line, line + 1))
        elif _local(tag) == "col" and is_hidden(marks, "width", _LEAST_WIDTH):
            found.columns.append(range(int(marks["min"]) - 1, int(marks["max"])))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(sheet, True)
    return found


def in_xls(data: bytes, place: int) -> HiddenLines:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    sheet = book.sheet_by_index(place)
    # xls counts in twentieths of a point, and in 256ths of a letter.
    known_rows = sheet.rowinfo_map.items()
    rows = [at for at, row in known_rows if row.hidden or (row.height or 0) < 20 * _LEAST_HEIGHT]
    columns = [at for at, one in sheet.colinfo_map.items() if one.hidden or one.width < 256 * _LEAST_WIDTH]
    return HiddenLines([range(at + 1, at + 2) for at in rows], [range(at, at + 1) for at in columns])


class _OdsReader:
    """Counts its way along the rows and columns of one sheet, as ods gives them no numbers."""

    def __init__(self, place: int) -> None:
        self.found = HiddenLines([], [])
        self._wanted, self._place, self._depth = place, -1, 0
        self._next = {"table-row": 1, "table-column": 0}
        self._style, self._styles_of_no_size = "", set[str]()
        # For each group that is open here, whether it is folded away.
        self._groups: list[bool] = []

    def start(self, name: str, given: dict[str, str]) -> None:
        tag = _local(name)
        if tag in ("table-cell", "p"):  # Nearly every tag is one of these.
            return
        marks = {_local(key): value for key, value in given.items()}
        if tag == "style":
            self._style = marks.get("name", "")
        elif re.fullmatch(r"[0.]+[a-z]*", marks.get("column-width") or marks.get("row-height") or ""):
            self._styles_of_no_size.add(self._style)
        elif tag == "table":
            self._depth += 1
            if self._depth == 1:
                self._place += 1
        elif tag in ("table-row-group", "table-column-group"):
            self._groups.append(marks.get("display") == "false")
        elif tag in self._next and self._depth == 1 and self._place == self._wanted:
            self._count(tag, marks)

    def _count(self, tag: str, marks: dict[str, str]) -> None:
        repeats = int(marks.get("number-rows-repeated") or marks.get("number-columns-repeated") or 1)
        lines = range(self._next[tag], self._next[tag] + repeats)
        self._next[tag] = lines.stop
        if (
            marks.get("visibility") in ("collapse", "filter")
            or marks.get("style-name") in self._styles_of_no_size
            or any(self._groups)
        ):
            (self.found.rows if tag == "table-row" else self.found.columns).append(lines)

    def end(self, name: str) -> None:
        if _local(name) == "table":
            self._depth -= 1
        elif _local(name) in ("table-row-group", "table-column-group"):
            self._groups.pop()


def in_ods(archive: ZipFile, place: int) -> HiddenLines:
    reader, parser = _OdsReader(place), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.Parse(archive.read("content.xml"), True)
    return reader.found
