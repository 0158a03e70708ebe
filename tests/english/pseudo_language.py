"""This language is English with a mark after every word, so that untranslated wording stands out.

`install` must be called before ikyd is imported, since many messages are translated at import.
"""

import gettext
import re
from dataclasses import replace
from functools import lru_cache
from unittest import mock

MARK = "※"
WORD = r"[^\W\d_]+"
# A message's blanks and markup stay as they are, so whatever fills a blank must be translated for itself.
_KEPT_OR_WORD = re.compile(rf"(\{{+[^{{}}]*\}}+|%\(\w+\)[\w.]+|<[^>]*>|&\w+;|{WORD}{MARK})|{WORD}")
# The methods of a language that give wording.
_SAYING = (
    *("sentence", "label", "question", "puzzle_clue"),
    *("why_it_says", "against_clue", "deciding_facts"),
    *("grid_sentence", "grid_clause", "grid_fact", "grid_facts", "grid_holder"),
    *("grid_item", "grid_rows", "grid_not_at_an_end"),
    *("formula_sentence", "kind_words", "term_clause", "there_is"),
)


@lru_cache(maxsize=4096)
def marked(text):
    return _KEPT_OR_WORD.sub(lambda found: found[1] or found[0] + MARK, text)


class MarkingCatalog(gettext.NullTranslations):
    def gettext(self, message):
        return marked(message)

    def ngettext(self, one, many, n):
        return marked(one if n == 1 else many)


class PseudoLanguage:
    """It marks whatever English says, and reads as English does."""

    def __init__(self, english):
        self._english = english

    def __getattr__(self, name):
        method = getattr(self._english, name)
        if name in _SAYING:
            return lambda *given, **named: marked(method(*given, **named))
        if name in ("wording_of", "world_wording"):
            return lambda *given, **named: _marked_wording(method(*given, **named))
        return method


def _marked_wording(wording):
    return replace(
        wording, **{name: marked(getattr(wording, name)) for name in ("noun", "label", "yes", "no")}
    )


def install():
    with mock.patch("gettext.translation", return_value=MarkingCatalog()):
        from ikyd.rules import human_language

    english = human_language.stored_language()
    human_language.choose(shown=PseudoLanguage(english), stored=english)
