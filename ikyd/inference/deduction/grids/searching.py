"""This module finds a world that meets some conditions, by narrowing a whole grid and trying a box."""

from collections.abc import Iterable, Sequence

from ikyd.common.bitsets import members
from ikyd.rules.grids.conditions import Condition, Quota, Relation, conjuncts, marked
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World


class _DeadEnd(Exception):
    """No world agrees with the marks so far."""


class _Search:
    """For each item, `may` has the bitset of the items that it may still go with, itself included."""

    def __init__(self, grid: LogicGrid, conditions: Sequence[Condition], may: list[int]) -> None:
        self.grid, self.conditions, self.may = grid, conditions, may

    def keep(self, item: int, kept: int) -> None:
        for other in members(self.may[item] & ~kept):
            self.may[other] &= ~(1 << item)
        self.may[item] &= kept

    def narrow(self) -> None:
        before = None
        while before != self.may:
            before = self.may.copy()
            for condition in self.conditions:
                self.force(condition, True)
            for item in range(len(self.may)):
                for category in self.grid.categories:
                    partners = [*members(self.may[item] & category.bits)]
                    if not partners:
                        raise _DeadEnd
                    reach = 0
                    for partner in partners:
                        reach |= self.may[partner]
                    self.keep(item, reach)
                    if len(partners) == 1:
                        self.keep(partners[0], self.may[item])

    def open_rows(self, relation: Relation) -> list[tuple[int, ...]]:
        items = [item for _category, item in relation.terms]
        return [
            row
            for row in relation.allowed
            if all(self.may[item] >> value & 1 for item, value in zip(items, row, strict=True))
        ]

    def truth(self, condition: Condition) -> bool | None:
        if isinstance(condition, Quota):
            truths = [self.truth(part) for part in condition.parts]
            possible = {*range(truths.count(True), len(truths) - truths.count(False) + 1)}
            return True if possible <= condition.numbers else None if possible & condition.numbers else False
        if isinstance(condition, Relation):
            ways = 1
            for category, item in condition.terms:
                ways *= (self.may[item] & self.grid.categories[category].bits).bit_count()
            rows = len(self.open_rows(condition))
            return False if not rows else True if rows == ways else None
        partners = self.may[condition.one] & self.grid.category_of(condition.other).bits
        return (
            True if partners == 1 << condition.other else None if partners >> condition.other & 1 else False
        )

    def force(self, condition: Condition, holds: bool) -> None:
        truth = self.truth(condition)
        if truth is not None:
            if truth != holds:
                raise _DeadEnd
        elif isinstance(condition, Quota):
            truths = [self.truth(part) for part in condition.parts]
            low, high = truths.count(True), len(truths) - truths.count(False)
            wanted = [number for number in range(low, high + 1) if (number in condition.numbers) == holds]
            if wanted in ([low], [high]):
                for part, known in zip(condition.parts, truths, strict=True):
                    if known is None:
                        self.force(part, wanted == [high])
        elif isinstance(condition, Relation):
            if holds:
                rows = self.open_rows(condition)
                for at, (category, item) in enumerate(condition.terms):
                    self.keep(
                        item, ~self.grid.categories[category].bits | sum({1 << row[at] for row in rows})
                    )
        elif holds:
            self.keep(condition.one, ~self.grid.category_of(condition.other).bits | 1 << condition.other)
        else:
            self.keep(condition.one, ~(1 << condition.other))

    def world(self, shunned: Sequence[int]) -> World | None:
        try:
            self.narrow()
        except _DeadEnd:
            return None
        choices = [
            (partners.bit_count(), item, partners)
            for item, may in enumerate(self.may)
            for category in self.grid.categories
            if (partners := may & category.bits).bit_count() > 1
        ]
        if not choices:
            return World.of_rows(self.grid, [[*members(may)] for may in self.may[: self.grid.size]])
        _count, item, partners = min(choices)
        for partner in sorted(members(partners), key=lambda other: shunned[item] >> other & 1):
            trial = _Search(self.grid, self.conditions, self.may.copy())
            trial.force(Pairing(item, partner), True)
            if world := trial.world(shunned):
                return world
        return None


def find_world(grid: LogicGrid, conditions: Iterable[Condition], shunned: Sequence[int] = ()) -> World | None:
    """Returns a world in which all the conditions hold, or None if there is none."""
    everything = (1 << len(grid.items)) - 1
    may = [everything & ~grid.category_of(item.id).bits | 1 << item.id for item in grid.items]
    parts = [part for condition in conditions for part in conjuncts(condition, grid)]
    return _Search(grid, parts, may).world(shunned or [0] * len(may))


def settled_marks(grid: LogicGrid, conditions: Sequence[Condition]) -> dict[Pairing, bool]:
    """Returns the mark of each box on which all the worlds that meet the conditions agree."""
    world = find_world(grid, conditions)
    if world is None:
        return {}
    marks = {box: world.has(box) for box in grid.boxes}
    seen = [0] * len(grid.items)
    for box in grid.boxes:
        if box in marks and (other := find_world(grid, [*conditions, marked(box, not marks[box])], seen)):
            marks = {one: holds for one, holds in marks.items() if other.has(one) == holds}
            for one, two in other.ticks:
                seen[one] |= 1 << two
                seen[two] |= 1 << one
    return marks
