"""These phrases are about a number: how big it is, and what it is a multiple of."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from ikyd.english.reading.facts import factors_of
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import (
    Choices,
    Description,
    Items,
    NoSense,
    Span,
    Subject,
    Trait,
    all_of,
    any_of,
    opposite,
)
from ikyd.english.reading.meaning.subjects import NO_CARD, exclude_each_other, is_of_each, of_a_term
from ikyd.english.reading.meaning.terms import total
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number
from ikyd.rules.evaluation import value_of

_LARGEST_TO_FACTOR = 10**6


def number(_span: Span, value: Number) -> Description:
    return Description(m.equals(value), "number")


def any_of_the_numbers(_span: Span, earlier: Items, joint: str, last: Number) -> Description:
    """Returns "2, 4 or 8" as one phrase, which is cheaper than a list of three."""
    values = (*(item.value.value for item in earlier), last)
    joints = {item.joint for item in earlier[1:]}
    if joint not in ("or", ", or") or not joints <= {",", "or"} or len({*values}) < len(values):
        raise NoSense
    return Description(any_of(map(m.equals, values)), "number")


def listed_numbers(_span: Span, numbers: Items) -> Description:
    values = [item.value for item in numbers]
    if len({*values}) < len(values):
        raise NoSense
    return Description(any_of(map(m.equals, values)), "number")


def amount_alone(span: Span, amount: Description) -> Description | Choices:
    """Returns an amount as a description. A bare number is likelier to belong to a phrase beside it."""
    is_plural = span.begins_with == "plural"
    match amount:
        case Description(s.Compare(_, "=", s.Constant(int(table))), "number") if (
            is_plural and 1 < table <= 12
        ):
            if span.facts.has_digits:  # "Threes" may be the times table.
                return Choices(
                    {
                        Description(s.is_multiple(m.EACH, table), "plural"): 1.3,
                        amount._replace(kind="plural"): 1,
                    }
                )
    if amount.kind == "number":
        return Choices({amount._replace(kind="plural" if is_plural else "number"): 1})
    if span.begins_with == "verb":
        return amount._replace(kind="verb")
    match amount.trait:
        case s.Compare(term, "=", s.Constant()) if term == m.EACH:
            return Choices({amount: 1})
    return amount._replace(kind="plural" if is_plural else "quality")


def made_exact(_span: Span, vague: str, amount: Description) -> Description:
    """Takes a "big" or a "low" whose limit is given. `vague` is ">" for big, and "<" for small."""
    signs = {
        node.sign[0] for node in s.nodes(amount.trait) if isinstance(node, s.Compare) and node.term == m.EACH
    }
    if not is_of_each(amount.trait) or not (vague in signs or signs == {"="}):
        raise NoSense
    return amount._replace(kind="quality")


def two_numbers(_span: Span, first: Number, second: Number) -> tuple[Number, ...]:
    return first, second


def numbers_listed(_span: Span, numbers: Items) -> tuple[Number, ...]:
    return tuple(item.value for item in numbers)


def series_goes_on(span: Span, series: tuple[Number, ...]) -> Choices:
    """Returns "10, 20, 30 and so on", if its steps are plainly all the same sum or the same product."""
    steps = {later - sooner for sooner, later in pairwise(series)}
    ratios = {Fraction(later, sooner) if sooner else 0 for sooner, later in pairwise(series)}
    if len(series) < 3 or min(len(steps), len(ratios)) > 1 or steps == {0}:
        raise NoSense
    sign, by = ("+", steps.pop()) if len(steps) == 1 else ("*", ratios.pop())
    step = s.Compare(m.STEP, "=", m.worked(m.LAST_STEP, sign, s.Constant(by)))
    return Choices({counted_from(span, series[0], step): -2})


def kind(_span: Span, trait: Trait) -> Description:
    return Description(trait)


def compared_with(_span: Span, sign: str, value: Number) -> Description:
    return Description(s.Compare(m.EACH, sign, s.Constant(value)))


def or_more(span: Span, value: Number, sign: str) -> Description:
    return compared_with(span, sign, value)


def from_to(_span: Span, low: Number, high: Number, has_ends: bool = True) -> Description:
    if low >= high:
        raise NoSense
    return Description(_range(s.Constant(low), s.Constant(high), has_ends))


def _range(low: s.Term, high: s.Term, has_ends: bool) -> Trait:
    above, below = (">=", "<=") if has_ends else (">", "<")
    return s.And((s.Compare(m.EACH, above, low), s.Compare(m.EACH, below, high)))


def between(span: Span, one: Number, other: Number, has_ends: bool | None = None) -> Description | Choices:
    """Returns a range, whose ends may or may not be in it unless the text says."""
    low, high = sorted((one, other))
    if has_ends is not None:
        return from_to(span, low, high, has_ends)
    return Choices({from_to(span, low, high, True): 0, from_to(span, low, high, False): 0.3})


def between_terms(_span: Span, one: s.Term, other: s.Term, has_ends: bool | None = None) -> Choices:
    if isinstance(one, s.Constant) and isinstance(other, s.Constant):
        raise NoSense
    choices = Choices()
    for ends, cost in ((False, 0), (True, 0.3)):
        if has_ends in (None, ends):
            choices[Description(s.Or((_range(one, other, ends), _range(other, one, ends))))] = cost
    return choices


def between_a_pair(span: Span, pair: Subject) -> Choices:
    if len(pair.terms) != 2:
        raise NoSense
    return between_terms(span, pair.terms[0], pair.terms[1])


def halfway(span: Span, pair: Subject) -> Description:
    if len(pair.terms) != 2:
        raise NoSense
    return Description(s.Compare(m.EACH, "=", total(span, "mean", pair)))


def counts(span: Span, items: Items) -> Description:
    """Returns a list of amounts, such as "1 or 2", or "over 2 and under 5"."""
    descriptions: list[Description] = [item.value for item in items]
    if len(items) == 1:
        return descriptions[0]
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    traits = [description.trait for description in descriptions]
    if joints in ({"or"}, {",", "or"}):
        return Description(any_of(traits))
    are_bounds = all(description.kind != "number" for description in descriptions)
    if joints <= {"and", "but"} and are_bounds and not exclude_each_other(span.facts, *traits[:2]):
        return Description(all_of(traits))
    raise NoSense


def _of_each_object(objects: Items, trait_of: Callable[[s.Term], Trait]) -> Description:
    """Returns a trait as said of a list of objects, such as "than the first and the second"."""
    joints = {item.joint.removeprefix(", ") for item in objects[1:]}
    traits = [trait_of(item.value) for item in objects]
    if len(objects) == 1:
        return Description(traits[0])
    if objects[0].joint == "neither":
        return Description(opposite(any_of(traits)), "loose")
    if "but not" in joints:
        cut = [item.joint for item in objects].index("but not")
        if not {item.joint.removeprefix(", ") for item in objects[cut:]} <= {"but not", ",", "or", "nor"}:
            raise NoSense
        kept = _of_each_object(objects[:cut], trait_of)
        return Description(all_of([kept.trait, *map(opposite, traits[cut:])]), "loose")
    if joints - {","} in ({"or"}, {"nor"}):
        return Description(any_of(traits), "list")
    if joints - {","} == {"and"}:
        return Description(all_of(traits), "list")
    raise NoSense


def compared(span: Span, sign: str, objects: Items) -> Description:
    terms = [item.value for item in objects]
    constants = [term for term in terms if isinstance(term, s.Constant)]
    if len(constants) == len(terms) == 1 or (constants and len(terms) > 1):
        raise NoSense  # One number is a count. In "under 3 or 6", the 6 is another description.
    if len(terms) > 1 and isinstance(terms[0], s.Arithmetic) and isinstance(terms[1], s.Cell):
        raise NoSense  # In "double the second and third", it is unclear what is doubled.

    def trait_of(term: s.Term) -> Trait:
        # "The same as the last" doesn't say in what way, so it can't fall back on the card's number.
        if sign in ("=", "!=") and term in (m.BEFORE, m.ON_THE_PREVIOUS_CARD):
            return s.Compare(m.LIKE, sign, m.LAST_LIKE if term == m.BEFORE else term)
        return s.Compare(m.EACH, sign, term)

    return _of_each_object(objects, trait_of)


def multiple_of(span: Span, objects: Items) -> Description | Choices:
    """Returns "multiples of 3 and 5", which may be those of both, or those of each."""

    def trait_of(term: s.Term) -> Trait:
        if term in (s.Constant(0), span.facts.number):
            raise NoSense
        return s.Compare(m.worked(m.EACH, "mod", term), "=", s.Constant(0))

    description = _of_each_object(objects, trait_of)
    if isinstance(description.trait, s.And) and description.kind == "list" and span.begins_with == "plural":
        return Choices({description: 0, Description(s.Or(description.trait.parts), "list"): 0.3})
    return description


def times_table(span: Span, objects: Items) -> Description | Choices:
    return multiple_of(span._replace(begins_with="plural"), objects)


def plus_or_minus(span: Span, sign: str, term: s.Term, by: Number) -> Choices:
    if sign != "=":
        raise NoSense
    return Choices({away_from(span, number(span, by), term): -1})


def no_multiple_of(span: Span, objects: Items) -> Description:
    if len(objects) > 1:
        raise NoSense
    description = multiple_of(span, objects)
    assert isinstance(description, Description)
    return Description(opposite(description.trait))


def factor_of(span: Span, objects: Items) -> Description:
    def trait_of(term: s.Term) -> Trait:
        if term == span.facts.number:
            raise NoSense
        match term:
            case s.Constant(int(whole)) if 0 < whole <= _LARGEST_TO_FACTOR:
                return s.OneOf(m.EACH, tuple(factors_of(whole)))
        return s.Compare(m.worked(term, "mod", m.EACH), "=", s.Constant(0))

    return _of_each_object(objects, trait_of)


def power_of(span: Span, base: Number) -> Choices:
    """Returns the powers of a number. Not everyone counts 1 among them."""
    if not isinstance(base, int) or base < 2:
        raise NoSense
    powers = [base]
    while powers[-1] * base <= span.facts.largest * max(1, len(span.facts.row)):
        powers.append(powers[-1] * base)
    without_one, with_one = (Description(s.OneOf(m.EACH, (*first, *powers))) for first in ((), (1,)))
    return Choices({without_one: 0, with_one: 0.3})


def exceeds_by(amount: Trait, more: str, term: s.Term, base: s.Term) -> Trait:
    """Returns the trait that a term is more than a base, or less, by an amount. `more` is ">" or "<"."""
    sign = "+" if more == ">" else "-"

    def change(node: object) -> Trait | None:
        match node:
            case s.Compare(_, "=", s.Constant() as by):
                return s.Compare(term, "=", m.worked(base, sign, by))
            case s.Compare(_, bound, s.Constant() as by):
                return s.Compare(term, bound if more == ">" else s.MIRRORED[bound], m.worked(base, sign, by))
        return None

    # "Up by less than 3" still has to go up.
    tests = [node for node in s.nodes(amount) if isinstance(node, s.Compare)]
    has_no_floor = all(test.sign in ("<", "<=", "!=") for test in tests)
    at_all = s.Compare(term, more, base) if has_no_floor else m.ANYTHING
    return all_of([at_all, m.rebuilt(amount, change)])


def more_by(_span: Span, amount: Description, more: str, objects: Items) -> Description:
    if len(objects) > 1 and any(isinstance(item.value, s.Constant) for item in objects):
        raise NoSense
    return _of_each_object(objects, lambda term: exceeds_by(amount.trait, more, m.EACH, term))


def shifted(_span: Span, by: Number, more: str, amount: Description) -> Description:
    """Returns "one more than a multiple of 4"."""
    if amount.kind == "number" or not is_of_each(amount.trait):
        raise NoSense
    match amount.trait:
        case s.Compare(s.Arithmetic(_, [("mod", s.Constant(int(base)))]) as rest, "=", _) if base > 0:
            return Description(m.equals((by if more == ">" else -by) % base, rest))
        case s.IsKind() | s.OneOf():
            before = m.worked(m.EACH, "-" if more == ">" else "+", s.Constant(by))
            return Description(m.swapped(amount.trait, m.EACH, before))
    raise NoSense


def shifted_after(span: Span, amount: Description, sign: str, by: Number) -> Choices:
    return Choices({shifted(span, by, ">" if sign == "+" else "<", amount): 0.6})


def between_twice(span: Span, a: Number, b: Number, joint: str, c: Number, d: Number) -> Choices:
    """Returns "between 10 and 20 or 30 and 40"."""
    if joint.removeprefix(", ") not in ("or", "and"):
        raise NoSense
    choices = Choices()
    for has_ends, cost in ((True, 0), (False, 0.3)):
        ranges = [from_to(span, low, high, has_ends).trait for low, high in ((a, b), (c, d))]
        choices[Description(any_of(ranges))] = cost
    return choices


def away_from(_span: Span, amount: Description, term: s.Term) -> Description:
    return Description(m.swapped(amount.trait, m.EACH, s.Call("abs", m.worked(m.EACH, "-", term))))


def within(span: Span, distance: Number, term: s.Term) -> Description:
    return away_from(span, compared_with(span, "<=", distance), term)


def within_so_many(span: Span, distance: Number, column: s.Term, term: s.Term) -> Description:
    """Returns "within 2 ranks of the last card"."""
    return Description(of_a_term(span.facts, within(span, distance, term).trait, column))


def remainder(_span: Span, amount: Description, by: Number) -> Description:
    return Description(m.swapped(amount.trait, m.EACH, m.worked(m.EACH, "mod", s.Constant(by))))


def leaves(span: Span, by: Number, amount: Description) -> Description:
    return remainder(span, amount, by)


def counted_from(span: Span, start: Number, step: Trait) -> Description:
    """Returns the numbers that one reaches by starting somewhere and taking the same step each time."""
    values = span.facts.values
    if not values or not isinstance(step, s.Compare) or (step.term, step.sign) != (m.STEP, "="):
        raise NoSense
    reached = [start]
    while len(reached) <= len(values):
        following = value_of(m.swapped(step.other, m.LAST_STEP, s.Constant(reached[-1])), NO_CARD, None)
        if following in reached or not values[0] <= following <= values[-1]:
            break
        reached.append(following)
    return Description(s.OneOf(m.EACH, tuple(reached)))


def more_of_a_kind(span: Span, more: str, kind: Trait, other: Trait) -> Description:
    """Returns "more evens than odds"."""
    facts = span.facts
    if not facts.row or kind == other:
        raise NoSense
    one, another = (
        s.HowMany(tuple(of_a_term(facts, trait, cell) for cell in facts.row)) for trait in (kind, other)
    )
    return Description(s.Compare(one, more, another), "part")


def rounds_to(span: Span, target: Number) -> Description:
    """Returns the numbers that round to a multiple of ten. A hundred might be the nearest hundred too."""
    if target % 10 or target % 100 == 0:
        raise NoSense
    return Description(
        s.And(
            (s.Compare(m.EACH, ">=", s.Constant(target - 5)), s.Compare(m.EACH, "<", s.Constant(target + 5)))
        )
    )


def nth_term(span: Span, step: Number, n: s.Term, sign: str = "+", extra: Number = 0) -> Description:
    """Returns the numbers of a sequence such as "4n + 1"."""
    if n != span.facts.number or step < 2:
        raise NoSense
    rest = (extra if sign == "+" else -extra) % step
    return Description(m.equals(rest, m.worked(n, "mod", s.Constant(step))), "clause")


def same_number(_span: Span, one: Number, other: Number) -> Choices:
    """Takes a true aside, such as "J = 11", which rules nothing out."""
    if one != other:
        raise NoSense
    return Choices({Description(m.ANYTHING, "clause"): -1})


def lowest_number(span: Span, value: Number) -> Choices:
    return same_number(span, value, min(span.facts.values, default=value + 1))
