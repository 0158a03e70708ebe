"""This module chooses the words that compare two rows by an ordered category."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ikyd.english.grids import vocabulary as known
from ikyd.english.grids.inflection import denial, plural, singular
from ikyd.english.grids.topics import Topic
from ikyd.english.joins import listed
from ikyd.rules.cards import Number, written
from ikyd.rules.grids.form import BLANK

# An amount goes before the first of these in a phrase, unless an article comes before that.
_DIRECTION = re.compile(
    r"(?<= )(more|less|fewer|\w+er(?= than| up| down| along| from| to)|before|after|ahead|behind|above|below"
    r"|in front|to the (left|right)|left|right|north|south|east|west)\b"
)
_HAS_NO_VERB = re.compile(
    r"(\{\} )?(more|less|\w+er|before|after|ahead|behind|above|below|left|right|next|to)\b"
)


@dataclass(frozen=True)
class Comparatives:
    """These phrases stand between two things that are compared. An amount goes in the blank."""

    more: str
    less: str
    # Whether the things are rows ("Ann is older than Bo") or their items ("Ann’s day is later than Bo’s").
    are_of_rows: bool = False
    # What is said of two things that are some amount apart, and of two rows that are 1 apart.
    apart: str = "are {} apart"
    beside: str = ""
    # What follows the second thing.
    ending: str = ""

    @property
    def is_sideways(self) -> bool:
        """Says whether the rows stand in a line from left to right."""
        return self.are_of_rows and bool(re.search(r"\b(left|right) of$", self.more))

    @property
    def verb(self) -> str:
        return self.more.partition(" ")[0]


BY_NUMBER = Comparatives("is {} more than", "is {} less than")
_BY_TIME = Comparatives("is {} later than", "is {} earlier than")
BY_LIST = Comparatives("comes {} after", "comes {} before", ending=" in the list")


@dataclass(frozen=True)
class GridScale:
    topic: Topic
    # The words for a comparison with no amount, with an amount, and with no direction.
    somewhat: Comparatives
    exactly: Comparatives
    either_way: Comparatives
    # What an amount of 1 is, and in what, if that is not the topic's own unit.
    step: Number = 1
    unit: str = ""

    def amount(self, number: Number) -> str:
        """Returns the words for a difference between two items."""
        if not self.unit:
            return self.topic.amount(number)
        number, unit = number * self.step, self.unit
        if unit == "minutes" and number % 60 == 0:
            number, unit = number // 60, "hours"
        return f"{written(number)} {singular(unit) if number == 1 else unit}"

    @property
    def key(self) -> str:
        """Returns the amounts that its words stand for, in brackets, unless they can be seen."""
        if self.topic.shows_amounts or not self.topic.category.is_measured:
            return ""
        amounts = [f"{item.name} as {written(item.amount or 0)}" for item in self.topic.category.items]
        return f" (counting {listed(amounts, 'and')})"

    @property
    def key_to_differences(self) -> str:
        """Returns its key, unless anyone knows how far apart its words are, as with months."""
        return "" if self.unit or (self.topic.order and self.topic.after) else self.key


def guesses_for(topics: Sequence[Topic], row_noun: str, *, are_people: bool) -> list[Comparatives]:
    """Returns our own words for each topic's order. "Is ahead of" is no use if it could mean two things."""
    guesses = [_guess(topic, row_noun, are_people=are_people) for topic in topics]
    said = [
        _comparative(topic.authors.more) or guess.more for topic, guess in zip(topics, guesses, strict=True)
    ]
    return [
        _plainest(topic) if guess.are_of_rows and guess.more in said[:at] + said[at + 1 :] else guess
        for at, (topic, guess) in enumerate(zip(topics, guesses, strict=True))
    ]


def scale_of(topic: Topic, guess: Comparatives) -> GridScale:
    """Returns the words for a category's order: the author's, or else our guess."""
    category, order = topic.category, topic.order
    words = guess
    if topic.authors.more:
        more, less = _comparative(topic.authors.more), _comparative(topic.authors.less)
        words = Comparatives(more, less, are_of_rows=True)
    step: Number = 1
    unit = ""
    has_own_unit = category.is_measured and bool(topic.after)
    if not has_own_unit and order and order.step and order.step.denominator == 1:
        step, unit = order.step, order.unit
    elif not category.is_measured and (order or not topic.after):
        # The next word in the list may be any way off, as Friday is from Tuesday.
        either_way = replace(BY_LIST, beside=_with_verb(topic.authors.beside))
        return GridScale(topic, words, BY_LIST, either_way, unit="places")
    # These numbers are labels, as in "seat 3", so a difference is so many seats only if none is skipped.
    is_a_label = topic.key_word in known.NUMBERED or f"{topic.key_word} {BLANK}" in topic.authors.says
    if topic.kind == "race":
        unit = "places"
    elif is_a_label and words.are_of_rows and unit in ("", "places") and not topic.after:
        is_counted = topic.is_a_run or topic.key_word == "floor"
        unit = plural(topic.key_word) if is_counted and (order or topic.shows_amounts) else unit
    either_way = replace(guess, beside=_with_verb(topic.authors.beside) or guess.beside)
    return GridScale(topic, words, words, either_way, step, unit)


def _guess(topic: Topic, row_noun: str, *, are_people: bool) -> Comparatives:
    word = topic.key_word
    # "The age of the car" is not the age of its driver.
    is_of_the_row = topic.thing.lower() in (word, f"{row_noun} {word}")
    if topic.kind == "time":
        return _BY_TIME
    if topic.kind == "race" and (is_of_the_row or topic.thing.startswith(("finish", "final"))):
        return Comparatives("is {} behind", "is {} ahead of", are_of_rows=True)
    if topic.kind == "counted":
        things = topic.heading
        own = re.fullmatch(rf"(?!goes with)(\w+(?: \w+)?) \{{\}} {re.escape(things)}", topic.authors.says)
        verb = own[1] if own and denial(own[1]) else "has"
        more, less = f"{verb} {BLANK} more {things} than", f"{verb} {BLANK} fewer {things} than"
        return Comparatives(more, less, True, f"are {BLANK} {things} apart")
    is_what_was_paid = word in known.PRICES and is_of_the_row and row_noun in known.BUYERS
    says = topic.authors.says or ("paid {}" if is_what_was_paid else "")
    if topic.before and (paid := re.fullmatch(r"(paid|spent|earned) \{\}", says)):
        more, less = f"{paid[1]} {BLANK} more than", f"{paid[1]} {BLANK} less than"
        return Comparatives(more, less, True, f"are {BLANK} apart in what they {paid[1]}")
    if topic.kind == "measure" and is_of_the_row:
        if word == "age":
            return Comparatives("is {} older than", "is {} younger than", True, "are {} apart in age")
        if word == "height" and topic.after:
            return Comparatives("is {} taller than", "is {} shorter than", True, "are {} apart in height")
        # A person's price is what they pay or ask, and is not what they cost.
        if word in known.PRICES and not are_people and row_noun != "one":
            return Comparatives("costs {} more than", "costs {} less than", True, "are {} apart in price")
        if word == "weight" and topic.after:
            return Comparatives("weighs {} more than", "weighs {} less than", True, "are {} apart in weight")
    if topic.kind == "measure" and topic.after and word in known.LENGTHS:
        return Comparatives("is {} longer than", "is {} shorter than")
    is_numbered = topic.kind == "numbered" or (topic.order and topic.order.is_in_order)
    if is_numbered and is_of_the_row and word in ("floor", "shelf"):
        return Comparatives("is {} above", "is {} below", are_of_rows=True)
    if is_numbered and is_of_the_row and word in ("house", "seat") and topic.is_a_run:
        verb = verb_of_place(word, are_people=are_people)
        more, less = f"{verb} {{}} to the right of", f"{verb} {{}} to the left of"
        return Comparatives(more, less, are_of_rows=True, beside=f"{verb} next to")
    return _plainest(topic)


def _plainest(topic: Topic) -> Comparatives:
    return BY_NUMBER if topic.category.is_measured else BY_LIST


def verb_of_place(place: str, *, are_people: bool) -> str:
    """Returns the verb for being in a house or a seat."""
    if not are_people:
        return "is"
    return {"house": "lives", "seat": "sits"}.get(place, "is")


def _with_verb(phrase: str) -> str:
    return f"is {phrase}" if _HAS_NO_VERB.match(phrase) or phrase == "beside" else phrase


def _comparative(phrase: str) -> str:
    """Returns an author's words for more or less as a whole phrase, with a blank if we can see its place."""
    if re.fullmatch(r"more|less|(more|less) \w+|(?!after)\w+er", phrase) and not phrase.endswith(" than"):
        phrase += " than"
    phrase = _with_verb(phrase)
    direction = _DIRECTION.search(phrase)
    if BLANK in phrase or not direction or re.search(r"\b(an?|the) ", phrase[: direction.start()]):
        return phrase
    return f"{phrase[: direction.start()]}{BLANK} {phrase[direction.start() :]}"
