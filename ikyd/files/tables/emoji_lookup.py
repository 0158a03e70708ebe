"""This module finds an emoji for a card by its name, in the language of most of the deck."""

import re
from collections.abc import Sequence
from functools import cache

from ikyd.rules.cards import folded

_LANGUAGES = ("en", "de", "es", "fr", "it", "pt", "ru")
# This many names are enough to tell a deck's language by.
_SAMPLE = 200
# If this share of them have an emoji in English, no other language is tried.
_ENGLISH_ENOUGH = 0.3
# Signs, such as that for OK or for the zodiac's Cancer, are not pictures of things.
_MERE_SIGN = re.compile("[\x00-\u25ff\u2648-\u2653\U0001f170-\U0001f19a]")
# These are everyday names that Unicode spells otherwise, and some that it gives to the wrong thing.
_OURS = {
    "hen": "🐔", "chick": "🐤", "sheep": "🐑", "hare": "🐇", "toad": "🐸", "tortoise": "🐢",
    "ladybird": "🐞", "bull": "🐂", "puppy": "🐶", "kitten": "🐱", "pony": "🐴", "alligator": "🐊",
    "hippo": "🦛", "rhino": "🦏", "earth": "🌍", "saturn": "🪐", "moon": "🌕", "rain": "🌧", "snow": "❄",
    "tree": "🌳", "flower": "🌼", "leaf": "🍃", "ball": "⚽", "boat": "⛵", "plane": "✈", "bike": "🚲",
    "clock": "🕰", "hat": "🎩", "milk": "🥛", "rice": "🍚", "grape": "🍇", "cherry": "🍒", "orange": "🍊",
    "turkey": "🦃", "chicken": "🐔", "mouse": "🐁",
}  # fmt: skip


@cache
def _by_name(language: str) -> dict[str, str]:
    """Returns each emoji by its names in this language."""
    import emoji

    emoji.config.load_language(language)
    by_name: dict[str, str] = {}
    for sign, data in emoji.EMOJI_DATA.items():
        if data["status"] != emoji.STATUS["fully_qualified"] or _MERE_SIGN.match(sign):
            continue
        names = [data.get(language, "")]
        if language == "en":
            names += data.get("alias", ())
        for name in names:
            by_name.setdefault(folded(name.strip(":").replace("_", " ")), sign)
    if language == "en":
        by_name |= _OURS
    return by_name


def _spellings(name: str) -> list[str]:
    """Returns the names to look up for a card, without any article before it or number after it."""
    word = re.sub(r"^(the|an?|der|die|das|les?|la|el|il|o) |^l['’]| \(\d+\)$", "", folded(name))
    if len(word) <= 1 or not word[0].isalpha():
        return []
    spellings = [word, f"{word} face"]
    if len(word) > 3 and word.endswith("s"):
        spellings.append(word.removesuffix("s"))
    return spellings


def _emoji_for(name: str, language: str) -> str | None:
    for word in _spellings(name):
        if sign := _by_name(language).get(word):
            return sign
    return None


def pictures_for(names: Sequence[str]) -> list[str | None]:
    """Returns an emoji for each name, or None where it has none."""
    sample = names[:_SAMPLE]

    def matches(language: str) -> int:
        return sum(1 for name in sample if _emoji_for(name, language))

    if not any(_spellings(name) for name in sample):
        return [None] * len(names)
    language = "en" if matches("en") >= _ENGLISH_ENOUGH * len(sample) else max(_LANGUAGES, key=matches)
    # A few matches among many names are chance, as with a Rose in a list of people.
    if matches(language) < len(sample) / 6:
        return [None] * len(names)
    return [_emoji_for(name, language) for name in names]
