"""Worlds that make a logic grid are solved on that grid, while their answers stay the names of cards."""

from typing import cast

from ikyd.common.activity import Presses
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules import syntax as s
from ikyd.rules.grids.column_grids import ColumnGrid
from ikyd.rules.grids.grid import pairing
from ikyd.rules.grids.world import World
from ikyd.rules.worlds import box
from ikyd.teaching.answers.grid_marking import GridMarking
from ikyd.teaching.answers.grid_sheet import box_key
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.questions import Namer, Printed, Worked


class WorldsMarking(GridMarking):
    @property
    def told(self) -> GridSuspects:
        return cast(GridSuspects, cast(Suspects, self.view.known).as_a_grid)

    @property
    def _columns(self) -> ColumnGrid:
        return cast(ColumnGrid, self.view.deck.as_a_grid)

    def name_of(self, world: World) -> str:
        deck = self.view.deck
        facts = [box(deck.column(name), value) for name, value in self._columns.cells_of(world).items()]
        only_card = deck.rule_of(s.And(tuple(facts))).answers(None).yes
        return deck.cards[only_card.bit_length() - 1].name

    def world_of(self, name: str) -> World:
        return self._columns.world_of(self.view.deck.card(name).cells)

    def up_to_date(self, saved: Presses) -> Presses:
        """Brings back a draft that was stored tap by tap, as `Marking` stores one.

        Its keys look like this grid's, but "0.2" there is the deck's first column and that one's third value.
        """
        if any(do == "resume" for do, _value in saved):
            return saved
        if ("hint", "") in map(tuple, saved):
            self._had_a_hint = True
        keys = {}
        for row, column in enumerate(self.view.deck.columns):
            line = self._columns.lines[column.name]
            for place, value in enumerate(column.values):
                keys[f"{row}.{place}"] = box_key(pairing(line.head.id, line.item(value).id))
        # In a row of two boxes, one tap made a tick.
        do = "tick" if self.grid.size == 2 else "mark"
        return [(do, keys[key]) for old_do, key in saved if old_do == "mark" and key in keys]

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        on_a_grid = GridScene(worked.after.remaining.as_a_grid)
        GridMarking.add_to_paper(printed, Worked(worked.question, worked.before, on_a_grid), named)
