"""Turns a CSV file or a DataFrame into named, typed columns of cells."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ikyd.files.text import read_text
from ikyd.logic.cards import NAME, YES_NO, Kind, Number, Value, column_key, folded, shown, to_number
from ikyd.logic.errors import IkydError, within
from ikyd.logic.translation import _, listed, quoted

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = frozenset({"", "?", "na", "n/a", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"})


class Table(NamedTuple):
    """The cards' names, and each other column's kind and cells. None is an unknown cell."""

    names: list[str]
    columns: dict[str, tuple[Kind, list[Value | None]]]


_READERS: dict[Kind, Callable[[str], Value | None]] = {"text": str, "number": to_number, "yes/no": YES_NO.get}


def cell_text(cell: Value | None) -> str:
    """A cell as `exact_table` reads it."""
    return "" if cell is None else ("yes" if cell else "no") if isinstance(cell, bool) else shown(cell)


def exact_table(header: list[str], kinds: list[Kind], rows: list[list[str]]) -> Table:
    """A table whose columns' kinds are known. Each row begins with its name."""
    if len(kinds) != len(header) or any(len(row) != len(header) + 1 for row in rows):
        raise IkydError(
            _("each title in the header needs a kind, and each card a name and a cell for each title.")
        )
    names, *columns = map(list, zip(*rows, strict=True))
    for words, key in ((names, folded), ([NAME, *header], column_key)):
        word, count = Counter(map(key, words)).most_common(1)[0]
        if count > 1 or not all(map(key, words)):
            raise IkydError(
                _("each card and column needs a name of its own, unlike {name}.").format(
                    name=quoted(word if count > 1 else "")
                )
            )
    table = Table(names, {})
    for title, kind, cells in zip(header, kinds, columns, strict=True):
        values = {cell: _READERS[kind](cell) for cell in set(cells) if cell}
        if unread := sorted(cell for cell, value in values.items() if value is None):
            cause = _("{cell} does not suit the column {name}, whose kind is {kind}.")
            raise IkydError(cause.format(cell=quoted(unread[0]), name=quoted(title), kind=quoted(kind)))
        table.columns[title] = (kind, [values.get(cell) for cell in cells])
    return table


def read_table(path: Path) -> Table:
    """The table in a CSV file. Its header is the first row that has the column "name"."""
    text = read_text(path)
    if not text.strip():
        raise IkydError(_("it is empty."))
    for separator in ",;\t|":
        rows = _rows(text, separator)
        for place, (_line, header) in enumerate(rows[:20]):
            if NAME in map(column_key, header):
                return _table(header, rows[place + 1 :])
    cause = _("no column is called “name”. The first row must name the columns, but it reads: {row}")
    raise IkydError(cause.format(row=quoted(text.strip().split("\n")[0])))


def _rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Each row that isn't blank, with the line that it starts on."""
    # A quotation mark that is never closed swallows the rest of the file, and so this last line too.
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=separator, skipinitialspace=separator != "\t")
    rows: list[tuple[int, list[str]]] = []
    line = 1
    with suppress(csv.Error):
        for row in reader:
            if row == ["\0"]:
                return [(start, cells) for start, cells in rows if any(cells)]
            if row and row[-1].endswith("\0"):
                break
            rows.append((line, [" ".join(cell.split()) for cell in row]))
            line = reader.line_num + 1
    raise IkydError(_("row {row} opens a quotation mark that is never closed.").format(row=line))


def frame_table(frame: pd.DataFrame) -> Table:
    """The table in a DataFrame whose names are in a column, or an index, called "name"."""
    if NAME not in [column_key(str(column)) for column in frame.columns]:
        if column_key(str(frame.index.name)) != NAME:
            columns = listed([quoted(str(column)) for column in frame.columns[:12]], _("and"))
            raise IkydError(
                _("no column is called “name”. Its columns are {columns}.").format(columns=columns)
            )
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    rows = [(row, [" ".join(str(cell).split()) for cell in values]) for row, values in enumerate(cells, 1)]
    return _table([" ".join(str(column).split()) for column in frame.columns], rows)


def _table(header: list[str], rows: list[tuple[int, list[str]]]) -> Table:
    if not rows:
        raise IkydError(_("it has no cards under its header."))
    for key, count in Counter(column_key(title) for title in header if title).items():
        if count > 1:
            raise IkydError(_("two columns are called {name}.").format(name=quoted(key)))
    titled = [place for place, title in enumerate(header) if title]
    name_at = [*map(column_key, header)].index(NAME)
    first_seen: dict[str, int] = {}
    for line, row in rows:
        if len(row) <= titled[-1] or any(cell for place, cell in enumerate(row) if place not in titled):
            cause = _(
                "row {row} does not line up with the header: it needs one cell under each of {n} names."
            )
            raise IkydError(cause.format(row=line, n=len(titled)))
        if not row[name_at]:
            raise IkydError(_("row {row} has no name.").format(row=line))
        if (first := first_seen.setdefault(folded(row[name_at]), line)) != line:
            cause = _("rows {first} and {row} are both named {name}. Give each card its own name.")
            raise IkydError(cause.format(first=first, row=line, name=quoted(row[name_at])))
    table = Table([row[name_at] for _line, row in rows], {})
    for at in titled:
        if at != name_at:
            with within(_("column {name}").format(name=quoted(header[at]))):
                table.columns[header[at]] = _typed([row[at] for _line, row in rows])
    return table


def _typed(cells: list[str]) -> tuple[Kind, list[Value | None]]:
    """A column's kind, and its cells as values. None is unknown."""
    words = [None if folded(cell) in UNKNOWN else cell for cell in cells]
    known = [word for word in words if word is not None]
    if known and all(folded(word) in YES_NO or folded(word) == "arguable" for word in known):
        return "yes/no", [None if word is None else YES_NO.get(folded(word)) for word in words]
    if numbers := _numbers([word for word in known if folded(word) != "arguable"]):
        return "number", [None if word is None else numbers.get(word) for word in words]
    spellings: dict[str, str] = {}
    return "text", [None if word is None else spellings.setdefault(folded(word), word) for word in words]


# Numbers as the two kinds of locale write them: each pattern, and the edits that make it plain.
_LOCALES = (
    (r"[+-]?([1-9]\d{0,2}([, ]\d{3})+|\d+)(\.\d+)?", str.maketrans("", "", ", ")),
    (r"[+-]?([1-9]\d{0,2}([. ]\d{3})+|\d+)(,\d+)?", str.maketrans(",", ".", ". ")),
)


def _numbers(words: list[str]) -> dict[str, Number | None]:
    """Each word's number, if the words are all numbers written in one way."""
    # A leading zero marks a code, such as 007, rather than an amount.
    if any(re.match(r"0\d", word) for word in words):
        return {}
    plain = {word: to_number(word) for word in words}
    if None not in plain.values():
        return plain
    readings = [
        {word: to_number(word.translate(edits)) for word in words}
        for pattern, edits in _LOCALES
        if all(re.fullmatch(pattern, word, re.ASCII) for word in words)
    ]
    for word in words if len(readings) == 2 else ():
        if readings[0][word] != readings[1][word]:
            cause = _("{word} could mean {one} or {other}. Write it in one of those ways.")
            raise IkydError(
                cause.format(word=quoted(word), one=word.replace(",", ""), other=word.replace(",", "."))
            )
    return readings[0] if readings else {}
