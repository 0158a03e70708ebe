"""This module turns a grid's conditions into variables, and tables of the values that they may have.

One category, the *anchor*, names the rows. Each item that a condition names has a variable for its row. The
other items of its category fill the rows that are left in any order, which only multiplies the count.

A comparison in the anchor is one of rows. For a comparison in another category, such as age(cat) > age(dog),
each item concerned has a second variable for its age. Two items have the same age just if they have the same
row, and the ages that none of them has again fill the rest in any order.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import factorial, prod
from typing import NamedTuple

from ikyd.common.bitsets import members, tally
from ikyd.inference.deduction.grids.allowance import Allowance
from ikyd.inference.deduction.grids.box_bits import box_bits
from ikyd.inference.deduction.grids.counting.cell_tables import CellTable, TableAxis, axes_of
from ikyd.rules.grids.conditions import Condition, Quota, Relation, atoms
from ikyd.rules.grids.grid import LogicGrid

# A test with more combinations than this is split into several.
_MOST_CELLS = 10_000


class _Listed(NamedTuple):
    """This tests that some variables have one of the listed combinations of values."""

    variables: tuple[int, ...]
    allowed: Collection[tuple[int, ...]]


class _Counted(NamedTuple):
    """This tests that the number of its parts that pass is one of its numbers."""

    parts: Sequence[_Listed | _Counted]
    numbers: Collection[int]


_VariableTest = _Listed | _Counted


@dataclass(frozen=True, eq=False)
class Network:
    """Its count is the number of ways to give values to its variables, times the ways to fill the rest."""

    # The number of rows, and the values that each variable may have. A variable is its place in that list.
    size: int
    values: list[tuple[int, ...]]
    # The variables that have a choice of values.
    variables: list[int]
    tables: list[CellTable]
    # Each group has the rows of one category's items, which must all differ.
    groups: list[set[int]]
    # Each scale has the second variables of one compared category.
    scales: list[set[int]]
    # The ways to place the unnamed items of the categories that are not compared.
    fillings: int
    allowance: Allowance


def network_of(
    grid: LogicGrid, conditions: Sequence[Condition], boxes: int, anchor: int, allowance: Allowance
) -> Network:
    """Returns the network of some conditions. `boxes` is what a search has narrowed them to."""
    draft = _NetworkDraft(grid, conditions, boxes, anchor, allowance)
    variables = [variable for variable, values in enumerate(draft.values) if len(values) > 1]
    return Network(
        grid.size,
        draft.values,
        variables,
        draft.tables,
        draft.groups,
        draft.scales,
        draft.fillings,
        allowance,
    )


class _NetworkDraft:
    def __init__(
        self, grid: LogicGrid, conditions: Sequence[Condition], boxes: int, anchor: int, allowance: Allowance
    ) -> None:
        self.allowance = allowance
        self.size = grid.size
        self.values: list[tuple[int, ...]] = []
        self.tables: list[CellTable] = []
        self.groups: list[set[int]] = []
        self.scales: list[set[int]] = []
        self.fillings = 1
        self._bits = box_bits(len(grid.categories), grid.size)
        self._boxes = boxes
        self._anchor = anchor
        self._variables: dict[tuple[int, int], int] = {}
        self._equal = {(value, value) for value in range(grid.size)}

        named, compared = _mentions(conditions)
        for category in range(len(grid.categories)):
            if category == anchor:
                continue
            items = {item for item in named if item // self.size == category}
            self.groups.append({self._variable(anchor, item) for item in items})
            if category in compared:
                self._add_scale(category, items | compared[category])
            else:
                self.fillings *= factorial(self.size - len(items))
        for condition in conditions:
            self._require(self._test(condition))

    def _variable(self, category: int, item: int) -> int:
        """Returns the variable for an item's partner in a category. Items that go together share theirs."""
        if (category, item) not in self._variables:
            variable = self._new_variable([*members(self._bits.partners(self._boxes, item, category))])
            for other in range(len(self._bits.items) // self.size):
                partners = self._bits.partners(self._boxes, item, other)
                if partners.bit_count() == 1:
                    self._variables[category, other * self.size + partners.bit_length() - 1] = variable
        return self._variables[category, item]

    def _new_variable(self, values: Sequence[int]) -> int:
        self.values.append(tuple(values))
        return len(self.values) - 1

    def _add_scale(self, category: int, items: set[int]) -> None:
        """Ties the items' partners in a compared category to their rows."""
        by_variable = {self._variable(category, item): item for item in sorted(items)}
        self.scales.append({*by_variable})
        settled = {item for variable, item in by_variable.items() if len(self.values[variable]) == 1}
        for one, other in combinations(by_variable.values(), 2):
            # If all the values but one have an owner, then the ties to those owners say it all.
            if len(settled) >= self.size - 1 and settled.isdisjoint((one, other)):
                continue
            same_row, same_value = self._same(self._anchor, one, other), self._same(category, one, other)
            if self._boxes & self._bits.box(one, other):
                self._require(_Counted([same_row, same_value], [0, 2]))
                continue
            self._require(_Counted([same_value], [0]))
            # Two items of one category are kept apart by their group.
            if one // self.size != other // self.size:
                self._require(_Counted([same_row], [0]))

    def _same(self, category: int, one: int, other: int) -> _Listed:
        return _Listed((self._variable(category, one), self._variable(category, other)), self._equal)

    def _test(self, condition: Condition) -> _VariableTest:
        if isinstance(condition, Quota):
            return _Counted([self._test(part) for part in condition.parts], condition.numbers)
        if isinstance(condition, Relation):
            variables = tuple(self._variable(*term) for term in condition.terms)
            return _Listed(variables, [tuple(item % self.size for item in row) for row in condition.allowed])
        return self._same(self._anchor, *condition)

    def _require(self, test: _VariableTest) -> None:
        table = self._table(self._small(test)).trimmed()
        if table.axes:
            self.tables.append(table)
        elif not table.cells:
            self.fillings = 0

    def _small(self, test: _VariableTest) -> _VariableTest:
        """Returns a test that is small enough for a table, by keeping a running total of a large one's parts.

        The new variables follow from the others, so they don't change the count.
        """
        cells = prod(len(self.values[variable]) for variable in {*_variables_of(test)})
        if isinstance(test, _Listed) or cells <= _MOST_CELLS:
            return test
        # From this total on, a further part makes no difference.
        enough = len(test.parts)
        while enough and (enough in test.numbers) == (enough - 1 in test.numbers):
            enough -= 1
        total = self._new_variable([0])
        for part in test.parts:
            passes = self._new_variable([0, 1])
            self.tables.append(self._table(_Counted([self._small(part), _Listed((passes,), [(1,)])], [0, 2])))
            sums = [(old, one, min(old + one, enough)) for old in self.values[total] for one in (0, 1)]
            following = self._new_variable(range(sums[-1][-1] + 1))
            self._require(_Listed((total, passes, following), sums))
            total = following
        return _Listed((total,), [(number,) for number in test.numbers])

    def _table(self, test: _VariableTest) -> CellTable:
        variables = sorted({*_variables_of(test)})
        sizes = tuple(len(self.values[variable]) for variable in variables)
        axes = dict(zip(variables, axes_of(sizes), strict=True))
        self.allowance.spend(20 + 10 * len(variables))
        cells = self._cells(test, axes, (1 << prod(sizes)) - 1)
        return CellTable({variable: axis for variable, axis in axes.items() if len(axis.slices) > 1}, cells)

    def _cells(self, test: _VariableTest, axes: dict[int, TableAxis], everything: int) -> int:
        if isinstance(test, _Counted):
            by_number = tally([self._cells(part, axes, everything) for part in test.parts], everything)
            return sum(cells for number, cells in by_number.items() if number in test.numbers)
        self.allowance.spend(5 + len(test.allowed))
        slices = [dict(zip(self.values[one], axes[one].slices, strict=True)) for one in test.variables]
        cells = 0
        for row in test.allowed:
            some = everything
            for by_value, value in zip(slices, row, strict=True):
                some &= by_value.get(value, 0)
            cells |= some
        return cells


def _variables_of(test: _VariableTest) -> Iterator[int]:
    if isinstance(test, _Listed):
        yield from test.variables
    else:
        for part in test.parts:
            yield from _variables_of(part)


def _mentions(conditions: Sequence[Condition]) -> tuple[set[int], dict[int, set[int]]]:
    """Returns the items that the conditions name, and by category those whose partners there are compared."""
    named: set[int] = set()
    compared: dict[int, set[int]] = {}
    for condition in conditions:
        for atom in atoms(condition):
            if isinstance(atom, Relation):
                for category, item in atom.terms:
                    named.add(item)
                    compared.setdefault(category, set()).add(item)
            else:
                named.update(atom)
    return named, compared
