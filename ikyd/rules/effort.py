"""Counts the work of answering a rule for every card after every previous card, without doing it.

The unit is a step, which is about one sum of two small whole numbers. A count is the same on every machine.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ikyd.rules import syntax as s
from ikyd.rules.cards import Column
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.sides import sides_of

MOST_STEPS = 3_000_000
# What it takes to handle a fraction, to read ten letters, and to visit a rule's node for one previous card.
_FRACTION, _TEN_LETTERS, _VISIT = 30, 15, 15
# A step handles this many bits of a long number or a bitset, or multiplies this many pairs of bits.
_BITS, _PAIRS_OF_BITS = 1000, 50_000
_LONGEST_PRIME = 82


class _Weight(NamedTuple):
    """How long a term's value can be, in bits or letters, and the steps that it takes for one card."""

    length: int
    is_whole: bool = True
    steps: int = 0


@lru_cache(maxsize=256)
def is_quick(rule: Rule, deck: Deck) -> bool:
    """Says whether the rule takes few enough steps for a press. Equal rules may be of different decks."""
    tests = [node for node in s.nodes(rule.formula) if isinstance(node, s.Test)]
    left, cards = MOST_STEPS, len(deck)
    if rule.looks_back:
        read = {cell for cell in s.cells(rule.formula) if cell.previous}
        left -= _kinds(read, deck) * sum(_VISIT + cards // _BITS for _node in s.nodes(rule.formula))
    for test in tests:
        if deck.known and test in deck.known:
            continue
        sides = sides_of(test)
        own, earlier = ({key: _weight(part, deck) for key, part in side.items()} for side in sides[1:])
        # Counting the kinds of card means working the parts out, so that is paid for first.
        left -= cards * sum(2 + part.steps for part in (*own.values(), *earlier.values()))
        if left < 0:
            return False
        if not sides.is_a_plain_comparison:
            kinds = _kinds(sides.own.values(), deck)
            spreading = cards if kinds < cards else 0
            each = _steps_of_test(sides.test, deck, {False: own, True: earlier})
            left -= _kinds(sides.earlier.values(), deck) * (kinds * each + spreading)
    return left >= 0


def _kinds(parts: Iterable[s.Term], deck: Deck) -> int:
    return deck.sorter.kinds(tuple(parts)).total


# The weights of the parts that cells stand for, by whether they are the previous card's, and then by key.
_Parts = dict[bool, dict[str, _Weight]]


def _steps_of_test(test: s.Test, deck: Deck, parts: _Parts) -> int:
    length, is_whole, steps = _weight(test.term, deck, parts)
    match test:
        case s.Compare(_, _, other):
            return _joined(_Weight(length, is_whole, steps), "-", _weight(other, deck, parts)).steps
        case s.IsKind(_, "prime"):
            return steps + 20 + min(length, _LONGEST_PRIME) ** 2 // 10
        case s.Spelling():
            return steps + _TEN_LETTERS * (1 + length // 100)
    return steps + (5 if is_whole else _FRACTION) + length**2 // _PAIRS_OF_BITS


def _weight(term: s.Term, deck: Deck, parts: _Parts | None = None) -> _Weight:
    match term:
        case s.Cell(column, previous):
            if parts is None:
                return _of_column(deck.column(column))
            return parts[previous][column]._replace(steps=0)
        case s.Constant(value):
            return _of_values([value])
        case s.Arithmetic(first, rest):
            total = _weight(first, deck, parts)
            for sign, other in rest:
                total = _joined(total, sign, _weight(other, deck, parts))
            return total
        case s.Call(function, inner) if function != "abs":
            text = _weight(inner, deck, parts)
            return _Weight(8, steps=text.steps + _TEN_LETTERS * (3 + text.length // 10))
    return _joined(_Weight(0), "-", _weight(term.term, deck, parts))


def _joined(one: _Weight, sign: str, other: _Weight) -> _Weight:
    is_whole = one.is_whole and other.is_whole
    if is_whole and sign in "+-":
        length = max(one.length, other.length) + 1
        steps = 1 + length // _BITS
    else:
        length = one.length + other.length
        steps = (1 if is_whole else _FRACTION) + length // _BITS + length**2 // _PAIRS_OF_BITS
    if sign == "mod":
        steps += 2
    return _Weight(length, is_whole, one.steps + other.steps + steps)


@lru_cache(maxsize=256)
def _of_column(column: Column) -> _Weight:
    return _of_values(column.values)


def _of_values(values: Iterable[object]) -> _Weight:
    longest, is_whole = 0, True
    for value in values:
        if isinstance(value, int):
            longest = max(longest, value.bit_length())
        elif isinstance(value, Fraction):
            longest = max(longest, value.numerator.bit_length() + value.denominator.bit_length())
            is_whole = False
        else:
            # Text is folded before it is compared, which costs about what a fraction does.
            longest, is_whole = max(longest, len(str(value))), False
    return _Weight(longest, is_whole)
