"""This module counts the worlds that meet some conditions, without listing them.

Each item that a condition names is given a row, one at a time. Partial worlds that later conditions can't
tell apart are merged, and the items that nothing names only multiply the count.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import factorial, prod

from ikyd.rules.grids.conditions import Condition, Quota, Relation, atoms, conjuncts
from ikyd.rules.grids.grid import LogicGrid


def count_worlds(grid: LogicGrid, conditions: Sequence[Condition]) -> int:
    size = grid.size
    parts = [part for condition in conditions for part in conjuncts(condition, grid)]
    compared = Counter(
        category
        for part in parts
        for atom in atoms(part)
        if isinstance(atom, Relation)
        for category, _item in atom.terms
    )
    # The rows are those of the category that is compared most, so its items need no placing.
    anchor = grid.categories[max(compared, key=compared.__getitem__, default=0)]
    fixed = {item.id: item.place for item in anchor.items}
    scopes = [_named(part, grid) - {*fixed} for part in parts]
    if not all(_holds(part, fixed, grid) for part, scope in zip(parts, scopes, strict=True) if not scope):
        return 0
    named = set[int]().union(*scopes)
    near = {item: set[int]().union(*(scope for scope in scopes if item in scope)) for item in named}
    done: set[int] = set()
    held: tuple[int, ...] = ()
    states = Counter({(0, held): 1})

    def width(item: int) -> tuple[int, int, int]:
        now = done | {item}
        begun = {one // size for one in now} & {one // size for one in named - now}
        return sum(bool(near[one] - now) for one in now) + len(begun), -len(near[item] & done), item

    while named - done:
        item = min(named - done, key=width)
        done.add(item)
        seen = (*held, item)
        ready = [part for part, scope in zip(parts, scopes, strict=True) if item in scope and scope <= done]
        held = tuple(one for one in seen if near[one] - done)
        category = grid.category_of(item)
        kept = -1 if any(one.id in named - done for one in category.items) else ~category.bits
        following: Counter[tuple[int, tuple[int, ...]]] = Counter()
        for (taken, rows), ways in states.items():
            for row in range(size):
                bit = 1 << category.items[row].id
                if not taken & bit:
                    row_of = fixed | dict(zip(seen, (*rows, row), strict=True))
                    if all(_holds(part, row_of, grid) for part in ready):
                        following[(taken | bit) & kept, tuple(row_of[one] for one in held)] += ways
        states = following
    others = [category for category in grid.categories if category is not anchor]
    return states.total() * prod(factorial(sum(item.id not in named for item in one.items)) for one in others)


def _named(condition: Condition, grid: LogicGrid) -> set[int]:
    """Returns the ids of the items whose rows settle a condition."""
    named: set[int] = set()
    for atom in atoms(condition):
        if isinstance(atom, Relation):
            for category, item in atom.terms:
                named |= {item, *(one.id for one in grid.categories[category].items)}
        else:
            named |= {*atom}
    return named


def _holds(condition: Condition, row_of: Mapping[int, int], grid: LogicGrid) -> bool:
    if isinstance(condition, Quota):
        return sum(_holds(part, row_of, grid) for part in condition.parts) in condition.numbers
    if isinstance(condition, Relation):
        values = tuple(
            next(one.id for one in grid.categories[category].items if row_of[one.id] == row_of[item])
            for category, item in condition.terms
        )
        return values in condition.allowed
    return row_of[condition.one] == row_of[condition.other]
