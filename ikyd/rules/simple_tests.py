"""This module lists the simple tests that a deck's columns suggest, for when nobody has chosen any."""

from collections.abc import Iterator
from functools import lru_cache

from ikyd.rules.cards import Column
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Cell, Compare, Constant, spelled

_MOST_VALUES = 13


def simple_tests(deck: Deck, *, looks_back: bool = False) -> list[Rule]:
    """Returns the deck's simple tests. With `looks_back`, some of them compare with the previous card."""
    return [*_tests(deck, looks_back)]


@lru_cache(maxsize=16)
def _tests(deck: Deck, looks_back: bool) -> tuple[Rule, ...]:
    texts: list[str] = []
    for column in deck.columns:
        # The heading alone doesn't count, as a stored deck must keep the tests that its work was done with.
        if not column.wording.is_bookkeeping:
            texts.extend(_of_column(column, looks_back))
    return tuple(map(deck.rule, texts))


def _of_column(column: Column, looks_back: bool) -> Iterator[str]:
    """Yields the text of each simple test on one column."""
    cell = Cell(column.name)
    name = spelled(cell)
    values = column.values
    is_few = len(values) <= _MOST_VALUES
    if is_few:
        yield from (spelled(Compare(cell, "=", Constant(value))) for value in values)
    if column.kind == "number":
        step = 1 if is_few else len(values) // 10
        yield from (spelled(Compare(cell, ">=", Constant(value))) for value in values[step::step])
        if all(isinstance(value, int) for value in values):
            yield f"{name} is odd"
            if not is_few:
                yield from (f"{name} is {kind}" for kind in ("prime", "square"))
                yield from (f"{name} mod {divisor} = 0" for divisor in (3, 4, 5))
    if looks_back:
        yield f"{name} = previous.{name}"
        if column.kind == "number":
            yield f"{name} > previous.{name}"
