"""This module knows the common units of measure, and writes a number with its unit for people to read."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

# Each line has a unit as it is shown, and its other spellings. Those of one quantity also have their sizes.
_UNITS = """
    mm, millimeters, millimetres, мм, 毫米 = length 0.001
    cm, centimeters, centimetres, см, 厘米 = length 0.01
    m, meters, metres, м, 米 = length 1
    km, kilometers, kilometres, км, 公里, 千米 = length 1000
    μm, µm, microns = length 0.000001
    nm, nanometers, nanometres = length 0.000000001
    in, inches, inch = length 0.0254
    ft, feet, foot = length 0.3048
    yd, yards = length 0.9144
    miles, mi = length 1609.344
    mg, milligrams, мг = mass 0.001
    g, grams, grammes, \u0433, 克 = mass 1
    kg, kilograms, kilos, kgs, кг, 公斤, 千克 = mass 1000
    tonnes, t = mass 1000000
    oz, ounces = mass 28.349523125
    lb, lbs, pounds = mass 453.59237
    ml, milliliters, millilitres, мл, 毫升 = volume 0.001
    cl, centiliters, centilitres = volume 0.01
    L, l, liters, litres, л, 升 = volume 1
    ms, milliseconds = time 0.001
    s, seconds, secs, 秒 = time 1
    min, minutes, mins = time 60
    h, hours, hrs, hr = time 3600
    days = time 86400
    weeks = time 604800
    months = age 1
    years, yrs, yr, years old = age 12
    years ago
    °C, C, oC, degrees Celsius, degrees C, deg C, degC, Celsius, centigrade
    °F, F, degrees Fahrenheit, degrees F, deg F, degF, Fahrenheit
    K, kelvins
    °, degrees, deg
    %, percent, per cent, pct
    $, dollars, USD
    €, euros, EUR
    £, GBP
    ¥, yen, JPY
    ₹, rupees, INR
    m/s, meters per second, metres per second
    km/h, kph, kmh, kmph, kilometers per hour, kilometres per hour
    mph, miles per hour
    cm², cm2, sq cm, square centimeters, square centimetres
    m², m2, sq m, square meters, square metres
    km², km2, sq km, square kilometers, square kilometres
    cm³, cm3, cc
    m³, m3
    g/cm³, g/cm3, g/cc
    kg/m³, kg/m3
    m/s², m/s2
    V, volts
    A, amps
    W, watts
    N, newtons
    J, joules
    Hz, hertz
    kcal, calories
    Ω, ohms
    kJ/mol
    g/ml
    cm/s
    ha, hectares
"""
# These have no other spelling, and their letter case tells them apart.
_SYMBOLS = (
    "km/s g/mol kJ kW MW mW kWh mV kV mA kHz MHz GHz Pa kPa hPa atm dB eV AU ly ppm bpm rpm kB MB GB TB"
)
CURRENCIES = "$€£¥₹"
# A column's numbers are all written as 2500, as 2,500 or as 2.5 × 10³.
Notation = Literal["plain", "grouped", "powers"]
# A number may have this many more zeros than is easy to read, if that spares its column powers of ten.
_SPARE_ZEROS = 3
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_POWER_OF_TEN = re.compile(
    r"(?:(?<=\d) ?[×xX*·⋅] ?|(?<![\w.,])(?P<alone>))10"
    r"(?:(?:\^|\*\*)\(?(?P<typed>[-−+]?\d{1,3})\)?(?!\d)|(?P<raised>[⁻⁺]?[⁰¹²³⁴-⁹]{1,3}))"
)
_WIDE_OR_NARROW = re.compile("[\u3000\uff01-\uffee]+")
_IN_BRACKETS = re.compile(r"(?P<name>.*?\S)[ _]?[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]")
_AT_THE_END = re.compile(r"(?P<name>.*?[^\s_,/])(?P<joint>[ _]in[ _]|, ?| ?/ ?|[ _])(?P<unit>[^\s_]+)")


class KnownUnit(NamedTuple):
    """A known unit has its spellings, with the usual one first. It converts to others of its quantity."""

    spellings: tuple[str, ...]
    quantity: str = ""
    size: Fraction = Fraction(1)


def _by_spelling() -> dict[str, KnownUnit]:
    units = {symbol: KnownUnit((symbol,)) for symbol in _SYMBOLS.split()}
    for line in _UNITS.strip().splitlines():
        listed, _sign, measure = line.strip().partition(" = ")
        quantity, _space, size = measure.partition(" ")
        unit = KnownUnit(tuple(listed.split(", ")), quantity, Fraction(size or 1))
        for spelling in unit.spellings:
            units[spelling] = unit
            # "Mm" is not "mm", but "KG" and "Meters" are what they seem.
            if len(spelling) > 2 or spelling in ("cm", "km", "kg", "ml", "lb", "oz", "ft", "°C", "°F"):
                units[spelling.lower()] = units[singular(spelling).lower()] = unit
    return units


def singular(unit: str) -> str:
    """Returns a unit as it follows the number 1, such as "year" for "years"."""
    if unit == "feet":
        return "foot"
    return re.sub(r"(?<=^[a-z]{2}[a-rt-z])s$|(?<=[a-z]{2}ch)es$|(?<=[a-z]{3}[a-rtv-z])s$", "", unit)


_KNOWN = _by_spelling()


def known_unit(text: str) -> KnownUnit | None:
    """Returns the unit that a text spells, if it is a common one."""
    text = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", text)).replace("° ", "°").replace("^", "")
    return _KNOWN.get(text) or _KNOWN.get(text.lower() if len(text) > 1 and text != "Mm" else text)


def usual_spelling(unit: str) -> str:
    known = known_unit(unit)
    return known.spellings[0] if known else unit


def factor(unit: str, wanted: str) -> Fraction:
    """Returns how many of the wanted unit make one of this, or 0 if they don't measure the same thing."""
    one, other = known_unit(unit), known_unit(wanted)
    if one and other and one.quantity and one.quantity == other.quantity:
        return one.size / other.size
    return Fraction(0)


def split_heading(heading: str) -> tuple[str, str]:
    """Returns what a heading such as "mass (kg)" or "height_cm" measures, and its unit, which may be ""."""
    if parts := _IN_BRACKETS.fullmatch(narrowed(heading)):
        if known_unit(parts["unit"]):
            return parts["name"], usual_spelling(parts["unit"])
    elif (parts := _AT_THE_END.fullmatch(heading)) and (known := known_unit(parts["unit"])):
        word = parts["unit"]
        # "Vitamin C", "rainy days", "temp min" and "goals in" name no unit.
        is_a_symbol = len(word) > 1 and (word.lower() == known.spellings[0].lower() or word in ("lbs", "usd"))
        is_a_word = word.lower() in ("min", "in", "ha", "days", "weeks", "months", "years", "miles")
        is_set_off = "in" in parts["joint"] or (parts["joint"].strip() in ("/", ",") and len(word) < 3)
        if is_set_off or word in ("m", "g", "%", *CURRENCIES) or (is_a_symbol and not is_a_word):
            return parts["name"], known.spellings[0]
    return heading, ""


def narrowed(text: str) -> str:
    """Returns a text with the ordinary form of each full-width or half-width character. It leaves x² be."""
    return _WIDE_OR_NARROW.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)


def with_exponents(text: str) -> str:
    """Returns a text with each number such as 9 × 10²⁵ or 9 x 10^25 written as 9e25."""

    def exponent(power: re.Match[str]) -> str:
        digits = unicodedata.normalize("NFKC", power["typed"] or power["raised"]).replace("−", "-")
        return f"e{digits}" if power["alone"] is None else f"1e{digits}"

    return _POWER_OF_TEN.sub(exponent, text)


def with_raised_powers(text: str) -> str:
    """Returns a text with 10²⁴ in place of 10^24."""
    return re.sub(r"(?<=\b10)\^(-?[0-9]+)", lambda power: power[1].translate(_SUPERSCRIPTS), text)


def readable(digits: str, notation: Notation | None = None) -> str:
    """Returns a number in a column's notation. With none, it has a power of ten if it has too many zeros."""
    if notation in (None, "plain") and len(digits) < 7:
        return digits
    number = Decimal(digits)
    power = number.adjusted()
    if notation == "powers":
        has_a_power = bool(number and power)
    else:
        has_a_power = _has_many_zeros(digits, spare=0 if notation is None else _SPARE_ZEROS)
    if has_a_power:
        figures = digits.replace(".", "").strip("-0")
        mantissa = f"{'-' if number < 0 else ''}{figures[0]}.{figures[1:]}".removesuffix(".")
        return f"{mantissa} × 10{str(power).translate(_SUPERSCRIPTS)}"
    return f"{number:,f}" if notation == "grouped" or (notation and power >= 6) else digits


def _has_many_zeros(digits: str, spare: int) -> bool:
    power = Decimal(digits).adjusted()
    return power <= -5 - spare or (power >= 12 + spare and digits.endswith("0000"))


def notation_for(least: str, most: str) -> Notation:
    """Returns the one way to write a column's numbers, given the digits of the least and greatest in size."""
    if any(_has_many_zeros(digits, _SPARE_ZEROS) for digits in (least, most)):
        return "powers"
    if all(_has_many_zeros(digits, 0) for digits in (least, most)):
        return "powers"
    return "grouped" if Decimal(most).adjusted() >= 6 else "plain"


def with_short_numbers(rule: str) -> str:
    """Returns a rule's text with 9e25 for each huge or tiny number. The rule language reads both alike."""

    def short(token: re.Match[str]) -> str:
        return token[0] if token[0].startswith('"') else with_exponents(readable(token[0]))

    return re.sub(r'"[^"]*"|(?<![\w.])[0-9]+(\.[0-9]+)?(?!\w)', short, rule)


def spellings_of(unit: str) -> set[str]:
    """Returns the ways to write a unit, in the singular and the plural."""
    known = known_unit(unit)
    spellings = {unit, *(known.spellings if known else ())}
    return spellings | {*map(singular, spellings)}


def is_named_in(text: str, unit: str) -> bool:
    """Says whether a text, such as the line of a caption, has a unit in it."""
    if not (text and unit):
        return False
    # An "in" is likelier to be a plain word, unless it follows the number or is in brackets.
    names = [r"(?<=[}(\[])\s?in" if name == "in" else re.escape(name) for name in spellings_of(unit)]
    return bool(re.search(rf"(?<![^\W_]|['’])({'|'.join(names)})(?![^\W_])", text))


def without_unit(text: str, unit: str) -> str:
    """Returns the number in a text such as "30 cm", if it has this unit or none."""
    text = with_exponents(narrowed(text)).replace("−", "-")
    parts = re.fullmatch(r"([$€£¥₹]?)([-+.\d]+(?:[eE][-+]?\d+)?) ?(.*)", text)
    if parts and unit and usual_spelling(parts[1] + parts[3]) == usual_spelling(unit):
        return parts[2]
    return text


def with_unit(number: str, unit: str) -> str:
    """Returns a number with its unit, as in "30 cm", "12%" or "-$4"."""
    if not unit:
        return number
    if unit[0] in CURRENCIES:
        sign = "-" if number.startswith("-") else ""
        if len(unit) == 1 and re.search(r"\.\d$", number):
            number += "0"
        return f"{sign}{unit[0]}{number.removeprefix('-')}{unit[1:]}"
    if unit in ("%", "°"):
        return number + unit
    return f"{number} {singular(unit) if number == '1' else unit}"
