"""This module compares students' names, in three degrees.

Names are the same if only their case, spacing or "Last, First" order differ. They are loosely the same if
their accents or punctuation differ too, as when a school's system puts a name on a file. They are near if one
may be the other, shortened or misspelled.
"""

import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from ikyd.files.tables.people.name_order import in_spoken_order
from ikyd.rules.cards import folded

# The name of a student or of a class has at most this many characters.
MOST_LABEL = 60
# Unicode doesn't take these letters apart, but a keyboard that lacks them does.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})  # noqa: RUF001
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_NEAR_RATIO = 0.75


def as_name(typed: str) -> str:
    """Returns a name as it is stored, however it was spaced."""
    return " ".join(typed.split())[:MOST_LABEL].rstrip()


def for_a_file(name: str) -> str:
    """Returns a name without the signs that some system would refuse in the name of a file."""
    return as_name("".join(character if character.isalnum() else " " for character in name))


def name_key(name: str) -> str:
    """Returns text that is equal for names that are the same."""
    return folded(in_spoken_order(unicodedata.normalize("NFKC", name))).replace("’", "'")


def is_same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Returns a name's words in plain small letters, with the first name first."""
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_ACCENTS).translate(_PLAIN_LETTERS)
    last, _comma, first = plain.partition(",")
    # Other scripts' marks are vowels, which tell names apart.
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in f"{first} {last}")
    return tuple("".join(kept).split())


def loose_key(name: str) -> str:
    """Returns text that is equal for names that are loosely the same, and empty for one with no letters."""
    return "".join(words_of(name))


def run_together(name: str) -> set[str]:
    """Returns the name as one word, beginning at each of its words in turn, as Canvas writes "smithann"."""
    words = words_of(name)
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def is_part_of(part: str, name: str) -> bool:
    """Says whether a name has all the words of `part`, and more."""
    return bool(words_of(part)) and set(words_of(part)) < set(words_of(name))


def _is_near_word(one: str, other: str, *, may_be_initial: bool) -> bool:
    if one.isdigit() or other.isdigit():
        return one == other
    short, long = sorted((one, other), key=len)
    if long.startswith(short) and (may_be_initial or len(short) >= 3):
        return True
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= _NEAR_RATIO


def is_near(one: str, other: str) -> bool:
    """Says whether two names could be one person's: shortened, misspelled, or in another order."""
    fewer, more = sorted((words_of(one), words_of(other)), key=len)
    if not fewer:
        return False
    if run_together(one) & run_together(other):
        return True
    left, unmatched = list(fewer), list(more)
    for may_be_initial in (False, True):
        for word in sorted(left, key=len, reverse=True):
            if near := [
                each for each in unmatched if _is_near_word(word, each, may_be_initial=may_be_initial)
            ]:
                left.remove(word)
                unmatched.remove(word if word in near else near[0])
        # An initial counts only once a longer word has matched.
        if len(left) == len(fewer):
            return False
    return not left


def is_same_or_near(one: str, other: str) -> bool:
    """Says whether two names could be one person's, even if they have no letters, as an emoji has none."""
    return is_same_name(one, other) or is_near(one, other)
