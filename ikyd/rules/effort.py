"""This module counts the work of answering a rule for each card after each previous card, without doing it.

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
# The steps that it takes to handle a fraction.
_FRACTION = 30
# The steps that it takes to read ten letters.
_TEN_LETTERS = 15
# The steps that it takes to visit a rule's node for one previous card.
_VISIT = 15
# To answer a test for one group of cards that have the same counts takes as long as this many visits.
_VISITS_TO_A_GROUP = 3
# The steps that it takes for each node, to make a test ready with numbers in place of its counts.
_REBUILDING = 150
# A step handles this many bits of a long number or a bitset.
_BITS = 1000
# A step multiplies this many pairs of bits.
_PAIRS_OF_BITS = 50_000
# No number with more bits than this is tested for being prime.
_LONGEST_PRIME = 82


class _Weight(NamedTuple):
    """A weight is how long a term's value can be, in bits or letters, and the steps it takes for one card."""

    length: int
    is_whole: bool = True
    steps: int = 0


@lru_cache(maxsize=256)
def is_quick(rule: Rule, deck: Deck) -> bool:
    """Says whether the rule takes few enough steps for a press.

    The deck is an argument for the cache's sake, since equal rules may be of different decks.
    """
    steps_left = MOST_STEPS
    card_count = len(deck)
    previous_kinds = 1
    if rule.looks_back:
        previous_kinds = _kinds({cell for cell in s.cells(rule.formula) if cell.previous}, deck)
        node_count = len([*s.nodes(rule.formula)])
        steps_left -= previous_kinds * node_count * (_VISIT + card_count // _BITS)
    tests = [node for node in s.nodes(rule.formula) if isinstance(node, s.Test)]
    for test in tests:
        if counts := s.counts_in(test):
            steps_left -= _steps_with_counts(test, counts, deck, previous_kinds, steps_left)
        elif not (deck.known and test in deck.known):
            steps_left -= _steps_for_the_deck(test, deck, steps_left)
        if steps_left < 0:
            return False
    return steps_left >= 0


def _steps_for_the_deck(test: s.Test, deck: Deck, enough: int) -> int:
    """Returns the steps for a test that has no count. It may stop once they are more than `enough`."""
    card_count = len(deck)
    sides = sides_of(test)
    own = {key: _weight(part, deck) for key, part in sides.own.items()}
    earlier = {key: _weight(part, deck) for key, part in sides.earlier.items()}
    # Counting the kinds of card means working the parts out, so that is paid for first.
    steps = card_count * sum(2 + part.steps for part in (*own.values(), *earlier.values()))
    if steps > enough or sides.is_a_plain_comparison:
        return steps
    kinds = _kinds(sides.own.values(), deck)
    # Where cards share a kind, each must then be given its kind's answer.
    spreading = card_count if kinds < card_count else 0
    steps_per_kind = _steps_of_test(sides.test, deck, {False: own, True: earlier})
    return steps + _kinds(sides.earlier.values(), deck) * (kinds * steps_per_kind + spreading)


def _steps_with_counts(
    test: s.Test, counts: list[s.HowMany], deck: Deck, previous_kinds: int, enough: int
) -> int:
    """Returns the steps for a test that has counts, apart from those for the tests that they count.

    The cards are grouped by their counts, and the test is answered afresh for each set of numbers.
    """
    visits = 0
    ways = 1
    for count in counts:
        size = len(count.parts)
        visits += 2 * size * size.bit_length() + min(ways, len(deck)) * (size + 1)
        ways *= size + 1
    groups = ways
    if len(counts) > 1:  # No card is then in more than one group.
        groups = min(ways, len(deck))
        ways = min(ways, groups * previous_kinds)
    grouping = previous_kinds * (visits + _VISITS_TO_A_GROUP * groups) * (_VISIT + len(deck) // _BITS)
    settled = s.with_counts(test, [len(count.parts) for count in counts])
    each_way = _REBUILDING * len([*s.nodes(settled)])
    if any(s.cells(settled)):
        each_way += _steps_for_the_deck(settled, deck, enough)
    else:
        each_way += _steps_of_test(settled, deck, {})
    return grouping + ways * each_way


def _kinds(parts: Iterable[s.Term], deck: Deck) -> int:
    """Returns how many kinds of card there are. Cards of one kind give these terms the same values."""
    return deck.sorter.kinds(tuple(parts)).total


# The weights of the parts that cells stand for, by whether they are the previous card's, and then by key.
_Parts = dict[bool, dict[str, _Weight]]


def _steps_of_test(test: s.Test, deck: Deck, parts: _Parts) -> int:
    """Returns the steps that a test takes for one card, once its parts have been worked out."""
    if isinstance(test, s.Different):
        weights = [_weight(term, deck, parts) for term in test.terms]
        comparing = sum(2 if weight.is_whole else _FRACTION for weight in weights)
        return 5 + comparing + sum(weight.steps + weight.length // _BITS for weight in weights)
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
    """Returns a term's weight. With `parts`, each cell stands for a part whose steps are already paid for."""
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
        case s.HowMany():
            raise AssertionError("A count is replaced by a number before its test is weighed.")
    # A minus sign or an "abs" costs what a subtraction from zero does.
    return _joined(_Weight(0), "-", _weight(term.term, deck, parts))


def _joined(one: _Weight, sign: str, other: _Weight) -> _Weight:
    """Returns the weight of two terms that a sign joins."""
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
    """Returns the weight of the longest of these values."""
    longest = 0
    is_whole = True
    for value in values:
        if isinstance(value, int):
            longest = max(longest, value.bit_length())
        elif isinstance(value, Fraction):
            longest = max(longest, value.numerator.bit_length() + value.denominator.bit_length())
            is_whole = False
        else:
            # Text is folded before it is compared, which costs about what a fraction does.
            longest = max(longest, len(str(value)))
            is_whole = False
    return _Weight(longest, is_whole)
