"""Every kind of workbook is read, within the same limits."""

import io
import zipfile

import pytest
import xlwt

import ikyd
from tests.files.tables.reading import INPUTS, read, table
from tests.samples import workbook


def test_ods_and_xls():
    book, file, wanted = xlwt.Workbook(), io.BytesIO(), {"name": ["ant", "hen", "fox"], "legs": [6, 2, 4]}
    sheet = book.add_sheet("Legs")
    for at, (title, cells) in enumerate(wanted.items()):
        for row, cell in enumerate([title, *cells]):
            sheet.write(row, at, cell)
    book.save(file)
    assert table("legs.ods") == read(file.getvalue()) == (wanted, "")
    with pytest.raises(ikyd.IkydError, match="damaged"):
        read(file.getvalue()[:600])


def test_one_far_cell_is_refused_in_every_kind_of_workbook():
    far = workbook([["name"], ["ant"]], lambda book: book.active.cell(1_000_000, 16_000, "x"))
    with zipfile.ZipFile(INPUTS / "legs.ods") as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        cell = b'<table:table-cell table:number-columns-repeated="16000" office:value="1"/>'
        row = (
            b'<table:table-row table:number-rows-repeated="1000000">%b</table:table-row></table:table>' % cell
        )
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</table:table>", row))
    for data in (far, file.getvalue()):
        with pytest.raises(ikyd.IkydError, match="far outside its table"):
            read(data)
