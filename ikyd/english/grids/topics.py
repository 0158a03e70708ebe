"""This module guesses what a category is about, from its heading and its items."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from ikyd.common.translation import quoted
from ikyd.english import headings
from ikyd.english.grids import vocabulary as known
from ikyd.english.grids.calendars import NaturalOrder, natural_order
from ikyd.english.grids.inflection import CURRENCIES, PREPOSITIONS, plural, singular, singular_phrase
from ikyd.rules.cards import Column, Number, column_key, written
from ikyd.rules.grids.form import BLANK, CategoryWording
from ikyd.rules.grids.grid import Category, GridItem, LogicGrid

TopicKind = Literal["words", "time", "race", "numbered", "counted", "measure", "number"]
_NUMBER = r"-?\d[\d,]*(\.\d+)?"
_CLOCK = re.compile(r"\{\} ?([ap]\.?m\b|o[’']clock)", re.IGNORECASE)
_LONG_UNITS = ("year", "month", "week", "day", "hour", "minute", "second", "inch", "foot", "mile", "point")


@dataclass(frozen=True)
class Topic:
    """A topic is what we know of one category, for the sake of its sentences."""

    category: Category
    authors: CategoryWording
    kind: TopicKind
    # Its heading in plain words, and the singular of that: "boat types" and "boat type".
    heading: str
    thing: str
    # What follows "Ann’s": "boat type", "number of votes".
    noun: str
    # What is written around an amount of it, such as "$" or " years".
    before: str
    after: str
    order: NaturalOrder | None

    @property
    def key_word(self) -> str:
        """Returns the word of its heading that tells most: "year" for "years of birth"."""
        return _key_word(self.thing)

    @property
    def is_bare(self) -> bool:
        return _is_bare(self.category)

    @property
    def shows_amounts(self) -> bool:
        """Says whether each item's amount can be read in its name."""
        return all(_number_in(item.name) == item.amount is not None for item in self.category.items)

    @property
    def is_a_run(self) -> bool:
        """Says whether its amounts go up by ones."""
        amounts = sorted(item.amount or 0 for item in self.category.items)
        return all(later - earlier == 1 for earlier, later in pairwise(amounts))

    @property
    def verb(self) -> str:
        """Returns the verb that agrees with its noun."""
        return "are" if self.noun.rpartition(" ")[2] in known.PAIRS else "is"

    def amount(self, number: Number) -> str:
        """Returns a number with its unit: "1 year", "$2.50", "250,000"."""
        whole, point, decimals = written(number).removeprefix("-").partition(".")
        if any("," in item.name for item in self.category.items):
            whole = f"{int(whole):,}"
        if self.before and point:
            decimals = decimals.ljust(2, "0")
        sign = "-" if number < 0 else ""
        return f"{sign}{self.before}{whole}{point}{decimals}{self._unit_of(number)}"

    def spoken(self, item: GridItem) -> str:
        """Returns an item's name with its unit, or in quotes if it could be taken for our own words."""
        if self.is_bare and self.kind in ("measure", "number") and item.amount == _number_in(item.name):
            if self.before and item.amount is not None:
                return self.amount(item.amount)
            return item.name + self._unit_of(item.amount or 0)
        if (
            self.is_bare
            and _CLOCK.match(BLANK + self.category.after)
            and not _CLOCK.search(self.authors.says)
        ):
            return item.name + self.category.after
        if re.search(r"[,;] |\b(and|or|nor|not|either|neither|is)\b", item.name):
            return f"“{item.name}”"
        return item.name

    def _unit_of(self, number: Number) -> str:
        return singular_phrase(self.after) if number in (1, -1) else self.after


def topic_of(grid: LogicGrid, category: Category) -> Topic:
    authors = grid.form.wording_of(category.name)
    heading, unit_in_heading = _heading(category)
    thing = heading if heading.rpartition(" ")[2] in known.PAIRS else singular_phrase(heading)
    order = natural_order(category)
    given_unit = grid.form.units.get(category.name, "").strip() or unit_in_heading
    before, after = _unit(category, given_unit, authors.says, order)
    kind = _kind(category, heading, thing, order, before + after)
    if (
        heading != thing
        and after.strip() in ("", heading)
        and not before
        and _are_positions(category, thing, authors.says)
    ):
        after = ""
        kind = _kind(category, thing, thing, order, "")
    if _is_bare(category) and _CLOCK.search(f"{authors.says} {{}} {given_unit}"):
        kind, after = "time", " hours"
    if kind == "counted" and after.strip() == heading:
        # Its sentences say the heading, which would be there twice.
        after = ""
    if kind == "measure" and _key_word(thing) == "age" and not after:
        after = " years"
    if kind == "time" and category.is_measured and not order and not after and _is_bare(category):
        unit = "year" if _are_years(category) else _key_word(thing)
        after = f" {plural(unit)}" if unit in _LONG_UNITS else ""
    noun = _noun(grid, category, kind, heading, thing)
    return Topic(category, authors, kind, heading, thing, noun, before, after, order)


def is_a_verb(heading: str) -> bool:
    """Says whether a heading tells what a row does, as "likes" and "lives in" do."""
    return heading in known.VERBS or bool(re.fullmatch(rf"\w+s ({PREPOSITIONS})", heading))


def _heading(category: Category) -> tuple[str, str]:
    """Returns a heading as it stands within a sentence, and any unit that it has in brackets."""
    words, unit = category.name.replace("_", " ").strip().rstrip(":"), ""
    if _is_bare(category) and (match := re.fullmatch(r"(.+?) ?\((?:in )?([^()]+)\)", words)):
        words, unit = match.groups()
    return re.sub(r"\b[A-Z](?=[a-z]+\b)", lambda capital: capital[0].lower(), words), unit


def _key_word(thing: str) -> str:
    return re.split(rf" (?:{PREPOSITIONS}) ", thing.lower())[0].rpartition(" ")[2]


def _is_bare(category: Category) -> bool:
    """Says whether the items are numbers with nothing around them."""
    return category.is_measured and all(re.fullmatch(_NUMBER, item.name) for item in category.items)


def _number_in(name: str) -> Fraction | None:
    match = re.fullmatch(rf"\D*?({_NUMBER})\D*", name, re.ASCII)
    return Fraction(match[1].replace(",", "")) if match else None


def _are_positions(category: Category, thing: str, says: str) -> bool:
    """Says whether the numbers under a plural such as "houses" tell which one, and not how many."""
    if not _is_bare(category) or f"{BLANK} {plural(thing)}" in says:
        return False
    amounts = sorted(item.amount or 0 for item in category.items)
    is_a_run = all(later - earlier == 1 for earlier, later in pairwise(amounts))
    if thing in ("day", "week"):
        return is_a_run and amounts[0] == 1
    return is_a_run and thing in (known.NUMBERED.keys() | known.RACES) - known.COUNTED


def _are_years(category: Category) -> bool:
    return all(re.fullmatch(r"[12]\d{3}", item.name) for item in category.items)


def _unit(category: Category, given: str, says: str, order: NaturalOrder | None) -> tuple[str, str]:
    """Returns what is written before and after an amount. The "Room" of "Room 3" is no unit."""
    if not given and _is_bare(category):
        if match := re.search(rf"([{CURRENCIES}])\{{\}}", says):
            given = match[1]
        word = says.partition(f"{BLANK} ")[2].partition(" ")[0]
        if word in known.SHORT_UNITS or (word.islower() and singular(word) != word):
            given = word
    if given:
        if given in CURRENCIES:
            return given, ""
        if given in _LONG_UNITS:
            given = plural(given)
        return "", given if given[0] in "%°" else f" {given}"
    is_a_label = category.before.strip() not in CURRENCIES or re.match(r"(st|nd|rd|th|s)\b|-", category.after)
    if order or is_a_label or category.after.replace(".", "").strip() in ("BC", "BCE", "AD", "CE"):
        return "", ""
    return category.before, category.after.removesuffix(" old")


def _kind(category: Category, heading: str, thing: str, order: NaturalOrder | None, unit: str) -> TopicKind:
    word = _key_word(thing)
    is_bare, has_a_unit = _is_bare(category), bool(unit)
    if order and category.is_ordered and not order.is_in_order:
        return "words"
    if order and order.unit != "places":
        # "3:45" may be how long a song is.
        return "words" if word in known.MEASURES else "time"
    if word in known.RACES and (order or (is_bare and not has_a_unit)):
        return "race"
    if not category.is_measured or not all(_number_in(item.name) is not None for item in category.items):
        return "time" if word in known.TIMES else "words"
    if is_bare and _are_years(category) and (word in known.TIMES or word in ("born", "built", "founded")):
        return "time"
    is_plural = heading != thing
    is_in_millions = category.after.strip() in ("thousand", "million", "billion") and not category.before
    is_counted = word in known.COUNTED or headings.counted_noun(heading)
    if is_plural and is_counted and ((is_bare and not has_a_unit) or is_in_millions):
        return "counted"
    if is_plural and unit.strip() == heading and (is_bare or " " not in heading):
        return "counted"
    if has_a_unit and word not in known.NUMBERED:
        is_on_a_calendar = word in ("day", "month", "year") and category.after.strip() in (word, plural(word))
        return "time" if is_on_a_calendar and not is_plural else "measure"
    if is_bare and word in known.NUMBERED:
        return "numbered"
    if word in known.TIMES and word != "time" and not re.search("B.?C", category.after):
        return "time"
    return "measure" if is_bare and word in known.MEASURES else "number"


def _noun(grid: LogicGrid, category: Category, kind: TopicKind, heading: str, thing: str) -> str:
    """Returns what follows "Ann’s". Where nothing else is sure to be right, it quotes the heading."""
    keys = [column_key(singular_phrase(_heading(one)[0])) for one in grid.categories]
    is_a_participle = re.fullmatch(r"born|built|\w{2,}[^e]ed", heading)
    if is_a_verb(heading) or is_a_participle or keys.count(column_key(thing)) > 1:
        return f"value for {quoted(category.name)}"
    if kind == "counted":
        return f"number of {heading}"
    if kind == "numbered":
        return f"{thing} number"
    if kind == "number" and heading != thing and _is_bare(category) and _key_word(thing) != "number":
        # The numbers under "cages" could be how many each has, or which one.
        return f"number for {heading}"
    guess = headings.wording_of(Column(thing, "number", (Fraction(1, 2),))).noun
    return guess if "“" in guess else thing
