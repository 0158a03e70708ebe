"""What calamine doesn't tell of an xlsx sheet: which numbers are shown as 7% or as 007."""

import re
from functools import reduce
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from ikyd.common.translation import _
from ikyd.files.tables.options import Remarks

_NOT_WORKED_OUT = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v\s*/>|<v></v>)?</c>')
_STYLED = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>]*? s="(%b)"'
_BUILT_IN = {"9": "0%", "10": "0.00%"}


def sheet_xml(archive: ZipFile, place: int) -> bytes:
    book, links = (
        fromstring(archive.read(f"xl/{name}")) for name in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    sheet = book.findall("{*}sheets/{*}sheet")[place]
    (target,) = (link.attrib["Target"] for link in links if link.get("Id") in sheet.attrib.values())
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def of_sheet(archive: ZipFile | None, place: int, remarks: Remarks) -> dict[tuple[int, int], str]:
    """Those formats, by line and column."""
    if archive is None or not {"xl/workbook.xml", "xl/styles.xml"} <= {*archive.namelist()}:
        return {}
    part, styles = sheet_xml(archive, place), fromstring(archive.read("xl/styles.xml"))
    if _NOT_WORKED_OUT.search(part):
        text = _(
            "Some formulas have no saved result, and are read as blank. Open the workbook and save it again."
        )
        remarks.doubts.append(text)
    own = {one.get("numFmtId", ""): one.get("formatCode", "") for one in styles.findall("{*}numFmts/*")}
    codes = [(_BUILT_IN | own).get(one.get("numFmtId", ""), "") for one in styles.findall("{*}cellXfs/*")]
    wanted = b"|".join(b"%d" % at for at, code in enumerate(codes) if re.fullmatch("00+|.*%", code))
    return {
        (int(line), reduce(lambda total, letter: total * 26 + letter - 64, column, 0) - 1): codes[int(style)]
        for column, line, style in (re.findall(_STYLED % wanted, part) if wanted else ())
    }
