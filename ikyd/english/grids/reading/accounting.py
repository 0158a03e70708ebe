"""This module looks for whatever a clause says beyond pairing or comparing its items."""

import re
from collections.abc import Sequence
from itertools import combinations, takewhile
from typing import NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.choices import doubted
from ikyd.english.grids.reading.markers import COMPARATIVES, ITEM, RELATING_WORDS, ClueBit, text_of
from ikyd.english.grids.reading.odd_words import parting_in
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import words
from ikyd.english.grids.reading.vocabulary import (
    ALARMS,
    ARTICLES,
    AVERSIONS,
    COMMON_VERBS,
    COPULAS,
    GENDERS,
    PEOPLE,
    POSSESSIVES,
    RELATIONS,
    RELATIVES,
    STEPS,
)
from ikyd.rules.grids.drafts import ClueCandidate, OddWording
from ikyd.rules.grids.readings import ClueReading

_TELLING_WORDS = ALARMS | COMPARATIVES | RELATING_WORDS | words("between beside different")
_TELLING_PAIRS = {
    ("across", "from"), ("far", "from"), ("next", "to"), ("at", "least"), ("at", "most"),
    ("left", "of"), ("right", "of"), ("away", "from"), ("used", "to"), ("half", "the"), ("half", "of"),
    ("double", "the"), ("triple", "the"), ("the", "other"),
}  # fmt: skip
_ROUGHLY = words("about around some within over under")
_DISTANCES = {("across", "from"), ("far", "from"), ("away", "from"), ("close", "to"), ("across", "the")}
_UNLIKELY = 0.5
# A reading that costs this much is taken only if the usual one leaves no solution at all.
_A_LAST_RESORT = 2
_GENDERED_NOUNS = GENDERS.keys() - POSSESSIVES - {"he", "she"}
_GIVING = words("belong belongs went goes sold")
_LIKINGS = words("pet favorite favourite")
_ROLES = words("job occupation profession career role costume nationality")
_NAMES = PEOPLE | words("name people guest neighbor neighbour")
_HOLDERS = words("owner winner player drinker eater lover fan wearer driver keeper rider")
_EQUATING = words("not as also , ~ named called become became becomes 's name either")
_MEETINGS = words(
    """with met meets knows knew visited visits helped helps thanked congratulated invited phoned asked told
    married dated envies envied admires greeted hugged saw watched talked spoke waved joined beaten jealous"""
)


def left_out(text: str, cost: float = 3) -> ClueCandidate:
    return doubted(_("Our reading leaves out {words}.").format(words=quoted(text)), cost)


def leftovers(setting: PuzzleSetting, bits: Sequence[ClueBit], used: set[int]) -> ClueCandidate:
    """Returns the doubts about a clause's numbers and words of logic, but for those that were used."""
    found = ClueCandidate()
    keys = [bit.key for bit in bits]
    for at, bit in enumerate(bits):
        following = keys[at + 1] if at + 1 < len(keys) else ""
        if at in used or bit.key in setting.heading_words:
            continue
        if bit.is_a_number:
            # "A year" and "the red one" count nothing.
            is_an_article = bit.token.text.casefold().partition(" ")[0] in ("a", "an", "one")
            if bit.is_stock or (is_an_article and not bit.is_an_amount):
                found += ClueCandidate(cost=0.4)
            else:
                found += left_out(bit.token.text)
        elif bit.key in _TELLING_WORDS or (bit.key in _ROUGHLY and following.startswith("=")):
            found += left_out(bit.token.text)
        elif (bit.key, following) in _TELLING_PAIRS and at + 1 not in used:
            found += left_out(f"{bit.token.text} {following}")
        elif bit.key in RELATIONS and _is_someone_else(setting, keys, at):
            doubt = _("It speaks of someone’s {word}, and the grid doesn’t say who that is.")
            found += doubted(doubt.format(word=bit.key))
        elif bit.key in _GENDERED_NOUNS and not setting.is_said_of_everyone(bit.key):
            caution = _("It says {word}, but the grid doesn’t say who is one.").format(word=quoted(bit.key))
            found += ClueCandidate(cautions=(caution,))
    return found


def _is_someone_else(setting: PuzzleSetting, keys: list[str], at: int) -> bool:
    is_owned = not POSSESSIVES.isdisjoint(keys[max(at - 2, 0) : at]) or keys[at + 1 : at + 2] == ["of"]
    is_the_theme = setting.is_in_the_theme(keys[at]) and (
        (keys[at] != "friend" and "'s" in keys) or "whose" in keys
    )
    return is_owned and not is_the_theme


def trouble_with_a_plain_clause(setting: PuzzleSetting, bits: Sequence[ClueBit]) -> ClueCandidate:
    """Returns a doubt if a clause that seems only to pair its items is saying something else of them."""
    keys = [bit.key for bit in bits]
    places = [at for at, key in enumerate(keys) if key == ITEM]
    if len(places) < 2:
        return ClueCandidate()
    is_of_age = any(
        "age" in scale.kinds and setting.category_of(bits[at].item) == place
        for place, scale in setting.scales.items()
        for at in places
    )
    if is_of_age and (when := re.search(r"\b((next|last) (year|birthday)|soon|ago|turns)\b", " ".join(keys))):
        return left_out(when[0])
    # In "The child with the cat in the red hat is a girl", all that is said comes after the items.
    verbs = [
        at
        for at, key in enumerate(keys)
        if key in COMMON_VERBS and not RELATIVES & {*keys[max(at - 2, 0) : at]}
    ]
    is_joined = "same" in keys or any(key.endswith("ed") for key in keys[places[0] : places[-1]])
    if verbs and places[-1] < verbs[0] < len(keys) - 1 and not is_joined:
        return left_out(" ".join(bit.token.text for bit in bits[verbs[0] :]))
    return ClueCandidate()


class ItemLink(NamedTuple):
    """A link is some words by which a clause may be saying that its items do not go together."""

    words: str
    # The places of the bits that it accounts for.
    used: set[int]
    # What it costs to read the items as going together, if they can, and to read them as apart.
    together: float | None = None
    apart: float = 0

    def candidates(self, items: Sequence[int]) -> list[ClueCandidate]:
        said = quoted(self.words)
        caution = _("All that we take from {words} is that these don’t go together.").format(words=said)
        apart = tuple(ClueReading("is", pair, holds=False) for pair in combinations(items, 2))
        found = [ClueCandidate(apart, self.apart, frozenset({(self.words, 0)}), cautions=(caution,))]
        if self.together is not None and len(items) == 2:
            doubt = _("We took {words} to mean that these go together.").format(words=said)
            together = (ClueReading("is", (*items,)),)
            doubts = (doubt,) if self.together > self.apart else ()
            if self.together == _A_LAST_RESORT:
                found[0] += ClueCandidate(odd_wordings=(OddWording(self.words, ((apart[0], together[0]),)),))
            found.append(ClueCandidate(together, self.together, frozenset({(self.words, 1)}), doubts))
        return found


def link_in(setting: PuzzleSetting, bits: Sequence[ClueBit]) -> ItemLink | None:
    """Finds words such as "is allergic to", "lives far from", "is Bo's sister" and "met the boy with"."""
    keys = [bit.key for bit in bits]
    places = [at for at, key in enumerate(keys) if key == ITEM]
    one, other = places[-2:]
    are_people = all(_is_a_person(setting, bits, at) for at in places)
    # Two bare names may share a row, as a pupil and her teacher do. "Ann" and "the pilot" are of one kind.
    are_peers = are_people and not all(
        bits[at].token.is_capitalized and ARTICLES.isdisjoint(_before(bits, at)) for at in places
    )
    if parting := parting_in(setting, bits):
        return ItemLink(text_of(bits[parting.start : parting.stop]), set(), together=_A_LAST_RESORT)
    for at, key in enumerate(keys):
        if key in RELATIONS - setting.heading_words and _is_someone_else(setting, keys, at):
            has_a_role = any(_has_a_role(setting, bits[place]) for place in places)
            if are_peers and has_a_role and not COPULAS.isdisjoint(keys[one:other]):
                return ItemLink(key, {at})
            # A puzzle that keeps speaking of "Ann's son" may have a row for each son.
            if setting.clues_with[key] > 1:
                return ItemLink(key, {at}, together=0, apart=_UNLIKELY)
            return ItemLink(key, {at}, together=_UNLIKELY)
        if key == "same":
            is_one_row = {*keys[at + 1 : at + 2]} <= setting.heading_words | PEOPLE | STEPS
            return None if is_one_row else ItemLink(key, {at}, together=_UNLIKELY)
        if key in AVERSIONS and one < at and not setting.is_in_the_theme(bits[at].token.key):
            return _aversion(setting, bits[at].token.key, at)
        if one < at < other and (key in ("opposite", "near") or (key, keys[at + 1]) in _DISTANCES):
            said = key if key in ("opposite", "near") else f"{key} {keys[at + 1]}"
            if are_peers:
                return ItemLink(said, {at})
            # A camp may well be "near Elk Lake".
            if key in ("near", "close") or setting.is_in_the_theme(key):
                return ItemLink(said, {at}, together=0, apart=_UNLIKELY)
            return ItemLink(said, {at}, together=_UNLIKELY)
    start = _start_of_a_person(setting, bits, one, other)
    if start is None or (start == other and not are_peers):
        return None
    verb, link = keys[start - 2 : start]
    if link == "and":
        return ItemLink(link, set()) if are_peers else None
    is_a_meeting = any(word in _MEETINGS and not setting.is_in_the_theme(word) for word in (link, verb))
    is_given = link == "to" and (verb.endswith(("ed", "en")) or verb in _GIVING)
    if link in COPULAS | _EQUATING or (not are_peers and (is_given or link in ("by", "of", "for"))):
        return None
    # "Ann hired the plumber" may pair the two, but "Ann paid the boy with the cat" hardly does.
    is_described = start != other and not _has_a_role(setting, bits[other])
    if are_people and (is_a_meeting or is_described):
        return ItemLink(link, set(), together=_UNLIKELY)
    return ItemLink(link, set(), together=0, apart=_UNLIKELY)


def _aversion(setting: PuzzleSetting, word: str, at: int) -> ItemLink:
    if setting.is_about_dreads:
        return ItemLink(word, {at}, together=0, apart=_UNLIKELY)
    if _LIKINGS & (setting.heading_words | setting.story_words):
        return ItemLink(word, {at})
    return ItemLink(word, {at}, together=_UNLIKELY)


def _before(bits: Sequence[ClueBit], at: int) -> list[str]:
    """Returns the keys that come before an item, as far back as the item before it."""
    return [*takewhile(lambda key: key != ITEM, (bit.key for bit in bits[:at][::-1]))]


def _has_a_role(setting: PuzzleSetting, bit: ClueBit) -> bool:
    return bool(setting.names[setting.category_of(bit.item)] & _ROLES)


def _is_a_person(setting: PuzzleSetting, bits: Sequence[ClueBit], at: int) -> bool:
    """Says whether an item stands for a person: "Ann", "the pilot", "the cat's owner" or "the boy in red"."""
    after = [bit.key for bit in bits[at + 1 : at + 3]]
    before = _before(bits, at)[::-1]
    if _HOLDERS & {*after} or "whoever" in before:
        return True
    for article, noun, following in zip(before, before[1:], before[2:], strict=False):
        if article in ARTICLES and noun in PEOPLE | {"one"} and following != "'s":
            return True
    names = setting.names[setting.category_of(bits[at].item)]
    if after[:1] == ["'s"]:
        return bool(RELATIONS & {*after})
    if names & {*after[:1]}:
        return False
    return bool(names & (_NAMES | _ROLES)) or (at == 0 and bits[at].token.is_capitalized)


def _start_of_a_person(setting: PuzzleSetting, bits: Sequence[ClueBit], one: int, other: int) -> int | None:
    """Returns where the words for the later of two items begin, if they are words for a person."""
    keys = [bit.key for bit in bits]
    for at in range(one + 2, other):
        is_a_person = keys[at + 1] in PEOPLE - setting.names[setting.category_of(bits[other].item)] and keys[
            at + 2 : at + 3
        ] != ["'s"]
        is_a_person |= keys[at + 1] == "one" or keys[at + 1 : at + 3] == ["~", "who"]
        is_a_person |= at + 1 == other and _is_a_person(setting, bits, other)
        if keys[at] in ARTICLES and is_a_person:
            return at
    is_a_bare_name = bits[other].token.is_capitalized and ARTICLES.isdisjoint(keys[one:other][-3:])
    return other if other > one + 1 and is_a_bare_name else None
