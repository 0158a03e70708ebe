"""This module finds which rows and columns of a sheet are hidden, filtered out, folded away or of no size.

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
    """These are a sheet's hidden rows and columns. Rows count from 1 and columns from 0, as in a grid."""

    rows: list[range]
    columns: list[range]


def _local(name: str) -> str:
    """Returns an XML name without its prefix."""
    return name.rpartition(":")[2]


def in_xlsx(sheet: bytes) -> HiddenLines:
    """Returns what one sheet's XML hides. Filtered and folded rows are marked there as hidden ones are."""
    hidden = HiddenLines([], [])
    line = 0

    def is_hidden(attributes: dict[str, str], size: str, least: float) -> bool:
        return attributes.get("hidden") in _TRUE or float(attributes.get(size) or least) < least

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal line
        if _local(tag) == "row":
            line = int(attributes.get("r", line + 1))
            if is_hidden(attributes, "ht", _LEAST_HEIGHT):
                hidden.rows.append(range(line, line + 1))
        elif _local(tag) == "col" and is_hidden(attributes, "width", _LEAST_WIDTH):
            hidden.columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(sheet, True)
    return hidden


def in_xls(data: bytes, place: int) -> HiddenLines:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    sheet = book.sheet_by_index(place)
    # xls counts in twentieths of a point, and in 256ths of a letter.
    least_height, least_width = 20 * _LEAST_HEIGHT, 256 * _LEAST_WIDTH
    rows = [at for at, row in sheet.rowinfo_map.items() if row.hidden or (row.height or 0) < least_height]
    columns = [at for at, column in sheet.colinfo_map.items() if column.hidden or column.width < least_width]
    return HiddenLines([range(at + 1, at + 2) for at in rows], [range(at, at + 1) for at in columns])


class _OdsReader:
    """This reader counts its way along the rows and columns of one sheet, as ods gives them no numbers."""

    def __init__(self, place: int) -> None:
        self.hidden = HiddenLines([], [])
        self._wanted = place
        # The place of the sheet that is being read.
        self._place = -1
        # How many tables are open. A sheet is a table, and its cells may hold others.
        self._depth = 0
        # The numbers of the next row and the next column.
        self._next = {"table-row": 1, "table-column": 0}
        self._style = ""
        self._styles_of_no_size: set[str] = set()
        # This says, for each group that is open here, whether it is folded away.
        self._groups: list[bool] = []

    def start(self, name: str, given: dict[str, str]) -> None:
        tag = _local(name)
        if tag in ("table-cell", "p"):  # Nearly every tag is one of these.
            return
        attributes = {_local(key): value for key, value in given.items()}
        size = attributes.get("column-width") or attributes.get("row-height") or ""
        if tag == "style":
            self._style = attributes.get("name", "")
        elif re.fullmatch(r"[0.]+[a-z]*", size):  # It is a zero with a unit, such as "0cm".
            self._styles_of_no_size.add(self._style)
        elif tag == "table":
            self._depth += 1
            if self._depth == 1:
                self._place += 1
        elif tag in ("table-row-group", "table-column-group"):
            self._groups.append(attributes.get("display") == "false")
        elif tag in self._next and self._depth == 1 and self._place == self._wanted:
            self._count(tag, attributes)

    def _count(self, tag: str, attributes: dict[str, str]) -> None:
        """Moves past a row or a column, with its repeats, and notes them if they are hidden."""
        repeats = attributes.get("number-rows-repeated") or attributes.get("number-columns-repeated") or 1
        lines = range(self._next[tag], self._next[tag] + int(repeats))
        self._next[tag] = lines.stop
        if (
            attributes.get("visibility") in ("collapse", "filter")
            or attributes.get("style-name") in self._styles_of_no_size
            or any(self._groups)
        ):
            if tag == "table-row":
                self.hidden.rows.append(lines)
            else:
                self.hidden.columns.append(lines)

    def end(self, name: str) -> None:
        if _local(name) == "table":
            self._depth -= 1
        elif _local(name) in ("table-row-group", "table-column-group"):
            self._groups.pop()


def in_ods(archive: ZipFile, place: int) -> HiddenLines:
    reader = _OdsReader(place)
    parser = expat.ParserCreate()
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.Parse(archive.read("content.xml"), True)
    return reader.hidden
