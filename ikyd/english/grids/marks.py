"""This module words the clues about which items go together: is, either, neither, pairs and all different."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ikyd.english.grids.inflection import denial, filled, singular
from ikyd.english.grids.shapes import Together
from ikyd.english.grids.voice import GridVoice
from ikyd.english.joins import listed
from ikyd.rules.grids.form import BLANK
from ikyd.rules.grids.grid import GridItem

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AROUND_A_NUMBER = re.compile(r"((?:[^\d\s]+ )*)(\S*\d\S*)( \D+)?")


class GridClause(NamedTuple):
    """A clause is a subject and what is said of it. One that has no single subject is all `predicate`."""

    subject: str
    predicate: str
    # A "plain" clause can stand anywhere. One "with and" can't be joined by another "and" without a comma.
    # An "open" one could be taken to reach over its neighbors, so among others it needs brackets.
    shape: Literal["plain", "with and", "open"] = "plain"

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate}".lstrip()


def untrue(clause: GridClause) -> GridClause:
    return GridClause("", f"it is not true that {clause}", "open")


def either(words: Sequence[str]) -> str:
    """Returns "a", "either a or b", or "a, b or c"."""
    return f"either {listed(words, 'or')}" if len(words) == 2 else listed(words, "or")


def _is_among(verb: str, words: Sequence[str], holds: bool) -> str:
    if holds:
        return f"{verb} {either(words)}"
    if len(words) == 2:
        return f"{verb} neither {words[0]} nor {words[1]}"
    return f"{verb} not {listed(words, 'or')}"


def mark_clause(voice: GridVoice, mark: Together) -> GridClause:
    """Returns the words for a tick or a cross, which are the same whichever item comes first."""
    if mark.one.category == mark.other.category:
        return same_row(voice, [mark.one, mark.other], mark.holds)

    def is_better_said_last(item: GridItem) -> tuple[bool, ...]:
        is_a_number = item.amount is not None
        return not voice.is_a_name(item), not voice.is_a_role(item), voice.has_a_verb(item), is_a_number

    subject, item = sorted(sorted([mark.one, mark.other]), key=is_better_said_last)
    return among(voice, subject, [item], mark.holds)


def among(voice: GridVoice, subject: GridItem, items: Sequence[GridItem], holds: bool) -> GridClause:
    """Returns the clause that an item goes with one of some others, or with none of them."""
    category = items[0].category
    if any(item.category != category for item in items) or subject.category == category:
        return _among_holders(voice, subject, items, holds)
    could_follow_a_role = voice.has_a_verb(subject) and not voice.is_a_role(subject)
    if len(items) == 1 and voice.is_a_role(items[0]) and could_follow_a_role:
        return among(voice, items[0], [subject], holds)
    if clause := _of_a_house(voice, subject, items, holds):
        return clause
    if voice.is_a_name(items[0]):
        if len(items) == 1:
            return among(voice, items[0], [subject], holds)
        return _among_holders(voice, subject, items, holds)
    topic, having = voice.topics[category], voice.havings[category]
    if having.value and voice.possessive(subject) and "“" not in topic.noun:
        values = _unit_once(items, [voice.value(item) for item in items])
        return GridClause(voice.term(category, subject), _is_among(topic.verb, values, holds))
    if voice.only_goes_with(subject) or voice.only_goes_with(items[0]):
        return _goes_with(voice, subject, items, holds)
    holder = voice.holder(subject)
    verb, each = having.parts
    if _are_the_ends(voice, items):
        stands = voice.scales[category].somewhat.verb
        if (
            ends := f"{stands} at one end of the row"
            if holds
            else denial(f"{stands} at either end of the row")
        ):
            return GridClause(holder, ends)
    things = _unit_once(items, [filled(each, voice.spoken(item)) for item in items])
    if topic.kind == "counted" and verb == "has" and len(items) == 1 and not holds:
        # Whoever has 3 stickers could be said to have 2 as well.
        things = [filled(each, f"exactly {voice.spoken(items[0])}")] if each.startswith(BLANK) else things
    if holds:
        return GridClause(holder, f"{verb} {either(things)}")
    opposite = denial(verb)
    if len(items) == 2 and (verb in ("is", "has") or not opposite):
        return GridClause(holder, f"{verb} neither {things[0]} nor {things[1]}")
    # An author's "has" may be helping another verb, as in "has won".
    if verb == "has" and (not topic.authors.says or each.startswith((BLANK, "the ", "a ", "an "))):
        opposite = "does not have"
    if opposite:
        return GridClause(holder, f"{opposite} {listed(things, 'or')}")
    return GridClause(holder, _is_among("is", [voice.holder(item) for item in items], False))


def _of_a_house(
    voice: GridVoice, subject: GridItem, items: Sequence[GridItem], holds: bool
) -> GridClause | None:
    """Returns words such as "the blue house is house 2", for a clause that is not about who lives there."""
    if not any(map(voice.is_a_house, (subject, items[0]))):
        return None
    if not all(
        voice.is_a_house(one) or voice.topics[one.category].thing == "house" for one in (subject, *items)
    ):
        return None
    return GridClause(voice.tag(subject), _is_among("is", _unit_once(items, [*map(voice.tag, items)]), holds))


def _unit_once(items: Sequence[GridItem], things: list[str]) -> list[str]:
    """Returns some numbers with the words that they share said once: "7 or 8 years old", "seat 1 or 2"."""
    found = [match for thing in things if (match := _AROUND_A_NUMBER.fullmatch(thing))]
    is_one_scale = len({item.category for item in items}) == 1 and items[0].amount is not None
    if not is_one_scale or len(found) < len(things) or len(things) < 2:
        return things
    before, _number, after = found[-1].groups("")
    if any(one[1] != before or ((one[3] or "") != after and one[2] != "1") for one in found):
        return things
    numbers = [one[2] for one in found]
    return [before + numbers[0], *numbers[1:-1], numbers[-1] + after]


def _goes_with(voice: GridVoice, subject: GridItem, items: Sequence[GridItem], holds: bool) -> GridClause:
    """Returns the clause that suits items of any kind: "the sloop does not go with 282 days"."""
    last_word = subject.name.rpartition(" ")[2]
    is_plural = subject.amount is None and subject.name.islower() and singular(last_word) != last_word
    goes, does = ("go", "do") if is_plural else ("goes", "does")
    things = _unit_once(items, [*map(voice.tag, items)])
    if holds or len(items) == 2:
        return GridClause(voice.tag(subject), _is_among(f"{goes} with", things, holds))
    return GridClause(voice.tag(subject), f"{does} not go with {listed(things, 'or')}")


def _are_the_ends(voice: GridVoice, items: Sequence[GridItem]) -> bool:
    """Says whether the items are the first and the last of a row of houses or seats."""
    scale = voice.scales[items[0].category]
    if not scale.somewhat.is_sideways or voice.grid.size < 3:
        return False
    in_order = sorted(scale.topic.category.items, key=lambda item: item.amount or 0)
    return {*items} == {in_order[0], in_order[-1]}


def _among_holders(voice: GridVoice, subject: GridItem, items: Sequence[GridItem], holds: bool) -> GridClause:
    if any(map(voice.only_goes_with, [subject, *items])):
        return _goes_with(voice, subject, items, holds)
    holders = [voice.holder(item) for item in items]
    if len(items) == 2 and voice.has_a_verb(subject):
        if not holds:
            return GridClause("", f"neither {holders[0]} nor {holders[1]} {voice.predicate(subject)}")
        if all(map(voice.is_a_name, items)):
            return GridClause("", f"{either(holders)} {voice.predicate(subject)}")
    if len(items) == 2 and holds and all(map(voice.has_a_verb, items)):
        predicates = [voice.predicate(item) for item in items]
        for verb in ("has ", "is "):
            if all(predicate.startswith(verb) for predicate in predicates):
                things = [predicate.removeprefix(verb) for predicate in predicates]
                return GridClause(voice.holder(subject), verb + either(things))
        # Nobody says "either is".
        predicates.sort(key=lambda predicate: predicate.startswith("is "))
        return GridClause(voice.holder(subject), either(predicates))
    return GridClause(voice.holder(subject), _is_among("is", holders, holds))


def same_row(voice: GridVoice, items: Sequence[GridItem], holds: bool) -> GridClause:
    """Returns the clause that some two of the items are in the same row, or that no two are."""
    if any(map(voice.only_goes_with, items)):
        tags = listed([*map(voice.tag, items)], "and")
        if len(items) == 2:
            return GridClause("", f"{tags} {'go' if holds else 'do not go'} together", "with and")
        return GridClause("", f"{'at least' if holds else 'no'} two of {tags} go together", "with and")
    holders = listed([voice.holder(item) for item in items], "and")
    if holds:
        subject = holders if len(items) == 2 else f"at least two of {holders}"
        return GridClause("", f"{subject} are the same {voice.noun}", "with and")
    if voice.noun == "one" or len(items) - 2 >= len(_NUMBERS):
        how_many = "all " if len(items) > 2 else ""
    else:
        how_many = f"{_NUMBERS[len(items) - 2]} "
    return GridClause("", f"{holders} are {how_many}{voice.different_rows}", "with and")


def pairs_clause(voice: GridVoice, items: Sequence[GridItem], holds: bool) -> GridClause:
    """Returns the clause that the first two items go with the last two, one each."""

    def fitness_as_subjects(pair: Sequence[GridItem]) -> tuple[int, int]:
        return sum(map(voice.is_a_name, pair)), -sum(map(voice.has_a_verb, pair))

    subjects, others = sorted([items[:2], items[2:]], key=fitness_as_subjects, reverse=True)
    if any(map(voice.only_goes_with, items)):
        first, second, one, other = map(voice.tag, [*subjects, *others])
        one, other = f"goes with {one}", f"with {other}"
    else:
        first, second = map(voice.holder, subjects)
        one, other = map(voice.predicate, others)
    text = f"of {first} and {second}, one {one} and the other {other}"
    return GridClause("", text if holds else f"it is not true that, {text}", "open")
