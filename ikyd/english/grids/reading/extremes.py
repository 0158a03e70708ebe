"""This module finds where a clue names an item by its place in an order, as "the youngest" does."""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.choices import doubted, scale_choices, way_choices
from ikyd.english.grids.reading.directions import SENSES, Sense, sense_of_superlative
from ikyd.english.grids.reading.markers import BETWEENNESS, ClauseMarker
from ikyd.english.grids.reading.mentions import NO_ITEM, ItemMention
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import Lexeme, words
from ikyd.english.grids.reading.vocabulary import FUNCTION_WORDS, GENDERS, PEOPLE, POSSESSIVES, STEPS
from ikyd.rules.grids.drafts import ClueCandidate

_MIDDLE = words("middle center centre")
# These have everyday uses, as in "last name" and "top speed".
_EVERYDAY = _MIDDLE | words("first last top bottom front back best won wins winner latest newest")
_LIKING = ("like", "love", "enjoy")
_PLACES = STEPS | PEOPLE | words("one floor row lane room shelf desk chair finisher")


class _Extreme(NamedTuple):
    start: int
    end: int
    sense: Sense
    # How many items are beyond it, or None for the middle one.
    rank: int | None


def with_extremes(
    setting: PuzzleSetting, tokens: Sequence[Lexeme], mentions: list[ItemMention]
) -> list[ItemMention]:
    """Returns the mentions, and those that name an item by its place."""
    mentions = mentions.copy()
    at = 0
    while at < len(tokens):
        extreme = _extreme_at(tokens, at)
        at += 1
        if not extreme:
            continue
        overlapped = [one for one in mentions if one.start < extreme.end and extreme.start < one.end]
        # An item's own name comes first, but "the second oldest" is not whoever came second.
        if all(
            one.end - one.start == 1 < extreme.end - extreme.start and tokens[one.start].is_a_number
            for one in overlapped
        ):
            mentions = [one for one in mentions if one not in overlapped]
            mentions.append(_mention(setting, tokens, extreme))
            at = extreme.end
    return sorted(mentions, key=lambda one: one.start)


def _extreme_at(tokens: Sequence[Lexeme], at: int) -> _Extreme | None:
    token = tokens[at]
    keys = [one.key for one in tokens[at : at + 7]]
    before = tokens[at - 1].key if at else ""
    if token.is_capitalized and at and before != "." and not token.text.isupper():
        return None
    if keys[1:2] in (["name"], ["names"]) or keys[:2] in (["best", "friend"], ["best", "friends"]):
        return None
    if token.key in ("best", "most") and any(
        one.key.startswith(_LIKING) for one in tokens[max(at - 5, 0) : at]
    ):
        return None
    if keys[:3] == ["last", "but", "=1"]:
        return _Extreme(at, at + 3, SENSES["after"], 1)
    if token.kind == "ordinal" or keys[:3] == ["next", "to", "last"]:
        rank = int(token.value) - 1 if token.is_a_number else 1
        if (
            len(keys) > 1
            and (sense := sense_of_superlative(keys[1]))
            and keys[1] not in _EVERYDAY - {"last", "best"}
        ):
            return _Extreme(at, at + 2, sense, rank)
        for length, key in enumerate(keys[1:5], 2):
            sense = SENSES[key] if key in ("left", "right") else sense_of_superlative(key)
            if sense and {"from", "to", "on"} & {*keys[1:length]} and keys[length : length + 1] != ["of"]:
                return _Extreme(at, at + length, sense, rank)
        return _Extreme(at, at + 1, SENSES["before"], rank) if rank >= 0 else None
    if token.key in _MIDDLE:
        return _Extreme(at, at + 1, BETWEENNESS, None)
    if token.key in ("left", "right"):
        following = [key for key in keys[1:] if key not in ("hand", "side", "end", "most")]
        is_a_side = before in ("far", "extreme", "farthest", "furthest") or keys[1:2] in (["most"], ["end"])
        is_a_side |= [one.key for one in tokens[max(at - 2, 0) : at]] == ["on", "the"]
        if is_a_side and following[:1] != ["of"]:
            start = at - 1 if before.endswith("est") else at
            return _Extreme(start, at + 1 + len(keys[1:]) - len(following), SENSES[token.key], 0)
        return None
    sense = sense_of_superlative(token.key)
    is_a_relation = (keys[1:2] == ["of"] and before in ("in", "on")) or before == "at"
    if sense and not is_a_relation and not {"left", "right"} & {*keys[1:2]}:
        if token.key in ("most", "least") and len(keys) > 1 and keys[1] in SENSES:
            sense = SENSES[keys[1]]
            return _Extreme(at, at + 2, sense if token.key == "most" else sense.opposite, 0)
        return _Extreme(at, at + 1, sense, 0)
    return None


def _mention(setting: PuzzleSetting, tokens: Sequence[Lexeme], extreme: _Extreme) -> ItemMention:
    phrase = " ".join(token.text for token in tokens[extreme.start : extreme.end])
    token = tokens[extreme.start]
    following = next((one.key for one in tokens[extreme.end :] if one.kind == "word"), "")
    before = tokens[extreme.start - 1].key if extreme.start else ""
    is_everyday = extreme.end - extreme.start == 1 and (token.key in _EVERYDAY or token.kind == "ordinal")
    is_a_place = not following or following in FUNCTION_WORDS | _PLACES
    is_meant = before not in POSSESSIVES and (is_a_place or not is_everyday)
    is_meant &= (
        token.key not in ("won", "wins", "winner") and (token.key, following) not in setting.heading_pairs
    )
    passing = ClueCandidate(cost=0.3)
    if is_meant and not token.is_a_number:
        passing = doubted(_("Our reading leaves out {words}.").format(words=quoted(phrase)))
    taking = ClueCandidate(cost=0 if is_meant else 0.8)
    is_of_a_thing = is_everyday and not is_a_place and not following.endswith(("er", "or", "ant", "ist"))
    if is_of_a_thing and token.key != "last" and not token.is_a_number and token.key not in ("won", "wins"):
        taking = doubted(
            _("We took {words} to be about a place in an order.").format(words=quoted(phrase)), 4.5
        )
    # Who is the oldest girl depends on who is a girl.
    genders = {GENDERS[word] for word in setting.story_words if word in GENDERS}
    if following in GENDERS and genders != {GENDERS[following]}:
        doubt = _("The grid doesn’t say who is a {word}, so we took this to be about everyone.")
        taking += doubted(doubt.format(word=following), 0)
    counted = [following] if following and following not in FUNCTION_WORDS | PEOPLE else []
    marker = ClauseMarker("comparison", extreme.start, extreme.sense, phrase, counted=counted)
    said = [one.key for one in tokens[max(extreme.start - 3, 0) : extreme.start]]
    options = []
    for place, choice in scale_choices(setting, marker, said, ()):
        ranked = setting.ranked(place)
        if extreme.rank is None:
            options += [(ranked[len(ranked) // 2], taking + choice)] if len(ranked) % 2 else []
        elif extreme.rank < len(ranked):
            for sign, way in way_choices(setting, extreme.sense, place, [*said, *counted]):
                options.append((ranked[::-sign][extreme.rank], taking + choice + way))
    return ItemMention(extreme.start, extreme.end, [*options, (NO_ITEM, passing)])
