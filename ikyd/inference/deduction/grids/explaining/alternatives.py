"""This module reasons about an "either", an "if", a count, or any other join of tests, one side at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, Stroke, covers, marks_of
from ikyd.inference.deduction.grids.explaining.tables import ValueTable
from ikyd.rules.grids.conditions import Condition, Quota, Relation, opposite
from ikyd.rules.grids.grid import LogicGrid, Pairing

Member = TypeVar("Member")


class _Box:
    def __init__(self, box: Pairing) -> None:
        self.box = box
        self.reads = [(box.one, 1 << box.other)]

    def truth(self, marks: PencilMarks) -> bool | None:
        return marks.mark(self.box)

    def forced(self, _marks: PencilMarks, holds: bool) -> list[Stroke] | None:
        return [(self.box.one, 1 << self.box.other, holds)]


class _Test:
    def __init__(self, grid: LogicGrid, relation: Relation) -> None:
        denied = opposite(relation, grid)
        assert isinstance(denied, Relation)
        self.tables = {True: ValueTable(grid, relation), False: ValueTable(grid, denied)}
        apart = [(box.one, 1 << box.other) for table in self.tables.values() for box in table.apart]
        self.reads = [*self.tables[True].terms, *apart]

    def truth(self, marks: PencilMarks) -> bool | None:
        if not self.tables[True].is_open(marks):
            return False
        return None if self.tables[False].is_open(marks) else True

    def forced(self, marks: PencilMarks, holds: bool) -> list[Stroke] | None:
        table = self.tables[holds]
        apart = [(box.one, 1 << box.other, False) for box in table.apart if marks.mark(box) is None]
        return [*(table.forced(marks) or []), *apart]


class Alternatives:
    """So many of its `sides` must be true. `reads` has the boxes that settle them, as items and bitsets."""

    def __init__(self, grid: LogicGrid, condition: Quota) -> None:
        self.grid, self.numbers = grid, condition.numbers
        self.sides = [_side(grid, part) for part in condition.parts]
        self.reads: list[tuple[int, int]] = [read for side in self.sides for read in side.reads]

    def truths(self, marks: PencilMarks) -> list[bool | None]:
        return [side.truth(marks) for side in self.sides]

    def truth(self, marks: PencilMarks) -> bool | None:
        outcomes = {number in self.numbers for number in _possible(self.truths(marks))}
        return outcomes.pop() if len(outcomes) == 1 else None

    def rest_must_be(self, truths: Sequence[bool | None]) -> bool:
        """Says whether the open sides must be true or false, where it is known that they are forced."""
        return _possible(truths)[-1] in self.numbers

    def forced(self, marks: PencilMarks, holds: bool = True) -> list[Stroke] | None:
        """Returns the strokes that it takes for this to be true, or false. Or None, if it can't be."""
        truths = self.truths(marks)
        possible = _possible(truths)
        wanted = [number for number in possible if (number in self.numbers) == holds]
        if not wanted:
            return None
        strokes: list[Stroke] = []
        if wanted in ([possible[0]], [possible[-1]]):
            for side, truth in zip(self.sides, truths, strict=True):
                if truth is None:
                    strokes += side.forced(marks, wanted[0] == possible[-1]) or []
        return strokes

    def reasons(self, marks: PencilMarks, wanted: Sequence[BoxMark]) -> list[BoxMark]:
        """Returns just the marks that force the wanted ones, or with none wanted, that make this false."""

        def is_enough(some: list[BoxMark]) -> bool:
            strokes = self.forced(PencilMarks.on(self.grid, some))
            if not wanted:
                return strokes is None
            return all(covers(strokes or [], mark) for mark in wanted)

        crosses = [(item, marks.crosses(item, bits), False) for item, bits in self.reads]
        ticks = [(item, marks.ticks[item] & bits, True) for item, bits in self.reads]
        return without_needless(marks_of([*crosses, *ticks]), is_enough)


def _side(grid: LogicGrid, condition: Condition) -> _Box | _Test | Alternatives:
    if isinstance(condition, Quota):
        return Alternatives(grid, condition)
    if isinstance(condition, Relation):
        return _Test(grid, condition)
    return _Box(condition)


def _possible(truths: Sequence[bool | None]) -> range:
    """Returns each number of sides that could yet be true."""
    return range(truths.count(True), len(truths) - truths.count(False) + 1)


def without_needless(members: list[Member], is_enough: Callable[[list[Member]], bool]) -> list[Member]:
    """Returns the members that are left once each that can be spared is dropped, from first to last."""
    for member in members.copy():
        rest = [other for other in members if other != member]
        if is_enough(rest):
            members = rest
    return members
