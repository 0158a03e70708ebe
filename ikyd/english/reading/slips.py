"""This module finds the word that a misspelled one was meant to be.

A real word is seldom a slip: whoever types "cute" doesn't mean "cube". common_words.txt tells which are real.
"""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files

_SHORTEST, _LONGEST = 3, 20
_LEAST_LIKENESS = 0.74
_MOST_CANDIDATES = 3
# Children write these real words, or very short ones, for words that sound the same.
_SOUND_ALIKES = {
    "accept": "except", "ad": "add", "aloud": "allowed", "ate": "eight", "bellow": "below", "blew": "blue",
    "dose": "does", "ether": "either", "expect": "except", "fir": "fur", "for": "four", "fore": "four",
    "gos": "goes", "hart": "heart", "harts": "hearts", "hole": "whole", "knot": "not", "mettle": "metal",
    "od": "odd", "suite": "suit", "tale": "tail", "tales": "tails", "to": "two", "too": "two",
    "tree": "three", "ware": "wear",
    "were": "wear", "where": "wear",
}  # fmt: skip


@cache
def _common_words() -> frozenset[str]:
    lines = files(__package__).joinpath("common_words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def is_a_common_word(plain: str) -> bool:
    """Says whether a word is on the list, which leaves out the forms that a plain ending makes."""
    roots = [
        re.sub(ending, instead, plain)
        for ending, instead in (("s$", ""), ("(ed|ing)$", ""), ("(ed|ing)$", "e"))
    ]
    return not _common_words().isdisjoint({plain, *roots})


def sound_alike(plain: str, spellings: Collection[str]) -> list[str]:
    meant = _SOUND_ALIKES.get(plain, "")
    return [meant] if meant in spellings else []


def corrections(plain: str, spellings: Collection[str]) -> list[str]:
    """Returns what an unknown word may have been meant for, with the likeliest first. It may be two words."""
    if not (plain.isalpha() and _SHORTEST <= len(plain) <= _LONGEST) or is_a_common_word(plain):
        return []
    matcher = SequenceMatcher(b=plain, autojunk=False)
    sound = _sound(plain)
    scores: dict[str, float] = {}
    for word in spellings:
        # The first sound must be right, or "nonprime" would be taken for "prime".
        if abs(len(word) - len(plain)) > 2 or len(word) < _SHORTEST or _sound(word[:2])[:1] != sound[:1]:
            continue
        matcher.set_seq1(word)
        sounds_alike = _sound(word) == sound
        if sounds_alike or matcher.quick_ratio() >= _LEAST_LIKENESS:
            is_jumbled = sorted(word) == sorted(plain)
            scores[word] = matcher.ratio() + 0.1 * (sounds_alike or is_jumbled)
    for cut in range(2, len(plain) - 1):
        if plain[:cut] in spellings and plain[cut:] in spellings:
            scores[f"{plain[:cut]} {plain[cut:]}"] = 0.88
    near = [
        word
        for word in sorted(scores, key=lambda word: (-scores[word], word))
        if scores[word] >= _LEAST_LIKENESS
    ]
    return [word for word in near[:_MOST_CANDIDATES] if scores[word] > scores[near[0]] - 0.12]


@lru_cache(maxsize=8192)
def _sound(word: str) -> str:
    """Returns a word as it might be spelled by ear, with no vowels but a first one."""
    word = re.sub(r"c(?=[eiy])|z", "s", word.replace("ph", "f"))
    word = re.sub(r"ck|c|q", "k", word)
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub("[aeiouy]", "", word[1:]))
