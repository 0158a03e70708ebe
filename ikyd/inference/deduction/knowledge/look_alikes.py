"""A panel shows which suspects look the same to each person, in a table where it can."""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.inference.deduction.knowledge.people import what_is_seen
from ikyd.rules.cards import Card, shown
from ikyd.rules.deck import Deck
from ikyd.rules.sight import Sight

# A phone has room for this many boxes in a row.
_MOST_ACROSS = 6
_MOST_DOWN = 12


class LookAlikes(NamedTuple):
    """These cards look the same to one person, who sees `look` of each."""

    look: str
    cards: list[Card]


class Viewpoint(NamedTuple):
    """This is a person with what they see, in words, and some suspects sorted by how they look to them."""

    who: str
    sees: str
    groups: list[LookAlikes]


class SightTable(NamedTuple):
    """In this table one person sees the row, and the other sees the column. No box has two suspects."""

    down: Viewpoint
    across: Viewpoint

    @property
    def rows(self) -> list[tuple[str, list[Card | None]]]:
        """Returns each row's heading, and the suspect in each of its boxes, if it has one."""
        rows = []
        for look, cards in self.down.groups:
            boxes = [next((one for one in cards if one in group.cards), None) for group in self.across.groups]
            rows.append((look, boxes))
        return rows


def viewpoint(sight: Sight, deck: Deck, cards: Sequence[Card]) -> Viewpoint:
    """Returns a person's view of these cards, with the groups in the order of the deck's values."""
    columns = [*map(deck.column, sight.columns)]

    def order(card: Card) -> list[int]:
        return [column.values.index(card.cells[column.name]) for column in columns]

    groups: dict[int, LookAlikes] = {}
    for card in sorted(cards, key=order):
        values = [value for name in sight.columns if (value := card.cells[name]) is not None]
        look = ", ".join(map(shown, values))
        groups.setdefault(sight.looks[card.index], LookAlikes(look, [])).cards.append(card)
    return Viewpoint(sight.who, what_is_seen(sight, deck), [*groups.values()])


def table_of(sights: Sequence[Sight], deck: Deck, cards: Sequence[Card]) -> SightTable | None:
    """Returns these cards as a table, if there are two people who between them can tell every one."""
    if len(sights) != 2 or not all(sight.columns for sight in sights):
        return None
    if len({tuple(sight.looks[card.index] for sight in sights) for card in cards}) < len(cards):
        return None
    first, second = (viewpoint(sight, deck, cards) for sight in sights)
    for down, across in ((first, second), (second, first)):
        if len(down.groups) <= _MOST_DOWN and len(across.groups) <= _MOST_ACROSS:
            return SightTable(down, across)
    return None
