"""This module says which questions about spelling a reader of some words would find true and sensible."""

import re
from collections.abc import Sequence
from itertools import chain

from ikyd.rules.words.counts import COUNTS, is_a_vowel
from ikyd.rules.words.letters import bare, letters, lowered, script_of

_OF_AN_ALPHABET = {"first", "last", "contains", "letters", "doubles", "repeats"}
# Hebrew and Arabic double a letter with a mark, which is seldom written.
_OF_CONSONANTS = _OF_AN_ALPHABET - {"doubles"}
_OF_CHARACTERS = {"first", "last", "contains", "length"}
# Readers of India's scripts count a word's letters in more than one way.
_OF_SYLLABLES = {"first", "last", "contains"}
_INDIC = ("DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI", "ORIYA", "TAMIL", "TELUGU", "KANNADA", "MALAYALAM")
_QUESTIONS = {
    "LATIN": _OF_AN_ALPHABET | {"vowels"},
    **dict.fromkeys(("GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN"), _OF_AN_ALPHABET),
    **dict.fromkeys(("HEBREW", "ARABIC"), _OF_CONSONANTS),
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL"), _OF_CHARACTERS),
    **dict.fromkeys(_INDIC, _OF_SYLLABLES),
}
# In any other script, such as Thai, what is written first or last may not be said so.
_OF_ANY_SCRIPT = {"contains"}
# A word such as "cwm" or "tŷ" is Welsh, in which ch, dd, ff, ng, ll, ph, rh and th are one letter each.
_WELSH = re.compile(
    r"[ŵŷ]|\b(?=\w{3})(?!ww)[b-df-hj-np-tv-xB-DF-HJ-NP-TV-X][b-df-hj-np-tv-x]*w[b-df-hj-np-tv-x]+\b"
)
_IN_WELSH_PAIRS = "cdfghlnprt"
# Readers differ on which of these Arabic forms are one letter, and the Japanese ones only change another.
_NO_SURE_LETTERS = "اأإآءؤئىةーゃゅょっャュョッ々"


class Orthography:
    """An orthography is what a list of words shows of how they are written.

    Its `questions` are names of the rule language's functions, and "contains".
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.spellings = [spelling for spelling in map(letters, words) if spelling]
        used = {*chain.from_iterable(self.spellings)}
        self.scripts = {*map(script_of, used)} - {"MODIFIER"}
        self.questions = set[str]()
        if self.scripts:
            self.questions = set.intersection(*(_QUESTIONS.get(one, _OF_ANY_SCRIPT) for one in self.scripts))
        self._unsure = {*_NO_SURE_LETTERS}
        if "I" in used and used & {"ı", "İ"}:  # The capital may be that of either letter.
            self._unsure |= {"i", "ı"}
            self.questions -= {"doubles", "repeats"}
        if any(map(_WELSH.search, words)):
            self._unsure |= {*_IN_WELSH_PAIRS}
            self.questions &= _OF_SYLLABLES
        if "LATIN" in self.scripts and not all(map(str.isascii, used)):
            self._doubt_accents(words, used)

    def _doubt_accents(self, words: Sequence[str], used: set[str]) -> None:
        """Drops the questions that depend on the language, in which y may be a vowel and ż not a z."""
        if "y" in map(bare, used) or not all(any(map(is_a_vowel, word)) for word in self.spellings):
            self.questions.discard("vowels")
        if any(len({*map(self.called, word)}) != len({*map(bare, word)}) for word in self.spellings):
            self.questions.discard("repeats")
        if any(len({*lowered(run)}) > 1 for word in words for run in COUNTS["doubles"](word)):
            self.questions.discard("doubles")

    @staticmethod
    def called(letter: str) -> str:
        """Returns a letter as a rule card names it. Only a Latin letter's accent may make it another."""
        if script_of(letter) == "LATIN":
            return lowered(letter).replace("i\u0307", "i")
        return bare(letter)

    def letters_for(self, question: str) -> list[list[str]]:
        """Returns what each word has to offer for the question "first", "last" or "contains"."""
        if question == "last":
            return [[self._as_last(spelling[-1])] for spelling in self.spellings]
        if question == "first":
            return [self._sounds(spelling[0])[:1] for spelling in self.spellings]
        return [[*dict.fromkeys(chain(*map(self._sounds, spelling)))] for spelling in self.spellings]

    def _as_last(self, letter: str) -> str:
        """Returns a last letter, which keeps any form that Greek or Hebrew has for the end of a word."""
        if script_of(letter) == "HEBREW":
            return letter[0]
        return "ς" if bare(letter) == "σ" else self.called(letter)

    def _sounds(self, letter: str) -> list[str]:
        """Returns the letter, or else the consonants that it is made of, as क्षि is of क and ष."""
        if script_of(letter) == "LATIN":
            return [self.called(letter)]
        return [*filter(str.isalpha, bare(letter))]

    def is_sure(self, letter: str) -> bool:
        """Says whether all readers would agree on which words have this letter, accents aside."""
        return letter not in self._unsure
