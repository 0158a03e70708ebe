"""This module reads a column of measures, such as 100C, $4, 6.5±0.2 or 9 × 10²⁵, as numbers with one unit."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.files.tables import cells as c
from ikyd.files.tables.meaning.quantities import Quantity, heading_scale, quantity_in, with_short_scales
from ikyd.files.tables.meaning.spans import OF_CODES, is_a_span
from ikyd.files.tables.options import Role, some
from ikyd.rules import units
from ikyd.rules.cards import Number, column_key

_PLAIN = re.compile(r"-?[\d.,]*")
# A letter after a number is a unit under these headings. Elsewhere 7C may be a class, and 4K a screen.
_LETTER_IS_A_UNIT = {
    "C": "temp|boil|melt|freez|high|low", "F": "temp|boil|melt|freez|high|low", "K": "temp|boil|melt|freez",
    "A": "current|amp|fuse", "V": "volt|batter", "W": "power|watt", "N": "force|weight", "J": "energy|work",
    "L": "volume|capacity", "l": "volume|capacity", "s": "time|duration|period", "h": "", "t": "",
}  # fmt: skip


class MeasureReading(NamedTuple):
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


def measures_in(title: str, cells: Counter[str], *, is_given: bool) -> MeasureReading | None:
    """Returns how to read a column of measures, or None if its cells need no more than a literal reading.

    `is_given` says that the teacher has asked for numbers, which settles each doubt about that.
    """
    if all(_PLAIN.fullmatch(cell) or c.is_unknown(cell) for cell in cells):
        return None
    known = Counter({cell: count for cell, count in cells.items() if not c.is_unknown(cell)})
    with_digits = [cell for cell in known if re.search(r"\d", cell)]
    found = {cell: measured for cell in with_digits if (measured := quantity_in(cell))}
    found = with_short_scales(title, found)
    spans = [cell for cell in with_digits if cell not in found and is_a_span(cell)]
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
    known: Counter[str], found: dict[str, Quantity], spans: list[str], *, is_mostly: bool
) -> MeasureReading | None:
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
    return MeasureReading(
        "text", doubt=text.format(cells=some(spans or [cell for cell in known if cell not in found]))
    )


def _as_codes(title: str, found: dict[str, Quantity]) -> MeasureReading | None:
    """Returns the reading as text, if what follows the numbers may be no unit, as in 7B, 3rd or 1990s."""
    strange = [one for one in found.values() if one.unit and not units.known_unit(one.unit)]
    # Chinese and Japanese put no space before any unit.
    strange = [one for one in strange if one.unit[0] not in units.CURRENCIES and one.unit[0] < "\u2e80"]
    if any(one.suffix or (len(one.unit) == 1 and one.unit.isupper()) for one in strange):
        return MeasureReading("text")
    lettered = {cell: one for cell, one in found.items() if one.suffix in _LETTER_IS_A_UNIT}
    if not lettered:
        return None
    heading = column_key(title)
    letters = {one.suffix for one in lettered.values()}
    if all(re.fullmatch(r"(1\d|20)\d0s", cell) for cell in lettered) or OF_CODES.search(heading):
        return MeasureReading("text")
    # No code has a sign or a decimal point, and no school has a class 78C.
    has_no_code = any(not one.digits.isdigit() for one in lettered.values())
    is_a_temperature = letters <= {"C", "F"} and any(len(one.digits) > 2 for one in lettered.values())
    if has_no_code or is_a_temperature or all(re.search(_LETTER_IS_A_UNIT[one], heading) for one in letters):
        return None
    if len(letters) > 1:
        return MeasureReading("text")
    text = _("It is read as text, since {cells} may be codes. If {unit} is a unit, read it as numbers.")
    return MeasureReading("text", doubt=text.format(cells=some([*lettered]), unit=quoted(letters.pop())))


def _as_numbers(title: str, found: dict[str, Quantity], *, is_given: bool) -> MeasureReading:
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
    # "5 ft 3 in" shows that the "6 ft" beside it is meant to be compared with it.
    compounded = {
        unit for one in found.values() if one.larger_units for unit in (one.unit, *one.larger_units)
    }
    is_compound = bool(used) and all(unit in compounded and units.factor(unit, used[0]) for unit in used)
    if len(used) > 1 and not (is_given or is_compound):
        return _mixed(used)
    if is_compound:
        used.sort(key=lambda unit: units.factor(unit, next(iter(compounded))))
    unit = of_heading if of_heading in used else next(iter(used), "")
    factors = {cell: units.factor(other, unit) for cell, other in unit_of.items() if other not in ("", unit)}
    counted_in = heading_scale(title)
    for cell, one in found.items():
        if one.scale > 1:
            factors[cell] = factors.get(cell, Fraction(1)) * one.scale / counted_in
    errors = {cell: one.error for cell, one in found.items() if one.error is not None}
    # Children read "hours" more easily than "h", so a teacher's whole word is kept.
    words = (one.spelling for one in found.values() if one.unit == unit and one.spelling.isalpha())
    unit = next((word for word in words if len(word) > 4 and units.singular(word) != word), unit)
    counts_things = units.singular(unit.casefold()) == units.singular(column_key(title))
    if counts_things or not any(one.unit for one in found.values()):
        unit = ""  # The heading says it already.
    notes: list[str] = []
    doubts: list[str] = []
    remarks = notes if is_given else doubts
    if unit:
        notes.append(_("Its unit is {unit}.").format(unit=quoted(unit)))
    if converted := [cell for cell, one in found.items() if factors.get(cell) or one.larger_units]:
        notes.append(_("It converts {cells}.").format(cells=some(converted)))
    if unit and any(not unit_of[cell] and one.digits != "0" for cell, one in found.items()):
        text = _("Only some cells say {unit}, and it is taken for all. If that is right, read it as numbers.")
        remarks.append(text.format(unit=quoted(unit)))
    if counted_in == 1 and (unscaled := _perhaps_unscaled(found)):
        text = _("Most cells have a word such as “million”, but {cells} is taken as it stands.")
        remarks.append(text.format(cells=some(unscaled)))
        if not is_given:
            doubts.append(_("If that is right, read it as numbers."))
    if errors:
        text = _("It has rough numbers, and cards show only the number in {cells}.")
        remarks.append(text.format(cells=some([*errors])))
        if not is_given:
            doubts.append(_("If that is right, read it as numbers. If not, read it as text."))
    if noted := [cell for cell, one in found.items() if one.has_a_footnote]:
        notes.append(_("Only the number is read in {cells}.").format(cells=some(noted)))
    digits = {cell: one.digits for cell, one in found.items()}
    return MeasureReading("number", digits, unit, factors, errors, " ".join(notes), " ".join(doubts))


def _perhaps_unscaled(found: dict[str, Quantity]) -> list[str]:
    """Returns the small numbers among millions, after which the teacher may have left the word out."""
    if 2 * sum(one.scale > 1 for one in found.values()) < len(found):
        return []
    bare = {cell: one.digits for cell, one in found.items() if one.scale == 1 and one.digits != "0"}
    return [cell for cell, digits in bare.items() if re.fullmatch(r"-?\d{1,3}([.,]\d\d?)?", digits)]


def _mixed(used: list[str]) -> MeasureReading:
    """Returns the reading as text of a column that has several units."""
    # "3 Main" and "5 High" are addresses.
    if not any(units.known_unit(unit) or len(unit) < 3 for unit in used):
        return MeasureReading("text")
    text = _("It mixes the units {units}, so it is read as text, and its sizes can’t be compared.")
    if all(units.factor(unit, used[0]) for unit in used):
        advice = _("To convert them to one unit, read it as numbers.")
    else:
        advice = _("Write them all in one unit, or read it as text.")
    return MeasureReading("text", doubt=f"{text.format(units=some(used))} {advice}")
