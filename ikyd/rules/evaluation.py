"""This module finds what a rule says of one card: True, False, or None for unknown."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, ColumnKind, Number, Value, folded
from ikyd.rules.words.counts import COUNTS, PLACES, count_in, length, letter_at
from ikyd.rules.words.seeking import search_of


class Operation(NamedTuple):
    """An operation is one of the rule language's functions, with the kinds that it takes and gives."""

    takes: ColumnKind
    gives: ColumnKind
    compute: Callable[[Any], Value | None]


FUNCTIONS = {
    "abs": Operation("number", "number", abs),
    "length": Operation("text", "number", length),
    **{name: Operation("text", "number", partial(count_in, name)) for name in COUNTS},
    **{name: Operation("text", "text", partial(letter_at, place)) for name, place in PLACES.items()},
}

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def _is_prime(n: int) -> bool:
    """Says whether n is prime, by the Miller-Rabin test, so that no number can stall a class.

    With these witnesses, the test is exact below 3e24.
    """
    if n < 2 or any(n % witness == 0 for witness in _WITNESSES):
        return n in _WITNESSES
    # n - 1 is `odd`, doubled `twos` times. `x & -x` keeps only the lowest set bit of x.
    twos = ((n - 1) & -(n - 1)).bit_length() - 1
    odd = (n - 1) >> twos
    for witness in _WITNESSES:
        if pow(witness, odd, n) == 1:
            continue
        if not any(pow(witness, odd << doublings, n) == n - 1 for doublings in range(twos)):
            return False
    return True


NUMBER_KINDS: dict[str, Callable[[int], bool | None]] = {
    "odd": lambda n: n % 2 == 1,
    "even": lambda n: n % 2 == 0,
    "prime": lambda n: _is_prime(n) if n < 3 * 10**24 else None,
    "square": lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
}
SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "mod": lambda a, b: a % b if b else None,
}


def value_of(term: s.Term, card: Card, previous: Card | None) -> Any:
    """Returns a term's value for a card, or None if it is unknown."""
    match term:
        case s.Constant(value):
            return value
        case s.Cell(column, False):
            return card.cells[column]
        case s.Cell(column):
            return previous.cells[column] if previous else None
        case s.Arithmetic(first, rest):
            total: Number | None = value_of(first, card, previous)
            for sign, other in rest:
                operand = value_of(other, card, previous)
                total = None if total is None or operand is None else SIGNS[sign](total, operand)
            return total
        case s.HowMany():
            possible = possible_counts(term, card, previous)
            return possible[0] if len(possible) == 1 else None
    inner = value_of(term.term, card, previous)
    if inner is None:
        return None
    if isinstance(term, s.Negative):
        return -inner
    if isinstance(term, s.Place):
        return term.of(inner)
    return FUNCTIONS[term.function].compute(inner)


def possible_counts(count: s.HowMany, card: Card, previous: Card | None) -> range:
    """Returns each number that a count could be, as each of its unknown parts could go either way."""
    answers = [answer(part, card, previous) for part in count.parts]
    return range(answers.count(True), len(answers) - answers.count(False) + 1)


def comparable(value: Any) -> Any:
    """Returns a value in the form in which it is compared with others."""
    return folded(value) if isinstance(value, str) else value


def all_differ(values: Sequence[Any]) -> bool | None:
    """Says whether no two of some comparable values are equal. Two that are equal settle it."""
    if None not in values:
        return len(set(values)) == len(values)
    known = [value for value in values if value is not None]
    return False if len(set(known)) < len(known) else None


def _passes_with_counts(
    test: s.Test, counts: list[s.HowMany], card: Card, previous: Card | None
) -> bool | None:
    """Answers a test that has counts in it. A lone count may be unsure, if that makes no difference."""
    possible = [possible_counts(count, card, previous) for count in counts]
    # Several unsure counts could be settled in too many ways to try.
    if len(counts) > 1 and any(len(numbers) > 1 for numbers in possible):
        return None
    answers = {_passes(s.with_counts(test, numbers), card, previous) for numbers in product(*possible)}
    return answers.pop() if len(answers) == 1 else None


def _passes(test: s.Test, card: Card, previous: Card | None) -> bool | None:
    if isinstance(test, s.Different):
        return all_differ([comparable(value_of(term, card, previous)) for term in test.terms])
    if search := search_of(test):
        word = value_of(search.word, card, previous)
        return None if word is None else search.answer(word)
    value = value_of(test.term, card, previous)
    if value is None:
        return None
    match test:
        case s.Compare(_, sign, other):
            right = value_of(other, card, previous)
            if isinstance(right, str):
                value, right = folded(value), folded(right)
            return None if right is None else bool(SIGNS[sign](value, right))
        case s.OneOf(_, values):
            return value in values
        case s.IsKind(_, kind):
            return value.denominator == 1 and NUMBER_KINDS[kind](int(value))
    raise AssertionError(test)


def answer(formula: s.Formula, card: Card, previous: Card | None) -> bool | None:
    """Says whether the card fits when it is played after `previous`, or returns None if that is unknown."""
    match formula:
        case s.Always(always):
            return always
        case s.Function(says=says, looks_back=looks_back):
            if not looks_back:
                return says(card, None)
            return None if previous is None else says(card, previous)
        case s.Knows():
            return formula.answers.of(card.index)
        case s.Not(part):
            inner = answer(part, card, previous)
            return None if inner is None else not inner
        case s.And(parts) | s.Or(parts):
            # One yes decides an "or", and one no decides an "and".
            decisive = isinstance(formula, s.Or)
            answers = {answer(part, card, previous) for part in parts}
            if decisive in answers:
                return decisive
            return None if None in answers else not decisive
        case s.If(condition, then, otherwise):
            holds = answer(condition, card, previous)
            if holds is not None:
                return answer(then if holds else otherwise, card, previous)
            either_way = {answer(then, card, previous), answer(otherwise, card, previous)}
            return either_way.pop() if len(either_way) == 1 else None
        case s.Iff(one, other):
            left = answer(one, card, previous)
            right = answer(other, card, previous)
            return None if left is None or right is None else left == right
    if counts := s.counts_in(formula):
        return _passes_with_counts(formula, counts, card, previous)
    return _passes(formula, card, previous)
