"""These helpers read a table. Each small file in files/inputs/ has a quirk of real teachers' files."""

import warnings
from pathlib import Path

import ikyd
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import read_bytes

INPUTS = Path(__file__).parents[1] / "inputs"


def read(content, **options):
    """Returns each column's cells, and the doubts."""
    found = read_bytes(content if isinstance(content, bytes) else content.encode(), ReadOptions(**options))
    columns = {title: cells for title, (_kind, cells) in found.table.columns.items()}
    return {"name": found.table.names, **columns}, " ".join(found.remarks.doubts)


def column(cells, separator="\t", **options):
    rows = "".join(f"card {n}{separator}{cell}\n" for n, cell in enumerate(cells))
    columns, doubts = read(f"name{separator}x\n{rows}", **options)
    return columns["x"], doubts


def table(name, **options):
    return read((INPUTS / name).read_bytes(), **options)


def deck(name):
    with warnings.catch_warnings(action="ignore"):
        return ikyd.load_deck(INPUTS / name)
