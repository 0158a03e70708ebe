"""This module takes apart one cell that holds a quantity, such as 100C, $2.1 million or 5 ft 3 in."""

# ruff: noqa: RUF001 (the words are in many alphabets)

import re
from itertools import pairwise
from typing import NamedTuple

from ikyd.files.tables import cells as c
from ikyd.files.tables.options import Exact
from ikyd.rules import units
from ikyd.rules.cards import Number, column_key, to_number

DIGITS = r"[.,]?\d(?:[\d.,']|\ (?=\d{3}))*(?<![.,'])(?:[eE][-+−]?\d{1,3})?"
_MEASURE = re.compile(
    rf"""(?P<about>(?i:[~≈∼]|about\ |around\ |roughly\ |approx(?:\.|imately)?|circa\ |ca?\.|ca\ |约|約))?\ ?
    (?P<sign>[-+−–]?)\ ?(?P<before>[$€£¥₹]?)\ ?(?P<digits>[-+−–]?{DIGITS})
    (?:\ ?(?:±|\+/-|\+-)\ ?(?P<error>{DIGITS}))?
    (?P<gap>\ ?)(?P<unit>(?:[^\W\d_]|[%$€£¥₹°º˚℃℉\u3380-\u33df])(?:[^\W\d_]|[/·°\ ]|\^?[23]\b){{0,24}}?)?
    (?:\ ?(?:±|\+/-)\ ?(?P<late_error>{DIGITS})\ ?(?P=unit)?)?
    (?P<footnote>(?:\ ?(?:[*†‡]|\[[^\[\]]{{1,20}}\]|(?<!\d)(?<!\d\ )\([-−~≈$€£]?\d[^()]{{1,24}}\)))*)
    (?P<doubted>\?|\ \((?:approx|est)\.?\))?""",
    re.VERBOSE,
)
# These words multiply the number before them, by ten to this power.
_POWERS = {
    3: "thousand thousands tausend tsd tys тыс тысяч тысячи mila duizend 千 천",
    4: "万 萬 만",
    5: "lakh lakhs",
    6: """million millions mn mln mio mill millionen millón millon millones milhão milhões milione milioni
        miljoen miljon miljoner millioner milion miliony milionów milyon млн миллион миллиона
        миллионов 百万""",
    7: "crore crores 千万",
    8: "億 亿 억",
    9: """billion billions bn bln mrd mld milliard milliards milliarde milliarden miliardo miliardi miljard
        miljarder miliard miliardy miliardów milyar bilhão bilhões млрд миллиард миллиарда миллиардов
        mil_millones""",
    12: "trillion trillions tn trn billionen billón billones трлн 万亿",
}
_SCALES = {word.replace("_", " "): 10**power for power, words in _POWERS.items() for word in words.split()}
# These are also units or codes, so they multiply only beside money, or where the column shows that they do.
_SHORT_SCALES = {"k": 10**3, "K": 10**3, "mil": 10**3, "mille": 10**3, "bin": 10**3, "M": 10**6, "B": 10**9}
_OF_MONEY = _SHORT_SCALES | {"m": 10**6, "b": 10**9, "T": 10**12}
del _OF_MONEY["mil"]  # "$5 mil" is five thousand in Spanish, and five million in English.
_LONGEST_FIRST = sorted(_SCALES, key=len, reverse=True)
# Chinese, Japanese and Korean put no space after the word. 千克 and 千米 are units.
_SCALE_WORD = "|".join(word + ("(?![克米瓦卡焦])" if word > "\u2e80" else r"\b") for word in _LONGEST_FIRST)
_SCALE = re.compile(rf"(?i)(?<=\d) ?({_SCALE_WORD})\.?(?: (?:de|of|di)\b)?")
_SCALE_IN_A_HEADING = re.compile(rf"(?i)(?<![a-zа-я])({_SCALE_WORD})")
_PART = r"(\d{1,6}(?:\.\d{1,3})?) ?([^\W\d_]+)\.?"
_COMPOUND = re.compile(rf"{_PART},? ?{_PART}(?:,? ?{_PART})?")


class Quantity(NamedTuple):
    """These are the parts of one cell. Its `error` is 0 if it is rough but doesn't say by how much."""

    digits: str
    unit: str
    # The unit as the cell spells it, and the same if no space comes before it.
    spelling: str = ""
    suffix: str = ""
    error: Number | None = None
    has_a_footnote: bool = False
    # What a word such as "million" multiplies it by.
    scale: int = 1
    # The larger units of a cell such as "5 ft 3 in", whose digits count the smallest.
    larger_units: tuple[str, ...] = ()


def quantity_in(cell: str) -> Quantity | None:
    """Returns the parts of a cell, or None if it doesn't hold one quantity."""
    if len(cell) >= 60:
        return None
    text = units.with_exponents(units.narrowed(cell))
    if compound := _compound(text):
        return compound
    # An accountant puts a loss in brackets.
    text = re.sub(r"^\(([$€£¥₹][^()]+)\)$", r"-\1", text)
    text = re.sub(r"(\d+)[億亿억] ?(\d{1,4})(?=[万萬만])", lambda parts: parts[1] + parts[2].zfill(4), text)
    scale = 1
    if word := _SCALE.search(text):
        scale = _SCALES.get(word[1].lower(), 1)
        text = text[: word.start()] + text[word.end() :]
    parts = _MEASURE.fullmatch(text)
    if not parts:
        return None
    digits = (parts["sign"] + parts["digits"]).replace("−", "-")
    if isinstance(cell, Exact) and to_number(digits) is not None:
        digits = Exact(digits)
    unit = (parts["unit"] or "").strip()
    if not c.amount(digits) or (" " in unit and not units.known_unit(unit)):
        return None
    if parts["before"] and unit in _OF_MONEY and scale == 1:
        scale, unit = _OF_MONEY[unit], ""
    error: Number | None = None
    if margin := parts["error"] or parts["late_error"]:
        error = to_number(margin.replace(",", ".")) or 0
    elif parts["about"] or parts["doubted"]:
        error = 0
    spelling = unit
    suffix = "" if parts["gap"] else unit
    unit = units.usual_spelling(unit)
    if parts["before"]:
        unit = f"{parts['before']}{parts['gap']}{unit}".strip()
    return Quantity(digits, unit, spelling, suffix, error, bool(parts["footnote"]), scale)


def _compound(text: str) -> Quantity | None:
    """Returns a quantity that is given in ever smaller units, as 2 h 30 min is, in the smallest of them."""
    # Inches have no more than two digits, and the Swiss write a thousand as 1'000.
    text = re.sub(r"""^(\d+) ?['′’] ?(\d\d?(?:\.\d+)?) ?(?:["″”]|'')?$""", r"\1 ft \2 in", text)
    match = _COMPOUND.fullmatch(text)
    if not match:
        return None
    given = [*filter(None, match.groups())]
    numbers, spellings = given[::2], [*map(units.usual_spelling, given[1::2])]
    steps = [units.factor(larger, smaller) for larger, smaller in pairwise(spellings)]
    if not all(step > 1 and step.denominator == 1 for step in steps):
        return None
    *larger_units, unit = spellings
    total = sum(float(n) * units.factor(one, unit) for n, one in zip(numbers, spellings, strict=True))
    return Quantity(Exact(f"{total:.12g}"), unit, unit, larger_units=tuple(larger_units))


def heading_scale(title: str) -> int:
    """Returns what a heading such as "people (millions)" counts in, or 1."""
    word = _SCALE_IN_A_HEADING.search(title)
    return _SCALES.get(word[1].lower(), 1) if word else 1


def with_short_scales(title: str, found: dict[str, Quantity]) -> dict[str, Quantity]:
    """Returns the quantities with k, M and the like as multipliers, if their column shows that they are."""
    spelled = {one.unit for one in found.values()}
    short = spelled & _SHORT_SCALES.keys()
    # 7K and 8M may be classes, and 5k a race.
    may_be_codes = all(re.fullmatch(r"\d\d?[A-Z]?", cell) for cell in found)
    if not short or may_be_codes or re.search(r"\b(run|race|distance|gold|[ck]arats?)\b", column_key(title)):
        return found
    has_words = any(one.scale > 1 for one in found.values())
    # By themselves, K is likelier to be kelvins and B bytes, and a column that is all in M may be molar.
    is_mixed = len(spelled) > 1 and bool(short - {"K", "B"})
    if not (has_words or is_mixed or "k" in short):
        return found
    return {
        cell: one._replace(unit="", spelling="", suffix="", scale=_SHORT_SCALES[one.unit])
        if one.unit in short
        else one
        for cell, one in found.items()
    }
