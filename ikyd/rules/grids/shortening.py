"""This module finds the short way to say a rule that goes through the rows one by one, or pair by pair.

It goes by meaning, and not by how the rule is spelled: a short form must hold in just the same worlds.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, permutations, product
from math import factorial
from operator import and_, or_

from ikyd.common.bitsets import tally
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number
from ikyd.rules.grids.binding import read_grid_formula
from ikyd.rules.grids.conditions import Condition, Quota, Relation, atoms, conjuncts
from ikyd.rules.grids.grid import Category, LogicGrid
from ikyd.rules.grids.meaning import condition_of
from ikyd.rules.grids.readings import ClueReading

# The categories that a rule speaks of may have this many worlds, as three categories of five items do.
_MOST_WORLDS = 2_000_000
_MOST_ITEMS = 7
# A short form that joins items has up to this many.
_MOST_JOINED = 4


def shortened(formula: s.Formula, grid: LogicGrid) -> s.Formula:
    """Returns the formula, with a short form for the whole of it or for any of its parts that has one."""
    if isinstance(formula, s.Test):
        return formula
    condition = condition_of(formula, grid)
    # Anything briefer is short already. A list of plain facts is best read one fact at a time.
    if len({*atoms(condition)}) <= 2 or all(len([*atoms(part)]) == 1 for part in conjuncts(condition, grid)):
        return formula
    return _short_form(condition, grid) or s.with_parts(formula, lambda part: shortened(part, grid))


@lru_cache(maxsize=128)
def _where_placed(size: int, categories: int, at: int, row: int, place: int) -> int:
    """Returns the bitset of the worlds of some categories in which a row has an item of one of them."""
    orders = factorial(size)
    run = orders ** (categories - at - 1)
    digits = "".join(("1" if order[row] == place else "0") * run for order in permutations(range(size)))
    return int(digits * orders**at, 2)


class _PartialWorlds:
    """These are the ways to fill just some of a grid's categories. A set of them is a bitset."""

    def __init__(self, grid: LogicGrid, categories: Sequence[int]) -> None:
        self._grid, self._categories = grid, categories
        self.everything = (1 << factorial(grid.size) ** len(categories)) - 1
        self._boxes: dict[tuple[int, int], int] = {}

    def _in_row(self, item: int, row: int) -> int:
        category, place = divmod(item, self._grid.size)
        if category == 0:
            return self.everything if place == row else 0
        at = self._categories.index(category)
        return _where_placed(self._grid.size, len(self._categories), at, row, place)

    def together(self, one: int, other: int) -> int:
        if (one, other) not in self._boxes:
            rows = (self._in_row(one, row) & self._in_row(other, row) for row in range(self._grid.size))
            self._boxes[one, other] = reduce(or_, rows)
        return self._boxes[one, other]

    def where(self, condition: Condition) -> int:
        if isinstance(condition, Quota):
            by_number = tally(map(self.where, condition.parts), self.everything)
            return reduce(or_, (by_number.get(number, 0) for number in condition.numbers), 0)
        if isinstance(condition, Relation):
            items = [item for _category, item in condition.terms]
            cases = (reduce(and_, map(self.together, items, values)) for values in condition.allowed)
            return reduce(or_, cases, 0)
        return self.together(*condition)


def _short_form(condition: Condition, grid: LogicGrid) -> s.Formula | None:
    items: dict[int, None] = {}
    places = set()
    for atom in atoms(condition):
        if isinstance(atom, Relation):
            items |= dict.fromkeys(item for _category, item in atom.terms)
            places |= {category for category, _item in atom.terms}
            if len(atom.terms) == 1:
                items |= dict.fromkeys(sorted(value for (value,) in atom.allowed))
        else:
            items |= dict.fromkeys(atom)
    categories = sorted((places | {grid.items[item].category for item in items}) - {0})
    if grid.size > _MOST_ITEMS or factorial(grid.size) ** len(categories) > _MOST_WORLDS:
        return None
    worlds = _PartialWorlds(grid, categories)
    truth = worlds.where(condition)
    if truth in (0, worlds.everything):
        return None
    readings = [*_joins([item for item in items if item >= grid.size], grid)]
    for place in categories:
        scale = grid.categories[place]
        others = [item for item in items if grid.items[item].category != place]
        # Only a rule about whoever has something goes through rows that it is not about.
        things = [item for item in others if item >= grid.size]
        if len(things) <= 2 and (things or len(others) == 2):
            for pair in combinations(others, 2):
                if {*things} <= {*pair}:
                    readings += _comparisons(worlds, truth, scale, *pair)
    for reading in readings:
        formula = read_grid_formula(reading.rule_text(grid), grid)
        if worlds.where(condition_of(formula, grid)) == truth:
            return formula
    return None


def _joins(things: Sequence[int], grid: LogicGrid) -> Iterator[ClueReading]:
    """Yields each way to say that one of these items goes with another, or with one of the others."""
    if not 2 <= len(things) <= _MOST_JOINED:
        return
    for first, holds in product(things, (True, False)):
        rest = [item for item in things if item != first]
        if any(grid.category_of(item) is grid.category_of(first) for item in rest):
            continue
        if len(rest) == 1:
            yield ClueReading("is", (first, *rest), holds)
        else:
            yield ClueReading("any", (first, *rest), holds)
            yield ClueReading("either", (first, *rest), holds)


def _comparisons(
    worlds: _PartialWorlds, truth: int, scale: Category, one: int, other: int
) -> list[ClueReading]:
    """Returns the comparisons that a rule might be, if it depends only on where two items are on a scale."""
    gaps: dict[bool, list[Number]] = {True: [], False: []}
    for first, second in product(scale.items, repeat=2):
        cases = worlds.together(one, first.id) & worlds.together(other, second.id)
        if cases & truth not in (0, cases):
            return []
        if cases:
            gaps[bool(cases & truth)].append((first.amount or 0) - (second.amount or 0))
    # A case or two among words, such as pets, may follow their listed order by chance.
    if not scale.is_measured and len(gaps[True]) <= 2:
        return []
    readings = []
    for holds, some in gaps.items():
        pair = (one, other) if max(some) > 0 else (other, one)
        least = min(max(gap, -gap) for gap in some)
        readings.append(ClueReading("comparison", pair, holds, scale.place))
        if least:
            readings.append(ClueReading("comparison", pair, holds, scale.place, least))
            readings.append(ClueReading("beside", pair, holds, scale.place, least))
            readings.append(ClueReading("comparison", pair, holds, scale.place, least, limit="at least"))
    return readings
