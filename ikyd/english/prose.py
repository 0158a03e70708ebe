"""This module finds questions, quotations and claims in the prose of a lesson."""

import re
from collections.abc import Iterator, Sequence

from ikyd.rules.human_language import Asking

QUOTATION = re.compile(r"[“\"]([^“”\"\n]+?)[.,]?[”\"]")
_ASKING = {"anything": re.compile(r"\?"), "which rules": re.compile(r"(?i)which rules?\b")}
_NUMBER = r"(\d[\d,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_COUNT = re.compile(
    rf"(?i)\b{_NUMBER}( of (the|these|our))?( \w+)? (rules|hypotheses)\b"
    r"|\b\d[\d,]* (cards|numbers|days)\b|\d ?%"
)
# These number a place in the lesson, a year, a span of time, or an item of a list. They claim nothing.
_HARMLESS = re.compile(
    r"(?im)\b(step|clue|puzzle|exercise)s? \d+((–| and | to )\d+)?|\b(19|20)\d\d\b|\d+ minutes?|^\d+\. "
    r"|\b(premise|row)s? \d+((–|, |,? and | to )\d+)*"
)
_SUPPOSING = re.compile(r"(?i)\b(if|whether|when|until|suppose|expect|think)\b|\?")
_VERDICT = re.compile(
    r"(?i)(?<!\w)(this card|this day|this number|it|§) (fits?|does not fit|doesn’t fit)\b|” says (yes|no)\b"
)


def is_a_question(text: str) -> bool:
    return text.rstrip().endswith("?")


def asks(text: str, what: Asking) -> bool:
    return bool(_ASKING[what].search(text))


def _without_names(text: str, rule_names: Sequence[str], card_names: Sequence[str]) -> str:
    """Returns the text with "…" in place of each rule's name, and "§" in place of each card's."""
    signs = dict.fromkeys(rule_names, "…") | dict.fromkeys(card_names, "§")
    lowered = text.casefold()
    present = [name for name in signs if name.casefold() in lowered]
    for name in sorted(present, key=len, reverse=True):
        text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", signs[name], text)
    return text


def claims_in(text: str, rule_names: Sequence[str], card_names: Sequence[str]) -> Iterator[str]:
    """Yields the counts, other numbers and verdicts in the text. The digits in a name claim nothing."""
    yield from (match[0] for match in _COUNT.finditer(text))
    text = _HARMLESS.sub("…", _COUNT.sub("…", text))
    text = _without_names(text, rule_names, card_names)
    yield from re.findall(r"\d+", text)
    for sentence in re.split(r"(?<=[.?!])\s+", text):
        verdict = _VERDICT.search(sentence)
        if verdict and not _SUPPOSING.search(sentence):
            yield verdict[0].replace("§", "…")
