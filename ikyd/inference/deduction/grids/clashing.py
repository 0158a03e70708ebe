"""This module finds which of a student's marks can't all be true, whatever the clues are."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache

from ikyd.inference.deduction.grids.allowance import TooMuchWork
from ikyd.inference.deduction.grids.searching import find_world
from ikyd.rules.grids.conditions import marked
from ikyd.rules.grids.grid import LogicGrid, Pairing


def clashing(grid: LogicGrid, marks: Mapping[Pairing, bool]) -> frozenset[Pairing]:
    """Returns some of the marks that leave no world, with none to spare. The latest marks are preferred."""
    try:
        return _clashing(grid, tuple(reversed([*marks.items()])))
    except TooMuchWork:
        return frozenset()


@lru_cache(maxsize=32)
def _clashing(grid: LogicGrid, marks: tuple[tuple[Pairing, bool], ...]) -> frozenset[Pairing]:
    needed: list[tuple[Pairing, bool]] = []

    def clash_with_first(count: int) -> bool:
        return not find_world(grid, [marked(*mark) for mark in (*needed, *marks[:count])])

    # The last of the fewest marks that clash can't be spared, and the rest of the clash comes before it.
    count = len(marks)
    while count := bisect_left(range(count), True, key=clash_with_first):
        count -= 1
        needed.append(marks[count])
    return frozenset(box for box, _holds in needed)
