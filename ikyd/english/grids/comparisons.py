"""This module words the clues that compare: more and less, beside, between, twice, and sums."""

import re
from collections.abc import Sequence

from ikyd.english.grids.inflection import denial, filled
from ikyd.english.grids.marks import GridClause, untrue
from ikyd.english.grids.scales import BY_LIST, BY_NUMBER, Comparatives, GridScale
from ikyd.english.grids.shapes import Balance, Margin, balance_of, gap_of, lead_of
from ikyd.english.grids.vocabulary import COLORS
from ikyd.english.grids.voice import GridVoice
from ikyd.english.joins import listed
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number, written
from ikyd.rules.grids.binding import lookup
from ikyd.rules.grids.form import BLANK
from ikyd.rules.grids.grid import GridItem

_BOUNDS = {"=": "", "!=": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
# This has the end of an order to which each word points.
_ENDS = {
    "after": "last",
    "before": "first",
    "behind": "last",
    "ahead of": "first",
    "above": "at the top",
    "below": "at the bottom",
}


def comparison_clause(voice: GridVoice, formula: s.Formula) -> GridClause | None:
    """Returns the words for a comparison, or None if its form has no words of its own."""
    if lead := lead_of(formula, voice.grid):
        return lead_clause(voice, lead)
    if gap := gap_of(formula, voice.grid):
        return gap_clause(voice, gap)
    balance = balance_of(formula, voice.grid)
    if balance is None:
        return None
    terms = [term for term in balance.weights if isinstance(term, s.Lookup)]
    if len(terms) < len(balance.weights) or len({term.category for term in terms}) > 1:
        return None
    if {*balance.weights.values()} == {1} and len(terms) == 1:
        return _threshold(voice, terms[0], balance.sign, balance.amount)
    if voice.topics[terms[0].category].kind not in ("measure", "counted", "number", "numbered"):
        return None
    if not voice.topics[terms[0].category].shows_amounts:
        return None
    return _sum(voice, terms, balance) or _multiple(voice, terms, balance)


def _names(voice: GridVoice, terms: Sequence[s.Lookup], *, as_rows: bool) -> list[str]:
    """Returns what the terms are called. After "Ann’s day", another day may be just "Bo’s"."""
    items = [voice.grid.items[term.item] for term in terms]
    if as_rows:
        return [*map(voice.holder, items)]
    names = [voice.term(term.category, item) for term, item in zip(terms, items, strict=True)]
    for at, (term, item) in enumerate(zip(terms, items, strict=True)):
        if at and term.category == terms[0].category != item.category and items[0].category != term.category:
            names[at] = voice.possessive(item) or names[at]
    return names


def _as_houses(voice: GridVoice, terms: Sequence[s.Lookup], clause: GridClause) -> GridClause:
    """Returns "lives next to the blue house" for "lives next to the person in the blue house"."""
    subject, predicate, shape = clause
    if voice.topics[terms[0].category].key_word != "house":
        return clause
    for house in filter(voice.is_a_house, (voice.grid.items[term.item] for term in terms)):
        predicate = predicate.replace(voice.holder(house), voice.tag(house))
        verb = re.match("lives|does not live", predicate)
        if verb and subject == voice.holder(house):
            subject = voice.tag(house)
            predicate = ("is" if verb[0] == "lives" else "is not") + predicate[verb.end() :]
    return GridClause(subject, predicate, shape)


def _in_any_order(voice: GridVoice, terms: Sequence[s.Lookup], *, as_rows: bool) -> str:
    """Returns the terms joined by "and". A name is short, so it reads best in front."""
    names_first = sorted(terms, key=lambda term: not voice.is_a_name(voice.grid.items[term.item]))
    return listed(_names(voice, names_first, as_rows=as_rows), "and")


def _stated(subject: str, predicate: str, rest: str, holds: bool) -> GridClause:
    """Returns a clause or its opposite. The `rest` has the users' names, which no denial may touch."""
    if not holds and not denial(predicate):
        return untrue(GridClause(subject, f"{predicate} {rest}"))
    return GridClause(subject, f"{predicate if holds else denial(predicate)} {rest}")


def _shared_scale(voice: GridVoice, one: s.Lookup, other: s.Lookup) -> GridScale | None:
    """Returns the scale by which two terms are compared, if their categories have one in common."""
    first, second = voice.scales[one.category], voice.scales[other.category]
    if not first.topic.category.is_ordered:
        return None
    if first is second:
        return first
    if first.key or second.key or first.amount(2) != second.amount(2):
        return None
    # The same amount must mean the same in both, which "March 3" and "May 3" don't.
    lists = [[item.name for item in scale.topic.category.items] for scale in (first, second)]
    if lists[0] != lists[1] and (
        first.topic.order or first.topic.category.before != second.topic.category.before
    ):
        return None
    if first.somewhat == second.somewhat and not first.somewhat.are_of_rows:
        return first
    if first.topic.category.is_measured:
        return GridScale(first.topic, BY_NUMBER, BY_NUMBER, BY_NUMBER)
    return GridScale(first.topic, BY_LIST, BY_LIST, BY_LIST, unit="places")


def lead_clause(voice: GridVoice, lead: Margin) -> GridClause | None:
    """Returns words such as "Ann is 2 years older than Bo"."""
    if lead.amount == 0 and lead.sign in ("=", "!="):
        return _the_same(voice, lead)
    scale = _shared_scale(voice, lead.one, lead.other)
    if scale is None:
        return None
    is_more = lead.amount > 0 or (lead.amount == 0 and lead.sign in (">", "<="))
    sign = lead.sign if is_more else s.MIRRORED[lead.sign]
    # "At most 2 years older" would seem to say older, so it is said as "not more than 2 years older".
    holds = sign in ("=", ">", ">=")
    if not holds:
        sign = s.OPPOSITE[sign]
    words = scale.exactly if lead.amount else scale.somewhat
    phrase = words.more if is_more else words.less
    subject, other = _names(voice, lead[:2], as_rows=words.are_of_rows)
    rest = other + words.ending
    amount = _how_far(scale, words, sign, max(lead.amount, -lead.amount), holds)
    has_no_unit = (
        amount[-1:].isdigit() and not scale.topic.before and not re.search("more|less|fewer", phrase)
    )
    if lead.amount and (BLANK not in phrase or (has_no_unit and words.are_of_rows)):
        rest, amount = f"{rest} by {amount}", ""
    if " more " in phrase:
        amount = amount.replace("more than ", "over ")
    predicate = filled(phrase, amount) if BLANK in phrase else phrase
    if lead.amount:
        rest += scale.key_to_differences
    elif words == BY_NUMBER:
        rest += scale.key
    clause = _stated(subject, predicate, rest, holds)
    return _as_houses(voice, lead[:2], clause) if words.is_sideways else clause


def _how_far(scale: GridScale, words: Comparatives, sign: str, amount: Number, holds: bool) -> str:
    """Returns what goes in the blank of a comparison: "2 years", "at least $5", "somewhere", or nothing."""
    # A bare "to the left of" or "above" could be taken to mean directly.
    if amount == 0 and (words.is_sideways or words.more.endswith(" above")):
        return "somewhere" if holds else "anywhere"
    if amount == 0:
        return ""
    if (sign, amount) == ("=", 1) and (words == BY_LIST or (words.is_sideways and scale.topic.is_a_run)):
        return "directly"
    if sign == "=" and not holds:
        return f"exactly {scale.amount(amount)}"
    return _BOUNDS[sign] + scale.amount(amount)


def _the_same(voice: GridVoice, lead: Margin) -> GridClause | None:
    """Returns the clause that items of two categories are the same, as a shirt's color and a hat's may be."""
    topics = [voice.topics[term.category] for term in lead[:2]]
    if all(topic.category.is_measured for topic in topics) and not _shared_scale(voice, lead.one, lead.other):
        return None
    subject, other = _names(voice, lead[:2], as_rows=False)
    are_colors = all(item.name.lower() in COLORS for topic in topics for item in topic.category.items)
    same = "the same color as" if are_colors and "colo" not in subject + other else "the same as"
    return _stated(subject, f"{topics[0].verb} {same}", other, lead.sign == "=")


def gap_clause(voice: GridVoice, gap: Margin) -> GridClause | None:
    """Returns words such as "Ann lives next to Bo", or "Ann and Bo are 2 years apart in age"."""
    scale = _shared_scale(voice, gap.one, gap.other)
    if scale is None or gap.amount <= 0:
        return None
    words = scale.either_way
    is_of_one_category = gap.one.category == gap.other.category
    are_neighbors = gap.amount == 1 and gap.sign in ("=", "!=")
    if are_neighbors and words.beside and is_of_one_category and scale.topic.is_a_run:
        subject, other = _names(voice, gap[:2], as_rows=True)
        return _as_houses(voice, gap[:2], _stated(subject, words.beside, other, gap.sign == "="))
    subject = _in_any_order(voice, gap[:2], as_rows=words.are_of_rows)
    amount = (
        f"exactly {scale.amount(gap.amount)}"
        if gap.sign == "!="
        else _BOUNDS[gap.sign] + scale.amount(gap.amount)
    )
    predicate = filled(words.apart, amount)
    if are_neighbors and words.ending:
        predicate = "are next to each other"
    if gap.sign == "!=":
        predicate = denial(predicate)
    return GridClause("", f"{subject} {predicate}{words.ending}{scale.key_to_differences}", "with and")


def between_clause(voice: GridVoice, terms: Sequence[s.Lookup], holds: bool) -> GridClause:
    """Returns the clause that the second term is between the other two, whichever of those is greater."""
    scale = voice.scales[terms[0].category]
    words = scale.somewhat
    middle, *ends = _names(voice, [terms[1], terms[0], terms[2]], as_rows=words.is_sideways)
    verb = words.verb if words.is_sideways or words == BY_LIST else "is"
    where = "somewhere " if holds else "anywhere "
    rest = listed(ends, "and") + words.ending + (scale.key if words == BY_NUMBER else "")
    clause = _stated(middle, f"{verb} {where}between", f"{rest}, in either order", holds)
    return clause._replace(shape="open")


def not_at_an_end(voice: GridVoice, item: GridItem, category: int, *, is_highest: bool) -> str:
    """Returns words such as "Ann can’t be the oldest", or "Ann’s day can’t be the earliest"."""
    scale = voice.scales[category]
    words = scale.somewhat
    phrase = words.more if is_highest else words.less
    subject = voice.holder(item) if words.are_of_rows else voice.term(category, item)
    if words.is_sideways:
        is_a_house = voice.is_a_house(item) and scale.topic.key_word == "house"
        return f"{voice.tag(item) if is_a_house else subject} can’t be farthest to the {phrase.split()[-2]}"
    way = phrase.rpartition(f"{BLANK} ")[2]
    if way in _ENDS and (scale.topic.authors.more or scale.topic.kind != "race") and words.are_of_rows:
        return f"{subject} can’t be {_ENDS[way]}"
    if match := re.fullmatch(r"is \{\} (?!better|over|under)(\w+)er than", phrase):
        return f"{subject} can’t be the {match[1]}est"
    if scale.topic.kind == "counted" and (match := re.search(r"\{\} (more|fewer) (.+) than$", phrase)):
        return f"{subject} can’t have the {'most' if match[1] == 'more' else 'fewest'} {match[2]}"
    if match := re.fullmatch(r"(paid|spent|earned|raised|scored) \{\} (more|less) than", phrase):
        return f"{subject} can’t have {match[1]} the {'most' if match[2] == 'more' else 'least'}"
    if scale.topic.kind == "race":
        end = "the worst" if is_highest else "the best"
    elif words.more.endswith(" longer than"):
        end = "the longest" if is_highest else "the shortest"
    elif scale.topic.kind == "time":
        end = "the latest" if is_highest else "the earliest"
    elif scale.topic.shows_amounts or scale.key:
        end = "the highest" if is_highest else "the lowest"
    else:
        where = "" if scale.topic.order and scale.topic.order.is_in_order else " in the list"
        return f"{voice.term(category, item)} can’t be {'last' if is_highest else 'first'}{where}"
    if voice.has_a_verb(item):
        return f"{voice.holder(item)} can’t have {end} {scale.topic.noun}"
    return f"{voice.term(category, item)} can’t be {end}"


def _threshold(voice: GridVoice, term: s.Lookup, sign: str, amount: Number) -> GridClause | None:
    """Returns words such as "Ann is more than 8 years old", or "Ann’s day is later than Monday"."""
    topic, having = voice.topics[term.category], voice.havings[term.category]
    subject = voice.grid.items[term.item]
    item = next((item for item in topic.category.items if item.amount == amount), None)
    if sign in ("=", "!=") or subject.category == term.category:
        return None
    if topic.kind in ("measure", "counted") and topic.shows_amounts:
        bound = _BOUNDS[sign] + topic.amount(amount)
        if topic.kind == "counted":
            bound = bound.replace("less than", "fewer than")
        can_take_a_bound = having.parts[1].startswith(BLANK) and not topic.category.after.endswith(" old")
        if can_take_a_bound and not (having.value and voice.is_a_name(subject)):
            return GridClause(voice.holder(subject), filled(having.says, bound))
        return GridClause(voice.term(term.category, subject), f"is {bound}")
    if item:
        return lead_clause(voice, Margin(term, lookup(voice.grid, topic.category, item), sign, 0))
    if topic.kind == "time" and topic.is_bare:
        words = "is later than" if sign in (">", "<=") else "is earlier than"
        return _stated(voice.term(term.category, subject), words, written(amount), sign in ("<", ">"))
    return None


def _sum(voice: GridVoice, terms: Sequence[s.Lookup], balance: Balance) -> GridClause | None:
    if {*balance.weights.values()} != {1}:
        return None
    verb = "do not add" if balance.sign == "!=" else "add"
    total = _BOUNDS[balance.sign] + voice.topics[terms[0].category].amount(balance.amount)
    return GridClause("", f"{_in_any_order(voice, terms, as_rows=False)} {verb} up to {total}", "with and")


def _multiple(voice: GridVoice, terms: Sequence[s.Lookup], balance: Balance) -> GridClause | None:
    """Returns words such as "Ann is twice as old as Bo"."""
    if len(terms) != 2 or balance.amount:
        return None
    first, second = balance.weights.values()
    if first == 1 and second < -1:
        times, sign = -second, balance.sign
    elif second == -1 and first > 1:
        times, sign, terms = first, s.MIRRORED[balance.sign], terms[::-1]
    else:
        return None
    how = _BOUNDS[sign] + ("twice" if times == 2 else f"{written(times)} times")
    topic = voice.topics[terms[0].category]
    more = voice.scales[terms[0].category].somewhat.more
    phrase = {
        "is {} older than": "is {} as old as",
        "is {} taller than": "is {} as tall as",
        "costs {} more than": "costs {} as much as",
        "weighs {} more than": "weighs {} as much as",
        "paid {} more than": "paid {} as much as",
    }.get(more)
    if topic.kind == "counted" and sign == "=":
        phrase = f"has {BLANK} as many {topic.heading} as"
    subject, other = _names(voice, terms, as_rows=bool(phrase))
    return _stated(subject, filled(phrase or "is {}", how), other, sign != "!=")
