"""This module cuts text into words and signs. A number is one token with its unit, however it is written."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ikyd.english.grids.reading.units import UNITS, MeasuringUnit, converted


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _numbered(text: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {word: first + at * step for at, word in enumerate(text.split())}


_CARDINALS = _numbered(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""",
    0,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _numbered(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
) | {"thirtieth": 30}
_MAGNITUDES = {"dozen": 12, "hundred": 100, "mil": 10**6} | {
    word: 1000**power for word, power in _numbered("thousand million billion trillion").items()
}
_SAME_WORD = {"&": "and", "wo": "will", "ca": "can", "sha": "shall", "mt": "mount", "grey": "gray"}
_PLAIN_SIGNS = str.maketrans("’‘`\u00b4\u2032“”″–—−\u2011", "'''''\"\"\"----")
_MERIDIEM = r"\s?(?P<{}>[ap])\.?\s?m\b"
_TOKEN = re.compile(
    rf"""(?P<clock>(?P<hour>\d\d?):(?P<minute>\d\d(?:\.\d{{1,3}})?)(?::(?P<second>\d\d))?
        (?:{_MERIDIEM.format("half")}|\s(?:noon|midnight|o'clock))?)
    |(?P<short>(?P<whole>\d\d?)(?:\.(?P<past>\d\d))?{_MERIDIEM.format("side")})
    |(?P<noon>(?:12\s|twelve\s)?\b(?:noon|midday|midnight)\b)
    |(?P<year>(?<![\w'"])'(?P<yy>\d\d)(?=s?\b)(?!'(?!s)))
    |(?P<height>(?P<feet>\d\d?)'[\s-]?(?P<inches>\d\d?(?:\.\d)?)(?:"|'')?)
    |(?P<fraction>(?:(?P<ones>\d{{1,9}})[\s-])?(?<![\d/])(?P<top>\d\d?)/(?P<bottom>[1-9]\d?)(?![\d/]))
    |(?P<number>(?P<minus>(?<![\w.,'"%-])-)?
        (?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,5}}(?!\d)(?:\.\d{{1,9}})?|\d{{1,18}}(?:\.\d{{1,9}})?
            |(?<![\w.])\.\d{{1,9}})?
        (?:\s?(?P<part>[¼½¾⅛⅓⅔]))?(?<=[\d¼½¾⅛⅓⅔])(?(digits)|(?(part)|(?!)))(?P<th>(?:st|nd|rd|th)\b)?)
    |(?P<denial>(?<=[a-z])n't\b)
    |(?P<word>o'clock|[^\W\d_]+?(?=n't\b)|can(?=not\b)|(?:is|was|are|were|do|does|did|has|have)(?=nt\b)
        |[^\W\d_]+)
    |(?P<own>(?<=[\w.!"])'s\b|(?<=s)'(?!\w))
    |(?P<sign>[,;:.!?()&$€£¥₹¢%°\#+]|(?<=\b[A-D])-(?![\w-]))""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Lexeme:
    text: str
    # What it is compared by. A word is in lower case, with no accents.
    key: str
    start: int
    end: int
    kind: Literal["word", "sign", "cardinal", "ordinal", "clock"] = "word"
    # A number's value. A time of day is in minutes, and has the unit if it says which half of the day.
    value: Fraction = Fraction(0)
    unit: MeasuringUnit | None = None
    # What the value was multiplied by, for "4 million".
    magnitude: int = 1
    is_after_a_hyphen: bool = False

    @property
    def is_a_number(self) -> bool:
        return self.kind not in ("word", "sign")

    @property
    def is_capitalized(self) -> bool:
        return self.text[:1].isupper()

    @property
    def is_a_short_year(self) -> bool:
        return self.is_a_number and self.text.startswith("'")

    @property
    def is_spelled(self) -> bool:
        return self.text[:1].isalpha()


def lexemes(text: str) -> list[Lexeme]:
    """Returns the tokens of a text, without its hyphens and quotation marks."""
    text = text.translate(_PLAIN_SIGNS)
    plain = [_lexeme(match) for match in _TOKEN.finditer(text)]
    found: list[Lexeme] = []
    at = 0
    while at < len(plain):
        token, at = (plain[at], at + 1) if _is_a_rate(found, plain, at) else _quantity(plain, at)
        if token.is_a_number and found and (both := _compound(found, token)):
            token = both
        if token.is_a_number:
            token = replace(token, text=text[token.start : token.end], key=f"={token.value}")
        found.append(replace(token, is_after_a_hyphen=text[token.start - 1 : token.start] == "-"))
    return found


def _is_a_rate(found: list[Lexeme], tokens: list[Lexeme], at: int) -> bool:
    """Says whether an article means "per", as it does in "$5 an hour" and "$5 more a week"."""
    if not found or tokens[at].key not in ("a", "an"):
        return False
    return found[-1].kind == "cardinal" or found[-1].key in ("more", "less")


def _lexeme(match: re.Match[str]) -> Lexeme:
    text = match[0]
    key = "".join(
        letter
        for letter in unicodedata.normalize("NFD", text.casefold())
        if not unicodedata.combining(letter)
    )
    token = Lexeme(text, _SAME_WORD.get(key, key), *match.span())
    if match["clock"] or match["short"]:
        hour = int(match["hour"] or match["whole"])
        minutes = Fraction(match["minute"] or match["past"] or 0) + Fraction(int(match["second"] or 0), 60)
        if half := (match["half"] or match["side"] or "").lower():
            hour = hour % 12 + (12 if half == "p" else 0)
        return replace(
            token, kind="clock", value=hour * 60 + minutes, unit=UNITS["minutes"] if half else None
        )
    if match["noon"]:
        return replace(
            token, kind="clock", value=Fraction(0 if "night" in key else 720), unit=UNITS["minutes"]
        )
    if match["year"]:
        return replace(token, kind="cardinal", value=Fraction(match["yy"]))
    if match["height"]:
        inches = int(match["feet"]) * 12 + Fraction(match["inches"])
        return replace(token, kind="cardinal", value=inches, unit=UNITS["inches"])
    if match["fraction"]:
        value = int(match["ones"] or 0) + Fraction(int(match["top"]), int(match["bottom"]))
        return replace(token, kind="cardinal", value=value)
    if match["number"]:
        value = Fraction((match["digits"] or "0").replace(",", ""))
        if match["part"]:
            value += Fraction(unicodedata.numeric(match["part"])).limit_denominator(8)
        return replace(
            token, kind="ordinal" if match["th"] else "cardinal", value=-value if match["minus"] else value
        )
    if match["denial"] or key == "nt":
        return replace(token, key="not")
    if match["own"]:
        return replace(token, key="'s")
    return replace(token, kind="sign") if match["sign"] and key != "&" else token


def _key(tokens: list[Lexeme], at: int) -> str:
    return tokens[at].key if 0 <= at < len(tokens) else ""


def _follows(tokens: list[Lexeme], at: int, phrase: str) -> bool:
    return [token.key for token in tokens[at : at + len(phrase.split())]] == phrase.split()


def _quantity(tokens: list[Lexeme], at: int) -> tuple[Lexeme, int]:
    """Returns the token that begins here, with any words of the same number, and where the next begins."""
    first = tokens[at]
    currency = UNITS[first.key] if first.key in tuple("$€£¥₹") and at + 1 < len(tokens) else None
    number, end = _number(tokens, at + 1 if currency else at)
    if number is None:
        return first, at + 1
    if number.kind == "cardinal":
        number, end = _with_its_unit(replace(number, unit=currency or number.unit), tokens, end)
    return replace(number, start=first.start, end=tokens[end - 1].end), end


def _number(tokens: list[Lexeme], at: int) -> tuple[Lexeme | None, int]:
    token = tokens[at]
    if token.is_a_number:
        return token, at + 1
    for phrase, minutes in (("half past", 30), ("quarter past", 15), ("quarter to", -15)):
        if _follows(tokens, at, phrase) and at + 2 < len(tokens):
            hour = _CARDINALS.get(tokens[at + 2].key) or tokens[at + 2].value
            if 1 <= hour <= 12:
                return replace(token, kind="clock", value=Fraction(hour * 60 + minutes)), at + 3
    for phrase, share in _SHARES.items():
        end = at + len(phrase.split())
        noun = _key(tokens, end)
        # In "a second helping", the word is no unit.
        is_counted = (noun in UNITS or noun in _MAGNITUDES) and (noun != "second" or share != 1)
        is_counted |= share != 1 and noun in ("more", "less", "size", "point", "step")
        if is_counted and _follows(tokens, at, phrase):
            return replace(token, kind="cardinal", value=share), end
    if token.key in _ORDINALS:
        return replace(token, kind="ordinal", value=Fraction(_ORDINALS[token.key])), at + 1
    if token.key not in _CARDINALS:
        return None, at
    value, following = _CARDINALS[token.key], _key(tokens, at + 1)
    if value >= 20 and 0 < _ORDINALS.get(following, 0) < 10 and following != "second":
        return replace(token, kind="ordinal", value=Fraction(value + _ORDINALS[following])), at + 2
    if value >= 20 and 0 < _CARDINALS.get(following, 0) < 10:
        return replace(token, kind="cardinal", value=Fraction(value + _CARDINALS[following])), at + 2
    return replace(token, kind="cardinal", value=Fraction(value)), at + 1


_SHARES = {
    **dict.fromkeys(("half an", "half a", "half of an", "a half", "one half", "half"), Fraction(1, 2)),
    **dict.fromkeys(("a quarter of an", "a quarter of a", "a quarter", "one quarter"), Fraction(1, 4)),
    **dict.fromkeys(("three quarters of an", "three quarters of a"), Fraction(3, 4)),
    **dict.fromkeys(("a", "an"), Fraction(1)),
}


def _with_its_unit(number: Lexeme, tokens: list[Lexeme], at: int) -> tuple[Lexeme, int]:
    value, unit, magnitude = number.value, number.unit, 1
    if _follows(tokens, at, "and a half"):
        value, at = value + Fraction(1, 2), at + 3
    while _key(tokens, at) in _MAGNITUDES:
        magnitude, at = magnitude * _MAGNITUDES[tokens[at].key], at + 1
    is_glued = at < len(tokens) and tokens[at].start == tokens[at - 1].end
    if is_glued and (tokens[at].key == "k" or (unit and tokens[at].key == "m")):
        magnitude, at = 1000 if tokens[at].key == "k" else 10**6, at + 1
    word, following = _key(tokens, at), _key(tokens, at + 1)
    if word == "o'clock":
        return replace(number, kind="clock", value=value * 60), at + 1
    if word == "in" and not unit and (is_glued or following in ("", ".")):
        unit, at = UNITS["inches"], at + 1
    elif word in UNITS and word not in tuple("$€£¥₹") and following not in ("'s", "place"):
        unit, at = unit or UNITS[word], at + 1
        if _follows(tokens, at, "and a half"):
            value, at = value + Fraction(1, 2), at + 3
        elif word.startswith("mile") and _follows(tokens, at, "per hour"):
            unit, at = UNITS["mph"], at + 2
    return replace(number, value=value * magnitude, unit=unit, magnitude=magnitude), at


def _compound(found: list[Lexeme], token: Lexeme) -> Lexeme | None:
    """Returns a sum such as "5 feet 6 inches" that ends with this token, and removes its start if so."""
    has_a_joint = found[-1].key in ("and", ".") and len(found) > 1
    at = -2 if has_a_joint else -1
    large, unit = found[at], token.unit
    if large.kind != "cardinal" or token.kind != "cardinal" or not large.unit:
        return None
    if not unit and large.unit.plural == "feet" and not has_a_joint:
        unit = UNITS["inches"]
    if not unit or not token.value * unit.size < large.unit.size or unit.size >= large.unit.size:
        return None
    whole = converted(large.value, large.unit, unit)
    if whole is None:
        return None
    del found[at:]
    return replace(token, start=large.start, value=whole + token.value, unit=unit)
