"""This module checks the other words that a deck gives for its columns and values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.deck_forms import ColumnForm
from ikyd.files.tables.grids import tidy
from ikyd.rules.cards import Column, Value, folded

LONGEST_WORD = 60
# The maker sends a list in one request, so with its commas it must fit in one.
LONGEST_LIST = 1800
MOST_IN_A_DECK = 5000
# The maker parts words at a comma or a semicolon of any script, so no word may hold one.
_SEPARATOR = re.compile("[,;\u060c\u061b\u3001\uff0c\uff1b]")


class SiftedWords(NamedTuple):
    """These are the words of a list that can be used, and a sentence on why each of the rest can't."""

    kept: list[str]
    faults: list[str]


def split_words(text: str) -> list[str]:
    """Returns the words that a teacher has typed with commas or line breaks between them."""
    parts = (part for line in text.splitlines() for part in _SEPARATOR.split(line))
    return [word for word in _distinct(parts) if word]


def joined_words(words: Iterable[str]) -> str:
    """Returns the words as the text that `split_words` reads back."""
    return ", ".join(_distinct(words))


def _distinct(words: Iterable[str]) -> list[str]:
    """Returns the words tidied, without any that repeats an earlier one in whatever letter case."""
    spellings: dict[str, str] = {}
    for word in map(tidy, words):
        spellings.setdefault(folded(word), word)
    return [*spellings.values()]


def word_count(form: ColumnForm) -> int:
    """Returns how many other words a form gives, for its column and for the values together."""
    return len(form.also) + sum(map(len, form.words.values()))


def without_words(form: ColumnForm) -> ColumnForm:
    return structs.replace(form, also=[], words={})


def check_count(forms: Iterable[ColumnForm]) -> None:
    """Raises an IkydError if a deck's columns have too many other words between them."""
    count = sum(map(word_count, forms))
    if count > MOST_IN_A_DECK:
        cause = _("A deck may have {most:,} other words, and this is {n:,}.")
        raise IkydError(cause.format(most=MOST_IN_A_DECK, n=count))


def sifted_for_column(words: Sequence[str]) -> SiftedWords:
    """Sifts the other words for a column itself."""
    return _sifted(words, {})


def sifted_for_value(column: Column, value: Value, given: Mapping[Value, Sequence[str]]) -> SiftedWords:
    """Sifts the other words for one value. `given` has the words of all the column's values."""
    # Under both yes and no, a word would mean either of them, and so be true of every card.
    opposites = given.get(not value, ()) if column.kind == "yes/no" else ()
    opposite_keys = {folded(word) for word in _distinct(opposites)}
    clashes = {}
    for word in _distinct(given[value]):
        if column.value(word) not in (None, value):
            clashes[word] = _("{word} is already another value of this column.")
        elif folded(word) in opposite_keys:
            clashes[word] = _("{word} can’t mean both yes and no.")
    return _sifted(given[value], clashes)


def _sifted(words: Sequence[str], clashes: Mapping[str, str]) -> SiftedWords:
    """Sifts a list. `clashes` has the sentence that refuses a word, for any that is taken."""
    sifted = SiftedWords([], [])
    length = 0
    for word in _distinct(words):
        if fault := _fault_of(word) or clashes.get(word):
            sifted.faults.append(fault.format(word=quoted(word, 40), most=LONGEST_WORD))
            continue
        length += len(word)
        if length > LONGEST_LIST:
            cause = _("A list may have {most:,} letters, so there is no room for the words from {word} on.")
            sifted.faults.append(cause.format(most=LONGEST_LIST, word=quoted(word)))
            break
        sifted.kept.append(word)
        length += len(", ")
    return sifted


def _fault_of(word: str) -> str:
    """Returns the sentence that refuses a word wherever it stands, or "" if the word is sound."""
    if not word:
        return _("One of the words is empty.")
    if len(word) > LONGEST_WORD:
        return _("{word} is longer than {most} letters.")
    if _SEPARATOR.search(word):
        return _("{word} has a comma or a semicolon in it. Give each word its own quotation marks.")
    return ""
