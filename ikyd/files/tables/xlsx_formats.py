"""This module finds what calamine doesn't tell of an xlsx sheet: which numbers are shown as 7% or as 007."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from ikyd.common.translation import _
from ikyd.files.tables.options import Remarks

_NOT_WORKED_OUT = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v\s*/>|<v></v>)?</c>')
# This finds the column, line and style of each cell that has one of the styles that are put in for %b.
_STYLED = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>]*? s="(%b)"'
_NEGATIVE = re.compile(
    rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>(?:<f[^>]*>(?:[^<]*</f>)?)?'
    rb"<(?:\w+:)?v>(-[1-9]\d{0,5}(?:\.\d+)?)<"
)
# Every workbook has these formats without listing them.
_BUILT_IN = {"9": "0%", "10": "0.00%"}


def sheet_xml(archive: ZipFile, place: int) -> bytes:
    """Returns the XML of the sheet at this place in the workbook."""
    book = fromstring(archive.read("xl/workbook.xml"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    sheet = book.findall("{*}sheets/{*}sheet")[place]
    (target,) = (link.attrib["Target"] for link in links if link.get("Id") in sheet.attrib.values())
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def of_sheet(archive: ZipFile | None, place: int, remarks: Remarks) -> dict[tuple[int, int], str]:
    """Returns the format of each cell that is shown as a percentage or with leading zeros.

    The keys are lines and columns. It also remarks on any formulas that have no saved result.
    """
    if archive is None or not {"xl/workbook.xml", "xl/styles.xml"} <= {*archive.namelist()}:
        return {}
    sheet = sheet_xml(archive, place)
    codes = _format_codes(fromstring(archive.read("xl/styles.xml")))
    if _NOT_WORKED_OUT.search(sheet):
        text = _(
            "Some formulas have no saved result, and are read as blank. Open the workbook and save it again."
        )
        remarks.doubts.append(text)
    wanted_styles = [b"%d" % style for style, code in enumerate(codes) if re.fullmatch("00+|.*%", code)]
    if not wanted_styles:
        return {}
    cells = re.findall(_STYLED % b"|".join(wanted_styles), sheet)
    return {(int(line), _column_index(letters)): codes[int(style)] for letters, line, style in cells}


def early_dates(archive: ZipFile, place: int) -> dict[tuple[int, int], str]:
    """Returns the day that each negative number would mean as a date, by its line and column.

    A workbook counts days from 1900, and calamine gives only the time of day for any earlier date.
    """
    is_from_1904 = re.search(rb'date1904="(1|true)"', archive.read("xl/workbook.xml"))
    start = datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)
    dates = {}
    for letters, line, days in _NEGATIVE.findall(sheet_xml(archive, place)):
        with suppress(OverflowError):
            moment = start + timedelta(seconds=round(float(days) * 86400))
            dates[int(line), _column_index(letters)] = str(moment).removesuffix(" 00:00:00")
    return dates


def _format_codes(styles: Element) -> list[str]:
    """Returns the number format of each of a workbook's styles, such as "0%", or "" if it is not known."""
    codes_by_id = dict(_BUILT_IN)
    for listed in styles.findall("{*}numFmts/*"):
        codes_by_id[listed.get("numFmtId", "")] = listed.get("formatCode", "")
    return [codes_by_id.get(style.get("numFmtId", ""), "") for style in styles.findall("{*}cellXfs/*")]


def _column_index(letters: bytes) -> int:
    """Returns 0 for the column A, and 26 for AA."""
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
