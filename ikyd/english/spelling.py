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
        return f"{'no' if amount == '0' else amount} {self.one if amount == '1' else self.many}"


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
    found = COUNTS[function](word)
    said = f"has {UNITS[function].of(str(len(found)))}"
    return f"{said} ({', '.join(found)})" if found and function != "letters" else said


class Letter(NamedTuple):
    """It says that the letter at one place in a word is some letter, or that it is not."""

    yes: str
    no: str

    def is_among(self, wanted: Collection[str], holds: bool) -> str:
        codes = sorted(map(ord, wanted))
        if set(wanted) == set(VOWELS):
            what = "a vowel"
        elif len(codes) > 3 and codes[-1] - codes[0] == len(codes) - 1:
            what = f"a letter from {quoted(min(wanted))} to {quoted(max(wanted))}"
        else:
            what = listed([*map(quoted, wanted)], "or")
        return (self.yes if holds else self.no).format(text=what)


LETTERS = {
    "first": Letter("starts with {text}", "does not start with {text}"),
    "second": Letter("has {text} as its second letter", "does not have {text} as its second letter"),
    "last": Letter("ends with {text}", "does not end with {text}"),
}
