"""This module finds the numbers in a category's items, such as "$1,250" or "102 inches"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ikyd.rules.cards import Number, to_number

# Straight after a letter, a hyphen or a period belongs to the name, as in "K-1" and "No.1".
_MEASURE = re.compile(
    r"""(?P<before>[^0-9]*?)
    (?P<number>(?:(?<!\w)-)?(?:(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|(?<!\w)\.[0-9]+))
    (?P<after>[^0-9]*)""",
    re.VERBOSE,
)
# These are the ways in which the end of a unit can change for a plural.
_ENDINGS = [
    ("", ""), ("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"),
    ("foot", "feet"), ("tooth", "teeth"), ("goose", "geese"), ("mouse", "mice"), ("die", "dice"),
    ("child", "children"), ("person", "people"), ("penny", "pence"), ("ox", "oxen"),
]  # fmt: skip


class Measures(NamedTuple):
    amounts: list[Number]
    # What is written before and after an amount.
    before: str
    after: str


def measures_of(names: Sequence[str]) -> Measures | None:
    """Returns the items' numbers if each is a different number, and all have the same words around it."""
    matches = [match for name in names if (match := _MEASURE.fullmatch(_with_a_plain_minus(name)))]
    amounts = [to_number(match["number"].replace(",", "")) or 0 for match in matches]
    if len({*amounts}) < len(names):
        return None
    # Any number but 1 is likely to have the plural, and the largest most of all.
    place = max(range(len(names)), key=lambda at: (abs(amounts[at]) != 1, abs(amounts[at])))
    before, after = matches[place].group("before", "after")
    if all(match["before"] == before and _is_same_unit(match["after"], after) for match in matches):
        return Measures(amounts, before, after)
    return None


def _with_a_plain_minus(name: str) -> str:
    """Returns a name with any minus sign as a hyphen beside its number, so that "−$5" becomes "$-5"."""
    return re.sub(r"^-([$€£¥])", r"\1-", re.sub("[−–]", "-", name))


def _is_same_unit(unit: str, plural: str) -> bool:
    """Says whether a unit is this plural or its singular, as "foot tall" is of "feet tall"."""
    words, plurals = (re.findall(r"\w+|\S", one) for one in (unit, plural))
    return len(words) == len(plurals) and all(
        any(word.endswith(end) and word.removesuffix(end) + new == other for end, new in _ENDINGS)
        for word, other in zip(words, plurals, strict=True)
    )
