"""This module says whether a word in a clue is another form of a word in an item."""

import re
from enum import IntEnum
from functools import lru_cache

from ikyd.english.grids.reading.tokens import words
from ikyd.english.reading.slips import is_a_common_word

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_SHORT_FORMS = {name[:size]: name for name in MONTHS + WEEKDAYS for size in (3, 4, 5) if len(name) > size}
_IRREGULAR = {
    "men": "man", "women": "woman", "children": "child", "mice": "mouse", "geese": "goose", "feet": "foot",
    "teeth": "tooth", "people": "person", "oxen": "ox", "cacti": "cactus", "knives": "knife", "wives": "wife",
}  # fmt: skip
# The words of each group name one thing, though their spelling doesn't show it.
_GROUPS = """france french frenchman frenchwoman; spain spanish spaniard; denmark danish dane; wales welsh
    welshman; netherlands holland dutch dutchman; norway norwegian; sweden swedish swede; finland finnish
    finn; poland polish pole; ireland irish irishman; scotland scottish scot scots scotsman; england english
    englishman englishwoman; britain british brit briton uk; switzerland swiss; greece greek; turkey turkish
    turk; germany german; portugal portuguese; belgium belgian; thailand thai; philippines filipino; peru
    peruvian; america american usa; china chinese; italy italian; iraq iraqi; laos laotian; cyprus cypriot;
    czechia czech; mars martian; moon lunar; sun solar; swim swam swum; run ran; sing sang sung; ride rode;
    draw drew drawn; fly flew flown; teach taught; write wrote written; drive drove driven; bike bicycle;
    cycle cyclist; piano pianist; flute flautist flutist; cello cellist; tv television; law lawyer;
    math maths mathematics; plane airplane aeroplane; gold golden; wood wooden; wool woolen woollen"""
_GROUP_OF = {word: group.split()[0] for group in _GROUPS.split(";") for word in group.split()}
_ENDINGS = words(
    "ician ation ology ologist ist ing ian ean ese ish ery ics man er or ed an ic al ia ry en a e i n o y"
)


class Likeness(IntEnum):
    """The closer two words are, the lower is their likeness's number."""

    SAME = 0
    PLURAL = 1
    DERIVED = 2
    SLIP = 3
    # This may well be another word, so a reading that rests on it has a doubt.
    FAINT = 4


def in_full(word: str) -> str:
    """Returns the month or weekday that a word is short for, or else the word."""
    return _SHORT_FORMS.get(word, word)


@lru_cache(maxsize=4096)
def singulars(word: str) -> frozenset[str]:
    """Returns the word, and whatever it could be the plural of."""
    forms = {word, _IRREGULAR.get(word, word)}
    if len(word) > 3 or is_a_common_word(word):
        for ending, instead in (("(?<=..)s", ""), ("(?<=[sxzho])es", ""), ("ies", "y"), ("ves", "f")):
            forms.add(re.sub(f"{ending}$", instead, word))
    return frozenset(forms)


@lru_cache(maxsize=4096)
def roots(word: str) -> frozenset[str]:
    """Returns what a word could be made from, so that "golfer" and "golfing" have one in common."""
    forms = set(singulars(word))
    for form in singulars(word):
        for ending in _ENDINGS:
            root = form.removesuffix(ending)
            if root != form and len(root) >= (3 if ending in ("ing", "er", "ed", "e") else 4):
                forms |= {root, re.sub(r"(.)\1$", r"\1", root)}
    return frozenset(forms | {_GROUP_OF[form] for form in forms if form in _GROUP_OF})


def likeness(word: str, known: str, *, are_names: bool) -> Likeness | None:
    """Returns how a clue's word is like an item's, or None if it isn't. Names begin with a capital."""
    if word == known:
        return Likeness.SAME
    if not (word.isalpha() and known.isalpha()):
        return None
    if singulars(word) & singulars(known) or in_full(word) == known or in_full(known) == word:
        is_a_word_of_its_own = in_full(word) == known and not are_names and is_a_common_word(word)
        return None if is_a_word_of_its_own else Likeness.PLURAL
    if roots(word) & roots(known):
        return Likeness.DERIVED
    shorter = min(len(word), len(known))
    shared = next((at for at in range(shorter) if word[at] != known[at]), shorter)
    if shared >= max(6, shorter - 2) or (are_names and shared == shorter >= 4):
        return Likeness.DERIVED
    if shorter >= 4 and abs(len(word) - len(known)) <= 2 and len({*word} ^ {*known}) <= 4:
        slips = slips_between(word, known)
        if slips <= 2 and (are_names or not is_a_common_word(word)):
            if slips == 1:
                return Likeness.SLIP if max(len(word), len(known)) >= 5 else Likeness.FAINT
            if shorter >= 6:
                return Likeness.SLIP if shorter >= 8 else Likeness.FAINT
    if (are_names and shared == shorter >= 3) or shared >= 5:
        return Likeness.FAINT
    return None


def slips_between(word: str, known: str) -> int:
    """Returns how many letters must be added, dropped, changed or swapped to make one word of the other."""
    rows = [list(range(len(known) + 1))]
    for down, letter in enumerate(word, 1):
        row = [down]
        for across, wanted in enumerate(known, 1):
            least = min(row[-1] + 1, rows[-1][across] + 1, rows[-1][across - 1] + (letter != wanted))
            if down > 1 and across > 1 and (word[down - 2], letter) == (wanted, known[across - 2]):
                least = min(least, rows[-2][across - 2] + 1)
            row.append(least)
        rows.append(row)
    return rows[-1][-1]
