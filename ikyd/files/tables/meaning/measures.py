"""This module reads a column of measures, such as 100C, $4, 6.5±0.2 or 9 × 10²⁵, as numbers with one unit."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.files.tables import cells as c
from ikyd.files.tables.options import Exact, Role, some
from ikyd.rules import units
from ikyd.rules.cards import Number, column_key, to_number

_DIGITS = r"[.,]?\d(?:[\d.,']|\ (?=\d{3}))*(?<![.,'])(?:[eE][-+−]?\d{1,3})?"
_MEASURE = re.compile(
    rf"""(?P<about>(?i:[~≈∼]|about\ |around\ |roughly\ |approx(?:\.|imately)?|circa\ |ca?\.|ca\ |约|約))?\ ?
    (?P<sign>[-+−–]?)\ ?(?P<before>[$€£¥₹]?)\ ?(?P<digits>[-+−–]?{_DIGITS})
    (?:\ ?(?:±|\+/-|\+-)\ ?(?P<error>{_DIGITS}))?
    (?P<gap>\ ?)(?P<unit>(?:[^\W\d_]|[%$€£¥₹°º˚℃℉\u3380-\u33df])(?:[^\W\d_]|[/·°\ ]|\^?[23]\b){{0,24}}?)?
    (?:\ ?(?:±|\+/-)\ ?(?P<late_error>{_DIGITS})\ ?(?P=unit)?)?
    (?P<footnote>(?:\ ?(?:[*†‡]|\[[^\[\]]{{1,20}}\]))*)(?P<doubted>\?|\ \((?:approx|est)\.?\))?""",
    re.VERBOSE,
)
# A limit or a range says where a number lies, but not what it is.
_SPAN = re.compile(
    rf"""(?i)(?:[<>≤≥]=?|(?:up\ to|over|under|(?:less|more)\ than|at\ (?:least|most))\ )
    \ ?[-−$€£]?{_DIGITS}\D{{0,12}}
    |[~≈]?[-−$€£]?{_DIGITS}[^\d.,]{{0,4}}?(?:[-–—~〜]|\ to\ )\ ?[-−$€£]?{_DIGITS}\D{{0,12}}
    |{_DIGITS}\+\D{{0,12}}""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?[\d.,]*")
_OF_CODES = re.compile(
    r"\b(class|form|grade|group|room|seat|set|size|flat|bus|route|model|type|pencil|decade)\b"
)
# A letter after a number is a unit under these headings. Elsewhere 7C may be a class, and 4K a screen.
_LETTER_IS_A_UNIT = {
    "C": "temp|boil|melt|freez|high|low", "F": "temp|boil|melt|freez|high|low", "K": "temp|boil|melt|freez",
    "A": "current|amp|fuse", "V": "volt|batter", "W": "power|watt", "N": "force|weight", "J": "energy|work",
    "L": "volume|capacity", "l": "volume|capacity", "s": "time|duration|period", "h": "", "t": "",
}  # fmt: skip


class _Measured(NamedTuple):
    """These are the parts of one cell. Its `error` is 0 if it is rough but doesn't say by how much."""

    digits: str
    unit: str
    # The unit as the cell spells it, and the same if no space comes before it.
    spelling: str
    suffix: str
    error: Number | None
    has_a_footnote: bool


class Measures(NamedTuple):
    """This is how a column that holds measures is to be read."""

    role: Role
    # The bare number in each cell that holds more than that.
    digits: Mapping[str, str] = {}
    unit: str = ""
    # What each cell in another unit must be multiplied by, and how far off each rough cell may be.
    factors: Mapping[str, Fraction] = {}
    errors: Mapping[str, Number] = {}
    note: str = ""
    doubt: str = ""


def _measured(cell: str) -> _Measured | None:
    if len(cell) >= 60:
        return None
    parts = _MEASURE.fullmatch(units.with_exponents(units.narrowed(cell)))
    if not parts:
        return None
    digits = (parts["sign"] + parts["digits"]).replace("−", "-")
    if isinstance(cell, Exact) and to_number(digits) is not None:
        digits = Exact(digits)
    unit = (parts["unit"] or "").strip()
    if not c.amount(digits) or (" " in unit and not units.known_unit(unit)):
        return None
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
    return _Measured(digits, unit, spelling, suffix, error, bool(parts["footnote"]))


def measures_in(title: str, cells: Counter[str], *, is_given: bool) -> Measures | None:
    """Returns how to read a column of measures, or None if its cells need no more than a literal reading.

    `is_given` says that the teacher has asked for numbers, which settles each doubt about that.
    """
    if all(_PLAIN.fullmatch(cell) or c.is_unknown(cell) for cell in cells):
        return None
    known = Counter({cell: count for cell, count in cells.items() if not c.is_unknown(cell)})
    with_digits = [cell for cell in known if re.search(r"\d", cell)]
    found = {cell: measured for cell in with_digits if (measured := _measured(cell))}
    spans = [cell for cell in with_digits if cell not in found and _SPAN.fullmatch(units.narrowed(cell))]
    if not found and not spans:
        return None
    if not is_given:
        remarked = [cell for cell in with_digits if cell not in found and c.remarked_amount(cell)]
        numbers, limits, remarks = (sum(known[cell] for cell in sort) for sort in (found, spans, remarked))
        if any(re.fullmatch(r"0\d+", cell) for cell in with_digits):
            return None
        if 2 * numbers < known.total() or numbers + limits + remarks < 0.8 * known.total():
            return _as_text(known, found, spans, is_mostly=2 * (numbers + limits) > known.total())
        if codes := _as_codes(title, found):
            return codes
    return _as_numbers(title, found, is_given=is_given)


def _as_text(
    known: Counter[str], found: dict[str, _Measured], spans: list[str], *, is_mostly: bool
) -> Measures | None:
    """Returns a doubt about a column of text in which most cells speak of numbers."""
    # A few ranges that come again and again, such as age groups, are meant as labels.
    are_labels = 2 * len(known) <= known.total()
    has_codes = any(one.suffix and not units.known_unit(one.suffix) for one in found.values())
    if not is_mostly or are_labels or has_codes:
        return None
    text = _(
        "It is read as text, since there is no one number in {cells}. To compare sizes, write one number in "
        "each cell, or read it as numbers, which makes such cells unknown."
    )
    return Measures(
        "text", doubt=text.format(cells=some(spans or [cell for cell in known if cell not in found]))
    )


def _as_codes(title: str, found: dict[str, _Measured]) -> Measures | None:
    """Returns the reading as text, if what follows the numbers may be no unit, as in 7B, 3rd or 1990s."""
    strange = [one for one in found.values() if one.unit and not units.known_unit(one.unit)]
    # Chinese and Japanese put no space before any unit.
    strange = [one for one in strange if one.unit[0] not in units.CURRENCIES and one.unit[0] < "\u2e80"]
    if any(one.suffix or (len(one.unit) == 1 and one.unit.isupper()) for one in strange):
        return Measures("text")
    lettered = {cell: one for cell, one in found.items() if one.suffix in _LETTER_IS_A_UNIT}
    if not lettered:
        return None
    heading = column_key(title)
    letters = {one.suffix for one in lettered.values()}
    if all(re.fullmatch(r"(1\d|20)\d0s", cell) for cell in lettered) or _OF_CODES.search(heading):
        return Measures("text")
    # No code has a sign or a decimal point, and no school has a class 78C.
    has_no_code = any(not one.digits.isdigit() for one in lettered.values())
    is_a_temperature = letters <= {"C", "F"} and any(len(one.digits) > 2 for one in lettered.values())
    if has_no_code or is_a_temperature or all(re.search(_LETTER_IS_A_UNIT[one], heading) for one in letters):
        return None
    if len(letters) > 1:
        return Measures("text")
    text = _("It is read as text, since {cells} may be codes. If {unit} is a unit, read it as numbers.")
    return Measures("text", doubt=text.format(cells=some([*lettered]), unit=quoted(letters.pop())))


def _as_numbers(title: str, found: dict[str, _Measured], *, is_given: bool) -> Measures:
    of_heading = units.split_heading(title)[1]
    spelled = {one.unit for one in found.values()}
    plurals = {units.singular(unit): unit for unit in spelled if units.singular(unit) != unit}
    # Words that differ only in case are one unit, and symbols such as mW and MW are not.
    by_key: dict[str, str] = {}
    unit_of = {}
    for cell, one in found.items():
        unit = plurals.get(one.unit, one.unit) or of_heading
        unit_of[cell] = by_key.setdefault(unit if units.known_unit(unit) else unit.casefold(), unit)
    used = [unit for unit, _count in Counter(filter(None, unit_of.values())).most_common()]
    if len(used) > 1 and not is_given:
        return _mixed(used)
    unit = of_heading if of_heading in used else next(iter(used), "")
    factors = {cell: units.factor(other, unit) for cell, other in unit_of.items() if other not in ("", unit)}
    errors = {cell: one.error for cell, one in found.items() if one.error is not None}
    # Children read "hours" more easily than "h", so a teacher's whole word is kept.
    words = (one.spelling for one in found.values() if one.unit == unit and one.spelling.isalpha())
    unit = next((word for word in words if len(word) > 4 and units.singular(word) != word), unit)
    if not any(one.unit for one in found.values()):
        unit = ""  # The heading says it already.
    notes: list[str] = []
    doubts: list[str] = []
    remarks = notes if is_given else doubts
    if unit:
        notes.append(_("Its unit is {unit}.").format(unit=quoted(unit)))
    if converted := [cell for cell, factor in factors.items() if factor]:
        notes.append(_("It converts {cells}.").format(cells=some(converted)))
    if unit and any(not unit_of[cell] and one.digits != "0" for cell, one in found.items()):
        text = _("Only some cells say {unit}, and it is taken for all. If that is right, read it as numbers.")
        remarks.append(text.format(unit=quoted(unit)))
    if errors:
        text = _("It has rough numbers, and cards show only the number in {cells}.")
        remarks.append(text.format(cells=some([*errors])))
        if not is_given:
            doubts.append(_("If that is right, read it as numbers. If not, read it as text."))
    if noted := [cell for cell, one in found.items() if one.has_a_footnote]:
        notes.append(_("Only the number is read in {cells}.").format(cells=some(noted)))
    digits = {cell: one.digits for cell, one in found.items()}
    return Measures("number", digits, unit, factors, errors, " ".join(notes), " ".join(doubts))


def _mixed(used: list[str]) -> Measures:
    """Returns the reading as text of a column that has several units."""
    # "3 Main" and "5 High" are addresses.
    if not any(units.known_unit(unit) or unit.endswith("illion") or len(unit) < 3 for unit in used):
        return Measures("text")
    text = _("It mixes the units {units}, so it is read as text, and its sizes can’t be compared.")
    if all(units.factor(unit, used[0]) for unit in used):
        advice = _("To convert them to one unit, read it as numbers.")
    else:
        advice = _("Write them all in one unit, or read it as text.")
    return Measures("text", doubt=f"{text.format(units=some(used))} {advice}")
