"""This module answers every test that looks for given letters, so that those which read alike agree."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ikyd.rules import syntax as s
from ikyd.rules.cards import Column
from ikyd.rules.words.counts import PLACES, VOWELS, is_a_vowel, written_at
from ikyd.rules.words.letters import found, graphemes, is_a_letter


class Search(NamedTuple):
    """A search looks for any of some texts in a word, or only in its letter at one place."""

    word: s.Term
    how: str
    sought: tuple[str, ...]
    place: int | None = None
    is_denied: bool = False

    @property
    def is_for_a_vowel(self) -> bool:
        return len(self.sought) == len(VOWELS) and set(self.sought) == set(VOWELS)

    def part_of(self, word: str) -> str | None:
        """Returns the part of the word that is searched."""
        return word if self.place is None else written_at(self.place, word)

    def answer(self, word: str) -> bool | None:
        part = self.part_of(word)
        if part is None:
            return None
        if self.is_for_a_vowel:
            return is_a_vowel(part)
        return any(found(self.how, part, text) is not None for text in self.sought) != self.is_denied


def search_of(test: s.Test) -> Search | None:
    """Returns the search that a test makes, if it makes one."""

    def at_a_place(term: s.Call, sought: Iterable[object], *, is_denied: bool = False) -> Search:
        # A letter may have several sounds. पानी ends with नी and not with न, but किताब does start with क.
        how = "ends with" if term.function == "last" else "starts with"
        return Search(term.term, how, tuple(map(str, sought)), PLACES[term.function], is_denied)

    match test:
        case s.Spelling(term, how, text):
            return Search(term, how, (text,))
        case s.Compare(s.Call(function) as term, sign, s.Constant(letter)) if function in PLACES:
            return at_a_place(term, [letter], is_denied=sign == "!=")
        case s.OneOf(s.Call(function) as term, values) if function in PLACES:
            return at_a_place(term, values)
    return None


def has_a_letter_at(place: int, word: str) -> bool:
    """Says whether a word's very first or very last character is a letter. The last one of "R2" is not."""
    return bool(word) and is_a_letter(graphemes(word)[place])


def is_at_the_edge(letter: s.Call, column_called: Callable[[str], Column]) -> bool:
    """Says whether the first or last letter of each of a column's words is what it starts or ends with."""
    if letter.function == "second" or not isinstance(letter.term, s.Cell):
        return True
    return _all_have_a_letter_at(PLACES[letter.function], column_called(letter.term.column))


@lru_cache(maxsize=16)
def _all_have_a_letter_at(place: int, column: Column) -> bool:
    return all(has_a_letter_at(place, value) for value in column.values if isinstance(value, str))
