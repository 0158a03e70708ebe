"""This module sees that a number with a unit, such as 30 cm, is said only of a column in that unit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest

from ikyd.english.reading.words import Word, number_in, words_of
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Number, written
from ikyd.rules.units import factor, known_unit

# A conversion that needs more digits than this, as from feet to miles, has no exact decimal.
_MOST_DIGITS = 20


def in_the_decks_units(words: Sequence[Word], deck: CardSet) -> list[Word]:
    """Returns the words with "100 cm" for "1 m", if the deck measures lengths only in centimeters."""
    units = {column.unit for column in deck.number_columns if column.unit}
    converted: list[Word] = []
    for word, following in zip_longest(words, words[1:]):
        number = number_in(converted[-1].plain) if converted and units else None
        if following and following.plain in ("/", "per"):  # The "km" of "km/h" is no length.
            number = None
        # The "in" of "a 3 in it" is no unit, and a column may well be called "feet".
        if (
            number is not None
            and known_unit(word.plain)
            and word.plain != "in"
            and not deck.find_column(word.plain)
        ):
            factors = {unit: times for unit in units if (times := factor(word.plain, unit))}
            if len(factors) == 1:
                ((unit, times),) = factors.items()
                digits = written(Fraction(number) * times)
                if times != 1 and len(digits) <= _MOST_DIGITS:
                    converted[-1:] = words_of(f"{digits} {unit}")
                    continue
        converted.append(word)
    return converted


def suits_its_units(formula: s.Formula, measured: Mapping[Number, set[str]]) -> bool:
    """Says whether each of these numbers is set against one of the columns that its unit allows."""
    for number, allowed in measured.items():
        tests = [test for test in s.nodes(formula) if number in _sizes_in(test)]
        if tests and not any(cell.column in allowed for test in tests for cell in s.cells(test)):
            return False
    return True


def _sizes_in(node: s.Formula | s.Term) -> list[Number]:
    """Returns the numbers in a single test, without their signs."""
    if isinstance(node, s.OneOf):
        values = [*node.values]
    elif isinstance(node, s.Compare):
        values = [part.value for part in s.nodes(node) if isinstance(part, s.Constant)]
    else:
        values = []
    return [abs(value) for value in values if not isinstance(value, str | bool)]
