"""This module finds the headings that may not follow "the", such as "Founded", "Employees" or "Classe"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.translation import quoted
from ikyd.english.headings import is_plural
from ikyd.english.reading.slips import is_a_common_word
from ikyd.rules import units
from ikyd.rules.cards import Column, Wording

_PAST = re.compile(
    r"(?!(bed|shed|sled|hundred)$)\w+[^e]ed|born|built|made|found|sold|bought|took|taken|written|seen|won|lost"
    r"|paid|known|eaten|worn|grown|spoken|held|kept|sent|spent|began|begun"
)
_OPEN_ENDS = {"in", "on", "at", "to", "by", "from", "for", "with", "of", "as", "into", "since", "until"}
# A past tense may follow one of these, as in "the year discovered".
_HEADS = {"year", "date", "time", "day", "month", "number", "amount", "distance", "language", "place"}
_ODD_PLURALS = {"people", "children", "men", "women", "teeth", "feet", "mice", "geese"}
# The list of common words stops at nine letters, and lacks a few that tables like.
_ALSO_ENGLISH = re.compile(
    r"[a-z]{5,}(tion|sion|ty|ance|ence|ancy|ency|ment|ness|ture|age|ogy|ory|sphere)"
    r"|mass|max|min|hardness|wavelength|wingspan|phylum|carbohydrates?|background|temperament"
)


def _words(heading: str) -> list[str]:
    """Returns a heading's words in lowercase, without whatever it has in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", units.split_heading(heading)[0])
    return re.findall(r"[^\W\d_]+", re.sub(r"[(\[].*[)\]]", "", spaced).lower())


def _may_be_english(word: str) -> bool:
    return word.isascii() and (len(word) < 3 or bool(_ALSO_ENGLISH.fullmatch(word)) or is_a_common_word(word))


def _is_foreign(heading: str) -> bool:
    """Says whether a heading has a word that is not everyday English. A symbol such as pH is no word."""
    words = [word for word in _words(heading) if word.upper() not in heading or not word.isascii()]
    return not all(map(_may_be_english, words))


def _is_sure(column: Column, headings: Sequence[str]) -> bool:
    """Says whether "the … is" can surely be said of the column's noun."""
    words = _words(column.noun)
    if _is_foreign(column.name) or (column.kind == "number" and re.search(r"[(\[].*\d", column.noun)):
        return False
    # "Masse" and "Anno" may pass for English, but not among headings that don't.
    if 2 * sum(map(_is_foreign, headings)) > len(headings):
        return False
    if not words:
        return True
    if words[-1] in _OPEN_ENDS and len(words) > 1:
        return False
    if words[0] == "took" or (_PAST.fullmatch(words[-1]) and words[0] not in _HEADS):
        return False
    if _PAST.fullmatch(words[0]) and _OPEN_ENDS.intersection(words[1:2]):
        return False
    if "of" in words:
        return True
    return words[-1] not in _ODD_PLURALS and (len(words[-1]) < 4 or not is_plural(words[-1]))


def cautious_wording(column: Column, about: Sequence[str]) -> Wording:
    """Returns the column's wording, with a neutral noun in place of a guess that is not sure."""
    wording = column.wording
    if column.kind == "yes/no" or wording.style != "plain" or wording.one or "“" in wording.noun:
        return wording
    # The first of them is the deck's noun.
    if _is_sure(column, about[1:]):
        return wording
    # A known unit follows the number instead.
    heading, unit = units.split_heading(column.name)
    if not unit or unit != units.usual_spelling(column.unit):
        heading = units.with_raised_powers(column.name)
    return replace(wording, noun=f"entry under {quoted(heading, 200)}")
