"""A table says which values some variables may have together. It has a bit for each combination."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from math import prod
from typing import NamedTuple


class TableAxis(NamedTuple):
    """An axis is one variable of a table. A *choice* is the place of a value among the variable's values."""

    # How far apart the cells of two neighboring choices are, and the cells of each choice.
    stride: int
    slices: tuple[int, ...]

    def given(self, cells: int, choice: int) -> int:
        """Returns the cells of one choice, moved to where the first choice's are."""
        return (cells & self.slices[choice]) >> choice * self.stride

    def merged(self, cells: int) -> int:
        """Returns the cells of all the choices together, where the first choice's are."""
        merged = 0
        for choice in range(len(self.slices)):
            merged |= cells >> choice * self.stride
        return merged & self.slices[0]

    def matters(self, cells: int) -> bool:
        """Says whether the cells of any choice differ from the next one's."""
        return bool((cells ^ cells >> self.stride) & ~self.slices[-1])

    def choices(self, cells: int) -> int:
        """Returns the bitset of the choices that have any of the cells."""
        choices = 0
        for choice, some in enumerate(self.slices):
            if cells & some:
                choices |= 1 << choice
        return choices


@lru_cache(maxsize=128)
def axes_of(sizes: tuple[int, ...]) -> tuple[TableAxis, ...]:
    """Returns the axes of a table whose variables have so many values each."""
    everything = (1 << prod(sizes)) - 1
    axes = []
    stride = 1
    for size in sizes:
        # The division gives a bit at the start of each run through all the choices.
        first = everything // ((1 << stride * size) - 1) * ((1 << stride) - 1)
        axes.append(TableAxis(stride, tuple(first << choice * stride for choice in range(size))))
        stride *= size
    return tuple(axes)


class CellTable(NamedTuple):
    # The axis of each variable, and the bitset of the combinations that are allowed.
    axes: Mapping[int, TableAxis]
    cells: int

    def given(self, choices: Mapping[int, int]) -> int:
        """Returns the cells that are left once some variables have made these choices."""
        cells = self.cells
        for variable, axis in self.axes.items():
            if variable in choices:
                cells = axis.given(cells, choices[variable])
        return cells

    def without(self, variable: int) -> CellTable:
        """Returns what it allows of the other variables, for some value of this one."""
        cells = self.axes[variable].merged(self.cells)
        return CellTable({one: axis for one, axis in self.axes.items() if one != variable}, cells)

    def trimmed(self) -> CellTable:
        """Returns it without the variables that make no difference."""
        table = self
        for variable, axis in self.axes.items():
            if not axis.matters(self.cells):
                table = table.without(variable)
        return table
