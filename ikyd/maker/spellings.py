"""This module shows a few words of a text that is not Unicode, in each way that they could be read."""

import re
from contextlib import suppress

from ikyd.files.text import ENCODINGS, decoded

_MOST_WORDS = 4
_MOST_TRIED = 2000
_MOST_LETTERS = 24
# No encoding uses one of these bytes inside a letter, so every encoding has the same words.
_BETWEEN_WORDS = re.compile(rb"[\s,;:=\"'()]+")


def spellings(data: bytes) -> dict[str, str]:
    """Returns the words for each encoding that spells them in its own way, the likeliest first.

    It is empty for a text that can be read in only one way.
    """
    _text, guess = decoded(data)
    if not guess:
        return {}
    words = [*dict.fromkeys(word for word in _BETWEEN_WORDS.split(data) if not word.isascii())][:_MOST_TRIED]
    readings: dict[str, list[str]] = {}
    for encoding in dict.fromkeys([guess, *ENCODINGS]):
        with suppress(UnicodeError):
            data.decode(encoding)  # This rules out an encoding that can't read the whole text.
            reading = [_excerpt(word.decode(encoding)) for word in words]
            if reading not in readings.values():
                readings[encoding] = reading
    shown = _telling_places([*readings.values()])
    samples: dict[str, str] = {}
    for encoding, reading in readings.items():
        sample = ", ".join(reading[at] for at in shown)
        if sample not in samples.values():
            samples[encoding] = sample
    return samples if len(samples) > 1 else {}


def _telling_places(ways: list[list[str]]) -> list[int]:
    """Returns the places of a few words that tell each way of reading them from every likelier way."""
    shown: list[int] = []
    for place, reading in enumerate(ways):
        for likelier in ways[:place]:
            if len(shown) < _MOST_WORDS and all(reading[at] == likelier[at] for at in shown):
                shown.append(next(at for at, word in enumerate(reading) if word != likelier[at]))
    return shown


def _excerpt(word: str) -> str:
    """Cuts a long run of text down to the part where its first accent is."""
    first = next((at for at, letter in enumerate(word) if not letter.isascii()), 0)
    start = max(0, min(first - _MOST_LETTERS // 2, len(word) - _MOST_LETTERS))
    return word[start : start + _MOST_LETTERS]
