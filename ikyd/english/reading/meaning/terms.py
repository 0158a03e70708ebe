"""A term has a value, as "the first plus the second" has. A subject may be one term, or a group of them."""

from fractions import Fraction

from ikyd.english.reading.facts import DIGIT_COUNT, DIGIT_PRODUCT, DIGIT_SUM
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import (
    Choices,
    Description,
    Item,
    Items,
    NoSense,
    Span,
    Subject,
    Trait,
)
from ikyd.english.reading.meaning.subjects import earlier, is_text
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number


def constant(_span: Span, number: Number) -> s.Term:
    return s.Constant(number)


def negative(span: Span, number: Number) -> Number:
    if not (span.facts.has_negatives or span.facts.row):
        raise NoSense
    return -number


def arithmetic(span: Span, left: s.Term, sign: str, right: s.Term) -> s.Term:
    if is_text(span.facts, left) or is_text(span.facts, right):
        raise NoSense
    if isinstance(left, s.Constant) and isinstance(right, s.Constant):
        raise NoSense  # "1-5" is a range.
    return m.worked(left, sign, right)


def coefficient(_span: Span, number: Number, variable: s.Term) -> s.Term:
    return m.worked(s.Constant(number), "*", variable)


def multiplied(span: Span, by: Number, term: s.Term) -> s.Term:
    """Returns "double the first" or "half of the last"."""
    if isinstance(term, s.Constant) or is_text(span.facts, term):
        raise NoSense
    if isinstance(by, Fraction):
        return m.worked(term, "/", s.Constant(by.denominator))
    return m.worked(s.Constant(by), "*", term)


def squared(span: Span, term: s.Term) -> s.Term:
    return arithmetic(span, term, "*", term)


def previous_term(_span: Span, term: s.Term) -> s.Term:
    return earlier(term)


def gap_between(span: Span, one: s.Term, other: s.Term) -> Choices:
    """Returns "the gap between A and B", which hardly says that some other gap lies between them."""
    if is_text(span.facts, one) or is_text(span.facts, other):
        raise NoSense
    return Choices({s.Call("abs", m.worked(one, "-", other)): -1.5})


def taken_from(span: Span, taken: s.Term, whole: s.Term) -> s.Term:
    return arithmetic(span, whole, "-", taken)


def remainder_of(_span: Span, term: s.Term, by: s.Term) -> s.Term:
    return m.worked(term, "mod", by)


def total(span: Span, how: str, group: Subject = m.THE_CARD) -> s.Term:
    """Returns a group's sum, product or mean. `how` is "+", "*" or "mean"."""
    facts = span.facts
    if group.amount != m.ALL:
        raise NoSense
    if group.kind == "digits":
        mean = m.worked(DIGIT_SUM, "/", DIGIT_COUNT)
        return {"+": DIGIT_SUM, "*": DIGIT_PRODUCT, "mean": mean}[how]
    terms = group.terms or facts.row
    if not terms and facts.number and not facts.has_digits:
        terms = (facts.number, earlier(facts.number))
    if len(terms) < 2 or any(is_text(facts, term) for term in terms):
        raise NoSense
    if how == "mean":
        return m.worked(m.chained("+", terms), "/", s.Constant(len(terms)))
    return m.chained(how, terms)


def totaled(span: Span, group: Subject, how: str) -> s.Term:
    return total(span, how, group)


def constants(_span: Span, numbers: Items) -> Items:
    return tuple(Item(joint, s.Constant(number)) for joint, number in numbers)


def members(span: Span, group: Subject) -> Items:
    """Returns a group as a list, for "bigger than the other two"."""
    if group.kind != "terms":
        raise NoSense
    first, *rest = group.terms
    return Item("", first), *(Item("and", term) for term in rest)


def neither_object(_span: Span, objects: Items) -> Items:
    if {item.joint for item in objects[1:]} - {","} not in ({"nor"}, {"or"}):
        raise NoSense
    return Item("neither", objects[0].value), *objects[1:]


def excepted_object(span: Span, objects: Items, joint: str, term: s.Term) -> Choices:
    """Adds the "but not 10" of "multiples of 5 but not 10", which might be about only the number 10."""
    return Choices({excepted_again(span, objects, joint, term): 0.7})


def excepted_again(_span: Span, objects: Items, joint: str, term: s.Term) -> Items:
    if joint.removeprefix(", ") not in ("but", "and", ","):
        raise NoSense
    return (*objects, Item("but not", term))


def the_card(_span: Span) -> Subject:
    return m.THE_CARD


def the_previous_card(_span: Span) -> Subject:
    return Subject("previous")


def one_term(span: Span, term: s.Term) -> Subject:
    if isinstance(term, s.Constant) or term == m.ON_THE_PREVIOUS_CARD:
        raise NoSense
    return Subject("terms", (_with_the_last_number(span, term),))


def _with_the_last_number(span: Span, term: s.Term) -> s.Term:
    """Returns a term in which "the last card" is its number, as in "it and the last card add to 7"."""
    number = span.facts.number
    return m.swapped(term, m.ON_THE_PREVIOUS_CARD, earlier(number)) if number else term


def several_terms(span: Span, items: Items) -> Subject:
    """Returns "the first and the last", or "the air or the water"."""
    terms = tuple(_with_the_last_number(span, item.value) for item in items)
    joints = {item.joint.removeprefix(", ") for item in items[1:]} - {","}
    if len({*terms}) < len(terms) or any(isinstance(term, s.Constant) for term in terms):
        raise NoSense
    if joints <= {"and"} or joints == {"to"}:
        return Subject("terms", terms)
    if joints <= {"or", "nor"}:
        return Subject("terms", terms, m.SOME)
    raise NoSense


def none_of_the_terms(span: Span, items: Items) -> Subject:
    subject = several_terms(span, items)
    if subject.amount != m.SOME:
        raise NoSense
    return subject._replace(amount=m.NONE)


def quantity(_span: Span, counts: Description) -> Trait | Choices:
    """Returns how many of a group are meant. "Two are even" may be exactly two, or at least two."""
    match counts:
        case Description(s.Compare(_, "=", s.Constant(int(count))), "number") if count > 0:
            return Choices({counts.trait: 0, s.Compare(m.EACH, ">=", s.Constant(count)): 0.3})
    return counts.trait


def so_many(span: Span, amount: Trait, group: Subject) -> Subject:
    if group.amount != m.ALL:
        raise NoSense
    if group.kind == "card":
        return so_many_of_them(span, amount)
    return group._replace(amount=amount)


def so_many_of_them(span: Span, amount: Trait) -> Subject:
    if not span.facts.row and amount not in (m.ALL, m.NONE):
        raise NoSense
    return m.THE_CARD._replace(amount=amount)
