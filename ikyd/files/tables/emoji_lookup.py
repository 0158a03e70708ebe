"""Finds an emoji for a card by its name, in the language of most of the deck."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from ikyd.rules.cards import folded

_LANGUAGES = ("en", "de", "es", "fr", "it", "pt", "ru")
# Enough of a deck to tell its language by, and the share of English names that settles it.
_SAMPLE, _ENGLISH_ENOUGH = 200, 0.3
# Everyday names that Unicode spells otherwise, and some that it gives to the wrong thing.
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
    import emoji

    emoji.config.load_language(language)
    found: dict[str, str] = {}
    for sign, data in emoji.EMOJI_DATA.items():
        # Signs, such as that for OK or for the zodiac's Cancer, are not pictures of things.
        if data["status"] == emoji.STATUS["fully_qualified"] and not re.match(
            "[\x00-\u25ff\u2648-\u2653\U0001f170-\U0001f19a]", sign
        ):
            for name in (data.get(language, ""), *(data.get("alias", ()) if language == "en" else ())):
                found.setdefault(folded(name.strip(":").replace("_", " ")), sign)
    return found | _OURS if language == "en" else found


def _spellings(name: str) -> Iterator[str]:
    word = re.sub(r"^(the|an?|der|die|das|les?|la|el|il|o) |^l['’]| \(\d+\)$", "", folded(name))
    if len(word) > 1 and word[0].isalpha():
        yield from (word, f"{word} face", *([word[:-1]] if len(word) > 3 and word.endswith("s") else ()))


def pictures_for(names: Sequence[str]) -> list[str | None]:
    def found(language: str, some: Sequence[str]) -> list[str | None]:
        return [
            next(filter(None, (_by_name(language).get(word) for word in _spellings(name))), None)
            for name in some
        ]

    def count(language: str) -> int:
        return sum(map(bool, found(language, sample)))

    sample = names[:_SAMPLE]
    if not any(any(_spellings(name)) for name in sample):
        return [None] * len(names)
    language = "en" if count("en") >= _ENGLISH_ENOUGH * len(sample) else max(_LANGUAGES, key=count)
    # A few matches among many names are chance, as with a Rose in a list of people.
    return found(language, names) if count(language) >= len(sample) / 6 else [None] * len(names)
