"""This module says what a word has a number of, and which letter it has at some place."""

import re
from collections.abc import Collection
from string import ascii_lowercase
from typing import NamedTuple

from ikyd.common.translation import quoted
from ikyd.english.joins import listed
from ikyd.rules import syntax as s
from ikyd.rules.words.counts import COUNTS, VOWELS
from ikyd.rules.words.letters import found, lowered
from ikyd.rules.words.seeking import Search, has_a_letter_at


class Unit(NamedTuple):
    """A unit is something that a word or a card has a number of."""

    one: str
    many: str

    def has(self, sign: str, amount: str) -> str:
        """Returns words such as "has 3 letters or more"."""
        if (sign, amount) in (("=", "0"), ("<", "1"), ("<=", "0")):
            return f"has no {self.many}"
        if (sign, amount) in (("!=", "0"), (">=", "1"), (">", "0")):
            return f"has at least one {self.one}"
        return {
            "=": "has exactly {amount}",
            "!=": "does not have exactly {amount}",
            "<": "has fewer than {amount}",
            ">": "has more than {amount}",
            "<=": "has {amount} or fewer",
            ">=": "has {amount} or more",
        }[sign].format(amount=self.of(amount))

    def of(self, amount: str) -> str:
        """Returns words such as "no letters", "1 letter" or "3 letters"."""
        if amount == "0":
            return f"no {self.many}"
        if amount == "1":
            return f"1 {self.one}"
        return f"{amount} {self.many}"


# These and LETTERS go by the names of the rule language's functions.
UNITS = {
    "letters": Unit("letter", "letters"),
    "vowels": Unit("vowel", "vowels"),
    "vowel_pairs": Unit("pair of vowels", "pairs of vowels"),
    "doubles": Unit("double letter", "double letters"),
    "repeats": Unit("repeated letter", "repeated letters"),
}


def count_in_words(function: str, word: str) -> str:
    """Returns words such as "has 2 vowels (a, o)"."""
    counted = COUNTS[function](word)
    text = f"has {UNITS[function].of(str(len(counted)))}"
    if counted and function != "letters":
        return f"{text} ({', '.join(map(_small, counted))})"
    return text


class Letter(NamedTuple):
    """These two phrases say that the letter at one place in a word is some letter, and that it is not."""

    yes: str
    no: str

    def is_among(self, wanted: Collection[str], holds: bool) -> str:
        """Returns words such as "starts with a vowel", or their opposite if `holds` is False."""
        is_a_range = len(wanted) > 3 and "".join(sorted(wanted)) in ascii_lowercase
        if set(wanted) == set(VOWELS):
            what = "a vowel"
        elif is_a_range:
            what = f"a letter from {quoted(min(wanted))} to {quoted(max(wanted))}"
        else:
            what = listed([*map(quoted, wanted)], "or")
        phrase = self.yes if holds else self.no
        return phrase.format(text=what)


_BY_ITS_PLACE = {
    place: Letter(f"has {{text}} as its {place} letter", f"does not have {{text}} as its {place} letter")
    for place in ("first", "second", "last")
}
_SOUGHT = {
    "starts with": Letter("starts with {text}", "does not start with {text}"),
    "ends with": Letter("ends with {text}", "does not end with {text}"),
    "contains": Letter("contains {text}", "does not contain {text}"),
}
LETTERS = _BY_ITS_PLACE | {"first": _SOUGHT["starts with"], "last": _SOUGHT["ends with"]}


def letter_words(function: str, *, is_at_the_edge: bool) -> Letter:
    """Returns the phrases for a letter's place. The last letter of "R2" is not what it ends with."""
    return LETTERS[function] if is_at_the_edge else _BY_ITS_PLACE[function]


def sought_words(test: s.Spelling, holds: bool) -> str:
    """Returns words such as "does not end with “er”"."""
    # A rule's text has only the sigma that is written inside a Greek word.
    text = re.sub("σ$", "ς", test.text) if test.how == "ends with" else test.text
    return _SOUGHT[test.how].is_among([text.replace("i\u0307", "İ")], holds)


def _small(text: str) -> str:
    """Returns letters in lower case, without the second dot that lowering gives a Turkish İ."""
    return text.replace("İ", "i").lower().replace("i\u0307", "i")


def search_fact(test: s.TestOfATerm, search: Search, word: str) -> str:
    """Returns what a word does have, as in "ends with “ż”, which counts as “z”"."""
    part = search.part_of(word) or ""
    finds = [(text, written) for text in search.sought if (written := found(search.how, part, text))]
    text, written = finds[0] if finds else ("", part)
    if text in ("s", "ss") and not found(search.how, re.sub("[ßẞ]", "-", part), text):
        text, written = "ss", "ß"
    is_the_same = not finds or lowered(_small(written)) == lowered(_small(text))
    if isinstance(test, s.Spelling):
        if is_the_same:
            return sought_words(test, bool(finds))
        phrases = _SOUGHT[search.how]
    else:
        assert isinstance(test.term, s.Call)
        is_at_the_edge = has_a_letter_at(-1 if test.term.function == "last" else 0, word)
        phrases = letter_words(test.term.function, is_at_the_edge=is_at_the_edge)
    fact = phrases.is_among([_small(written)], True)
    return fact if is_the_same or search.is_for_a_vowel else f"{fact}, which counts as {quoted(text)}"
