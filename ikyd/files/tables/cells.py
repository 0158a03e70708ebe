"""A cell may mean unknown, yes or no, a number with a decimal point or a decimal comma, or a picture."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ikyd.files.tables.options import Exact
from ikyd.rules.cards import Number, to_number

UNKNOWN = frozenset({"", "?", "??", "???", "n/a", "n.a.", "n.a", "unknown", "#n/a", "#nv", "<na>"})
# In a column of text these can be real values: Na is sodium, Nan a name, and null a German number.
UNKNOWN_IN_CAPITALS = frozenset({"na", "nan", "null"})
DASHES = frozenset({"-", "--", "–", "—"})
TICKS = frozenset("✓✔☑✅√")
# A cross is a yes, unless it stands beside ticks.
CROSSES = frozenset("x×✗✘✖❌")
YES = TICKS | CROSSES | {
    "yes", "y", "true", "t", "1", "ja", "j", "wahr", "waar", "oui", "vrai", "sí", "si", "sì", "sim", "vero",
    "verdadero", "да",
}  # fmt: skip
NO = frozenset(
    {"no", "n", "false", "f", "0", "nein", "nee", "falsch", "onwaar", "non", "faux", "não", "falso",
     "нет", "☐"}
)  # fmt: skip

_SPREADSHEET_ERROR = re.compile(r"#[a-z/0]+[!?]")
_PARTS = re.compile(
    r"(?P<sign>[+-]?) ?(?P<before>[$€£¥₹]?) ?(?P<digits>[+-]?[.,]?\d[\d.,' ]*?(?:[eE][+-]?\d{1,3})?) ?"
    r"(?P<after>[%€$£]|°[CF]?|(?<= )[^\W\d_][\w/²³]{0,11}|[kcm]?[mg])?[*†‡]*"
)
_WITH_A_POINT = re.compile(
    r"[+-]?([1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d*)(\.\d*)?([eE][+-]?\d+)?"
)
_WITH_A_COMMA = re.compile(r"[+-]?([1-9]\d{0,2}([. ']\d{3})+|\d*)(,\d+)?([eE][+-]?\d+)?")
# This finds the remarks in "2.25 (graphite)", "14[3]" and "about 40".
_REMARK = re.compile(r"(?i)^(?:[~≈]|about |approx\.? |ca?\. ?)\s*|\s*(?:\([^()]*\)|\[[^\[\]]*\])$")
_PICTURE_FILE = re.compile(r"(?i).\.(jpe?g|jfif|png|webp|hei[cf]|gif|bmp|tiff?|svg|avif)$")
_DAY = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
DATE = re.compile(_DAY)
TIMESTAMP = re.compile(rf"{_DAY}(T|,? )\d\d?:\d\d")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "\uff0e": ".", "\uff0c": ",", "\uff0d": "-", "\u066b": "."}
)


class Amount(NamedTuple):
    """An amount is what a cell is worth if the point is the decimal sign, and if the comma is."""

    with_a_point: Number | None
    with_a_comma: Number | None
    unit: str = ""

    @property
    def evidence(self) -> str | None:
        """Returns the decimal sign, if only one of the two makes sense of the cell."""
        if self.with_a_point is None:
            return "comma"
        if self.with_a_comma is None:
            return "point"
        return None


def key(cell: str) -> str:
    """Returns a cell as it is looked up in the sets above: in lowercase, and without a footnote's star."""
    return cell.casefold().rstrip("*\ufe0f") or cell


def is_unknown(cell: str) -> bool:
    """Says whether a cell would mean "unknown" in a column of numbers, or of yes and no."""
    word = key(cell)
    if isinstance(cell, Exact):
        return not cell
    return (
        word in UNKNOWN
        or word in UNKNOWN_IN_CAPITALS
        or word in DASHES
        or word == "arguable"
        or is_error(word)
    )


def is_error(word: str) -> bool:
    """Says whether a cell's key is a spreadsheet's error, such as "#div/0!"."""
    return word.startswith("#") and bool(_SPREADSHEET_ERROR.fullmatch(word))


def amount(cell: str) -> Amount | None:
    """Returns what a cell is worth as a number, or None if it is not one."""
    if isinstance(cell, Exact):
        number = to_number(cell.removesuffix("%"))
        if number is not None:
            return Amount(number, number, "%" if cell.endswith("%") else "")
    return _amount(cell) if len(cell) < 60 else None


def remarked_amount(cell: str) -> Amount | None:
    """Returns what a cell is worth as a number, even if it has a remark beside it, as "about 40" has."""
    return amount(cell) or amount(_REMARK.sub("", cell))


@lru_cache(maxsize=4096)
def _amount(cell: str) -> Amount | None:
    if not cell.isascii():
        cell = "".join(str(unicodedata.decimal(sign, sign)) for sign in cell.translate(_SIGNS))
    parts = _PARTS.fullmatch(cell.removeprefix("'"))
    # A leading zero marks a code, such as 007, rather than an amount.
    if not parts or re.match(r"0\d", parts["digits"]):
        return None
    digits = parts["sign"] + parts["digits"].strip()
    plain = digits.replace(" ", "").replace("'", "")
    point = to_number(plain.replace(",", "")) if _WITH_A_POINT.fullmatch(digits) else None
    comma = to_number(plain.replace(".", "").replace(",", ".")) if _WITH_A_COMMA.fullmatch(digits) else None
    if point is None and comma is None:
        return None
    return Amount(point, comma, parts["before"] or parts["after"] or "")


def looks(cell: str) -> str | None:
    """Returns "number", "yes/no" or "text", going by this cell alone, or None if the cell is unknown."""
    if is_unknown(cell):
        return None
    if amount(cell):
        return "number"
    if key(cell) in YES or key(cell) in NO:
        return "yes/no"
    return "text"


def is_picture_file(cell: str) -> bool:
    return bool(_PICTURE_FILE.search(cell))


def is_picture(cell: str) -> bool:
    """Says whether a cell is an emoji or a shape."""
    signs = cell.removeprefix("small ")
    return (
        0 < len(signs) <= 16 and unicodedata.category(signs[0]) == "So" and not any(map(str.isalnum, signs))
    )
