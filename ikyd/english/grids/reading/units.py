"""This module knows the units that a puzzle's numbers come in."""

from fractions import Fraction
from typing import NamedTuple


class MeasuringUnit(NamedTuple):
    plural: str
    # Units of one dimension can be turned into each other, by their sizes.
    dimension: str
    size: Fraction


# Each unit has its plural, its size, and its other spellings. A plural's final "s" may be left off.
_TABLE = {
    "time": """milliseconds 1/1000 ms; seconds 1 secs; minutes 60 mins; hours 3600 hrs h; days 86400;
        nights 86400; weeks 604800 wks; fortnights 1209600; months 2592000 mos; years 31104000 yrs;
        decades 311040000; centuries 3110400000 century""",
    "money": """cents 1/100 ¢; pence 1/100 p penny pennies; dollars 1 $ bucks usd; euros 1 €; £ 1; yen 1 ¥;
        rupees 1 ₹""",
    "length": """inches 254/10000 inch; feet 3048/10000 foot ft; yards 9144/10000 yds; miles 1609344/1000 mi;
        millimeters 1/1000 mm millimetres; centimeters 1/100 cm centimetres; meters 1 m metres;
        kilometers 1000 kms kilometres""",
    "weight": """ounces 2835/100 oz ozs; pounds 4536/10 lbs; tons 907200; milligrams 1/1000 mg; grams 1 g gm;
        kilograms 1000 kgs kilos; tonnes 1000000; carats 1/5 ct""",
    "volume": """cups 237; pints 474; quarts 948 qts; gallons 3792 gals; milliliters 1 ml millilitres;
        liters 1000 litres""",
    "speed": "mph 1609/1000; kph 1 kmh; knots 1852/1000",
    "data": "kilobytes 1 kb; megabytes 1000 mb; gigabytes 1000000 gb gigs; terabytes 1000000000 tb",
    "power": "watts 1; kilowatts 1000 kw; megawatts 1000000 mw; gigawatts 1000000000 gw",
    "temperature": "degrees 1 °",
    "share": "percent 1 % pct",
}


def _units() -> dict[str, MeasuringUnit]:
    units = {}
    for dimension, entries in _TABLE.items():
        for entry in entries.split(";"):
            plural, size, *others = entry.split()
            for spelling in (plural, *others):
                units[spelling] = MeasuringUnit(plural, dimension, Fraction(size))
                if len(spelling) > 2:
                    units.setdefault(spelling.removesuffix("s"), units[spelling])
    return units


UNITS = _units()


def converted(value: Fraction, unit: MeasuringUnit, wanted: MeasuringUnit) -> Fraction | None:
    """Returns a value in another unit, or None if the two measure different things."""
    if unit.plural == "pounds" and wanted.dimension == "money":
        unit = UNITS["£"]
    if wanted.plural == "pounds" and unit.dimension == "money":
        wanted = UNITS["£"]
    return value * unit.size / wanted.size if unit.dimension == wanted.dimension else None
