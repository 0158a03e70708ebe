"""This module says what a student's marks leave, whatever the clues are. It is asked at every tap."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ikyd.inference.deduction.grids.allowance import StepAllowance, TooMuchWork
from ikyd.inference.deduction.grids.counting.network import network_of
from ikyd.inference.deduction.grids.counting.planning import first_plan
from ikyd.inference.deduction.grids.counting.sweeping import swept_count
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import marked
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World

# Each of these is worth about a hundredth of a second.
_MOST_STEPS = 20_000
_DEAREST_PLAN = 10_000


class LeftByMarks(NamedTuple):
    # How many worlds agree with the marks, or None if that would take too long to tell.
    total: int | None
    # The world, if there is just one.
    only: World | None = None


def left_by(grid: LogicGrid, marks: Mapping[Pairing, bool]) -> LeftByMarks:
    return _left_by(grid, tuple(sorted(marks.items())))


@lru_cache(maxsize=128)
def _left_by(grid: LogicGrid, marks: tuple[tuple[Pairing, bool], ...]) -> LeftByMarks:
    conditions = [marked(*mark) for mark in marks]
    with suppress(TooMuchWork):
        search = WorldSearch(grid, StepAllowance(_MOST_STEPS))
        start = search.start(search.sieves(conditions))
        if not (start and search.find(start)):
            return LeftByMarks(0)
        first, *others = islice(search.worlds(start), 2)
        if not others:
            return LeftByMarks(1, search.as_world(first))
        # The rows are best named by the category that has the most marks.
        named = Counter(item // grid.size for box, _holds in marks for item in box)
        anchor = max(range(len(grid.categories)), key=named.__getitem__)
        plan = first_plan(network_of(grid, conditions, start.boxes, anchor, StepAllowance(_MOST_STEPS)))
        if plan.cost <= _DEAREST_PLAN:
            return LeftByMarks(swept_count(plan))
    return LeftByMarks(None)
