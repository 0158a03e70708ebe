"""A condition is what a grid's rule means, with no arithmetic left in it. It has one of three shapes.

Counting, searching and hints work on conditions, while sentences are made from the rule as it was written.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World


@dataclass(frozen=True)
class Relation:
    """A relation lists the values that some terms, such as age(cat) and age(dog), may have together."""

    # Each term is a category's place and the id of an item of another category.
    terms: tuple[tuple[int, int], ...]
    # Each has the id of an item for every term, from that term's category.
    allowed: frozenset[tuple[int, ...]]


@dataclass(frozen=True)
class Quota:
    """A quota holds if the number of its parts that hold is one of its `numbers`.

    So it serves for "not", "and", "or", "iff", "xor" and "count".
    """

    parts: tuple[Condition, ...]
    numbers: frozenset[int]

    @property
    def wants_all(self) -> bool:
        return self.numbers == {len(self.parts)}

    @property
    def wants_none(self) -> bool:
        return self.numbers == {0}


Condition = Pairing | Relation | Quota

ALWAYS = Quota((), frozenset({0}))
NEVER = Quota((), frozenset())


def quota(parts: Iterable[Condition], numbers: Iterable[int]) -> Condition:
    """Returns the simplest form of the condition that so many of the parts hold."""
    sure = 0
    open_parts = []
    for part in parts:
        if not isinstance(part, Quota) or part.parts:
            open_parts.append(part)
        elif part == ALWAYS:
            sure += 1
    wanted = frozenset(number - sure for number in numbers if 0 <= number - sure <= len(open_parts))
    if not wanted:
        return NEVER
    if len(wanted) > len(open_parts):
        return ALWAYS
    if len(open_parts) == 1 and wanted == {1}:
        return open_parts[0]
    return Quota(tuple(open_parts), wanted)


def all_of(parts: Iterable[Condition]) -> Condition:
    parts = tuple(parts)
    return quota(parts, [len(parts)])


def any_of(parts: Iterable[Condition]) -> Condition:
    parts = tuple(parts)
    return quota(parts, range(1, len(parts) + 1))


def opposite(condition: Condition, grid: LogicGrid) -> Condition:
    """Returns the condition that holds in just the worlds where this one doesn't."""
    if isinstance(condition, Quota):
        return quota(condition.parts, {*range(len(condition.parts) + 1)} - condition.numbers)
    if isinstance(condition, Relation):
        choices = [
            [item.id for item in grid.categories[category].items] for category, _item in condition.terms
        ]
        return Relation(condition.terms, frozenset(product(*choices)) - condition.allowed)
    return quota([condition], [0])


def marked(box: Pairing, holds: bool) -> Condition:
    """Returns what a tick or a cross in a box says."""
    return box if holds else quota([box], [0])


def conjuncts(condition: Condition, grid: LogicGrid) -> Iterator[Condition]:
    """Yields the smallest conditions that must all hold for this one to hold."""
    if isinstance(condition, Quota) and condition.wants_all:
        for part in condition.parts:
            yield from conjuncts(part, grid)
    elif isinstance(condition, Quota) and condition.wants_none:
        for part in condition.parts:
            if isinstance(part, Pairing):
                yield opposite(part, grid)
            else:
                yield from conjuncts(opposite(part, grid), grid)
    else:
        yield condition


def atoms(condition: Condition) -> Iterator[Pairing | Relation]:
    """Yields each pairing and relation within a condition."""
    if isinstance(condition, Quota):
        for part in condition.parts:
            yield from atoms(part)
    else:
        yield condition


def holds_in(condition: Condition, world: World) -> bool:
    if isinstance(condition, Quota):
        return sum(holds_in(part, world) for part in condition.parts) in condition.numbers
    if isinstance(condition, Relation):
        return (
            tuple(world.partner(item, category).id for category, item in condition.terms) in condition.allowed
        )
    return world.has(condition)
