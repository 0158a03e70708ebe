"""Splits delimited text into a grid of cells, finding the separator."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.tables.options import MOST_LETTERS, SPARE_ROWS, Remarks, Separator, too_large

# Of two that fit equally the earlier wins, as commas also occur within numbers.
_SIGNS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_GAPS: dict[Separator, str] = {"dash": r"(?<=\S) [-–—=] ", "spaces": r"  +"}
_SAMPLE_ROWS = 200
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BULLET = re.compile(r"^(\d+[.)]|[-*•·–]) +")


class Row(NamedTuple):
    """`line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def first(self) -> str:
        return next(filter(None, self.cells), "")

    def at(self, places: Sequence[int]) -> list[str]:
        """Its cells at these places, which run from left to right."""
        if len(self.cells) == len(places) == places[-1] + 1:
            return self.cells
        return [self.cells[at] if at < len(self.cells) else "" for at in places]


class Grid(NamedTuple):
    """Its rows are those that aren't blank. A workbook's has no separator."""

    rows: list[Row]
    separator: Separator | None = None
    sheets: tuple[str, ...] = ()


def tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", cell)))
    cell = " ".join(cell.split())
    # How a spreadsheet is told to keep a cell as text.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def kept(rows: Iterator[Row]) -> list[Row]:
    """The rows that aren't blank. A table that is too large is refused before the rest of it is read."""
    found = []
    for count, row in enumerate(rows):
        # A spreadsheet may save all of its million rows.
        too_large(count // 100, len(row.cells) // 100)
        if filled := row.filled:
            found.append(row)
            too_large(len(found) - SPARE_ROWS, filled)
            if max(map(len, row.cells)) > MOST_LETTERS:
                cause = _(
                    "row {row} has a cell of more than {limit:,} letters. Is a quotation mark left open?"
                )
                raise IkydError(cause.format(row=row.line, limit=MOST_LETTERS))
    if not found:
        raise IkydError(_("it is empty."))
    return found


def text_grid(text: str, separator: Separator | None, remarks: Remarks) -> Grid:
    text = text.rstrip("\x1a\n")
    if told := re.match(r'"?sep=(.)"?[,;]*(?=\n)', text, re.IGNORECASE):
        text = text[told.end() :]
        separator = separator or next((name for name, sign in _SIGNS.items() if sign == told[1]), None)
    is_guessed, separator = separator is None, separator or _likeliest(text)
    if (
        is_guessed
        and separator in _SIGNS
        and "\n" not in text.strip()
        and not re.search(r"(?i)\bname\b", text)
    ):
        remarks.doubts.append(_("It has only one line, which is read as a list of words."))
        text, separator = text.replace(_SIGNS[separator], "\n"), "none"
    rows = kept(_rows(text, separator, remarks))
    if separator == "bar":  # A Markdown table has a line of dashes under its header.
        rows = [row for row in rows if not re.fullmatch(r"[:-]*---[:-]*", "".join(row.cells))] or rows
    if separator == "none" and all(_BULLET.match(row.cells[0]) for row in rows[1:] or rows):
        rows = [Row(line, [_BULLET.sub("", cell)]) for line, (cell,) in rows]
    return Grid(rows, separator)


def _likeliest(text: str) -> Separator:
    """The separator that cuts most rows into the same number of cells."""
    sample = "\n".join(islice((line for line in io.StringIO(text[:400_000]) if line.strip()), _SAMPLE_ROWS))
    scores: dict[Separator, float] = {}
    for separator in (*_SIGNS, *_GAPS):
        try:
            widths = [
                len(row.cells)
                for row in _rows(sample, separator, Remarks(), is_sample=True)
                if any(row.cells)
            ]
        except IkydError:
            continue
        split = Counter(width for width in widths if width > 1)
        if split and (
            split.total() >= len(widths) / 2 or (widths[0] > 1 and split.total() >= len(widths) / 4)
        ):
            # Rows whose last cells are left out are uneven, but are still cut.
            evenness = (split.total() + max(split.values()) / 2) / len(widths)
            scores[separator] = round(evenness, 1)
    scores = {
        name: score for name, score in scores.items() if name in _SIGNS or (name == "dash" and score >= 1.5)
    } or scores
    return max(scores, key=scores.__getitem__, default="none")


def _rows(text: str, separator: Separator, remarks: Remarks, *, is_sample: bool = False) -> Iterator[Row]:
    if separator not in _SIGNS:
        for line, words in enumerate(io.StringIO(text), 1):
            cells = re.split(_GAPS[separator], words.strip()) if separator in _GAPS else [words]
            yield Row(line, [_unquoted(tidy(cell)) for cell in cells])
        return
    # A quotation mark that is never closed swallows the rest of the file, and so this last line too.
    reader = csv.reader(
        io.StringIO(f"{text}\n\0"), delimiter=_SIGNS[separator], skipinitialspace=separator != "tab"
    )
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            if reader.line_num > line and any("\n" in cell and _SIGNS[separator] in cell for cell in cells):
                text = _(
                    "A quotation mark in row {row} joins it with the rows up to {last}. If they are "
                    "separate cards, remove it."
                )
                remarks.doubts.append(text.format(row=line, last=reader.line_num))
            yield Row(line, [tidy(cell) if cell else cell for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        pass
    if not is_sample:
        raise IkydError(_("row {row} opens a quotation mark that is never closed.").format(row=line))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch(r'"([^"]|"")*"', cell) else cell
