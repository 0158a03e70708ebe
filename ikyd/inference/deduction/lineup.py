"""What the panel shows of some suspects: each one standing or fallen, or for many worlds a logic grid."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ikyd.inference.deduction.deductions import Marks, boxes_of
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.panel import Note, PanelMode
from ikyd.rules.cards import Card, Column, Value
from ikyd.rules.deck import Deck
from ikyd.rules.worlds import blocks_of

# The most that are drawn one by one.
MOST_SUSPECTS, MOST_WORLDS = 60, 12
_WIDEST_GRID = 12


class Suspect(NamedTuple):
    card: Card
    clue: Statement | None
    note: Note | None

    @property
    def reason(self) -> str:
        return self.clue.reason(self.card) if self.clue else ""


class LogicGrid(NamedTuple):
    """One part of a logic grid. Each row has the name of each of its boxes."""

    values: tuple[Value, ...]
    rows: list[tuple[Column, list[str]]]
    is_distinct: bool


@dataclass(frozen=True)
class Lineup:
    deck: Deck
    # How many were left at the start, and after each clue.
    counts: tuple[int, ...]
    suspects: tuple[Suspect, ...]
    more: int
    grids: list[LogicGrid]
    marks: Marks
    remark: str

    @property
    def left(self) -> int:
        return self.counts[-1]

    @property
    def total(self) -> int:
        return self.counts[0]


def grids_of(deck: Deck) -> list[LogicGrid]:
    return [
        LogicGrid(
            values,
            [(one, [f"{deck.columns.index(one)}.{at}" for at in range(len(values))]) for one in columns],
            is_distinct,
        )
        for columns, values, is_distinct in blocks_of(deck)
    ]


def has_a_grid(deck: Deck) -> bool:
    return bool(deck.worlds) and all(len(column.values) <= _WIDEST_GRID for column in deck.columns)


def lineup(
    left: Suspects,
    notes: Mapping[int, Note] | None = None,
    mode: PanelMode = "list",
    *,
    among: int | None = None,
) -> Lineup:
    """Only a "list" shows what the clues settle. With `among`, those cards are drawn one by one."""
    deck, counts = left.deck, tuple(alive.bit_count() for alive in left.history)
    shown, remark = left if mode == "list" else left.after(0), "" if left.alive else left.clash
    most = MOST_WORLDS if deck.worlds else MOST_SUSPECTS
    if counts[0] > most and among is None and has_a_grid(deck):
        boxes = boxes_of(left).items() if shown.alive else ()
        marks = {
            key: bool(both) for key, box in boxes if (both := box.cards & shown.alive) in (0, shown.alive)
        }
        return Lineup(deck, counts, (), 0, grids_of(deck), marks, remark)
    # A few keep their places, so that a child can find one again. Of many, those still standing come first.
    some = left.start if counts[0] <= most else among or shown.alive or left.start
    cards = [*islice(left.cards(some), MOST_SUSPECTS)]
    suspects = tuple(Suspect(card, shown.why_not(card), (notes or {}).get(card.index)) for card in cards)
    return Lineup(deck, counts, suspects, some.bit_count() - len(cards), [], {}, remark)
