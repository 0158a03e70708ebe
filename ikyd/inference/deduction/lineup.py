"""The panel shows each suspect as standing or fallen. For many worlds, it shows a logic grid instead."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.common.feedback import Feedback
from ikyd.common.translation import capitalized
from ikyd.inference.deduction.boxes import Marks, boxes_of
from ikyd.inference.deduction.knowledge.look_alikes import SightTable, Viewpoint
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.panel import Note, Panel
from ikyd.rules.cards import Card, Column, Value
from ikyd.rules.deck import Deck
from ikyd.rules.worlds import blocks_of

# The most suspects, and the most worlds, that are drawn one by one.
MOST_SUSPECTS, MOST_WORLDS = 60, 12
# A grid can't show which worlds look the same to someone, so more of those are drawn.
MOST_SEEN_WORLDS = 32
_WIDEST_GRID = 12


class Suspect(NamedTuple):
    """A suspect is one card of the panel. If it has fallen, it has the clue that removed it."""

    card: Card
    clue: Statement | None
    note: Note | None

    @property
    def reason(self) -> str:
        return self.clue.reason(self.card) if self.clue else ""


class GridPart(NamedTuple):
    """This is one part of a logic grid. Each row has its column of the deck, and the keys of its boxes."""

    values: tuple[Value, ...]
    rows: list[tuple[Column, list[str]]]
    is_distinct: bool

    @property
    def title(self) -> str:
        """Returns what its rows are about, such as "Shirt", or "" if their names don't say."""
        topics = {column.wording.topic for column, _keys in self.rows}
        return capitalized(topics.pop()) if len(topics) == 1 else ""


@dataclass(frozen=True)
class Lineup(Panel):
    """A lineup is the panel of some suspects. It has either `suspects`, with `more` not drawn, or `grids`."""

    deck: Deck
    suspects: tuple[Suspect, ...]
    more: int
    grids: list[GridPart]
    marks: Marks
    remark: Feedback
    # These lines say what a step supposes, and how many of those left that keeps.
    supposition: tuple[Feedback, ...] = ()
    # Who sees what, if anyone does, and the suspects as a table of that, if they make one.
    viewpoints: tuple[Viewpoint, ...] = ()
    table: SightTable | None = None

    def wants_a_chart(self, *, has_clues: bool) -> bool:
        """Wants no chart beside a logic grid, which needs the room itself."""
        return has_clues and not self.grids


def grids_of(deck: Deck) -> list[GridPart]:
    grids = []
    for columns, values, is_distinct in blocks_of(deck):
        rows = []
        for column in columns:
            row = deck.columns.index(column)
            rows.append((column, [f"{row}.{place}" for place in range(len(values))]))
        grids.append(GridPart(values, rows, is_distinct))
    return grids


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
