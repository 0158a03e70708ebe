"""This module gives a clue's candidates, by trying the likeliest ways to take the items that it names."""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ikyd.english.grids.reading.markers import FILLER, ITEM, ClueBit, is_an_amount
from ikyd.english.grids.reading.mentions import NO_ITEM, ItemMention, is_a_pronoun, is_glued
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.statements import StatementReader
from ikyd.english.grids.reading.tokens import Lexeme, words
from ikyd.english.grids.reading.vocabulary import (
    ABBREVIATIONS,
    DETERMINERS,
    DISLIKES,
    FUNCTION_WORDS,
    NEGATIONS,
)
from ikyd.rules.grids.drafts import ClueCandidate

_MOST_WAYS = 100
_MOST_CANDIDATES = 8
# A candidate that costs this much more than the cheapest is not worth offering.
_TOO_DEAR = 2.95
_SCENE_SETTING = re.compile(
    r"""there\ (?:are|were)\ ={size}\ \w+(?:\ in\ a\ (?:row|line)|\ (?:on|in|along)\ (?:a|the)\ \w+)?
    |(?:each|every|everyone|everybody|all|they)\b(?!.*\b(?:than|from|not|as|letter|but|except)\b).*\bdifferent\b.*
    |no\ =2\ (?!.*\bas\b).*\b(?:same|share)\b.*
    |(?:the\ \w+|they)\ (?:are|were)\ numbered\b.*(?:from\ left\ to\ right|in\ order)""",
    re.VERBOSE,
)
# In these, a word that usually compares or denies does neither.
_IDIOMS = {
    *((verb, "after") for verb in words("named look looks looked looking sought modeled patterned")),
    *((side, level) for side in ("above", "below", "under") for level in words("sea ground par freezing")),
}
# Each of these sayings comes to the words beside it, which take the places of its last ones.
_SAYINGS = {
    **dict.fromkeys(("hot on the heels of", "hard on the heels of", "on the heels of"), "directly after"),
    "in the wake of": "after",
    "in advance of": "before",
    "caught dead": "",
}
_REPLACING = {("instead", "of"), ("rather", "than")}
_KEEPING = ("stay", "steer", "keep", "kept")
_COMPOUNDS = words("after before left right no under over back front up down senior junior only odd even")


def candidates_of(
    setting: PuzzleSetting, tokens: Sequence[Lexeme], mentions: Sequence[ItemMention]
) -> tuple[ClueCandidate, ...]:
    """Returns what a clue could mean, the likeliest first."""
    plain = _plain_bits(setting, tokens)
    reader = StatementReader(setting)
    named = {
        (one.start, item): ClueBit(_whole(tokens[one.start : one.end]), ITEM, item)
        for one in mentions
        for item, _cost in one.options
    }
    found: list[ClueCandidate] = []
    for taken, choice in _ways(mentions):
        if reader.clauses_left <= 0 or (found and choice.cost > min(one.cost for one in found) + _TOO_DEAR):
            break
        bits = list(plain)
        for mention, item in zip(mentions, taken, strict=True):
            if item != NO_ITEM:
                bits[mention.start : mention.end] = [None] * (mention.end - mention.start)
                bits[mention.start] = named[mention.start, item]
        sums = [choice + one for one in reader.whole(tuple(filter(None, bits)))]
        found += [one for one in sums if one.is_consistent and one.readings]
    outline = " ".join(token.key for token in tokens if token.kind != "sign")
    pattern = _SCENE_SETTING.pattern.replace("{size}", str(setting.grid.size))
    if all(one.doubts for one in found) and re.fullmatch(pattern, outline, re.VERBOSE):
        return (ClueCandidate(),)
    return _best(found)


def _best(found: list[ClueCandidate]) -> tuple[ClueCandidate, ...]:
    kept: dict[object, ClueCandidate] = {}
    found.sort(key=lambda one: one.cost)
    for one in found:
        if one.cost <= found[0].cost + _TOO_DEAR:
            kept.setdefault((frozenset(one.readings), one.proviso, one.assumptions), one)
    return tuple(kept.values())[:_MOST_CANDIDATES]


def _ways(mentions: Sequence[ItemMention]) -> Iterator[tuple[list[int], ClueCandidate]]:
    """Yields the cheapest ways to choose one option for each mention, in order."""
    options = [sorted(one.options, key=lambda option: option[1].cost) for one in mentions]
    start = (0,) * len(options)
    waiting, seen = [(0.0, start)], {start}
    for _way in range(_MOST_WAYS):
        if not waiting:
            return
        cost, picks = heapq.heappop(waiting)
        chosen = [some[pick] for some, pick in zip(options, picks, strict=True)]
        yield [item for item, _cost in chosen], sum((one for _item, one in chosen), ClueCandidate())
        for at, (some, pick) in enumerate(zip(options, picks, strict=True)):
            following = (*picks[:at], pick + 1, *picks[at + 1 :])
            if pick + 1 < len(some) and following not in seen:
                seen.add(following)
                heapq.heappush(waiting, (cost + some[pick + 1][1].cost - some[pick][1].cost, following))


def _whole(tokens: Sequence[Lexeme]) -> Lexeme:
    return replace(tokens[0], text=" ".join(token.text for token in tokens))


def _plain_bits(setting: PuzzleSetting, tokens: Sequence[Lexeme]) -> list[ClueBit | None]:
    """Returns a bit for each token as if it named no item, or None for a sign that means nothing."""
    are_capitals_telling = sum(token.is_capitalized for token in tokens) < 0.7 * len(tokens)
    bits: list[ClueBit | None] = []
    meant = _in_sayings(tokens)
    for at, token in enumerate(tokens):
        key = _sign(tokens, at) if token.kind == "sign" else meant.get(at) or _force(setting, tokens, at)
        is_in_a_name = are_capitals_telling and at and token.text.istitle() and tokens[at - 1].kind != "sign"
        if (
            is_in_a_name
            and not token.is_a_number
            and key not in words("not north south east west and or nor")
        ):
            key = FILLER if key not in ("a", "the") else key
        is_a_number = key.startswith("=")
        bit = ClueBit(
            token,
            key,
            is_an_amount=is_a_number and is_an_amount(tokens, at),
            is_stock=is_a_number and not is_an_amount(tokens, at) and _is_stock(setting, tokens, at),
        )
        bits.append(bit if key else None)
    return bits


def _in_sayings(tokens: Sequence[Lexeme]) -> dict[int, str]:
    """Returns the key that each token of a saying comes to, by its place."""
    keys = [token.key for token in tokens]
    meant: dict[int, str] = {}
    for saying, plainly in _SAYINGS.items():
        said, instead = saying.split(), plainly.split()
        for at in range(len(keys)):
            if keys[at : at + len(said)] == said:
                meant.update(enumerate([FILLER] * (len(said) - len(instead)) + instead, at))
    return meant


def _is_stock(setting: PuzzleSetting, tokens: Sequence[Lexeme], at: int) -> bool:
    """Says whether a number is only part of the theme, as it is in "her first book"."""
    keys = [token.key for token in tokens[max(at - 1, 0) : at + 2]]
    is_everyday = tokens[at].kind == "ordinal" and bool({"his", "her", "their", "'s", "name"} & {*keys})
    return is_everyday or setting.is_stock(tokens, at)


def _sign(tokens: Sequence[Lexeme], at: int) -> str:
    key = tokens[at].key
    if key in ",:()":
        return ","
    if key == ";":
        return key
    if key not in ".!?" or not 0 < at < len(tokens) - 1:
        return ""
    before, after = tokens[at - 1], tokens[at + 1]
    is_short = (
        before.key in ABBREVIATIONS or (before.is_capitalized and len(before.text) == 1) or bool(before.unit)
    )
    is_short |= before.kind == "clock" or before.key in words("inc co ltd corp no pt")
    if after.start == tokens[at].end or not after.is_capitalized:
        return "" if is_short or key != "." or not after.is_a_number else "."
    return "" if is_short and after.key not in FUNCTION_WORDS - {"a", "may", "will"} else "."


def _is_a_noun_or_particle(tokens: Sequence[Lexeme], at: int) -> bool:
    """Says whether a word of order is none here, as in "the four trails" and "left her hat behind"."""
    key, before = tokens[at].key, tokens[max(at - 4, 0) : at]
    if key in ("trails", "beat", "beats") and before:
        is_counted = before[-1].is_a_number or before[-1].key in DETERMINERS - {"'s"} | {"different"}
        following = tokens[at + 1 : at + 2]
        return is_counted and not any(one.is_capitalized or one.key == "the" for one in following)
    left = next((place for place, one in enumerate(before) if one.key in ("left", "leave", "leaves")), None)
    if key != "behind" or left is None:
        return False
    return left == len(before) - 1 or before[left + 1].key in DETERMINERS


def _force(setting: PuzzleSetting, tokens: Sequence[Lexeme], at: int) -> str:
    """Returns the key of a word or number, or what it comes to where it stands."""
    token = tokens[at]
    before = tokens[at - 1].key if at else ""
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    after = following.key if following else ""
    if token.is_a_number:
        if is_a_pronoun(tokens, at):
            return "one"
        return FILLER if is_glued(tokens, at) else token.key
    if (before, token.key) in _IDIOMS or (token.key, after) in _IDIOMS or (token.key, after) == ("no", "."):
        return FILLER
    if (
        following
        and following.is_after_a_hyphen
        and token.key in _COMPOUNDS
        and after not in ("hand", "most", "=1")
    ):
        return FILLER
    if token.key in NEGATIONS - {"not", "no"} and token.key in setting.heading_words:
        return FILLER
    if token.key in DISLIKES and setting.is_about_dreads:
        return "fears"
    if token.key == "not" and setting.is_about_dreads and tokens[at - 2].key in ("who", "that"):
        return "fears"
    if _is_a_noun_or_particle(tokens, at):
        return FILLER
    if token.key == "out" and following and following.is_after_a_hyphen and after.endswith("ed"):
        return "outdid"
    if token.key == "additional" and any(one.key in ("compared", "than") for one in tokens[at:]):
        return "more"
    if token.key == "compared" and after in ("to", "with"):
        return "than"
    if (token.key, after) in _REPLACING:
        return "but"
    if (before, token.key) in _REPLACING or (
        before.startswith(_KEEPING) and token.key in ("out", "away", "clear")
    ):
        return "not"
    if (before, token.key) == ("other", "than") or (
        token.key == "but" and before.startswith(("any", "every"))
    ):
        return "not"
    if token.key in ("and", "or") and (before, token.key, after) in setting.joined_words:
        return FILLER
    return FILLER if token.key == "yet" and before == "not" else token.key
