"""This module finds the separator of a text, and splits the text into a grid of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.files.tables.cells import looks
from ikyd.files.tables.options import SEPARATORS, SPARE_ROWS, Remarks, Separator, check_table_size

# Of two that fit equally the earlier wins, as commas also occur within numbers.
SIGNS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
# These separators are patterns, and not single signs.
_GAPS: dict[Separator, str] = {"dash": r"(?<=\S) [-–—=] ", "spaces": r"  +"}
# This finds a separator that a person has made up, such as "//" or "=>".
_OWN_SIGN = re.compile(r"(?<=[\w)\].!?]) ?([-/\\:=>~_*#+@→]{2,}|[=:~→]| [/>] ) ?(?=[^\W\d]|[(¿¡])")
_SAMPLE_ROWS = 200
_SAMPLE_LETTERS = 400_000
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BULLET = re.compile(r"^(\d+[.)]|[-*•·–]) +")


class GridRow(NamedTuple):
    """A row has its cells and its line, which counts from 1 as in an editor or a spreadsheet."""

    line: int
    cells: list[str]
    # How many hidden rows were left out just above it.
    hidden_above: int = 0

    def is_apart_from(self, above: "GridRow") -> bool:
        """Says whether a person sees a blank row between the two."""
        return self.line - self.hidden_above > above.line + 1

    @property
    def filled(self) -> int:
        """Returns how many of its cells are not empty."""
        return len(self.cells) - self.cells.count("")

    @property
    def first(self) -> str:
        """Returns its first cell that is not empty."""
        return next(filter(None, self.cells), "")

    def at(self, places: Sequence[int]) -> list[str]:
        """Returns its cells at these places, which run from left to right. A cell that it lacks is empty."""
        if len(self.cells) == len(places) == places[-1] + 1:
            return self.cells
        return [self.cells[at] if at < len(self.cells) else "" for at in places]


class Hidden(NamedTuple):
    """This is what a workbook's sheet hides. Columns are given by their letters."""

    columns: list[str]
    rows: list[GridRow]

    @property
    def parts(self) -> list[str | int]:
        """Returns the columns' letters and the rows' numbers, as the option "hidden" lists them."""
        return [*self.columns, *(row.line for row in self.rows)]


class Grid(NamedTuple):
    """A grid has those rows of a file that aren't blank. A workbook's grid has no separator."""

    rows: list[GridRow]
    separator: Separator | None = None
    sheets: tuple[str, ...] = ()
    # These are given only where the file says what its columns are, and so has no header.
    titles: list[str] | None = None
    hidden: Hidden = Hidden([], [])


def used_columns(rows: Iterable[GridRow]) -> list[int]:
    """Returns the indexes of the columns in which some cell is not empty."""
    used: set[int] = set()
    for row in rows:
        used.update(at for at, cell in enumerate(row.cells) if cell)
    return sorted(used)


def tidy(cell: str) -> str:
    """Returns a cell without invisible characters, and with single spaces between its words."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", cell)))
    cell = " ".join(cell.split())
    # A spreadsheet is told to keep a cell as text by writing it as ="007".
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def kept(rows: Iterator[GridRow]) -> list[GridRow]:
    """Returns the rows that aren't blank. A table that is too large is refused before the rest is read."""
    filled_rows = []
    for count, row in enumerate(rows):
        # A spreadsheet may save all of its million rows.
        check_table_size(count // 100, len(row.cells) // 100)
        if filled := row.filled:
            filled_rows.append(row)
            check_table_size(len(filled_rows) - SPARE_ROWS, filled)
    if not filled_rows:
        raise IkydError(_("it is empty."))
    return filled_rows


def text_grid(text: str, separator: Separator | None, remarks: Remarks) -> Grid:
    """Returns the grid of a text. With no `separator`, it finds the likeliest one."""
    text = text.rstrip("\x1a\n")
    # Excel lets a first line such as "sep=;" name the separator.
    if sep_line := re.match(r'"?sep=(.)"?[,;]*(?=\n)', text, re.IGNORECASE):
        text = text[sep_line.end() :]
        separator = separator or sep_line[1]
    is_guessed = separator is None
    separator = _checked(separator, text) if separator else _likeliest(text)
    if is_guessed and separator == "none":
        separator = _own_separator(text, remarks)
    if is_guessed and separator in SIGNS and _is_one_line_of_words(text):
        remarks.doubts.append(_("It has only one line, which is read as a list of words."))
        text = text.replace(SIGNS[separator], "\n")
        separator = "none"
    rows = kept(_rows(text, separator, remarks))
    if separator == "bar":  # A Markdown table has a line of dashes under its header.
        rows = [row for row in rows if not re.fullmatch(r"[:-]*---[:-]*", "".join(row.cells))] or rows
    # A list's first line may be a title, which has no bullet.
    if separator == "none" and all(_BULLET.match(row.cells[0]) for row in rows[1:] or rows):
        rows = [GridRow(row.line, [_BULLET.sub("", row.cells[0])]) for row in rows]
    return Grid(rows, separator)


def _is_one_line_of_words(text: str) -> bool:
    """Says whether a text has only one line, which is not plainly a header."""
    return "\n" not in text.strip() and not re.search(r"(?i)\bname\b", text)


def _checked(given: Separator, text: str) -> Separator:
    """Returns the separator that a teacher gave, by its name if it has one. Any other must be in the text."""
    names = {sign: name for name, sign in SIGNS.items()} | {" ": "spaces", "\\t": "tab"}
    separator = names.get(given, given)
    if separator not in SEPARATORS and separator not in text:
        cause = _("separator: no line has {text} in it.").format(text=quoted(given))
        raise IkydError(f"{cause} {hint(given, SEPARATORS)}")
    return separator


def _sample(text: str) -> list[str]:
    """Returns the first lines that aren't blank, without the spaces at their ends."""
    lines = (line.strip() for line in io.StringIO(text[:_SAMPLE_LETTERS]))
    return [*islice(filter(None, lines), _SAMPLE_ROWS)]


def _last_words(lines: list[str]) -> int:
    """Returns how many words from each line's end a column of numbers, or of yes and no, begins, or 0."""
    # The first line may be a header.
    rows = [line.split() for line in lines[1:] or lines]
    fewest_words = min(map(len, rows), default=0)
    for count in reversed(range(1, fewest_words)):
        if all(looks(row[-count]) in ("number", "yes/no") for row in rows):
            return count
    return 0


def _own_separator(text: str, remarks: Remarks) -> Separator:
    """Returns whatever follows a different name on every line, as in "perro//dog" or "sea horse 0".

    That is a guess, so it is remarked on. If there is no such thing, the separator is "none".
    """
    lines = _sample(text)
    if sign := _sign_on_every_line(lines):
        names = [line.partition(sign)[0] for line in lines]
    else:
        sign = "spaces"
        count = _last_words(lines)
        names = [line.rsplit(None, count)[0] for line in lines] if count else []
    if len(set(names)) <= max(2, 0.7 * len(lines)):
        return "none"
    doubt = _('Its columns seem to be parted by {sign}. If not, use the option separator = "none".')
    remarks.ask(
        doubt.format(sign=_("spaces") if sign == "spaces" else quoted(sign)),
        _("What is on each line?"),
        {_("A name, and then its facts"): {"separator": sign}, _("Just a name"): {"separator": "none"}},
    )
    return sign


def _sign_on_every_line(lines: list[str]) -> str:
    """Returns the made-up separator that comes first on every one of the lines, or "" if there is none."""
    signs = {match[1].strip() if match else "" for match in map(_OWN_SIGN.search, lines)}
    return signs.pop() if len(signs) == 1 else ""


def _likeliest(text: str) -> Separator:
    """Returns the separator that cuts most rows into the same number of cells."""
    lines = (line for line in io.StringIO(text[:_SAMPLE_LETTERS]) if line.strip())
    sample = "\n".join(islice(lines, _SAMPLE_ROWS))
    scores: dict[Separator, float] = {}
    for separator in (*SIGNS, *_GAPS):
        score = _score(sample, separator)
        if score is not None:
            scores[separator] = score
    # Spaces, and dashes that cut unevenly, count only where no sign will do.
    preferred = [name for name, score in scores.items() if name in SIGNS or (name == "dash" and score >= 1.5)]
    return max(preferred or scores, key=lambda name: scores[name], default="none")


def _score(sample: str, separator: Separator) -> float | None:
    """Returns how well a separator cuts the rows, where 1.5 is the best, or None if it cuts too few."""
    try:
        rows = [*_rows(sample, separator, Remarks(), is_sample=True)]
    except IkydError:
        return None
    widths = [len(row.cells) for row in rows if any(row.cells)]
    cut_rows = Counter(width for width in widths if width > 1)
    if not cut_rows:
        return None
    least_share = 1 / 4 if widths[0] > 1 else 1 / 2
    if cut_rows.total() < least_share * len(widths):
        return None
    # Rows whose last cells are left out are uneven, but are still cut.
    evenness = (cut_rows.total() + max(cut_rows.values()) / 2) / len(widths)
    return round(evenness, 1)


def _splitter(text: str, separator: Separator, *, is_sample: bool) -> Callable[[str], list[str]]:
    """Returns a function that cuts a line into cells, for a separator that the csv module can't take."""
    if separator == "none":
        return lambda line: [line]
    lines = _sample(text)
    if separator == "spaces" and not is_sample and 2 * sum("  " in line for line in lines) < len(lines):
        # Single spaces cut from the right, as a name may have spaces of its own.
        count = _last_words(lines) or max(1, min(len(line.split()) for line in lines) - 1)
        return lambda line: line.rsplit(None, count)
    return re.compile(_GAPS.get(separator) or re.escape(separator)).split


def _rows(text: str, separator: Separator, remarks: Remarks, *, is_sample: bool = False) -> Iterator[GridRow]:
    """Yields every row of a text. A sample may end within quotation marks, but a whole text may not."""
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
                doubt = _(
                    "A quotation mark in row {row} joins it with the rows up to {last}. If they are "
                    "separate cards, remove it."
                )
                remarks.doubts.append(doubt.format(row=line, last=reader.line_num))
            yield GridRow(line, [tidy(cell) if cell else cell for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        pass
    if not is_sample:
        raise IkydError(_("row {row} opens a quotation mark that is never closed.").format(row=line))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch(r'"([^"]|"")*"', cell) else cell
