"""This module knows the words that have an order of their own: days, months, dates, times and ordinals."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from ikyd.rules.grids.grid import Category

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH_LENGTHS = {
    **{"january": 31, "february": 28, "march": 31, "april": 30, "may": 31, "june": 30, "july": 31},
    **{"august": 31, "september": 30, "october": 31, "november": 30, "december": 31},
}
_DAYS_BEFORE = [0, *accumulate(_MONTH_LENGTHS.values())]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_Unit = Literal["days", "months", "minutes", "places"]


class NaturalOrder(NamedTuple):
    """This says how a category's amounts compare with what its words mean to anyone."""

    unit: _Unit
    # Whether a greater amount is always a later word.
    is_in_order: bool
    # How many units an amount of 1 is, if that is the same all along the category.
    step: Fraction | None


def _place_among(names: Sequence[str], word: str) -> int | None:
    """Returns the place of the name that a word is, or is short for."""
    word = word.removesuffix(".")
    return next((at for at, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None)


def _weekday(word: str) -> int | None:
    return _place_among(_WEEKDAYS, word)


def _month(word: str) -> int | None:
    return _place_among([*_MONTH_LENGTHS], word)


def _date(word: str) -> int | None:
    match = re.fullmatch(r"(?P<month>\S+) (?P<day>\d\d?)(st|nd|rd|th)?", word, re.ASCII) or re.fullmatch(
        r"(?P<day>\d\d?)(st|nd|rd|th)? (?P<month>\S+)", word, re.ASCII
    )
    if not match or (month := _month(match["month"])) is None:
        return None
    return _DAYS_BEFORE[month] + int(match["day"])


def _time_of_day(word: str) -> int | None:
    word = {"noon": "12pm", "midnight": "12am"}.get(word, word)
    if match := re.fullmatch(r"(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\.?", word, re.ASCII):
        hour = int(match[1]) % 12 + (12 if match[3] == "p" else 0)
        return hour * 60 + int(match[2] or 0)
    return None


def _clock_face(word: str) -> int | None:
    match = re.fullmatch(r"(\d\d?)(?::(\d\d)| o[’']clock)", word, re.ASCII)
    return int(match[1]) * 60 + int(match[2] or 0) if match else None


def _ordinal(word: str) -> int | None:
    word = word.removesuffix(" place")
    if match := re.fullmatch(r"(\d+)(st|nd|rd|th)", word, re.ASCII):
        return int(match[1])
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else None


# Each has a way to read a word, its unit, and the number after which it starts again.
_READERS: tuple[tuple[Callable[[str], int | None], _Unit, int | None], ...] = (
    (_weekday, "days", 7),
    (_month, "months", 12),
    (_date, "days", 365),
    (_time_of_day, "minutes", 24 * 60),
    (_clock_face, "minutes", 12 * 60),
    (_ordinal, "places", None),
)


def natural_order(category: Category) -> NaturalOrder | None:
    """Returns how a category follows the order of its own words, or None if they have no order."""
    items = sorted(category.items, key=lambda item: item.amount or 0)
    for read, unit, cycle in _READERS:
        values = [value for item in items if (value := read(item.name.casefold())) is not None]
        if len(values) < len(items):
            continue
        if not category.is_ordered:
            return NaturalOrder(unit, False, None)
        gaps = [later - earlier for earlier, later in pairwise(values)]
        if cycle and min(gaps) < 0:
            # Saturday, Sunday and Monday are in order, as they go less than once around the week.
            gaps = [gap % cycle for gap in gaps]
            if sum(gaps) >= cycle:
                return NaturalOrder(unit, False, None)
        if min(gaps) <= 0:
            return NaturalOrder(unit, False, None)
        rises = [(later.amount or 0) - (earlier.amount or 0) for earlier, later in pairwise(items)]
        steps = {Fraction(gap) / rise for gap, rise in zip(gaps, rises, strict=True)}
        return NaturalOrder(unit, True, steps.pop() if len(steps) == 1 else None)
    return None
