"""A proposition is a formula of letters. It keeps its author's own spelling, and is never simplified."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_
from typing import Literal

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted

# "letter", "true" and "false" have no parts. "and" and "or" have two or more.
Connective = Literal["letter", "true", "false", "not", "and", "or", "xor", "if", "iff"]


@dataclass(frozen=True, repr=False)
class Proposition:
    """Its `text` is just what was written for it, without any brackets that only set it off as a part."""

    text: str
    connective: Connective
    parts: tuple["Proposition", ...] = ()
    # A whole formula also keeps any TeX for which its text has signs.
    as_given: str = field(default="", compare=False)

    def inside_out(self) -> Iterator["Proposition"]:
        """Yields each part, after its own parts and from left to right, and then the whole."""
        for part in self.parts:
            yield from part.inside_out()
        yield self

    @property
    def letters(self) -> tuple[str, ...]:
        return in_order(part.text for part in self.inside_out() if part.connective == "letter")

    def fits(self, row: "TruthRow") -> bool:
        """Says whether it is true in a row, which must have all its letters."""
        return bool(self.rows_of({letter: int(value) for letter, value in row.values.items()}, 1))

    def rows_of(self, letters: dict[str, int], everything: int) -> int:
        """Returns the bitset of the rows in which it is true, given that of each letter."""
        parts = [part.rows_of(letters, everything) for part in self.parts]
        match self.connective:
            case "letter":
                return letters[self.text]
            case "true":
                return everything
            case "false":
                return 0
            case "not":
                return everything ^ parts[0]
            case "and":
                return reduce(and_, parts)
            case "or":
                return reduce(or_, parts)
            case "xor":
                return parts[0] ^ parts[1]
            case "if":
                return (everything ^ parts[0]) | parts[1]
            case "iff":
                return everything ^ parts[0] ^ parts[1]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class TruthRow:
    """A row of a truth table makes each letter true or false. Row 0 makes them all true."""

    letters: tuple[str, ...]
    place: int

    @property
    def values(self) -> dict[str, bool]:
        last = len(self.letters) - 1
        return {letter: not self.place >> (last - at) & 1 for at, letter in enumerate(self.letters)}

    @property
    def name(self) -> str:
        """Returns the row as an answer stores it, such as "p=T q=F". It is the same in every language."""
        return " ".join(f"{letter}={'T' if value else 'F'}" for letter, value in self.values.items())

    def __repr__(self) -> str:
        return self.name


def in_order(letters: Iterable[str]) -> tuple[str, ...]:
    """Returns each letter once, in alphabetical order, with p2 before p10.

    It refuses two that differ only in case, as one is far likelier to be a slip than a letter of its own.
    """
    spellings: dict[str, str] = {}
    for letter in letters:
        earlier = spellings.setdefault(letter.casefold(), letter)
        if earlier != letter:
            cause = _(
                "{one} and {other} differ only in capitals. Write them alike, or choose another letter."
            )
            raise IkydError(cause.format(one=quoted(earlier), other=quoted(letter)))
    return tuple(spellings[key] for key in sorted(spellings, key=_with_numbers_padded))


def _with_numbers_padded(letter: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), letter)
