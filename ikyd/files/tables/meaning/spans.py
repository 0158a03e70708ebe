"""This module judges a column that stays text although it speaks of numbers, as limits and ranges do."""

import math
import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from ikyd.common.translation import _
from ikyd.files.tables import cells as c
from ikyd.files.tables.meaning.quantities import DIGITS, quantity_in
from ikyd.files.tables.options import some
from ikyd.rules import units
from ikyd.rules.cards import column_key

_BELOW = r"[<≤]=?|(?:up\ to|under|less\ than|at\ most|bis(?:\ zu)?|hasta|jusqu[’']à|до)\ "
_ABOVE = r"[>≥]=?|(?:over|more\ than|at\ least|über|más\ de|plus\ de|более)\ "
# A limit or a range says where a number lies, but not what it is.
_SPAN = re.compile(
    rf"""(?ix)(?:(?P<below>{_BELOW})|(?P<above>{_ABOVE})
    |[~≈]?(?P<start>[-−$€£]?{DIGITS})[^\d.,]{{0,4}}?(?:[-–—~〜]|\ to\ ))?
    \ ?(?P<end>[-−$€£]?{DIGITS})(?P<more>\+)?(?P<words>\D{{0,24}})"""
)
_BEGINS_WITH_A_NUMBER = re.compile(rf"(?ix)(?:{_BELOW}|{_ABOVE}|about|approx\.?|ca?\.)?[-+−–~≈($€£¥₹.\ ]*\d")
# These are 7B, 3rd, 1990s, 007, 4x4 and 2B14.
_CODE = re.compile(r"(?i)\d\d?[ -]?[^\W\d_]|\d+(st|nd|rd|th)\b.*|\d+0s|0\d.*|\d+[a-z]+\d\w*")
OF_CODES = re.compile(
    r"\b(class|form|grade|group|room|seat|set|size|flat|bus|route|model|type|pencil|decade)\b"
)


def _span(cell: str) -> re.Match[str] | None:
    parts = _SPAN.fullmatch(units.narrowed(cell)) if len(cell) < 60 else None
    return parts if parts and any(parts.group("below", "above", "start", "more")) else None


def is_a_span(cell: str) -> bool:
    """Says whether a cell is a limit or a range, such as <5, 65+ or 10-14 m."""
    return bool(_span(cell))


def _size(text: str, words: str = "") -> float | None:
    """Returns a quantity's size, such that those in different units can be compared."""
    found = quantity_in(text + words) or quantity_in(text)
    amount = found and c.amount(found.digits)
    if not (found and amount):
        return None
    unit = units.known_unit(found.unit)
    number = amount.with_a_point or amount.with_a_comma or 0
    return float(min(max(number * found.scale * (unit.size if unit else 1), -1e300), 1e300))


def do_overlap(cells: Collection[str]) -> bool:
    """Says whether one cell may be true of another's card, as "<1" is of 0.1. 0-5 and 5-9 only touch."""
    spans = {cell: parts for cell in cells if (parts := _span(cell))}
    if not spans:
        return False
    ranges = set()
    for parts in spans.values():
        end, start = (_size(parts[name] or parts["end"], parts["words"]) for name in ("end", "start"))
        if start is not None and end is not None:
            least = -math.inf if parts["below"] else min(start, end)
            ranges.add((least, math.inf if parts["above"] or parts["more"] else max(start, end)))
    numbers = {size for cell in cells if cell not in spans and (size := _size(cell)) is not None}
    in_order = sorted(ranges | {(number, number) for number in numbers})
    if any(later[0] < earlier[1] for earlier, later in pairwise(in_order)):
        return True
    # A range takes in its own ends, where "<1" leaves 1 out.
    return any(not numbers.isdisjoint(ends) for ends in ranges if all(map(math.isfinite, ends)))


def doubt_about_text(title: str, cells: Counter[str]) -> str:
    """Returns a doubt if most cells begin with a number, unless they are codes or a few repeated labels."""
    known = Counter({cell: count for cell, count in cells.items() if not c.is_unknown(cell)})
    numbered = [cell for cell in known if _BEGINS_WITH_A_NUMBER.match(units.narrowed(cell[:60]))]
    are_labels = 2 * len(known) <= known.total() and len(known) <= 12
    if are_labels or 2 * sum(known[cell] for cell in numbered) <= known.total():
        return ""
    codes = [cell for cell in numbered if _CODE.fullmatch(cell)]
    has_leading_zeros = any(re.fullmatch(r"0\d+", cell) for cell in codes)
    are_one_word = OF_CODES.search(column_key(title)) and all(map(str.isalnum, numbered))
    if has_leading_zeros or are_one_word or 2 * len(codes) > len(numbered):
        return ""
    text = _(
        "It is read as text, so the numbers in {cells} can’t be compared. To compare them, write one number "
        "in each cell, all in one unit. If they are labels, read it as text."
    )
    return text.format(cells=some(numbered))
