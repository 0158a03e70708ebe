"""This module looks for whatever a clause says that its reading doesn't account for."""

from collections.abc import Sequence
from itertools import pairwise

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.choices import doubted
from ikyd.english.grids.reading.markers import COMPARATIVES, ITEM, RELATING_WORDS, ClueBit
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import words
from ikyd.english.grids.reading.vocabulary import (
    ALARMS,
    ARTICLES,
    COMMON_VERBS,
    COPULAS,
    GENDERS,
    PEOPLE,
    POSSESSIVES,
    RELATIONS,
    RELATIVES,
)
from ikyd.rules.grids.drafts import ClueCandidate

_TELLING_WORDS = ALARMS | COMPARATIVES | RELATING_WORDS | words("between beside different")
_TELLING_PAIRS = {
    ("across", "from"), ("far", "from"), ("next", "to"), ("at", "least"), ("at", "most"), ("close", "to"),
    ("left", "of"), ("right", "of"), ("away", "from"), ("used", "to"), ("half", "the"), ("half", "of"),
    ("double", "the"), ("triple", "the"),
}  # fmt: skip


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
        elif bit.key in _TELLING_WORDS:
            found += left_out(bit.token.text)
        elif (bit.key, following) in _TELLING_PAIRS and at + 1 not in used:
            found += left_out(f"{bit.token.text} {following}")
        elif bit.key in RELATIONS and _is_someone_else(setting, keys, at):
            doubt = _("It speaks of someone’s {word}, and the grid doesn’t say who that is.")
            found += doubted(doubt.format(word=bit.key))
        elif bit.key in GENDERS and bit.key not in POSSESSIVES | {"he", "she"}:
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
    # In "The child with the cat in the red hat is a girl", all that is said comes after the items.
    verbs = [
        at
        for at, key in enumerate(keys)
        if key in COMMON_VERBS and not RELATIVES & {*keys[max(at - 2, 0) : at]}
    ]
    is_joined = "same" in keys or any(key.endswith("ed") for key in keys[places[0] : places[-1]])
    if verbs and places[-1] < verbs[0] < len(keys) - 1 and not is_joined:
        return left_out(" ".join(bit.token.text for bit in bits[verbs[0] :]))
    for one, other in pairwise(places):
        if link := _link_to_another(setting, keys, one, other):
            return doubted(
                _("We read {word} as “is”, but it may be about two people.").format(word=quoted(link))
            )
    return ClueCandidate()


def _link_to_another(setting: PuzzleSetting, keys: list[str], one: int, other: int) -> str:
    """Returns the word that joins an item to some person who may be another, as in "Ann met the boy with"."""
    is_an_owner = "owner" in keys[other + 1 : other + 3]
    for at in range(one + 2, other):
        is_a_person = keys[at + 1] in PEOPLE - setting.heading_words and keys[at + 2 : at + 3] != ["'s"]
        is_a_person |= keys[at + 1 : at + 3] == ["~", "who"] or (is_an_owner and at + 1 == other)
        if keys[at] in ARTICLES and is_a_person:
            link, verb = keys[at - 1], keys[at - 2]
            is_given = link == "to" and (
                verb.endswith(("ed", "en", "ongs", "ong")) or verb in ("went", "goes", "sold")
            )
            if not (is_given or link in COPULAS | words("not by of for as also , ~")):
                return link
    return ""
