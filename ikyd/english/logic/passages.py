"""This module splits a pasted argument into its sentences, and finds which is marked as the conclusion."""

import re
from itertools import pairwise

from ikyd.common.translation import capitalized
from ikyd.rules.logic.passages import PastedSentence
from ikyd.rules.logic.reading import tokens_in

_BAR = re.compile(r"[-–—_=─]{3,}")
# A dash before a formula is a "not", so it is a bullet only before a sentence.
_LABEL = re.compile(r"[•*]\s+|[-–]\s+(?=[A-Z][a-z]+ )|\(?\d+[.):]\s*|(?i:premise\s*\d*|p\d+)\s*[:.)]\s+")
_THEREFORE = r"(?:and )?(?:therefore|hence|thus|ergo|consequently|it follows that)\b"
_CONCLUDING = re.compile(
    rf"(?i)(?:(?:[∴⊢⊨]|/+(?!\\)|\\therefore|(?:{_THEREFORE}|(?:and )?so\b)[,:]?|(?:conclusion|c)\s*:)\s*)+"
)
_CONTINUING = re.compile(r"(?i)(?:but|and|yet|however),?\s+")
_NO_TITLE = r"(?<!\b[md]r\.)(?<!\bms\.)(?<!\bst\.)(?<!\bmrs\.)(?<!\bprof\.)(?<!\d\.)"
_BREAK = re.compile(
    rf"(?i)(?<=[.!;]){_NO_TITLE}\s+|(?<=\d\.)\s+(?=[a-z])|(?=[∴⊢⊨]|\\therefore)|\s(?=/+(?:[\s∴]|$))"
    rf"|(?<!\band)\s(?={_THEREFORE})|,\s+(?=(?:and )?so\b)"
)
_WITH_WORDS = re.compile(r"(.+?)\s+\([“\"](.+)[”\"]\)")


def argument_sentences(text: str) -> list[PastedSentence]:
    """Returns the sentences of an argument, whether it has a line for each or is one paragraph."""
    sentences = []
    is_conclusion = False
    for line in text.splitlines():
        line = " ".join(line.split())
        if _BAR.fullmatch(line):
            is_conclusion = True
            continue
        line = _without(_LABEL, line)
        worded = _WITH_WORDS.fullmatch(line)
        for piece in [worded[1]] if worded else _BREAK.split(line):
            piece = _without(_LABEL, piece.strip())
            is_conclusion = is_conclusion or bool(_CONCLUDING.match(piece))
            for sentence in _statements(_without(_CONTINUING, _without(_CONCLUDING, piece))):
                sentences.append(PastedSentence(sentence, worded[2] if worded else "", is_conclusion))
                is_conclusion = False
    return sentences


def without_therefore(text: str) -> str:
    return _without(_CONCLUDING, text.strip()) or text


def _without(opening: re.Pattern[str], text: str) -> str:
    match = opening.match(text)
    return text[match.end() :] if match else text


def is_in_words(text: str) -> bool:
    """Says whether two words stand side by side in a text, as they never do in a formula."""
    tokens = tokens_in(text.replace("’", "").replace("'", ""))
    return any(
        one.type == other.type == "WORD" and (len(one) > 1 or len(other) > 1)
        for one, other in pairwise(tokens)
    )


def _statements(piece: str) -> list[str]:
    """Returns a sentence in words as it is, and a list of formulas as each one, without its punctuation."""
    piece = piece.strip(" ,;")
    if is_in_words(piece):
        return [capitalized(piece) if re.fullmatch(r"[a-z]{2,} .*\.", piece) else piece]
    formulas = [piece] if re.search(r"(?i)\bif\b|\([^)]*,", piece) else piece.split(",")
    return [formula for one in formulas if (formula := one.strip(" ."))]
