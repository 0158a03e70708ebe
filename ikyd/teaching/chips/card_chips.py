"""This module builds a card from tapped values ("chips"), for students who don't type."""

from collections.abc import Collection, Iterator, Sequence
from math import prod

from ikyd.rules.cards import Card, Column, Value
from ikyd.rules.deck import Deck

# A chip is a column's name and one of its values.
Chip = tuple[str, Value]
MAX_VALUES = 13


def chip_columns(deck: Deck) -> list[Column]:
    """Returns the columns with few enough values to show them all. Colors lead, as in "pink cat"."""
    few = [column for column in deck.columns if 1 < len(column.values) <= MAX_VALUES]
    return sorted(few, key=lambda column: column.name != deck.color_column)


def is_grid(deck: Deck) -> bool:
    """Says whether one chip from each column always makes exactly one card."""
    columns = chip_columns(deck)
    rows = {tuple(card.cells[column.name] for column in columns) for card in deck.cards}
    is_all_known = all(None not in row for row in rows)
    combinations = prod(len(column.values) for column in columns)
    return is_all_known and combinations > 1 and len(deck) == len(rows) == combinations


def built_card(deck: Deck, chips: Collection[Chip]) -> Card | None:
    """Returns the card that has all these values, or None while some column has no chip."""
    if len(chips) < len(chip_columns(deck)):
        return None
    return next((card for card in deck if all(card.cells[name] == value for name, value in chips)), None)


def _keyed_chips(columns: Sequence[Column]) -> Iterator[tuple[str, Chip]]:
    """Yields each chip after its key, such as "0.2", which has the places of its column and its value."""
    for place, column in enumerate(columns):
        for index, value in enumerate(column.values):
            yield f"{place}.{index}", (column.name, value)


def chip_named(columns: Sequence[Column], key: str) -> set[Chip]:
    """Returns a set of the one chip that has this key, or an empty set if no chip has it."""
    return {chip for chip_key, chip in _keyed_chips(columns) if chip_key == key}


def chip_presses(columns: Sequence[Column], chips: Collection[Chip]) -> list[tuple[str, str]]:
    """Returns the presses that choose these chips."""
    return [("chip", key) for key, chip in _keyed_chips(columns) if chip in chips]


def example_test(deck: Deck) -> str:
    """Returns a test to copy the shape of. It is no rule card, as a Keeper may type beside it in public."""
    return deck.examples[0].text
