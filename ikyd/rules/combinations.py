"""A deck with a card for every combination of some columns' values."""

from collections.abc import Sequence
from itertools import product

from ikyd.rules.cards import NAME, Card, Column, Face
from ikyd.rules.deck import Deck


def every_combination(deck: Deck, chosen: Sequence[Column]) -> Deck:
    """Its other cells are unknown. A column with one value gets a second, or testing it would say nothing."""
    unknown = dict.fromkeys(column.name for column in deck.columns)
    spare = {"text": ("\0",), "yes/no": (True, False), "number": (0, 1)}
    ranges = [
        column.values if column.values[1:] else [*dict.fromkeys((*column.values, *spare[column.kind]))][:2]
        for column in chosen
    ]
    names = [column.name for column in chosen]
    rows = (unknown | dict(zip(names, values, strict=True)) for values in product(*ranges))
    cards = [Card(at, str(at), row | {NAME: None}, Face("")) for at, row in enumerate(rows)]
    return Deck(deck.name, deck.columns, cards)
