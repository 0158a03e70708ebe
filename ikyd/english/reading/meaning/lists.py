"""This module groups a list whose items are parted by "and", "or", "but", "except" and commas."""

from itertools import pairwise
from typing import Any

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.groupings import WHOLE_STATEMENTS, groupings, kind_of
from ikyd.english.reading.meaning.senses import (
    Choices,
    Description,
    Item,
    Items,
    NoSense,
    Span,
    all_of,
)
from ikyd.english.reading.meaning.subjects import (
    exclude_each_other,
    is_of_each,
)
from ikyd.rules import syntax as s


def first_item(_span: Span, value: Any) -> Items:
    return (Item("", value),)


def next_item(_span: Span, items: Items, joint: str, value: Any) -> Items:
    return (*items, Item(joint, value))


def two_items(_span: Span, first: Any, joint: str, second: Any) -> Items:
    return Item("", first), Item(joint, second)


def two_values(span: Span, first: Description, second: Description) -> Items:
    return next_value(span, (Item("", first),), second)


def next_value(span: Span, items: Items, value: Description) -> Items:
    """Adds to a list that has no commas, such as "4 5 or 6". Only parts and rival values can be listed so."""
    if value.kind == "plural" and items[-1].value.kind == "number":
        raise NoSense  # "Two 7s" counts them.
    are_parts = value.kind == "part" and all(item.value.kind == "part" for item in items)
    if not (
        are_parts or all(exclude_each_other(span.facts, item.value.trait, value.trait) for item in items)
    ):
        raise NoSense
    return (*items, Item(",", value))


def run_on(_span: Span, items: Items, statement: Description) -> Choices:
    """Adds a statement that follows another with nothing between them."""
    last = items[-1].value
    if {last.kind, statement.kind} <= {"none", "denied"}:
        # "No circles no red" is two denials, and is not about circles that have no red.
        return Choices({(*items, Item(", and", statement)): -1.2})
    if not {last.kind, statement.kind} <= {"clause", "case"}:
        raise NoSense
    return Choices({(*items, Item(";", statement)): 1.5})


def otherwise(_span: Span, items: Items, *rest: Any) -> Items:
    rule: Description = rest[-1]  # A joint may come before it, and adds nothing.
    return (*items, Item("otherwise", Description(s.Implies(m.OTHERS, rule.trait), "case")))


def grouped(span: Span, items: Items) -> Description | Choices:
    """Returns each way to group a list of descriptions or statements."""
    if len(items) == 1:
        only: Description = items[0].value
        return only
    if any(item.joint == "to" for item in items):
        raise NoSense
    if any(item.value.mood == "may" and not item.joint.endswith("or") for item in items[1:]):
        raise NoSense  # In "going up, and it can be odd", the odd is no part of the rule.
    items = _with_exceptions_closed(_with_serial_commas(items))
    traits = [item.value.trait for item in items]
    if len({*traits}) < len(traits) > 2 and all(item.value.kind not in WHOLE_STATEMENTS for item in items):
        raise NoSense  # "Red, black, red" is a pattern, and no list.
    cost = _cost_of_mixing(items) + _cost_in_a_row(span.facts, items)
    kind = kind_of(items)
    has_a_break = any(item.joint.startswith((",", ";")) for item in items)
    choices = Choices()
    for trait, extra in groupings(span.facts, items):
        choices.setdefault(Description(trait, kind, has_a_break=has_a_break), cost + extra)
    return choices


def listed(span: Span, items: Items) -> Choices:
    """Returns a list that has no commas. If it has no "or" either, it may be the start of a longer one."""
    extra = 1.2 if all(item.joint in ("", ",") for item in items) else 0
    return Choices({description: cost + extra for description, cost in m.options(grouped(span, items))})


def both_or_neither(_span: Span, items: Items) -> Description:
    """Returns "both A and B, or neither"."""
    traits = [item.value.trait for item in items]
    both = all_of(traits)
    if (
        not isinstance(both, s.And)
        or len(both.parts) != 2
        or any(item.joint not in ("", "and") for item in items)
    ):
        raise NoSense
    return Description(s.Iff(*both.parts), "clause")


def not_both(span: Span, items: Items) -> Description:
    """Returns "A or B, but not both"."""
    _cost_in_a_row(span.facts, items)
    if len(items) == 1 and isinstance(items[0].value.trait, s.Or):
        parts = [*items[0].value.trait.parts]
    elif len(items) == 2 and items[1].joint in ("or", ", or", "xor"):
        parts = [item.value.trait for item in items]
    else:
        raise NoSense
    if len(parts) != 2:
        raise NoSense
    is_a_clause = items[0].value.kind in WHOLE_STATEMENTS
    return Description(s.just_one(*parts), "clause" if is_a_clause else "loose")


def _cost_of_mixing(items: Items) -> float:
    """Returns how odd it is for these items to be in one list, when a shorter one could hold some."""
    cost = 0.0
    for before, item in pairwise(items):
        earlier, kind = before.value.kind, item.value.kind
        is_tight = item.joint in ("and", "or", "nor")
        if is_tight and item.value.has_a_break:
            cost += 2.5  # In "it is pink or it is blue, and odd", the comma is the main break.
        if earlier == "case" and kind != "case" and item.joint != ";":
            cost += 2  # In "if pink then odd and big", both follow from the "if".
        elif kind == "case" and earlier != "case" and is_tight:
            cost += 2 if isinstance(item.value.trait, s.Iff) else 0.5
        elif kind == "case" and item.joint == "," and earlier != "case":
            cost += 1.5
        elif earlier == kind == "predicate":
            continue
        elif earlier in WHOLE_STATEMENTS and kind not in ("clause", "case") and item.joint != ";":
            cost += 2  # In "it is not pink or blue", the blue belongs with the pink.
    return cost


def _cost_in_a_row(facts: DeckFacts, items: Items) -> float:
    """Returns how odd it is for an amount to stand by itself among things that are said of a whole row."""
    if not facts.row or all(is_of_each(one.trait) or one.trait == m.ANYTHING for _joint, one in items):
        return 0
    if any(item.value.kind == "number" for item in items):
        raise NoSense  # In "ends with 1 or 2", the 2 is no rule by itself.
    first = items[0].value.trait
    # In "at least one but at most two are odd", the first amount is a count too.
    return 1.2 if isinstance(first, s.Compare) and is_of_each(first) else 0


def _with_serial_commas(items: Items) -> Items:
    """Returns the list with the commas of "a, b, or c" as the ors that they stand for."""
    joints = [item.joint for item in items]
    conjunction = ""
    for at in reversed(range(1, len(items))):
        last_word = joints[at].removeprefix(", ")
        if joints[at] == "," and conjunction:
            joints[at] = conjunction
        elif last_word in ("and", "or", "nor") and joints[at - 1] == ",":
            conjunction = joints[at] = last_word
        else:
            conjunction = ""
    return tuple(Item(joint, item.value) for joint, item in zip(joints, items, strict=True))


def _with_exceptions_closed(items: Items) -> Items:
    """Adds the comma of "primes except 2, and it is under 50". A statement is no part of a bare exception."""
    closed = []
    is_in_an_exception = False
    for item in items:
        is_a_statement = item.value.kind in WHOLE_STATEMENTS
        ends_it = is_in_an_exception and is_a_statement and item.joint == "and"
        closed.append(item._replace(joint=", and") if ends_it else item)
        begins_one = item.joint.endswith(("but", "except", "but not", "xor"))
        is_in_an_exception = (is_in_an_exception or begins_one) and not is_a_statement
    return tuple(closed)
