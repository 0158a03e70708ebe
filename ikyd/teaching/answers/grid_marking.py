"""These are the answers on a logic grid: the marks of a whole puzzle, and worlds to flip down."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, capitalized
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.grids.searching import some_worlds
from ikyd.rules.grids.conditions import marked
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing
from ikyd.rules.grids.world import World
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.suspects import HINTED, SuspectSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.grid_scene import few_worlds
from ikyd.teaching.scenes.moves import Answer, Choices, Move
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.scenes.world_names import stored_name, world_named
from ikyd.teaching.view import LessonView


def box_key(box: Pairing) -> str:
    """Returns the value that a tap on a box sends."""
    return f"{box.one}.{box.other}"


@lru_cache(maxsize=256)
def _allowed(grid: LogicGrid, marks: frozenset[tuple[Pairing, bool]]) -> tuple[World, ...]:
    """Returns up to two worlds that agree with some marks, whatever the clues say."""
    return tuple(some_worlds(grid, [marked(box, holds) for box, holds in sorted(marks)], 2))


class GridMarking(Draft):
    """The answer is the one world that the student's marks leave. Taps make a cross, a tick, then nothing."""

    macro = "grid_marking"
    template = "grid"
    tap = "mark"
    shows_chart = False

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        super().__init__(view, play)
        self.grid = self._told.grid
        self._boxes = {box_key(box): box for box in self.grid.boxes}
        # The student's own marks, in the order that they were made. True is a tick, and False is a cross.
        self.own: dict[Pairing, bool] = {}
        # The box that the last tap crossed, which may be the first half of a tick.
        self._half_ticked: Pairing | None = None
        self._had_a_hint = False

    @property
    def _told(self) -> GridSuspects:
        return cast(GridSuspects, self.view.known)

    @property
    def marks(self) -> dict[Pairing, bool]:
        """Returns the student's own marks, and the crosses in the row and column of each tick."""
        crosses = {}
        for box, is_ticked in self.own.items():
            if is_ticked:
                for item, partner in (box, box[::-1]):
                    for rival in self.grid.category_of(partner).items:
                        crosses[pairing(item, rival.id)] = False
        return crosses | self.own

    def _clash(self, marks: Mapping[Pairing, bool]) -> Feedback:
        """Says so if the marks leave no world, whatever the clues are."""
        if _allowed(self.grid, frozenset(marks.items())):
            return NOTHING
        return found("deduce-marks-clash", _("These marks can’t all be true."))

    @property
    def reply(self) -> list[Feedback]:
        """Returns any warning. The first half of a tick gets none."""
        clash = self._clash({box: mark for box, mark in self.own.items() if box != self._half_ticked})
        return [clash] if clash else []

    @property
    def hinted_clues(self) -> tuple[int, ...]:
        outcome = self.view.outcome
        if outcome is None or outcome.mark != "wrong":
            return ()
        broken = self._told.why_not(world_named(self.grid, self.view.acts[0]))
        return (broken.number,) if broken else ()

    def restore(self, earlier: Choices) -> None:
        """Makes the ticks of the earlier answer, in the blocks of the category that heads the rows."""
        if earlier:
            self._had_a_hint = HINTED in earlier[1:]
            ticks = world_named(self.grid, earlier[0]).ticks
            self.own = {box: True for box in ticks if box.one < self.grid.size}

    @property
    def choices(self) -> Choices:
        worlds = _allowed(self.grid, frozenset(self.own.items()))
        if len(worlds) != 1:
            return ()
        name = stored_name(worlds[0])
        return (name, HINTED) if self._had_a_hint else (name,)

    @property
    def presses(self) -> Presses:
        presses = []
        for box, is_ticked in self.own.items():
            presses += [("mark", box_key(box))] * (2 if is_ticked else 1)
        return presses

    def on_mark(self, key: str) -> None:
        box = self._boxes.get(key)
        if box is None:
            return
        old_mark = self.own.pop(box, None)
        self._half_ticked = None
        if old_mark is None:
            self.own[box] = False
            self._half_ticked = box
        elif not old_mark:
            self.own[box] = True

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(self._clash(self.own) or _("Keep going, until the grid is full."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        """Gives the key the solution as a table, and the steps by which a person can reach it."""
        world = worked.after.solution
        printed.key = _("The solution:")
        printed.key_table = [[capitalized(category.name) for category in world.grid.categories]]
        printed.key_table += [[item.name for item in row] for row in world.rows]
        printed.working = [str(step) for step in worked.after.remaining.explain()]


class WorldSet(SuspectSet):
    """The answer is the worlds of a grid that the student has flipped down, which may be none."""

    @property
    def pickable(self) -> set[str]:
        return {stored_name(world) for world in few_worlds(cast(GridSuspects, self.view.judged))}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        worlds = few_worlds(worked.before.remaining)
        fallen = [stored_name(world) for world in worlds if worked.after.remaining.why_not(world)]
        printed.parts["options"] = [*map(stored_name, worlds)]
        printed.key = "\n".join(map(as_markdown, fallen)) or _("None")
