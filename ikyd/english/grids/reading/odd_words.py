"""This module finds the words that join a clause's items, but may not be saying that they go together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.likeness import roots
from ikyd.english.grids.reading.markers import FILLER, ITEM, ClueBit, text_of
from ikyd.english.grids.reading.setting import PuzzleSetting, exact
from ikyd.english.grids.reading.tokens import words
from ikyd.english.grids.reading.units import UNITS
from ikyd.english.grids.reading.vocabulary import (
    COMMON_VERBS,
    COPULAS,
    DETERMINERS,
    FUNCTION_WORDS,
    GENDERS,
    NEGATIONS,
    PEOPLE,
    PREPOSITIONS,
    STEPS,
    TITLES,
)
from ikyd.rules.grids.drafts import ClueCandidate, OddWording
from ikyd.rules.grids.readings import ClueReading

# None of these, in any form, makes a clause deny what it seems to say.
_PLAIN = frozenset(
    root
    for word in (COMMON_VERBS - {"left", "sold", "saw"})
    | words(
        """act adopt adore air appear arrive assign attend award bake based begin book born borrow bound
        bring build built call carry catch caught celebrate choose chosen class climb coach collect
        compete complete concern consist contain cook cost cover create date deal deliver depart depict
        design direct discover display draw drawn dress drew driven drunk due earn eaten employ end enroll
        enter face favor favorite favourite feature fed feed film finish flew flown fly focus found given
        going grew grow grown hail handle happen head held hire hold home host include involve issue join
        know known land last launch lead learn led locate located made major make manage manufacture
        measure name need numbered occupy occur offer open operate order originate outside overlook owe
        paint painted park perform pick place plant practice practise prepare present produce publish
        purchase race raise rank reach read rear receive record register release rent represent request
        require reserve reside ridden ride rode run said sail sang schedule score seat see seen select
        send sent serve set sewn shop show sing sleep slept smoke speak specialize spend spent spoke
        sponsor sport star start stay study sung support swam swim taken taught teach total train travel
        use visit walk want watch weigh work worn write written wrote yield"""
    )
    for root in roots(word)
)
_HARMLESS = words(
    """fears one someone anything anyone same also always all old aged exactly just definitely certainly
    really very best most today currently there here him them own new number years o'clock"""
)
_SMALL_WORDS = FUNCTION_WORDS | NEGATIONS | PEOPLE | STEPS | TITLES | {*GENDERS, *UNITS} | _HARMLESS
# A category with one of these names doesn't say what its people do.
_ANYONE = PEOPLE | words("name people neighbor neighbour sibling cousin classmate guest player")
_LEADING = FUNCTION_WORDS | TITLES | {FILLER}
_PARTICLES = words("up away off down out back aside")
_PLAIN_PHRASES = re.compile(
    r"""(pick|sign|grew|grow|end|wound|dress|show|set|line|dug|took|tak)\w*\ up
    |(check|pick|work|came|start|set|went|took|tak)\w*\ out|(took|tak|set|lift|start)\w*\ off
    |(sat|sit|touch)\w*\ down|(left|leaves?|sold|sells?)\ (at|on|in|for|from|by|to)""",
    re.VERBOSE,
)
# These usually say that someone doesn't have a thing.
_PARTINGS = re.compile(
    r"""\b(?:(?:gave|gives?|given|threw|thrown)(?:\ \S+){0,3}?\ (?:up|away)|(?:got|gets?|gotten)\ rid
    |turn(?:ed|s)?(?:\ \S+){0,2}?\ down|(?:swore|sworn)\ off|(?:dropped|opted|backed)\ out|passed\ (?:on|up)
    |least\ (?:favou?rite|liked)|sick\ of|fed\ up|bored\ (?:of|with|by)
    |ditched|abandoned|outgrew|outgrown|stopped\ \w+ing)\b""",
    re.VERBOSE,
)


def parting_in(setting: PuzzleSetting, bits: Sequence[ClueBit]) -> range | None:
    """Returns the places of words such as "gave up", unless they are what the puzzle is about."""
    keys = " ".join(bit.key for bit in bits)
    last = [bit for bit in bits if bit.key == ITEM][-1]
    # Whoever "gave up 3 runs" goes with 3.
    if last.token.kind == "cardinal" or not (match := _PARTINGS.search(keys)):
        return None
    said, start = match[0].split(), keys.count(" ", 0, match.start())
    if all(word in FUNCTION_WORDS or setting.is_usual(word) for word in (said[0], said[-1])):
        return None
    return range(start, start + len(said))


def with_odd_words(setting: PuzzleSetting, bits: Sequence[ClueBit], found: ClueCandidate) -> ClueCandidate:
    """Returns a plain clause's candidate, with what else it could mean if it rests on unknown words."""
    places = [at for at, bit in enumerate(bits) if bit.key == ITEM]
    odd = [at for at in _odd_places(setting, bits, places) if len(places) == 2 or places[0] < at < places[-1]]
    readings = [one for one in found.readings if one.form in ("is", "either", "any")]
    if not odd or not readings or found.doubts or found.cautions:
        return found
    if len(readings[-1].items) > 2 and not (odd := [at for at in odd if at < places[1]]):
        return found
    start = odd[0] - (bits[odd[0]].key in _PARTICLES and odd[0] > 0 and bits[odd[0] - 1].key != ITEM)
    said = text_of(bits[start : odd[-1] + 1])
    wording = OddWording(said, tuple((one, other) for one in readings for other in _others(setting, one)))
    is_a_saying = sum(places[0] < at < places[1] for at in odd) > 1 and not bits[places[1]].token.is_a_number
    if readings[-1].holds and (is_a_saying or _are_two_belongings(bits, places)):
        doubt = _("We don’t know what {words} means here, and took it to say that these go together.")
        return replace(found, doubts=(doubt.format(words=quoted(said)),), odd_wordings=(wording,))
    return replace(found, odd_wordings=(wording,))


def _odd_places(setting: PuzzleSetting, bits: Sequence[ClueBit], places: list[int]) -> Iterator[int]:
    keys = [bit.key for bit in bits]
    for at, key in enumerate(keys):
        # Whoever would like a cat may have none.
        if (key, *keys[at + 1 : at + 2]) in (("would", "like"), ("would", "love")):
            yield from (at, at + 1)
        if not key.isalpha() or key in _SMALL_WORDS or roots(key) & _PLAIN or setting.is_usual(key):
            continue
        pairs = (" ".join(keys[start : start + 2]) for start in (at - 1, at))
        is_a_label = _is_a_noun(bits, at, places) or _leads_to_a_fact(setting, bits, at)
        if not is_a_label and not any(map(_PLAIN_PHRASES.fullmatch, pairs)):
            yield at


def _leads_to_a_fact(setting: PuzzleSetting, bits: Sequence[ClueBit], at: int) -> bool:
    """Says whether a verb is as in "was dug in Ohio", "hangs from 5 strings" and "is tuned by" a mechanic."""
    keys = [bit.key for bit in bits]
    place = next((place for place in range(at + 1, len(keys)) if keys[place] not in _LEADING), None)
    if place is None or keys[place] != ITEM or keys[at] in _PARTICLES:
        return False
    category, token = setting.category_of(bits[place].item), bits[place].token
    if token.kind == "cardinal" and setting.is_named_by(category, keys[place + 1 : place + 2]):
        return True
    if not keys[at].endswith("ed") or COPULAS.isdisjoint(keys[max(at - 2, 0) : at]):
        return False
    if keys[at + 1] == "by":
        return token.is_capitalized and setting.names[category].isdisjoint(_ANYONE)
    return keys[at + 1] in ("in", "at", "on") and not keys[at].startswith(("un", "dis", "cancel", "closed"))


def _is_a_noun(bits: Sequence[ClueBit], at: int, places: list[int]) -> bool:
    """Says whether a word only names a thing, as in "Kim's lesson", "the van with" and "the red ribbon"."""
    keys = [bit.key for bit in bits]
    following = keys[at + 1] if at + 1 < len(keys) else ""
    if not at or keys[at] in _PARTICLES:
        return False
    if keys[at - 1] == "'s" and ITEM in keys[max(at - 3, 0) : at]:
        return at < places[-1] or not following
    if keys[at - 1] in DETERMINERS:
        return at < places[0] or following == ITEM
    if keys[at - 1] != ITEM:
        return False
    is_a_label = bits[at - 1].token.is_a_number or (at > 1 and keys[at - 2] in DETERMINERS | PREPOSITIONS)
    # In "The cat bit Ann", no other verb follows.
    has_a_verb = at > places[-1] or following not in DETERMINERS - {"'s"} | PREPOSITIONS | _PARTICLES | {ITEM}
    return is_a_label and has_a_verb


def _are_two_belongings(bits: Sequence[ClueBit], places: list[int]) -> bool:
    """Says whether a clause joins two people's things, as "Kim's lesson" and "the drummer's" are."""
    one, other = ([bit.key for bit in bits[at + 1 : at + 3] if bit.key != FILLER] for at in places[:2])
    return one[:1] == ["'s"] and other in (["'s"], one)


def _others(setting: PuzzleSetting, reading: ClueReading) -> Iterator[ClueReading]:
    """Yields the opposite of a reading, and each comparison that its items could be in."""
    yield replace(reading, form="is" if reading.form == "is" else "any", holds=not reading.holds)
    if reading.form != "is" or not reading.holds:
        return
    for place, scale in setting.scales.items():
        if place not in map(setting.category_of, reading.items):
            steps = [exact(scale.step)] if scale.step else []
            for amount in (None, *steps):
                yield ClueReading("comparison", reading.items, True, place, amount, "more")
                yield ClueReading("comparison", reading.items, True, place, amount, "less")
            yield from (ClueReading("beside", reading.items, True, place, step) for step in steps)
