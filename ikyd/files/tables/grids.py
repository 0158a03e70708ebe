"""Splits delimited text into a grid of cells, finding the separator."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.files.tables.cells import looks
from ikyd.files.tables.options import SEPARATORS, SPARE_ROWS, Remarks, Separator, too_large

# Of two that fit equally the earlier wins, as commas also occur within numbers.
SIGNS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_GAPS: dict[Separator, str] = {"dash": r"(?<=\S) [-–—=] ", "spaces": r"  +"}
_OWN_SIGN = re.compile(r"(?<=[\w)\].!?]) ?([-/\\:=>~_*#+@→]{2,}|[=:~→]| [/>] ) ?(?=[^\W\d]|[(¿¡])")
_SAMPLE_ROWS = 200
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BULLET = re.compile(r"^(\d+[.)]|[-*•·–]) +")


class GridRow(NamedTuple):
    """`line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    cells: list[str]
    # How many hidden rows were left out just above it.
    hidden_above: int = 0

    def is_apart_from(self, above: "GridRow") -> bool:
        """Says whether a person sees a blank row between the two."""
        return self.line - self.hidden_above > above.line + 1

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


class Hidden(NamedTuple):
    """What a workbook's sheet hides. Columns are given by their letters."""

    columns: list[str]
    rows: list[GridRow]

    @property
    def parts(self) -> list[str | int]:
        """Returns them as the option "hidden" lists them."""
        return [*self.columns, *(row.line for row in self.rows)]


class Grid(NamedTuple):
    """Its rows are those that aren't blank. A workbook's has no separator."""

    rows: list[GridRow]
    separator: Separator | None = None
    sheets: tuple[str, ...] = ()
    # Where the file says what its columns are, and so has no header.
    titles: list[str] | None = None
    hidden: Hidden = Hidden([], [])


def tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", cell)))
    cell = " ".join(cell.split())
    # How a spreadsheet is told to keep a cell as text.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def kept(rows: Iterator[GridRow]) -> list[GridRow]:
    """The rows that aren't blank. A table that is too large is refused before the rest of it is read."""
    found = []
    for count, row in enumerate(rows):
        # A spreadsheet may save all of its million rows.
        too_large(count // 100, len(row.cells) // 100)
        if filled := row.filled:
            found.append(row)
            too_large(len(found) - SPARE_ROWS, filled)
    if not found:
        raise IkydError(_("it is empty."))
    return found


def text_grid(text: str, separator: Separator | None, remarks: Remarks) -> Grid:
    text = text.rstrip("\x1a\n")
    if told := re.match(r'"?sep=(.)"?[,;]*(?=\n)', text, re.IGNORECASE):
        text = text[told.end() :]
        separator = separator or told[1]
    is_guessed, separator = separator is None, _checked(separator, text) if separator else _likeliest(text)
    if is_guessed and separator == "none" and (own := _own_separator(text)):
        words = _('Its columns seem to be parted by {sign}. If not, use the option separator = "none".')
        remarks.doubts.append(words.format(sign=_("spaces") if own == "spaces" else quoted(own)))
        separator = own
    if (
        is_guessed
        and separator in SIGNS
        and "\n" not in text.strip()
        and not re.search(r"(?i)\bname\b", text)
    ):
        remarks.doubts.append(_("It has only one line, which is read as a list of words."))
        text, separator = text.replace(SIGNS[separator], "\n"), "none"
    rows = kept(_rows(text, separator, remarks))
    if separator == "bar":  # A Markdown table has a line of dashes under its header.
        rows = [row for row in rows if not re.fullmatch(r"[:-]*---[:-]*", "".join(row.cells))] or rows
    if separator == "none" and all(_BULLET.match(row.cells[0]) for row in rows[1:] or rows):
        rows = [GridRow(row.line, [_BULLET.sub("", row.cells[0])]) for row in rows]
    return Grid(rows, separator)


def _checked(given: Separator, text: str) -> Separator:
    names = {sign: name for name, sign in SIGNS.items()} | {" ": "spaces", "\\t": "tab"}
    separator = names.get(given, given)
    if separator not in SEPARATORS and separator not in text:
        cause = _("separator: no line has {text} in it.").format(text=quoted(given))
        raise IkydError(f"{cause} {hint(given, SEPARATORS)}")
    return separator


def _sample(text: str) -> list[str]:
    return [*islice(filter(None, map(str.strip, io.StringIO(text[:400_000]))), _SAMPLE_ROWS)]


def _last_words(lines: list[str]) -> int:
    """How many words from each line's end a column of numbers, or of yes and no, begins."""
    rows = [line.split() for line in lines[1:] or lines]
    places = range(1, min(map(len, rows), default=0))
    return max((n for n in places if all(looks(row[-n]) in ("number", "yes/no") for row in rows)), default=0)


def _own_separator(text: str) -> Separator | None:
    """Whatever stands after a different name on every line, as in "perro//dog" or "sea horse 0"."""
    lines = _sample(text)
    signs = {found and found[1].strip() for found in map(_OWN_SIGN.search, lines)}
    if len(signs) == 1 and (sign := signs.pop()):
        names = [line.partition(sign)[0] for line in lines]
    else:
        sign, count = "spaces", _last_words(lines)
        names = [line.rsplit(None, count)[0] for line in lines if count]
    return sign if len(set(names)) > max(2, 0.7 * len(lines)) else None


def _likeliest(text: str) -> Separator:
    """The separator that cuts most rows into the same number of cells."""
    sample = "\n".join(islice((line for line in io.StringIO(text[:400_000]) if line.strip()), _SAMPLE_ROWS))
    scores: dict[Separator, float] = {}
    for separator in (*SIGNS, *_GAPS):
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
        name: score for name, score in scores.items() if name in SIGNS or (name == "dash" and score >= 1.5)
    } or scores
    return max(scores, key=scores.__getitem__, default="none")


def _splitter(text: str, separator: Separator, *, is_sample: bool) -> Callable[[str], list[str]]:
    if separator == "none":
        return lambda line: [line]
    lines = _sample(text)
    if separator == "spaces" and not is_sample and 2 * sum("  " in line for line in lines) < len(lines):
        # From the right, as a name may have spaces of its own.
        count = _last_words(lines) or max(1, min(len(line.split()) for line in lines) - 1)
        return lambda line: line.rsplit(None, count)
    return re.compile(_GAPS.get(separator) or re.escape(separator)).split


def _rows(text: str, separator: Separator, remarks: Remarks, *, is_sample: bool = False) -> Iterator[GridRow]:
    sign = SIGNS.get(separator, separator)
    if len(sign) > 1 or sign in '"\n\r\0':
        split = _splitter(text, separator, is_sample=is_sample)
        for line, words in enumerate(io.StringIO(text), 1):
            yield GridRow(line, [_unquoted(tidy(cell)) for cell in split(words.strip())])
        return
    # A quotation mark that is never closed swallows the rest of the file, and so this last line too.
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=sign, skipinitialspace=separator != "tab")
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            if reader.line_num > line and any("\n" in cell and sign in cell for cell in cells):
                text = _(
                    "A quotation mark in row {row} joins it with the rows up to {last}. If they are "
                    "separate cards, remove it."
                )
                remarks.doubts.append(text.format(row=line, last=reader.line_num))
            yield GridRow(line, [tidy(cell) if cell else cell for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        pass
    if not is_sample:
        raise IkydError(_("row {row} opens a quotation mark that is never closed.").format(row=line))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch(r'"([^"]|"")*"', cell) else cell
