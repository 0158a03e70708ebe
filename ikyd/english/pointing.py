"""This module finds the words with which an author points at a place in a problem, or at another problem.

It errs toward finding them, since that only keeps a problem as it was written.
"""

import re

_ORDINAL = r"first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+(?:st|nd|rd|th)|last|final"
_NUMBER = r"\d+|one|two|three|four|five|six|seven|eight|nine|ten"
_PROBLEM = r"problem|question|exercise|step|page"
_WITHIN = re.compile(
    rf"\d|\b(?:{_ORDINAL}|former|latter|other|major|minor|top|bottom|middle|(?:left|right)most|upper|lower"
    rf"|the (?:left|right)|(?:left|right)-hand|rows?|columns?|lines?|cells?|premises? (?:{_NUMBER})"
    r"|(?-i:[TF](?:[ ,]*[TF])+))\b",
    re.IGNORECASE,
)
_ELSEWHERE = re.compile(
    rf"\b(?:(?:{_ORDINAL}|next|other|another|same|that) (?:{_NUMBER}|(?:{_PROBLEM}|argument|table|time)s?)"
    rf"|(?:{_PROBLEM})s? #?(?:{_NUMBER})|previous(?:ly)?|preceding|earlier|above|this time"
    r"|(?:as|from|than|like) before|just (?:saw|did|seen|done))\b",
    re.IGNORECASE,
)


def points_within_a_problem(text: str) -> bool:
    return bool(_WITHIN.search(text))


def points_at_a_problem(text: str) -> bool:
    return bool(_ELSEWHERE.search(text))
