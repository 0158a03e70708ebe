"""What the rule language can count or pick out in a word, and how each is said."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from ikyd.common.translation import _, listed, quoted

VOWELS = "aeiou"


def plain(text: str) -> str:
    """In lower case, and with Latin letters' accents dropped, so that É counts as e."""
    apart = unicodedata.normalize("NFD", text.lower())
    return unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", apart))


def letters(text: str) -> list[str]:
    return [character for character in plain(text) if character.isalpha()]


class Unit(NamedTuple):
    """Something that a word or a card has a number of."""

    one: str
    many: str

    def has(self, sign: str, amount: str) -> str:
        """As in "has 3 letters or more"."""
        if (sign, amount) in (("=", "0"), ("<", "1"), ("<=", "0")):
            return _("has no {things}").format(things=self.many)
        if (sign, amount) in (("!=", "0"), (">=", "1"), (">", "0")):
            return _("has at least one {thing}").format(thing=self.one)
        return {
            "=": _("has exactly {amount}"),
            "!=": _("does not have exactly {amount}"),
            "<": _("has fewer than {amount}"),
            ">": _("has more than {amount}"),
            "<=": _("has {amount} or fewer"),
            ">=": _("has {amount} or more"),
        }[sign].format(amount=self.of(amount))

    def of(self, amount: str) -> str:
        return f"{_('no') if amount == '0' else amount} {self.one if amount == '1' else self.many}"


@dataclass(frozen=True)
class WordCount:
    unit: Unit
    find: Callable[[str], list[str]]

    def __call__(self, text: str) -> int:
        return len(self.find(text))

    def fact(self, text: str) -> str:
        """As in "has 2 vowels (a, o)"."""
        found = self.find(text)
        said = _("has {amount}").format(amount=self.unit.of(str(len(found))))
        return f"{said} ({', '.join(found)})" if found and self.find is not letters else said


def _runs(pattern: str) -> Callable[[str], list[str]]:
    return lambda text: [match[0] for match in re.finditer(pattern, plain(text))]


COUNTS = {
    "letters": WordCount(Unit(_("letter"), _("letters")), letters),
    "vowels": WordCount(Unit(_("vowel"), _("vowels")), _runs(f"[{VOWELS}]")),
    "vowel_pairs": WordCount(Unit(_("pair of vowels"), _("pairs of vowels")), _runs(f"[{VOWELS}]{{2,}}")),
    "doubles": WordCount(Unit(_("double letter"), _("double letters")), _runs(r"([^\W\d_])\1+")),
    "repeats": WordCount(
        Unit(_("repeated letter"), _("repeated letters")),
        lambda text: [letter for letter, times in Counter(letters(text)).items() if times > 1],
    ),
}


@dataclass(frozen=True)
class Letter:
    """The letter at one place in a word."""

    place: int
    phrase: str
    yes: str
    no: str

    def __call__(self, text: str) -> str | None:
        found = letters(text)
        return found[self.place] if -len(found) <= self.place < len(found) else None

    def is_among(self, wanted: Collection[str], holds: bool) -> str:
        codes = sorted(map(ord, wanted))
        if set(wanted) == set(VOWELS):
            what = _("a vowel")
        elif len(codes) > 3 and codes[-1] - codes[0] == len(codes) - 1:
            text = _("a letter from {first} to {last}")
            what = text.format(first=quoted(min(wanted)), last=quoted(max(wanted)))
        else:
            what = listed([*map(quoted, wanted)], _("or"))
        return (self.yes if holds else self.no).format(text=what)


LETTERS = {
    "first": Letter(
        0, _("the first letter of {term}"), _("starts with {text}"), _("does not start with {text}")
    ),
    "second": Letter(
        1,
        _("the second letter of {term}"),
        _("has {text} as its second letter"),
        _("does not have {text} as its second letter"),
    ),
    "last": Letter(-1, _("the last letter of {term}"), _("ends with {text}"), _("does not end with {text}")),
}
