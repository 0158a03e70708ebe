"""Builds a card from tapped values ("chips"), for students who don't type."""

from collections.abc import Collection, Sequence
from math import prod

from ikyd.rules.cards import Card, Column, Value
from ikyd.rules.deck import Deck

Chip = tuple[str, Value]
MAX_VALUES = 13


def chip_columns(deck: Deck) -> list[Column]:
    """The columns with few enough values to show them all. Colors lead, as in "pink cat"."""
    few = [column for column in deck.columns if 1 < len(column.values) <= MAX_VALUES]
    return sorted(few, key=lambda column: column.name != deck.color_column)


def is_grid(deck: Deck) -> bool:
    """Whether one chip from each column always makes exactly one card."""
    columns = chip_columns(deck)
    rows = {tuple(card.cells[column.name] for column in columns) for card in deck.cards}
    whole = all(None not in row for row in rows)
    return whole and len(deck) == len(rows) == prod(len(column.values) for column in columns) > 1


def built_card(deck: Deck, chips: Collection[Chip]) -> Card | None:
    """The one card that has all these values."""
    if len(chips) < len(chip_columns(deck)):
        return None
    return next((card for card in deck if all(card.cells[name] == value for name, value in chips)), None)


def chip_named(columns: Sequence[Column], key: str) -> set[Chip]:
    """The one, if any, at the places that a key such as "0.2" gives."""
    return {
        (column.name, value)
        for place, column in enumerate(columns)
        for index, value in enumerate(column.values)
        if key == f"{place}.{index}"
    }


def chip_presses(columns: Sequence[Column], chips: Collection[Chip]) -> list[tuple[str, str]]:
    """The presses that choose these chips."""
    return [
        ("chip", f"{place}.{index}")
        for place, column in enumerate(columns)
        for index, value in enumerate(column.values)
        if (column.name, value) in chips
    ]


def example_test(deck: Deck) -> str:
    """Returns a test to copy the shape of. It is no rule card, as a Keeper may type beside it in public."""
    return deck.examples[0].text
