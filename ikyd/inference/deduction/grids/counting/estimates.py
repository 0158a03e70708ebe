"""This module estimates how many ways there are to give values to some of a network's variables.

Sets of variables are bitsets here, and every estimate is a number of bits. A bad estimate costs time, and
can't change the count.
"""

from collections.abc import Iterable
from math import log2

from ikyd.common.bitsets import members
from ikyd.inference.deduction.grids.counting.network import Network

# Tables often rule out the same combinations, so each counts for less than it would alone.
_WEIGHT_OF_A_TABLE = 0.85


class NetworkEstimates:
    """All the plans for one network share its estimates, since each asks for much the same ones."""

    def __init__(self, network: Network) -> None:
        self.network = network
        network.allowance.spend(10 * (len(network.variables) + len(network.tables)))
        self.everything = _bitset(network.variables)
        self.scopes = [_bitset(table.axes) for table in network.tables]
        # Each group's variables, and how many rows they have among them.
        self.groups = [
            (group, len({row for one in members(group) for row in network.values[one]}))
            for some in network.groups
            if (group := _bitset(some) & self.everything).bit_count() > 1
        ]
        # For each variable: those that share a table with it, and those that share a table or a group.
        self.near = {one: 1 << one for one in network.variables}
        # For each variable's tables: the place, the other variables, and what it is known to add to those.
        self._tables: dict[int, list[tuple[int, int, dict[int, float]]]] = {one: [] for one in self.near}
        for place, (table, scope) in enumerate(zip(network.tables, self.scopes, strict=True)):
            for one in table.axes:
                self._tables[one].append((place, scope ^ 1 << one, {}))
                self.near[one] |= scope
        self._related = dict(self.near)
        for group, _rows in self.groups:
            for one in members(group):
                self._related[one] |= group
        self._gains: dict[int, dict[int, float]] = {one: {} for one in self.near}
        self._shares: dict[tuple[int, int], float] = {}

    def gain(self, variable: int, others: int) -> float:
        """Returns the bits that a variable adds to the ways of giving values to some others."""
        others &= self._related[variable]
        gain = self._gains[variable].get(others)
        if gain is not None:
            return gain
        self.network.allowance.spend(2 + len(self._tables[variable]) // 6)
        gain = log2(len(self.network.values[variable]))
        for group, rows in self.groups:
            if group >> variable & 1:
                gain += log2(max(1, rows - (group & others).bit_count()) / rows)
        for place, scope, known in self._tables[variable]:
            some = others & scope
            if some not in known:
                known[some] = self._share(place, some | 1 << variable) - self._share(place, some)
            gain += known[some]
        self._gains[variable][others] = gain
        return gain

    def _share(self, place: int, variables: int) -> float:
        """Returns the share of some variables' combinations that a table allows. In bits it is 0 or less."""
        if not variables:
            return 0
        if (place, variables) not in self._shares:
            table = self.network.tables[place]
            self.network.allowance.spend(3 * len(table.axes))
            cells, combinations = table.cells, 1
            for one, axis in table.axes.items():
                if variables >> one & 1:
                    combinations *= len(axis.slices)
                else:
                    cells = axis.merged(cells)
            self._shares[place, variables] = _WEIGHT_OF_A_TABLE * log2(cells.bit_count() / combinations or 1)
        return self._shares[place, variables]


def _bitset(variables: Iterable[int]) -> int:
    return sum(1 << variable for variable in variables)
