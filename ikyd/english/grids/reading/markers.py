"""This module finds the words by which a clause sets one thing against another, such as "2 years before"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from ikyd.english.grids.reading.directions import SENSES, Sense, WordFamily, sense_of, sense_of_plain
from ikyd.english.grids.reading.tokens import Lexeme, words
from ikyd.english.grids.reading.units import UNITS
from ikyd.english.grids.reading.vocabulary import AUXILIARIES, COMMON_VERBS, JOINTS, RELATIVES, STEPS

ITEM, FILLER = "@", "~"
COMPARATIVES = frozenset(
    word for word in SENSES if word.endswith("er") and word not in ("after", "under", "over")
) | words("more less worse")
# These compare two things with no "than".
RELATING_WORDS = words(
    """before after ahead behind above below beneath underneath prior following follows followed preceding
    precedes preceded beat beats defeated outranks outranked outscored trails trailed atop exceeds exceeded
    surpassed outsold outspent outbid outnumbered predates predated outlasted outlived outweighs outweighed
    outran outpaced outdid"""
)
_SIDES = words("left right north south east west front back upstream downstream uphill downhill")
_RELATING_IF_MEASURED = _SIDES - {"left", "right"} | words("up down over under")
_BESIDE = words("beside adjacent alongside neighbor neighbour neighbors neighbours neighboring consecutive")
_AFTER_AN_AMOUNT = (
    COMPARATIVES | RELATING_WORDS | _SIDES | words("away apart between up down over under than additional")
)
_AT_ONCE = words("immediately directly just right straight immediate")
_LOOSELY = words("somewhat sometime somewhere anywhere")
_IRREGULAR_PASTS = words(
    "cost flew grew held fell rose sank swam spent lost threw drew caught found rode shot hit gave dove built"
)
_NEARNESS = Sense(
    WordFamily(
        "beside", dict.fromkeys(("position", "rank", "floor", "time"), SENSES["more"].family.elsewhere)
    ),
    1,
)
# Two days may be next to each other, but they are not next door.
_NEXT_DOOR = Sense(WordFamily("beside", {"position": SENSES["more"].family.elsewhere}), 1)
BETWEENNESS = Sense(WordFamily("between", _NEARNESS.family.ways), 1)


@dataclass(frozen=True, eq=False)
class ClueBit:
    """A bit is a token of a clue, or else the tokens that name one item."""

    token: Lexeme
    # This is the token's key, or ITEM, or FILLER for a word that has lost its usual force.
    key: str
    item: int = -1
    # Whether a number stands where an amount would, and whether it is in a stock phrase of the theme.
    is_an_amount: bool = False
    is_stock: bool = False

    @property
    def is_a_number(self) -> bool:
        return self.key.startswith("=")


def text_of(bits: Sequence[ClueBit]) -> str:
    text = " ".join(bit.token.text for bit in bits)
    for joined in (",", ".", "'s", "n't"):
        text = text.replace(f" {joined}", joined)
    return text


@dataclass
class ClauseMarker:
    form: Literal["comparison", "multiple", "beside", "between", "end"]
    # The place of the bit that parts the subject from what it is set against.
    at: int
    sense: Sense
    word: str
    # The places of the bits that it accounts for.
    used: set[int] = field(default_factory=set)
    amount: Lexeme | None = None
    # The words that say what is counted, as in "2 more laps than".
    counted: list[str] = field(default_factory=list)
    limit: Literal["exactly", "at least", "at most", "over", "under"] = "exactly"
    is_one_step: bool = False
    # Whether it may mean one step without saying so, as "on the left of" may.
    may_be_one_step: bool = False
    # Whether the amount is of what lies between the two, which is one less than how far apart they are.
    counts_the_gap: bool = False
    is_denied: bool = False
    # A number that the subject is set against, where no item is.
    bound: Lexeme | None = None


def is_an_amount(tokens: Sequence[Lexeme], at: int) -> bool:
    """Says whether a number stands where a difference would, as in "2 whole laps more" and "by 2"."""
    if tokens[at].kind not in ("cardinal", "clock"):
        return False
    keys = [token.key for token in tokens]
    if tokens[at].text.casefold() == "one" and any(map(_is_no_thing_to_count, keys[at + 1 : at + 2])):
        return False
    if keys[at - 1 : at] == ["by"] or keys[at - 2 : at] == ["by", "exactly"]:
        return not _AFTER_AN_AMOUNT.isdisjoint(keys[:at]) or "differ" in keys
    for place, token in enumerate(tokens[at + 1 : at + 7], at + 1):
        if token.key in _AFTER_AN_AMOUNT or (
            token.key in ("from", "as") and keys[place - 1] in STEPS | {"times"}
        ):
            return token.key != "left" or keys[place - 1] == "the" or keys[place + 1 : place + 2] == ["of"]
        is_a_name = token.is_capitalized and len(token.text) > 3
        is_a_verb = token.key in COMMON_VERBS or (token.key.endswith("ed") and len(token.key) > 5)
        is_a_joint = token.key in JOINTS | RELATIVES | {",", "'s", "not"} and keys[place : place + 2] != [
            "or",
            "more",
        ]
        if is_a_name or is_a_verb or is_a_joint or token.is_a_number:
            return False
    return False


def _is_no_thing_to_count(word: str) -> bool:
    """Says whether a word makes "one" a pronoun, as in "The blue one weighs less", but not "one lap less"."""
    return word in _IRREGULAR_PASTS | _LOOSELY or bool(re.fullmatch(r"\w+[^su]s|\w{2,}[^e]ed", word))


def marker_in(bits: Sequence[ClueBit]) -> ClauseMarker | None:
    keys = [bit.key for bit in bits]
    limit, of_the_limit = _limit(bits, keys)
    keys = [FILLER if at in of_the_limit else key for at, key in enumerate(keys)]
    for finder in (_than, _as_as, _between, _relating, _beside, _end, _bound, _unknown):
        if marker := finder(bits, keys):
            marker.used |= of_the_limit
            marker.limit = limit
            _add_the_amount(marker, bits, keys)
            return marker
    return None


def _limit(
    bits: Sequence[ClueBit], keys: list[str]
) -> tuple[Literal["exactly", "at least", "at most", "over", "under"], set[int]]:
    for at, bit in enumerate(bits):
        if bit.is_an_amount:
            before = " ".join(keys[max(at - 2, 0) : at])
            for start in (at + 1, at + 2):
                if keys[start : start + 2] == ["or", "more"]:
                    return "at least", {start, start + 1}
            if before in ("at least", "at most"):
                return "at least" if before == "at least" else "at most", {at - 2, at - 1}
            if before in ("more than", "less than", "fewer than"):
                return "over" if before == "more than" else "under", {at - 2, at - 1}
            if before == "up to":
                return "at most", {at - 2, at - 1}
            if at > 1 and keys[at - 1] in ("over", "under") and keys[at - 2] in AUXILIARIES | {"just"}:
                return "over" if keys[at - 1] == "over" else "under", {at - 1}
    return "exactly", set()


def _add_the_amount(marker: ClauseMarker, bits: Sequence[ClueBit], keys: list[str]) -> None:
    marker.used |= {at for at, key in enumerate(keys) if key in _LOOSELY}
    amounts = [at for at, bit in enumerate(bits) if bit.is_an_amount and at not in marker.used]
    start = min(
        marker.used - {at for at, key in enumerate(keys) if key in _LOOSELY | {FILLER}}, default=marker.at
    )
    if amounts and marker.amount is None and marker.form != "end":
        at = min(amounts, key=lambda place: abs(place - start))
        marker.amount = bits[at].token
        marker.used.add(at)
        marker.counted += keys[at + 1 : start if at < start else at + 2]
    elif marker.form == "comparison" and start > 1:
        # "The day after" and "a step behind" are one of each.
        article, noun = keys[start - 2 : start]
        if article in ("the", "a") and (noun in UNITS or (noun in STEPS and article == "a")):
            marker.amount = replace(bits[start - 1].token, value=Fraction(1), unit=UNITS.get(noun))
            marker.counted.append(noun)
    for at in range(max(start - 4, 0), start):
        if keys[at] in _AT_ONCE and ITEM not in keys[at:start]:
            marker.is_one_step = marker.amount is None
            marker.used.add(at)
    marker.is_one_step |= "immediate" in keys and marker.amount is None
    is_of_a_place = marker.word in words("left right front behind above below")
    marker.may_be_one_step = is_of_a_place and _LOOSELY.isdisjoint(keys)


def _last(keys: Sequence[str], wanted: frozenset[str] | set[str]) -> int:
    return next((at for at in reversed(range(len(keys))) if keys[at] in wanted), -1)


def _than(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    than = _last(keys, {"than"})
    if than < 0:
        return None
    at = _last(keys[:than], COMPARATIVES)
    if at < 0:
        at = _last(
            keys[:than], {key for key in keys if key.endswith("er") and len(key) > 4} - {"rather", "other"}
        )
    if at < 0:
        return None
    word, rest = keys[at], keys[at + 1 : than]
    sense = sense_of(word)
    sides = [key for key in rest if key in _SIDES | words("ahead behind up down top bottom")]
    if sides and (word in words("farther further closer nearer") or (word, rest[0]) == ("more", "to")):
        sense = SENSES[{"top": "up", "bottom": "down"}.get(sides[0], sides[0])]
        sense = sense.opposite if "from" in rest else sense
    elif (
        word in ("more", "less")
        and rest
        and (rest[0] in SENSES or rest[0].endswith(("ful", "ous", "ive", "ly", "lar")))
    ):
        sense = sense_of(rest[0]) if word == "more" else sense_of(rest[0]).opposite
        word, rest = f"{word} {rest[0]}", rest[1:]
    used = {
        place for place in range(at, than + 1) if keys[place] in {*SENSES, "away", word} or place == at
    } | {than}
    marker = ClauseMarker(
        "comparison", than, sense, word, used, counted=[key for key in rest if key.isalpha()]
    )
    return _against_a_number(marker, bits, keys)


def _against_a_number(marker: ClauseMarker, bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker:
    after = marker.at + 1
    if after < len(bits) and bits[after].is_a_number and ITEM not in keys[after:]:
        marker.bound = bits[after].token
        marker.used.add(after)
        marker.counted += keys[after + 1 :]
    return marker


def _as_as(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    places = [at for at, key in enumerate(keys) if key == "as"]
    if len(places) < 2 or not 1 < places[-1] - places[-2] < 6 or not keys[places[-2] + 1].isalpha():
        return None
    first, last = places[-2:]
    word = keys[first + 1]
    marker = ClauseMarker(
        "multiple", last, sense_of_plain(word), word, {first}, counted=keys[first + 2 : last]
    )
    before = keys[first - 1] if first else ""
    if times := {"twice": Fraction(2), "thrice": Fraction(3), "half": Fraction(1, 2)}.get(before):
        marker.amount = replace(bits[first - 1].token, value=Fraction(times))
        marker.used.add(first - 1)
    elif before == "times" and first > 1 and bits[first - 2].is_a_number:
        marker.amount = bits[first - 2].token
        marker.used.add(first - 2)
    elif "not" in keys[:first] or before == "least":
        # Whoever is as old as Bo is not younger than Bo.
        return replace(marker, form="comparison", sense=marker.sense.opposite, is_denied=True)
    else:
        return None
    return marker


def _between(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    at = _last(keys, {"between"})
    if at < 0 or ITEM not in keys[at:]:
        return None
    if ITEM not in keys[:at] and any(bit.is_an_amount for bit in bits[:at]):
        return ClauseMarker("beside", len(keys), _NEARNESS, "between", {at}, counts_the_gap=True)
    return ClauseMarker("between", at, BETWEENNESS, "between", {at})


def _relating(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    found = []
    for at, key in enumerate(keys):
        rest = [word for word in keys[at + 1 : at + 4] if word not in ("hand", "side")]
        is_measured = any(
            bit.is_an_amount or bit.key in _AT_ONCE | _LOOSELY for bit in bits[max(at - 2, 0) : at]
        )
        if (
            key in ("left", "right")
            and not rest
            and ITEM in keys[max(at - 3, 0) : at]
            and "'s" in keys[at - 2 : at]
        ):
            found.append(ClauseMarker("comparison", _last(keys[:at], {ITEM}), SENSES[key], key, {at}))
        elif ITEM not in keys[at:]:
            continue
        elif (key in _SIDES and rest[0] == "of") or (key in ("senior", "junior") and rest[0] == "to"):
            found.append(ClauseMarker("comparison", at, SENSES[key], key, {at}))
        elif key in RELATING_WORDS or (key in _RELATING_IF_MEASURED and (is_measured or rest[0] == "from")):
            sense = SENSES[key].opposite if rest[0] == "by" else SENSES[key]
            found.append(ClauseMarker("comparison", at, sense, key, {at}))
        elif keys[at : at + 2] == ["lost", "to"]:
            found.append(ClauseMarker("comparison", at, SENSES["worse"], "lost to", {at}))
        elif keys[at : at + 3] == ["on", "top", "of"] or (
            key in ("upstairs", "downstairs") and rest[0] == "from"
        ):
            found.append(ClauseMarker("comparison", at, SENSES.get(key, SENSES["above"]), key, {at}))
    with_a_subject = [marker for marker in found if ITEM in keys[: marker.at]]
    return next(iter(with_a_subject or found), None)


def _beside(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    has_an_amount = any(bit.is_an_amount for bit in bits)
    for at, key in enumerate(keys):
        is_next = key in _BESIDE or keys[at : at + 2] in (["next", "to"], ["next", "door"], ["by", "side"])
        is_apart = key in ("apart", "away", "differ") or (key == "from" and keys[at - 1] in STEPS)
        if is_next or (is_apart and has_an_amount):
            # In "Ann's neighbor has the cat" and "Ann and Bo are neighbors", the word may stand anywhere.
            used = {place for place, word in enumerate(keys) if word in _BESIDE} | {at}
            if keys[at : at + 2] == ["next", "door"]:
                return ClauseMarker("beside", at, _NEXT_DOOR, "next door", used)
            return ClauseMarker("beside", at, _NEARNESS, "next to" if key == "next" else key, used)
    return None


def _end(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    for at, key in enumerate(keys):
        before = keys[max(at - 5, 0) : at]
        is_placed = {"at", "on", "in"} & {*before} and {"a", "an", "the", "either", "one", "=1"} & {
            *before[-2:]
        }
        if key in ("end", "ends") and is_placed and keys[at + 1 : at + 3] != ["of", ITEM]:
            start = _last(keys[:at], {"at", "on", "in"})
            if ITEM not in keys[start:at]:
                return ClauseMarker("end", at, _NEARNESS, key, {*range(start, at + 1)})
    return None


def _bound(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    """Finds a limit that is set with no "than", as in "over 8" and "at least $5"."""
    for at, key in enumerate(keys[:-1]):
        if bits[at + 1].token.is_a_number and ITEM in keys[:at]:
            if key in words("over under above below before after"):
                return _against_a_number(ClauseMarker("comparison", at, SENSES[key], key, {at}), bits, keys)
            if key in ("least", "most") and keys[at - 1] == "at":
                sense = SENSES["below" if key == "least" else "above"]
                marker = ClauseMarker("comparison", at, sense, f"at {key}", {at}, is_denied=True)
                return _against_a_number(marker, bits, keys)
    return None


def _unknown(bits: Sequence[ClueBit], keys: list[str]) -> ClauseMarker | None:
    """Finds a word that we don't know, but that stands where a direction does: "2 stops inland from"."""
    for start, bit in enumerate(bits):
        if (bit.key in _LOOSELY or (bit.is_a_number and not bit.is_stock)) and ITEM in keys[:start]:
            for at in range(start + 1, min(start + 4, len(keys) - 2)):
                if not keys[at].isalpha():
                    break
                if (
                    keys[at + 1] in ("of", "from")
                    and ITEM in keys[at:]
                    and keys[at] not in UNITS.keys() | STEPS
                ):
                    amount = bit.token if bit.is_a_number else None
                    counted = keys[start + 1 : at]
                    return ClauseMarker(
                        "comparison", at, sense_of(keys[at]), keys[at], {start, at}, amount, counted
                    )
    return None
