"""These phrases count what a card has, such as its eyes or the letters of its name."""

from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.numbers import compared_with, from_to
from ikyd.english.reading.meaning.senses import (
    Description,
    NoSense,
    Span,
    Trait,
)
from ikyd.english.reading.meaning.subjects import NO_CARD
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number, Value
from ikyd.rules.evaluation import answer

# A column, and how many of something each of its values has.
Tally = tuple[s.Cell, tuple[tuple[Value, int], ...]]


def units_between(span: Span, low: Number, high: Number, unit: s.Term, has_ends: bool) -> Description:
    return so_many_units(span, from_to(span, low, high, has_ends), unit)


def so_many_units(_span: Span, amount: Description, unit: s.Term) -> Description:
    return Description(m.swapped(amount.trait, m.EACH, unit), "part")


def so_many_tallied(_span: Span, amount: Description, tally: Tally) -> Description:
    """Returns the values that have so many of something."""
    cell, counts = tally
    fitting = [
        value
        for value, count in counts
        if answer(m.swapped(amount.trait, m.EACH, s.Constant(count)), NO_CARD, None)
    ]
    if not fitting:
        raise NoSense
    return Description(s.OneOf(cell, tuple(fitting)), "part")


def kind_of_tally(span: Span, trait: Trait, tally: Tally) -> Description:
    return so_many_tallied(span, Description(trait), tally)


def done_so_often(span: Span, unit: s.Term, times: Description) -> Description:
    return so_many_units(span, times, unit)._replace(kind="quality")


def units_or_more(span: Span, value: Number, unit: s.Term, sign: str) -> Description:
    return so_many_units(span, compared_with(span, sign, value), unit)


def kind_of_count(span: Span, trait: Trait, unit: s.Term) -> Description:
    return so_many_units(span, Description(trait), unit)


def any_units(span: Span, unit: s.Term) -> Description:
    return so_many_units(span, Description(m.SOME), unit)


def more_units(_span: Span, more: str, unit: s.Term, other: s.Term) -> Description:
    if unit == other:
        raise NoSense
    return Description(s.Compare(unit, more, other), "part")


def pictured_or_more(span: Span, value: Number, sign: str) -> Description:
    return so_many_pictured(span, compared_with(span, sign, value))


def so_many_pictured(span: Span, amount: Description) -> Description:
    """Returns "3 of them", on a card that shows so many of its picture."""
    facts = span.facts
    if not facts.number or facts.has_digits:
        raise NoSense
    return Description(m.swapped(amount.trait, m.EACH, facts.number))
