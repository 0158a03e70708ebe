"""This module finds the categories that have an order, and the number that each of their items stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import pairwise
from math import lcm

from ikyd.english.grids.reading.likeness import MONTHS, WEEKDAYS, in_full, singulars
from ikyd.english.grids.reading.tokens import Lexeme, lexemes, words
from ikyd.english.grids.reading.units import UNITS, MeasuringUnit, converted
from ikyd.english.grids.reading.vocabulary import ARTICLES
from ikyd.rules.words.counts import plain
from ikyd.rules.words.letters import letters

# Each kind of scale has the words that name such a category, and then other words that speak of one.
_KINDS = {
    "age": ("age", "old aged born"),
    "time": (
        "time date year day month week vintage birthday departure arrival era period",
        "born begin began start arrive arrived leave depart",
    ),
    "duration": ("duration length runtime time minute hour second day week month night", "took lasted spent"),
    "money": (
        "price cost fee fine salary wage budget rent bill tip bid donation fare payment value earning",
        "pay paid spend spent sold sell earn earned money worth charge charged expensive owe",
    ),
    "height": ("height elevation altitude", "tall high"),
    "length": ("length width wingspan diameter depth distance thickness range radius", "long wide deep far"),
    "depth": ("depth", "deep"),
    "weight": ("weight mass", "weigh weighed heavy"),
    "size": ("size area capacity volume population acreage", "big large"),
    "speed": ("speed velocity", "fast"),
    "temperature": ("temperature heat", "hot warm"),
    "rank": ("rank ranking place placement placing standing finish seed medal", "finished ranked placed"),
    "position": (
        """position house seat lane order spot slot row room locker desk chair door stall booth table gate
        address lot apartment aisle bay cage street avenue block""",
        "live sit sat stand stood",
    ),
    "floor": ("floor story storey level shelf deck", ""),
    "grade": ("grade class", ""),
}
_KINDS_OF_A_DIMENSION = {"time": "duration", "volume": "size", "data": "size", "power": "size"}
# These words have an order that everyone knows. Those that are joined by a stroke stand level.
_SEQUENCES = (
    ("size", "tiny/mini/xs small/little/s medium/regular/m large/big/l huge/giant/jumbo/xl xxl"),
    ("height", "short/shortest medium/middle tall/tallest"),
    ("age", "youngest middle oldest/eldest"),
    ("time", "spring summer autumn/fall winter"),
    ("time", "dawn morning noon/midday afternoon evening night"),
    ("time", "breakfast brunch lunch snack tea dinner/supper"),
    ("grade", "freshman sophomore junior senior"),
    ("rank", "gold silver bronze"),
    ("rank", "first second/middle third fourth fifth sixth last"),
    ("position", "left middle/center/centre right"),
    ("position", "front middle back"),
    ("floor", "basement bottom/ground/lower first middle second third fourth fifth top/upper attic"),
    ("position", "i ii iii iv v vi vii viii ix x xi xii"),
    ("position", "a b c d e f g h i j k l m n o p q r s t u v w x y z"),
    ("length", "mercury venus earth mars jupiter saturn uranus neptune"),
)
_LETTER_GRADES = [letter + sign for letter in "FEDCBA" for sign in ("-", "", "+")]
_ZEROS = words("ground kindergarten k none free no")
_ERAS = words("bc bce ad ce b c e a d")
_NUMERIC_DATE = re.compile(r"(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?|(\d{4})-(\d\d)-(\d\d)")


@dataclass(frozen=True)
class OrderedScale:
    amounts: tuple[Fraction, ...]
    # What it measures, such as "age". A scale of plain numbers may have no kind.
    kinds: frozenset[str] = frozenset()
    unit: MeasuringUnit | None = None
    # What an amount of 1 is worth, as when the items are in millions.
    worth: Fraction = Fraction(1)
    # Whether its items are words that have only their listed order.
    is_as_listed: bool = False
    # Whether the order is one that nothing in the puzzle's words vouches for.
    is_a_guess: bool = False
    # Whether its items may have been listed from the most to the least.
    may_run_backward: bool = False

    @property
    def gaps(self) -> set[Fraction]:
        return {one - other for one in self.amounts for other in self.amounts if one > other}

    @property
    def step(self) -> Fraction | None:
        """Returns how far each item is from the next, if that is always the same."""
        steps = {later - earlier for earlier, later in pairwise(sorted(self.amounts))}
        return steps.pop() if len(steps) == 1 else None

    @property
    def cues(self) -> frozenset[str]:
        """Returns the words that speak of such a scale."""
        return words(" ".join(" ".join(_KINDS.get(kind, ())) for kind in self.kinds))


def name_words(name: str) -> frozenset[str]:
    """Returns the words of a category's name, with their singulars."""
    return frozenset(form for token in lexemes(name) if token.kind == "word" for form in singulars(token.key))


def _kinds_named(name: str) -> frozenset[str]:
    named = name_words(name)
    return frozenset(kind for kind, (nouns, _others) in _KINDS.items() if named & words(nouns))


def listed_scale(name: str, size: int) -> OrderedScale:
    """Returns the order in which a category's items are listed."""
    is_vouched_for = bool(
        name_words(name)
        & words("position order rank ranking size grade level period era stage round time age belt")
    )
    amounts = tuple(map(Fraction, range(1, size + 1)))
    kinds = _kinds_named(name) if is_vouched_for else frozenset()
    return OrderedScale(
        amounts,
        kinds,
        is_as_listed=True,
        is_a_guess=not is_vouched_for,
        may_run_backward=not kinds & {"position", "time"},
    )


def spelling_scale(items: Sequence[str], kind: str) -> OrderedScale | None:
    """Returns the order of some words by their "letters", or by the "alphabet"."""
    keys = [*map(plain, items)]
    if kind == "letters":
        amounts = [len(letters(key)) for key in keys]
    else:
        amounts = [sorted(keys).index(key) + 1 for key in keys]
    if len({*amounts}) < len(items):
        return None
    return OrderedScale(tuple(map(Fraction, amounts)), frozenset({kind}))


def scale_of(name: str, items: Sequence[str]) -> OrderedScale | None:
    """Returns the order that a category's items have of themselves, if they have one."""
    tokens = [[token for token in lexemes(item) if token.kind != "sign"] for item in items]
    for scale in (
        _letter_grades(name, items),
        _dates(name, items, tokens),
        _clock_times(name, tokens),
        _numbers(name, _with_one_number(tokens)),
        _named_in_order(tokens),
    ):
        if scale and len({*scale.amounts}) == len(items):
            # A third can't be written out as a decimal.
            if any(10**9 % amount.denominator for amount in scale.amounts):
                times = lcm(*(amount.denominator for amount in scale.amounts))
                amounts = tuple(amount * times for amount in scale.amounts)
                return replace(scale, amounts=amounts, worth=scale.worth / times)
            return scale
    return None


def _around(values: Sequence[Fraction | int], cycle: int, unit: str) -> OrderedScale:
    """Returns a scale of times that may pass the end of a cycle, as November, December and January do."""
    unwound = [Fraction(values[0])]
    for value in values[1:]:
        unwound.append(unwound[-1] + (value - unwound[-1]) % cycle)
    scale = OrderedScale(tuple(unwound), frozenset({"time"}), UNITS[unit])
    span, plain_span = unwound[-1] - unwound[0], max(values) - min(values)
    if span < cycle and (span <= plain_span or scale.step):
        return scale
    is_unclear = any(later - earlier > cycle / 2 for earlier, later in pairwise(sorted(values)))
    return replace(scale, amounts=tuple(map(Fraction, values)), is_a_guess=is_unclear)


def _places_in(names: list[str], tokens: list[list[Lexeme]]) -> list[int] | None:
    """Returns the place among some names of the one that each item has, if each has one."""
    found = [
        [names.index(full) + 1 for token in item if (full := in_full(token.key).removesuffix("s")) in names]
        for item in tokens
    ]
    return [places[0] for places in found] if all(len(places) == 1 for places in found) else None


def _dates(name: str, items: Sequence[str], tokens: list[list[Lexeme]]) -> OrderedScale | None:
    numbers = [[int(token.value) for token in item if token.is_a_number] for item in tokens]
    days = [next((number for number in some if number <= 31), 0) for some in numbers]
    years = [next((number for number in some if number > 31), 0) for some in numbers]
    months = _places_in(MONTHS, tokens)
    matches = [match for item in items if (match := _NUMERIC_DATE.fullmatch(item))]
    if len(matches) == len(items) and ("time" in _kinds_named(name) or matches[0][3] or matches[0][4]):
        months = [int(match[1] or match[5]) for match in matches]
        days = [int(match[2] or match[6]) for match in matches]
        years = [int(match[3] or match[4] or 0) for match in matches]
        if max(months) > 12 or (len({*days}) == 1 and not matches[0][4]):
            months, days = days, months
    if not months:
        weekdays = _places_in(WEEKDAYS, tokens)
        return _around(weekdays, 7, "days") if weekdays else None
    if len({*days}) == 1:
        if all(years):
            counts = [(year - min(years)) * 12 + month for year, month in zip(years, months, strict=True)]
            return OrderedScale(tuple(map(Fraction, counts)), frozenset({"time"}), UNITS["months"])
        return _around(months, 12, "months")
    scales = []
    # With no year, February may have 28 days or 29.
    for usual in (2001, 2004):
        try:
            dates = [date(year or usual, *day) for year, *day in zip(years, months, days, strict=True)]
        except (ValueError, OverflowError):
            continue
        counts = [(one - min(dates).replace(day=1)).days + 1 for one in dates]
        if all(years):
            return OrderedScale(tuple(map(Fraction, counts)), frozenset({"time"}), UNITS["days"])
        scales.append(_around(counts, 365 if usual == 2001 else 366, "days"))
    return min(scales, key=lambda scale: not scale.step, default=None)


def _clock_times(name: str, tokens: list[list[Lexeme]]) -> OrderedScale | None:
    clocks = [token for item in tokens for token in item if token.kind == "clock"]
    if len(clocks) != len(tokens):
        return None
    values = [clock.value for clock in clocks]
    is_of_a_whole_day = all(clock.unit for clock in clocks) or max(values) >= 13 * 60
    scale = _around(values, 1440 if is_of_a_whole_day else 720, "minutes")
    if not any(clock.unit for clock in clocks):
        # "3:45" may also be how long something takes.
        return replace(scale, kinds=scale.kinds | {"duration"}, is_a_guess=False)
    if all(gap % 60 == 0 for gap in scale.gaps) and values[0] % 15 == 0:
        return replace(scale, amounts=tuple(amount / 60 for amount in scale.amounts), unit=UNITS["hours"])
    return scale


def _letter_grades(name: str, items: Sequence[str]) -> OrderedScale | None:
    if not name_words(name) & words("grade mark score rating result") or not {*items} <= {*_LETTER_GRADES}:
        return None
    steps = [grade for grade in _LETTER_GRADES if grade[0] != "E" or "E" in items]
    if all(len(item) == 1 for item in items):
        steps = steps[1::3]
    if not {*items} <= {*steps}:
        return None
    return OrderedScale(tuple(Fraction(steps.index(item)) for item in items), frozenset({"grade", "merit"}))


def _with_one_number(tokens: list[list[Lexeme]]) -> list[list[Lexeme]]:
    """Returns the items with just the number that orders them, as in "5 to 1" and in "1961-1965"."""
    numbers = [[token for token in item if token.is_a_number] for item in tokens]
    if any(len(some) != 2 for some in numbers):
        return tokens
    firsts, seconds = ([some[at].value for some in numbers] for at in (0, 1))
    bounds = [token.value for some in numbers for token in some]
    if len({*firsts}) == 1:
        spare = 0
    elif len({*seconds}) == 1 or bounds == sorted(bounds):
        spare = 1
    else:
        return tokens
    return [
        [token for token in item if token is not some[spare]]
        for item, some in zip(tokens, numbers, strict=True)
    ]


def _numbers(name: str, tokens: list[list[Lexeme]]) -> OrderedScale | None:
    numbers, around = [], set()
    for item in tokens:
        found = [token for token in item if token.is_a_number]
        keys = [token.key for token in item if not token.is_a_number]
        if not found and _ZEROS & {*keys}:
            numbers.append(Lexeme("", "", 0, 0, "cardinal"))
            continue
        if len(found) != 1:
            return None
        is_bc = "".join(keys) in ("bc", "bce") or bool(name_words(name) & {"bc", "bce"})
        numbers.append(replace(found[0], value=-found[0].value) if is_bc else found[0])
        around.add(tuple(min(singulars(key), key=len)[:4] for key in keys if key not in _ERAS | ARTICLES))
    if all(number.is_a_short_year for number in numbers):
        return _around([number.value for number in numbers], 100, "years")
    units = {number.unit for number in numbers if number.unit}
    if len(around - {()}) > 1 or len({unit.dimension for unit in units}) > 1:
        return None
    unit = min(units, key=lambda one: (one.size, one.plural), default=None)
    values = [
        (converted(number.value, number.unit, unit) or Fraction(0)) if unit and number.unit else number.value
        for number in numbers
    ]
    magnitudes = {number.magnitude for number in numbers}
    worth = Fraction(magnitudes.pop() if len(magnitudes) == 1 else 1)
    others = {token.key for item in tokens for token in item}
    kinds = _kinds_of_numbers(name, numbers, unit, others)
    if not unit and not ("time" in kinds and "duration" not in kinds and max(values) < 100):
        unit = next((UNITS[word] for word in sorted(name_words(name)) if word in UNITS), None)
    return OrderedScale(tuple(value / worth for value in values), kinds, unit, worth)


def _kinds_of_numbers(
    name: str, numbers: list[Lexeme], unit: MeasuringUnit | None, others: set[str]
) -> frozenset[str]:
    """Returns what some numbers measure, by their unit, their category's name and the words around them."""
    kinds = _kinds_named(" ".join([name, *(word for word in others if word.isalpha())]))
    if {"ago", "mya", "bp"} & (others | name_words(name)):
        return frozenset({"ago"})
    if "old" in others:
        return frozenset({"age"})
    if unit:
        kind = _KINDS_OF_A_DIMENSION.get(unit.dimension, unit.dimension)
        kept = {"time": {"age"}, "length": {"height", "size", "depth"}, "weight": {"money", "size"}}
        return kinds & kept.get(unit.dimension, set()) | {kind}
    are_like_years = all(1000 <= one.value <= 2200 and "," not in one.text for one in numbers)
    if (
        (others | name_words(name)) & {"bc", "bce"}
        or others & {"ad", "ce"}
        or {"b", "c"} <= others
        or (are_like_years and "time" in kinds)
    ):
        return frozenset({"time"})
    if all(number.kind == "ordinal" or not number.text for number in numbers):
        # A 10th anniversary is no place in a race.
        return kinds - {"duration"} or frozenset({"rank"} if min(one.value for one in numbers) < 4 else ())
    if are_like_years and not kinds:
        return frozenset({"time", "size"})
    if "year" in name_words(name):
        return kinds - {"time"} | {"duration", "age"}
    if {"time", "duration"} <= kinds and len(name.split()) > 1:
        # "Days late" say how long, and not when.
        return kinds - {"time"}
    # "gold medals: 1, 2, 3" are counted, and are not places in a race.
    return kinds - {"rank"} if "medal" in name_words(name) else kinds


def _named_in_order(tokens: list[list[Lexeme]]) -> OrderedScale | None:
    spelled = [[token.text.casefold() for token in item] for item in tokens]
    shared = set(spelled[0]).intersection(*spelled)
    names = [" ".join(word for word in item if word not in shared) for item in spelled]
    names = [re.sub(r"^(extra|x) (l)arge$|^(extra|x) (s)mall$", r"x\2\4", name) for name in names]
    for kind, sequence in _SEQUENCES:
        places = {word: at for at, level in enumerate(sequence.split(), 1) for word in level.split("/")}
        if all(name in places for name in names):
            amounts = [places[name] for name in names]
            # Letters and numerals can be counted along, but no step lies between "third" and "last".
            if "a" not in places and "ii" not in places:
                amounts = [sorted(amounts).index(amount) + 1 for amount in amounts]
            if "spring" in places and names[0] != "spring":
                return replace(_around([places[name] for name in names], 4, "days"), unit=None)
            is_as_listed = amounts == [*range(1, len(names) + 1)]
            return OrderedScale(tuple(map(Fraction, amounts)), frozenset({kind}), is_as_listed=is_as_listed)
    return None
