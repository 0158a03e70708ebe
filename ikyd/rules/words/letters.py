"""This module cuts a text of any script into letters, and says where some other text is found in it.

A letter is a Unicode grapheme that begins with a letter, so it includes its accents and its vowel signs.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

# In these scripts a mark leaves a letter the letter that it was. Elsewhere, as in Hindi, it adds a sound.
_WITH_ACCENTS = ("LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC")
# Each of these characters stands alone. Most texts have no others, and are spared the library's time.
_UNJOINED = re.compile(r"[\x20-\u02ff\u0370-\u0482\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3]*")
_IS_THERE: dict[str, Callable[[str, str], bool]] = {
    "starts with": str.startswith,
    "ends with": str.endswith,
    "contains": str.__contains__,
}
_HEBREW_FINALS = dict(zip("ךםןףץ", "כמנפצ", strict=True))
# These only choose how a character is drawn.
_UNSEEN = re.compile("[\ufe0e\ufe0f\u0640]")


def graphemes(text: str) -> Sequence[str]:
    """Returns the characters that a reader sees, however they were typed."""
    text = unicodedata.normalize("NFC", text)
    if _UNJOINED.fullmatch(text):
        return text
    import grapheme

    return [*grapheme.graphemes(text)]


def is_a_letter(character: str) -> bool:
    """Says whether a grapheme is a letter. An emoji is not, nor is the stroke that stretches Arabic."""
    return character[0].isalpha() and not _UNSEEN.search(character)


def letters(text: str) -> list[str]:
    """Returns a text's letters just as they are written."""
    if text.isascii():
        return [*filter(str.isalpha, text)]
    return [*filter(is_a_letter, graphemes(text))]


def is_all_letters(text: str) -> bool:
    return bool(text) and all(map(is_a_letter, graphemes(text)))


def script_of(letter: str) -> str:
    """Returns the first word of a letter's name in Unicode, such as "LATIN", "THAI" or "CJK"."""
    return re.split("[ -]", unicodedata.name(unicodedata.normalize("NFKC", letter)[0], ""))[0]


def lowered(text: str) -> str:
    """Returns a text without letter case. Unlike `casefold`, it never makes two letters of one, as of ß."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", text)
    return "".join(one.casefold() if len(one.casefold()) == 1 else one.lower() for one in text)


class _Piece(NamedTuple):
    """A piece is the least that can be looked for: one character, and the marks that it has."""

    written: str
    base: str
    marks: frozenset[str]

    def counts_as(self, sought: "_Piece") -> bool:
        """Says whether it has the marks of a piece with the same base. A letter may have more."""
        return sought.marks == self.marks or (sought.marks < self.marks and self.base.isalpha())


@lru_cache(maxsize=4096)
def _pieces(character: str) -> tuple[_Piece, ...]:
    # A capital İ leaves its dot behind when it is lowered.
    small = _UNSEEN.sub("", lowered(character)).replace("i\u0307", "i")
    if not small:
        return ()
    if unicodedata.category(small[0])[0] not in "LM":
        return (_Piece(character, small[0], frozenset(small[1:])),)
    script = script_of(small)
    if script not in _WITH_ACCENTS:
        return tuple(_Piece(one, one, frozenset()) for one in small)
    if script in ("LATIN", "GREEK"):
        small = unicodedata.normalize("NFD", small)
    elif small[0] in _HEBREW_FINALS:
        small = _HEBREW_FINALS[small[0]] + small
    return (_Piece(character, small[0], frozenset(small[1:])),)


def bare(letter: str) -> str:
    """Returns a letter in lower case and without its accents, so that É is e. A vowel sign stays."""
    if letter.isascii():
        return letter.lower()
    return "".join(piece.base for piece in _pieces(letter))


@lru_cache(maxsize=1024)
def _in_pieces(text: str) -> tuple[str, list[_Piece]]:
    """Returns the bases of a text's pieces as one string, and the pieces."""
    pieces = [piece for character in graphemes(text) for piece in _pieces(character)]
    return "".join([piece.base for piece in pieces]), pieces


def found(how: str, text: str, sought: str) -> str | None:
    """Returns the part by which a text "starts with", "ends with" or "contains" another, or else None.

    A letter that is sought without an accent is found with one too, but not the other way round.
    """
    text = " ".join(text.split())
    if text.isascii() and sought.isascii():
        return sought if _IS_THERE[how](text.lower(), sought) else None
    # A capital I may be the Turkish ı, and is never the Turkish İ. A German ß may be written ss.
    spellings = [text.replace("I", "ı") if "i\u0307" in sought else text]
    if "ı" in sought:
        spellings.append(text.replace("I", "ı"))
    if "s" in sought:
        spellings.append(re.sub("[ßẞ]", "ss", text))
    wanted_bases, wanted = _in_pieces(sought)
    for spelling in spellings if wanted else ():
        bases, pieces = _in_pieces(spelling)
        last = len(bases) - len(wanted)
        starts = {"starts with": [0], "ends with": [max(last, 0)], "contains": range(last + 1)}[how]
        for start in starts:
            if bases.startswith(wanted_bases, start):
                part = pieces[start : start + len(wanted)]
                if all(map(_Piece.counts_as, part, wanted)):
                    return "".join(piece.written for piece in part)
    return None
