"""What the panel shows of some suspects: each one standing or fallen, or for many worlds a logic grid."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.inference.deduction.boxes import Marks, boxes_of
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.panel import Note, Panel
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
class Lineup(Panel):
    deck: Deck
    suspects: tuple[Suspect, ...]
    more: int
    grids: list[LogicGrid]
    marks: Marks
    remark: str

    def wants_a_chart(self, *, has_clues: bool) -> bool:
        """A logic grid needs the room itself."""
        return has_clues and not self.grids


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


def settled_boxes(deck: Deck, alive: int) -> Marks:
    """Returns the mark of each box of a logic grid on which all of these worlds agree."""
    marks = {}
    if alive:
        for key, box in boxes_of(deck, alive).items():
            ticked = box.cards & alive
            if ticked in (0, alive):
                marks[key] = bool(ticked)
    return marks
