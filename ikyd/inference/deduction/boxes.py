"""A box is what a solver can mark: a place in a logic grid, or a suspect to flip."""

from collections.abc import Mapping
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.rules.cards import Card, Column, Value
from ikyd.rules.deck import Deck
from ikyd.rules.worlds import box

# A box is known by its column's place and its value's, as in "0.2". A suspect's is its card's name.
Marks = Mapping[str, bool]


class Box(NamedTuple):
    # The bitset of the cards in which it is ticked.
    cards: int
    about: tuple[Column, Value] | Card


def boxes_of(deck: Deck, suspects: int) -> dict[str, Box]:
    """Returns the boxes of a puzzle that began with this bitset of cards."""
    if not deck.worlds:
        return {deck.cards[place].name: Box(1 << place, deck.cards[place]) for place in members(suspects)}
    boxes = {}
    for row, column in enumerate(deck.columns):
        for place, value in enumerate(column.values):
            ticked_in = deck.rule_of(box(column, value)).answers(None).yes
            boxes[f"{row}.{place}"] = Box(ticked_in, (column, value))
    return boxes
