"""This module holds what the rule language can count or pick out in a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

VOWELS = "aeiou"


def plain(text: str) -> str:
    """Returns the text in lower case, with Latin letters' accents dropped, so that É counts as e."""
    decomposed = unicodedata.normalize("NFD", text.lower())
    return unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", decomposed))


def letters(text: str) -> list[str]:
    return [character for character in plain(text) if character.isalpha()]


def _runs(pattern: str) -> Callable[[str], list[str]]:
    """Returns a function that finds each match of the pattern in a word."""
    return lambda text: [match[0] for match in re.finditer(pattern, plain(text))]


def _repeats(text: str) -> list[str]:
    """Returns the letters that come more than once."""
    return [letter for letter, times in Counter(letters(text)).items() if times > 1]


# Each finds the things that the function of that name counts.
COUNTS: dict[str, Callable[[str], list[str]]] = {
    "letters": letters,
    "vowels": _runs(f"[{VOWELS}]"),
    "vowel_pairs": _runs(f"[{VOWELS}]{{2,}}"),
    "doubles": _runs(r"([^\W\d_])\1+"),
    "repeats": _repeats,
}
# Each is the place of the letter that the function of that name picks out.
PLACES = {"first": 0, "second": 1, "last": -1}


def count_in(function: str, text: str) -> int:
    """Returns how many things the rule language's function of this name counts in the text."""
    return len(COUNTS[function](text))


def letter_at(place: int, text: str) -> str | None:
    all_letters = letters(text)
    return all_letters[place] if -len(all_letters) <= place < len(all_letters) else None
