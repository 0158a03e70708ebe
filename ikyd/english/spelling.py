"""This module says what a word has a number of, and which letter it has at some place."""

from collections.abc import Collection
from typing import NamedTuple

from ikyd.common.translation import quoted
from ikyd.english.joins import listed
from ikyd.rules.words import COUNTS, VOWELS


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
        return f"{text} ({', '.join(counted)})"
    return text


class Letter(NamedTuple):
    """These two phrases say that the letter at one place in a word is some letter, and that it is not."""

    yes: str
    no: str

    def is_among(self, wanted: Collection[str], holds: bool) -> str:
        """Returns words such as "starts with a vowel", or their opposite if `holds` is False."""
        codes = sorted(map(ord, wanted))
        is_a_range = len(codes) > 3 and codes[-1] - codes[0] == len(codes) - 1
        if set(wanted) == set(VOWELS):
            what = "a vowel"
        elif is_a_range:
            what = f"a letter from {quoted(min(wanted))} to {quoted(max(wanted))}"
        else:
            what = listed([*map(quoted, wanted)], "or")
        phrase = self.yes if holds else self.no
        return phrase.format(text=what)


LETTERS = {
    "first": Letter("starts with {text}", "does not start with {text}"),
    "second": Letter("has {text} as its second letter", "does not have {text} as its second letter"),
    "last": Letter("ends with {text}", "does not end with {text}"),
}
