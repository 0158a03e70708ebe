"""This module defines cards, the columns that describe them, and the values in their cells."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Context
from fractions import Fraction
from functools import cached_property
from typing import Literal

from ikyd.common.display import Displayable
from ikyd.common.translation import _
from ikyd.rules import units

# Fractions keep 0.1 + 0.2 = 0.3 true.
Number = int | Fraction
Value = str | bool | Number
ColumnKind = Literal["text", "number", "yes/no"]
# The least and the most that a rough number, such as 40±2, may be.
Blur = tuple[Number, Number]

NAME = "name"
# More lines of facts than this can't be read on a card.
MOST_FACTS = 8
YES_NO = {
    "yes": True,
    "y": True,
    "true": True,
    "no": False,
    "n": False,
    "false": False,
    "1": True,
    "0": False,
}
_NUMBER = re.compile(r"[+-]?(\d{1,2000}(\.\d{0,2000})?|\.\d{1,2000})([eE][+-]?\d{1,3})?", re.ASCII)
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\d{4}-\d\d-\d\d")
# The headings of columns that only identify a row.
_ID = re.compile(
    r"(.+ )?(ids?|uuid|guid|index|timestamp|url|e-?mail( address)?)|#|no|nr|row|serial|s ?n|s[lr]?no|rowid"
    r"|(s|sl|sr|serial|row|id|item|card|record|entry|roll) ?(no|nr|num|number|#)"
)


def folded(text: str) -> str:
    """Returns the form in which names are compared, so that letter case and spacing don't matter."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def column_key(name: str) -> str:
    """Returns the form in which columns' names are compared. A space may also be typed as an underscore."""
    return folded(name).replace("_", " ")


def heading_words(name: str) -> str:
    """Returns a heading as words in lowercase, such as "item no" for "ItemNo."."""
    return column_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[.:/]", " ", name))


def is_an_id_heading(words: str) -> bool:
    return bool(_ID.fullmatch(words))


def to_number(text: str) -> Number | None:
    """Returns the exact number that the text spells, if it spells one."""
    if not _NUMBER.fullmatch(text):
        return None
    number = Fraction(text)
    return number.numerator if number.denominator == 1 else number


def written(value: Value) -> str:
    """Returns a value as files and the rule language spell it, which is the same in every language."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    return format(Context(prec=5000).divide(value.numerator, value.denominator), "f")


def readable_value(value: Value) -> str:
    """Returns a value as it is written, except that a huge or tiny number has a power of ten."""
    return value if isinstance(value, str) else units.readable(written(value))


def notation_of(values: Iterable[Value]) -> units.Notation:
    """Returns the one way in which the numbers among these values are written."""
    numbers = [value for value in values if value and not isinstance(value, str | bool)]
    sizes: list[Number] = [-number if number < 0 else number for number in numbers] or [0]
    return units.notation_for(written(min(sizes)), written(max(sizes)))


def shown(value: Value) -> str:
    """Returns a value as a screen shows it."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return readable_value(value)


@dataclass(frozen=True)
class Wording:
    """A wording says how sentences and pictures put a column's values."""

    style: Literal["plain", "adjective", "noun"] = "plain"
    # The deck's own words for sets of values, such as "an animal".
    groups: Mapping[str, frozenset[Value]] = field(default_factory=dict)
    pictures: Mapping[Value, str] = field(default_factory=dict)
    # What is said of a card with a yes, and with a no: "has horns", "has no horns".
    yes: str = ""
    no: str = ""
    # What one is called, in a column that counts something: "leg" for "legs".
    one: str = ""
    # What is drawn in place of a value, as "J" is for 11.
    marks: Mapping[Value, str] = field(default_factory=dict)
    noun: str = ""
    label: str = ""
    # In a world, whom and what the column is about, and what stands before a value: "Ann", "pet", "has the".
    subject: str = ""
    topic: str = ""
    verb: str = ""
    # Other words that people may type for the column, and for each of its values.
    also: tuple[str, ...] = ()
    words: Mapping[Value, tuple[str, ...]] = field(default_factory=dict)
    # What its numbers are measured in, and whether it only numbers or dates the rows. Its heading may tell.
    unit: str = ""
    is_bookkeeping: bool | None = None
    # What is shown for an unknown number, such as "<0.5", by the card's name.
    written: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Column:
    """A column is one attribute of a deck's cards, with each value that occurs in it."""

    name: str
    kind: ColumnKind
    values: tuple[Value, ...]
    wording: Wording = field(default_factory=Wording)
    # The wording in the stored language, for whatever becomes part of a stored deck.
    stored_wording: Wording = field(default_factory=Wording)
    # The value that each of the table's own spellings means, such as 100 for "100c". They are folded.
    spellings: Mapping[str, Value] = field(default_factory=dict)
    blurs: tuple[Blur, ...] = ()

    @cached_property
    def noun(self) -> str:
        """Returns what sentences call the column. They put its unit after the number instead."""
        noun = self.wording.noun or self.name
        if not self.unit:
            return noun
        measure, unit = units.split_heading(noun)
        return measure if unit == units.usual_spelling(self.unit) else noun

    @cached_property
    def unit(self) -> str:
        """Returns what the column's numbers are measured in, or "" if nothing says."""
        if self.kind != "number" or self.wording.subject:
            return ""
        return self.wording.unit or units.split_heading(self.name)[1]

    def shown(self, value: Value, *, beside: str = "") -> str:
        """Returns a value as people read it, with its unit unless the text `beside` it gives that."""
        if isinstance(value, str | bool):
            return shown(value)
        number = units.readable(written(value), self._notation)
        return number if units.is_named_in(beside, self.unit) else units.with_unit(number, self.unit)

    @cached_property
    def _notation(self) -> units.Notation | None:
        return None if self.is_bookkeeping else notation_of(self.values)

    def in_place_of_unknown(self, card_name: str, *, beside: str = "") -> str:
        """Returns what the table says where a card has no one number, such as "6-7", or else ""."""
        text = self.wording.written.get(card_name, "")
        lacks_its_unit = text[-1:].isdigit() and self.unit[:1] not in units.CURRENCIES
        return (
            units.with_unit(text, self.unit)
            if lacks_its_unit and not units.is_named_in(beside, self.unit)
            else text
        )

    @property
    def label(self) -> str:
        """Returns what a card or a row of chips calls the column. Captions and worlds' names store that."""
        return self.stored_wording.label or self.name

    @cached_property
    def is_bookkeeping(self) -> bool:
        """Says whether the column numbers or dates the rows, and so says nothing about a card."""
        if self.wording.is_bookkeeping is not None:
            return self.wording.is_bookkeeping
        words = heading_words(self.name)
        is_a_date = self.kind == "text" and all(_DATE.match(str(value)) for value in self.values)
        counts_up = self.values in [tuple(range(first, len(self.values) + first)) for first in (0, 1)]
        is_untitled = bool(re.fullmatch(r"column 1|unnamed \d+|", words))
        is_a_row_number = is_untitled and counts_up and self.kind == "number"
        is_an_id = self.kind != "yes/no" and is_an_id_heading(words)
        return is_a_date or is_a_row_number or is_an_id

    def value(self, word: str) -> Value | None:
        """Returns the value that a word means in this column. Any number suits a column of numbers."""
        value: Value | None
        if self.kind == "number":
            value = to_number(units.without_unit(word, self.unit))
        elif self.kind == "yes/no":
            value = YES_NO.get(folded(word).removesuffix(".0"))
        else:
            value = self._by_word.get(folded(word)) or self._by_word.get(folded(units.narrowed(word)))
        return self.spellings.get(folded(word)) if value is None else value

    @cached_property
    def _by_word(self) -> dict[str, Value]:
        """Returns the values of a column of text, by each folded word that means one of them."""
        words = {folded(written(value)): value for value in self.values}
        # Among yes, no and sometimes, "true" finds the yes. Among codes, "y" is not one.
        answers = {YES_NO[word]: value for word, value in words.items() if word in YES_NO}
        are_codes = all(len(word) <= 1 for word in words)
        if len(answers) < 2 or are_codes:
            return words
        synonyms = {word: answers[meaning] for word, meaning in YES_NO.items()}
        return synonyms | words


class Photo(str):
    """A photo is the data address of a teacher's picture, once checked. It stands wherever an emoji can."""

    alt = ""


@dataclass(frozen=True)
class Face:
    """A face says how a card is drawn."""

    caption: str
    picture: str = ""
    color: str = ""
    count: int | None = None
    mark: str = ""
    # What the deck's author wants said wherever the card is shown.
    credit: str = ""

    @property
    def photo(self) -> Photo | None:
        return self.picture if isinstance(self.picture, Photo) else None

    @property
    def lists_facts(self) -> bool:
        return "\n" in self.caption


@dataclass(frozen=True)
class Card(Displayable):
    """A card knows its place in a deck. Its cells include its name, and None is an unknown cell."""

    index: int
    name: str
    cells: Mapping[str, Value | None] = field(compare=False)
    face: Face = field(compare=False)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card: {self.name}>"
