"""This module makes a deck with a card for every combination of some columns' values."""

from collections.abc import Sequence
from itertools import product

from ikyd.rules.cards import NAME, Card, Column, Face, Value
from ikyd.rules.deck import Deck

_SPARE_VALUES: dict[str, tuple[Value, ...]] = {"text": ("\0",), "yes/no": (True, False), "number": (0, 1)}


def _values_to_try(column: Column) -> Sequence[Value]:
    """Returns the column's values. A column with only one gets a second, or testing it would say nothing."""
    if len(column.values) > 1:
        return column.values
    with_spares = dict.fromkeys((*column.values, *_SPARE_VALUES[column.kind]))
    return list(with_spares)[:2]


def every_combination(deck: Deck, chosen: Sequence[Column]) -> Deck:
    """Returns a deck with a card for each combination of the chosen columns. Its other cells are unknown."""
    unknown = dict.fromkeys(column.name for column in deck.columns)
    names = [column.name for column in chosen]
    cards = []
    for place, values in enumerate(product(*map(_values_to_try, chosen))):
        cells = unknown | dict(zip(names, values, strict=True)) | {NAME: None}
        cards.append(Card(place, str(place), cells, Face("")))
    return Deck(deck.name, deck.columns, cards)
