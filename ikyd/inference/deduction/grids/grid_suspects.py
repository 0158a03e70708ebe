"""The suspects of a logic grid are its worlds. They are counted after each clue, and never listed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.deduction.clue_lists import ClueList, ClueTuple
from ikyd.inference.deduction.grids.allowance import TooMuchWork
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.counting import count_worlds
from ikyd.inference.deduction.grids.explaining import hints, walking
from ikyd.inference.deduction.grids.explaining.hints import GridHint
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule
from ikyd.inference.deduction.grids.needed_clues import clashing_places, needless_places
from ikyd.inference.deduction.grids.remarks import not_needed, several_solutions
from ikyd.inference.deduction.grids.searching import find_world, remembered_marks, some_worlds
from ikyd.inference.deduction.told import Told, checked_holds
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.rules.cards import NAME, Card, Column, Face
from ikyd.rules.deck import Deck
from ikyd.rules.grids.conditions import Condition, holds_in, opposite
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World

if TYPE_CHECKING:
    import pandas as pd

MOST_CLUES = 300
# Up to this many worlds can be listed.
MOST_LISTED = 60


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
        return ClueTuple(self._clues)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(clue.condition for clue in self._clues)

    @property
    def counts(self) -> tuple[int, ...]:
        return _counts(self.grid, self.conditions)

    @property
    def count(self) -> int:
        """Returns how many worlds are left, or raises TooMuchWork if they would take too long to count."""
        return _count(self.grid, self.conditions)

    @property
    def marks(self) -> Mapping[Pairing, bool]:
        """Returns the mark of each box on which all the worlds that are left agree."""
        # The copy keeps a caller from changing what other threads will be given.
        return dict(remembered_marks(self.grid, self.conditions))

    def rule(self, given: object) -> GridRule:
        return grid_rule(self.grid, given)

    @property
    def has_worlds(self) -> bool:
        return True

    def told(self, rule: str | GridRule, holds: bool = True, *, text: str = "") -> GridSuspects:
        """Returns the worlds that are left once a rule is known to be true, or false.

        text: your own wording of it.
        """
        if len(self.clues) >= MOST_CLUES:
            cause = _("A grid can have up to {most} clues. Leave out any that are not needed.")
            raise IkydError(cause.format(most=MOST_CLUES))
        clue = GridClue(len(self.clues) + 1, self.rule(rule), checked_holds(holds), str(text))
        return replace(self, _clues=(*self.clues, clue))

    def after(self, count: int) -> GridSuspects:
        return replace(self, _clues=self.clues[:count])

    def example(self, also: Iterable[Condition] = ()) -> World | None:
        """Returns a world that is left and that also meets these conditions, or None if none does."""
        return find_world(self.grid, [*self.conditions, *also])

    def worlds(self) -> list[World]:
        """Returns all the worlds that are left, in a fixed order, if there are no more than 60."""
        worlds = some_worlds(self.grid, self.conditions, MOST_LISTED + 1)
        if len(worlds) > MOST_LISTED:
            cause = _("More than {most} worlds are left, which is too many to list. Add a clue first.")
            raise IkydError(cause.format(most=MOST_LISTED))
        return sorted(worlds, key=lambda world: [[item.id for item in row] for row in world.rows])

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
        return None if self else self.against([])

    def against(self, supposed: Sequence[Condition]) -> list[GridClue]:
        """Returns the fewest clues that leave no world with these conditions, as all the clues do."""
        return ClueList(self._clues[at] for at in _clashing(self.grid, self.conditions, tuple(supposed)))

    def explain(self) -> GridWalk:
        """Returns the steps by which a person would make each mark that the clues settle, easiest first."""
        if not self:
            raise IkydError(self.clash)
        return walking.explain(self.grid, self.clues)

    def hint(self, marks: Mapping[Pairing, bool] | None = None, *, crosses_lines: bool = False) -> GridHint:
        """Returns the hint for a student's marks, which are given in the order of their making.

        crosses_lines: whether the student's grid crosses the rest of a tick's row and column for them.
        """
        if not self:
            raise IkydError(self.clash)
        return hints.hint(self.grid, self.clues, marks or {}, crosses_lines=crosses_lines)

    def needless(self) -> list[GridClue]:
        """Returns the clues that could each be dropped, since the others leave just the same worlds."""
        return ClueList(self._clues[place] for place in _needless(self.grid, self.conditions))

    def remarks(self) -> list[str]:
        """Returns what an author should know. It is empty if there is one solution, and no needless clue."""
        remarks: list[str] = []
        try:
            worlds = some_worlds(self.grid, self.conditions, 2)
            if not worlds:
                return [self.clash]
            if len(worlds) > 1:
                remarks.append(several_solutions(_counted(self.grid, self.conditions), *worlds))
            if needless := self.needless():
                remarks.append(not_needed(needless))
        except TooMuchWork:
            remarks.append(_("It would take too long to finish checking these clues."))
        return remarks

    def just_fallen(self, most: int) -> list[FallenWorld]:
        if not self.clues or most < 1:
            return []
        *earlier, latest = self.conditions
        worlds = some_worlds(self.grid, [*earlier, opposite(latest, self.grid)], min(most, MOST_LISTED))
        return [FallenWorld(world, self.clues[-1]) for world in worlds]

    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> GridPanel:
        return GridPanel(self.counts, self.grid, self.marks if mode == "list" else {})

    def solution(self) -> pd.DataFrame:
        """Returns a row for each item of the first category, with NA wherever the clues leave it open."""
        import pandas as pd

        from ikyd.common.readable_frame import ReadableFrame

        if not self:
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
        index = pd.Index([head.given for head in heads.items], name=heads.name)
        return ReadableFrame(pd.DataFrame(columns, index).convert_dtypes())

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each clue, by its number: its words, its rule and the worlds left after it."""
        from ikyd.common.readable_frame import ReadableFrame

        rows = [
            (clue.number, str(clue), clue.rule.text, clue.holds, count)
            for clue, count in zip(self.clues, self.counts[1:], strict=True)
        ]
        return ReadableFrame(frame_of(rows, ["number", "clue", "rule", "holds", "count"]).set_index("number"))

    def __bool__(self) -> bool:
        return self.example() is not None

    def __repr__(self) -> str:
        try:
            if not self:
                return f"<Suspects: {self.clash}>"
            return f"<Suspects: {self.count:,} of {self.grid.world_count:,} worlds still possible>"
        except TooMuchWork as refusal:
            return f"<Suspects: {refusal}>"

    def _repr_html_(self) -> str:
        try:
            return super()._repr_html_()
        except TooMuchWork as refusal:
            return f"<p>{escape(str(refusal))}</p>"


def _counts(grid: LogicGrid, conditions: tuple[Condition, ...]) -> tuple[int, ...]:
    counts = [grid.world_count]
    for told in range(1, len(conditions) + 1):
        if counts[-1] <= 1:
            # The rest need only be tried on the one world, however many they are.
            world = find_world(grid, conditions[: told - 1])
            for condition in conditions[told - 1 :]:
                counts.append(counts[-1] if world and holds_in(condition, world) else 0)
            break
        counts.append(_count(grid, conditions[:told]))
    return tuple(counts)


def _count(grid: LogicGrid, conditions: tuple[Condition, ...]) -> int:
    count = _counted(grid, conditions)
    if count is None:
        cause = _(
            "The worlds that are left after clue {number} would take too long to count. "
            "Put the clues that settle a box first, or use a smaller grid."
        )
        raise TooMuchWork(cause.format(number=len(conditions)))
    return count


@lru_cache(maxsize=2048)
def _counted(grid: LogicGrid, conditions: tuple[Condition, ...]) -> int | None:
    """Returns None in place of a refusal, so that a refusal is remembered too."""
    try:
        return count_worlds(grid, conditions)
    except TooMuchWork:
        return None


@lru_cache(maxsize=128)
def _clashing(
    grid: LogicGrid, conditions: tuple[Condition, ...], supposed: tuple[Condition, ...]
) -> list[int]:
    return clashing_places(grid, conditions, supposed)


@lru_cache(maxsize=64)
def _needless(grid: LogicGrid, conditions: tuple[Condition, ...]) -> list[int]:
    return needless_places(grid, conditions)


@lru_cache(maxsize=16)
def _deck_of_items(grid: LogicGrid) -> Deck:
    """Returns a deck with a card for each item that heads a row."""
    heads = grid.categories[0]
    cards = [
        Card(item.place, item.name, {NAME: item.name}, Face(item.name, item.picture)) for item in heads.items
    ]
    return Deck("grid", list[Column](), cards)
