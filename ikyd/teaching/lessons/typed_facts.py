"""Finds numbers and verdicts that were typed into a lesson's prose, where a blank would have the engine give
them."""

import re
from collections.abc import Container, Iterator

from ikyd.common.translation import quoted
from ikyd.rules.deck import Deck
from ikyd.teaching.scenes.blanks import BLANK

_NUMBER = r"(\d[\d,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_COUNT = re.compile(
    rf"(?i)\b{_NUMBER}( of (the|these|our))?( \w+)? (rules|hypotheses)\b"
    r"|\b\d[\d,]* (cards|numbers|days)\b|\d ?%"
)
# These number a place in the lesson, a year, a span of time, or an item of a list. They claim nothing.
_HARMLESS = re.compile(
    r"(?im)\b(step|clue|puzzle|exercise)s? \d+((–| and | to )\d+)?|\b(19|20)\d\d\b|\d+ minutes?|^\d+\. "
)
_SUPPOSING = re.compile(r"(?i)\b(if|whether|when|until|suppose|expect|think)\b|\?")
_VERDICT = re.compile(
    r"(?i)(?<!\w)(this card|this day|this number|it|§) (fits?|does not fit|doesn’t fit)\b|” says (yes|no)\b"
)


def typed_claims(text: str, deck: Deck, labels: list[str], blanks: Container[str]) -> Iterator[str]:
    """`labels` are the names of the lesson's rules. Like cards' names, they may hold digits."""
    yield from (quoted(blank[0]) for blank in BLANK.finditer(text) if blank[1] not in blanks)
    text = BLANK.sub("…", text).replace("*", "")
    yield from (quoted(found[0]) for found in _COUNT.finditer(text))
    text = _HARMLESS.sub("…", _COUNT.sub("…", text))
    signs, lowered = dict.fromkeys(labels, "…") | {card.name: "§" for card in deck}, text.casefold()
    for name in sorted((name for name in signs if name.casefold() in lowered), key=len, reverse=True):
        text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", signs[name], text)
    yield from map(quoted, re.findall(r"\d+", text))
    for sentence in re.split(r"(?<=[.?!])\s+", text):
        if (found := _VERDICT.search(sentence)) and not _SUPPOSING.search(sentence):
            yield quoted(found[0].replace("§", "…"))
