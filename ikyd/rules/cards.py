"""Cards, the columns that describe them, and the values in their cells."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Context
from fractions import Fraction
from functools import cached_property
from typing import Literal

from ikyd.common.display import Displayable
from ikyd.common.translation import _

# Fractions keep 0.1 + 0.2 = 0.3 true.
Number = int | Fraction
Value = str | bool | Number
Kind = Literal["text", "number", "yes/no"]

NAME = "name"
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


def folded(text: str) -> str:
    """The form in which names are compared: letter case and spacing don't matter."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def column_key(name: str) -> str:
    """A column's spaces may also be typed as underscores."""
    return folded(name).replace("_", " ")


def to_number(text: str) -> Number | None:
    """The exact number that the text spells, if it spells one."""
    if not _NUMBER.fullmatch(text):
        return None
    number = Fraction(text)
    return number.numerator if number.denominator == 1 else number


def shown(value: Value) -> str:
    """A value as people write it."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, str):
        return value
    return format(Context(prec=5000).divide(value.numerator, value.denominator), "f")


@dataclass(frozen=True)
class Wording:
    """How sentences and pictures put a column's values."""

    style: Literal["plain", "adjective", "noun"] = "plain"
    groups: Mapping[str, frozenset[Value]] = field(default_factory=dict)
    pictures: Mapping[Value, str] = field(default_factory=dict)
    yes: str = ""
    no: str = ""
    # What one is called, in a column that counts something: "leg" for "legs".
    one: str = ""
    # What is drawn in place of a value, as "J" is for 11.
    marks: Mapping[Value, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Column:
    """One attribute of a deck's cards, with each value that occurs in it."""

    name: str
    kind: Kind
    values: tuple[Value, ...]
    wording: Wording = field(default_factory=Wording)

    @cached_property
    def noun(self) -> str:
        """What sentences call it. A column "legs" of whole numbers is "the number of legs"."""
        words = self.name.replace("_", " ").rstrip("?:") or self.name
        words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", words)
        words = re.sub(r"\b[A-Z](?=[a-z]{2})", lambda capital: capital[0].lower(), words)
        words = re.sub(r" (mm|cm|km|kg|m|g)$", r" (\1)", words) if self.kind == "number" else words
        counts = self.kind == "number" and all(isinstance(value, int) for value in self.values)
        if counts and re.fullmatch(r"\w+[^\Wsui]s", words):
            return _("number of {things}").format(things=words)
        return words

    def value(self, word: str) -> Value | None:
        """The value that a word means in this column. Any number suits a column of numbers."""
        if self.kind == "number":
            return to_number(word)
        if self.kind == "yes/no":
            return YES_NO.get(folded(word))
        return self._by_word.get(folded(word))

    @cached_property
    def _by_word(self) -> dict[str, Value]:
        return {folded(shown(value)): value for value in self.values}


@dataclass(frozen=True)
class Face:
    """How a card is drawn."""

    caption: str
    picture: str = ""
    color: str = ""
    count: int | None = None
    mark: str = ""

    @property
    def lists_facts(self) -> bool:
        return "\n" in self.caption


@dataclass(frozen=True)
class Card(Displayable):
    """A card at its place in a deck. Its cells include its name; None is an unknown cell."""

    index: int
    name: str
    cells: Mapping[str, Value | None] = field(compare=False)
    face: Face = field(compare=False)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card: {self.name}>"
