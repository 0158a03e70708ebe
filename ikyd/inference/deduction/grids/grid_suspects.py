"""The suspects of a logic grid are its worlds. They are counted after each clue, and never listed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.counting import count_worlds
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule
from ikyd.inference.deduction.grids.searching import find_world, settled_marks
from ikyd.inference.deduction.told import Told, checked_holds
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.rules.cards import NAME, Card, Column, Face
from ikyd.rules.deck import Deck
from ikyd.rules.grids.conditions import Condition, opposite
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World

if TYPE_CHECKING:
    import pandas as pd


class FallenWorld(NamedTuple):
    world: World
    clue: GridClue

    @property
    def reason(self) -> str:
        return self.clue.reason(self.world)


@dataclass(frozen=True)
class GridPanel(Panel):
    """The panel of a grid marks each box on which all the worlds that are left agree."""

    grid: LogicGrid
    marks: Mapping[Pairing, bool]


@dataclass(frozen=True, repr=False)
class GridSuspects(Told):
    """These are the worlds of a grid that some clues leave. Each further clue gives a new set."""

    grid: LogicGrid
    _clues: tuple[GridClue, ...] = ()

    template = "grid"

    @property
    def deck(self) -> Deck:
        return _deck_of_items(self.grid)

    @property
    def clues(self) -> tuple[GridClue, ...]:
        return self._clues

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(clue.condition for clue in self.clues)

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(self.after(count).count for count in range(len(self.clues) + 1))

    @property
    def count(self) -> int:
        return _counted(self.grid, self.conditions)

    @property
    def marks(self) -> Mapping[Pairing, bool]:
        """Returns the mark of each box on which all the worlds that are left agree."""
        return _settled(self.grid, self.conditions)

    def rule(self, given: object) -> GridRule:
        return grid_rule(self.grid, given)

    def told(self, rule: str | GridRule, holds: bool = True, *, text: str = "") -> GridSuspects:
        """Returns the worlds that are left once a rule is known to be true, or false.

        text: your own wording of it.
        """
        clue = GridClue(len(self.clues) + 1, self.rule(rule), checked_holds(holds), str(text))
        return replace(self, _clues=(*self.clues, clue))

    def after(self, count: int) -> GridSuspects:
        return replace(self, _clues=self.clues[:count])

    def example(self, also: Iterable[Condition] = ()) -> World | None:
        """Returns a world that is left and that also meets these conditions, or None if none does."""
        return find_world(self.grid, [*self.conditions, *also])

    def why_not(self, world: World) -> GridClue | None:
        """Returns the first clue that is false in a world, or None if none is."""
        return next((clue for clue in self.clues if not clue.allows(world)), None)

    def follows(self, rule: str | GridRule) -> bool | None:
        """Returns True if a rule is true in every world left, False if it is false in all, or else None."""
        claim = self.rule(rule).condition
        could_be_true = self.example([claim])
        could_be_false = self.example([opposite(claim, self.grid)])
        if not (could_be_true or could_be_false):
            raise IkydError(self.clash)
        return None if could_be_true and could_be_false else bool(could_be_true)

    def because(self, rule: str | GridRule) -> list[GridClue] | None:
        """Returns a smallest set of clues that settles a rule, in order, or None if it is not settled."""
        holds = self.follows(rule)
        if holds is None:
            return None
        claim = self.rule(rule).condition
        return self.against([opposite(claim, self.grid) if holds else claim])

    def conflict(self) -> list[GridClue] | None:
        """Returns a smallest set of clues that can't all be true, or None if some world is left."""
        return None if self.example() else self.against([])

    def against(self, supposed: Sequence[Condition]) -> list[GridClue]:
        """Returns the fewest clues that leave no world with these conditions, as all the clues do."""
        needed = list(self.clues)
        for clue in reversed(self.clues):
            rest = [one for one in needed if one is not clue]
            if not find_world(self.grid, [*supposed, *(one.condition for one in rest)]):
                needed = rest
        return needed

    def just_fallen(self, most: int) -> list[FallenWorld]:
        if not self.clues or not most:
            return []
        latest = self.clues[-1]
        world = self.after(len(self.clues) - 1).example([opposite(latest.condition, self.grid)])
        return [FallenWorld(world, latest)] if world else []

    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> GridPanel:
        return GridPanel(self.counts, self.grid, self.marks if mode == "list" else {})

    def solution(self) -> pd.DataFrame:
        """Returns a row for each item of the first category, with NA wherever the clues leave it open."""
        import pandas as pd

        if not self.example():
            raise IkydError(self.clash)
        heads, *others = self.grid.categories
        marks = self.marks
        columns = {}
        for category in others:
            partners = [
                next((item.given for item in category.items if marks.get(Pairing(head.id, item.id))), pd.NA)
                for head in heads.items
            ]
            columns[category.name] = pd.array(partners, dtype=object)
        return pd.DataFrame(
            columns, pd.Index([head.given for head in heads.items], name=heads.name)
        ).convert_dtypes()

    def __bool__(self) -> bool:
        return self.example() is not None

    def __repr__(self) -> str:
        if not self:
            return f"<Suspects: {self.clash}>"
        return f"<Suspects: {self.count:,} of {self.grid.world_count:,} worlds still possible>"


@lru_cache(maxsize=2048)
def _counted(grid: LogicGrid, conditions: tuple[Condition, ...]) -> int:
    return count_worlds(grid, conditions)


@lru_cache(maxsize=128)
def _settled(grid: LogicGrid, conditions: tuple[Condition, ...]) -> Mapping[Pairing, bool]:
    return settled_marks(grid, conditions)


@lru_cache(maxsize=16)
def _deck_of_items(grid: LogicGrid) -> Deck:
    """Returns a deck with a card for each item that heads a row."""
    heads = grid.categories[0]
    cards = [
        Card(item.place, item.name, {NAME: item.name}, Face(item.name, item.picture)) for item in heads.items
    ]
    return Deck("grid", list[Column](), cards)
