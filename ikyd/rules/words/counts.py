"""This module holds what the rule language can count or pick out in a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import groupby

from ikyd.rules.words.letters import bare, graphemes, is_a_letter, letters, script_of

# A rule asks for "a vowel" by listing these.
VOWELS = "aeiou"
_VOWELS_OF = {"LATIN": f"{VOWELS}ıæøœəɛɔ", "GREEK": "αεηιουω", "CYRILLIC": "аеёиоуыэюяіїєәөүұ"}


def plain(text: str) -> str:
    """Returns the text in lower case, with Latin letters' accents dropped. Rules' texts are spelled so."""
    decomposed = unicodedata.normalize("NFD", text.lower())
    return unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", decomposed))


def is_a_vowel(letter: str) -> bool | None:
    """Says whether a letter is a vowel, or returns None in a script whose vowels are not known."""
    if letter.isascii():
        return letter.lower() in VOWELS
    vowels = _VOWELS_OF.get(script_of(letter))
    return None if vowels is None else bare(letter) in vowels


def _vowels(text: str) -> list[str]:
    return [*filter(is_a_vowel, letters(text))]


def _runs(text: str, kind: Callable[[str], object]) -> list[str]:
    """Returns each run of two or more neighboring letters that are of one kind."""
    groups = groupby(graphemes(text), lambda character: is_a_letter(character) and kind(character))
    runs = [[*run] for its_kind, run in groups if its_kind]
    return ["".join(run) for run in runs if len(run) > 1]


def _repeats(text: str) -> list[str]:
    """Returns the letters that come more than once."""
    return [letter for letter, times in Counter(map(bare, letters(text))).items() if times > 1]


# Each finds the things that the function of that name counts.
COUNTS: dict[str, Callable[[str], list[str]]] = {
    "letters": letters,
    "vowels": _vowels,
    "vowel_pairs": lambda text: _runs(text, is_a_vowel),
    "doubles": lambda text: _runs(text, bare),
    "repeats": _repeats,
}
# Each is the place of the letter that the function of that name picks out.
PLACES = {"first": 0, "second": 1, "last": -1}


def count_in(function: str, text: str) -> int | None:
    """Returns how many things the rule language's function of this name counts in the text, if it can."""
    if function.startswith("vowel") and not text.isascii() and {*map(is_a_vowel, letters(text))} == {None}:
        return None
    return len(COUNTS[function](text))


def length(text: str) -> int:
    return len(graphemes(text))


def written_at(place: int, text: str) -> str | None:
    """Returns the letter at a place, just as it is written, or None if there is none."""
    all_letters = letters(text)
    return all_letters[place] if -len(all_letters) <= place < len(all_letters) else None


def letter_at(place: int, text: str) -> str | None:
    letter = written_at(place, text)
    return letter and bare(letter)
