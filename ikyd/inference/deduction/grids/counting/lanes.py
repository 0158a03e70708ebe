"""This module counts for every combination of a few variables at once, so that no state need hold them.

Each combination is a *lane*. The ways to reach a state are then one long int, with a number for each lane,
and Python adds or masks a hundred of those in little more time than one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import factorial

from ikyd.inference.deduction.grids.counting.cell_tables import CellTable
from ikyd.inference.deduction.grids.counting.network import Network


def beside_lanes(network: Network, in_lanes: Sequence[int]) -> Network:
    """Returns what the states must still see to. Its tables allow whatever is allowed in any lane."""
    gone = {*in_lanes}
    tables = []
    for table in network.tables:
        for variable in gone.intersection(table.axes):
            table = table.without(variable)
        if table.axes:
            tables.append(table)
    return replace(
        network,
        variables=[variable for variable in network.variables if variable not in gone],
        tables=tables,
        groups=[group - gone for group in network.groups],
    )


def lanes_of(network: Network, in_lanes: Sequence[int]) -> list[dict[int, int]]:
    """Returns each combination of choices that these variables' own groups and tables allow."""
    values = network.values
    apart = [pair for pair in combinations(in_lanes, 2) if _are_apart(network, *pair)]
    tables = [table for table in network.tables if table.axes.keys() <= {*in_lanes}]
    lanes: list[dict[int, int]] = [{}]
    for variable in in_lanes:
        lanes = [{**lane, variable: choice} for lane in lanes for choice in range(len(values[variable]))]
        network.allowance.spend(len(lanes))
        for one, other in apart:
            if other == variable:
                lanes = [lane for lane in lanes if values[one][lane[one]] != values[other][lane[other]]]
        for table in tables:
            if variable in table.axes:
                lanes = [lane for lane in lanes if table.given(lane)]
    return lanes


def _are_apart(network: Network, one: int, other: int) -> bool:
    return any(one in group and other in group for group in network.groups)


class Lanes:
    """A *mask* has all the bits of some lanes. With no variable there is one lane, and ways are plain."""

    def __init__(self, network: Network, lanes: Sequence[Mapping[int, int]], order: Sequence[int]) -> None:
        self._network = network
        in_lanes = [*lanes[0]]
        self._width = _most_ways(beside_lanes(network, in_lanes), order).bit_length()
        self._one_lane = (1 << self._width) - 1
        self.bits = self._width * len(lanes)
        self.everywhere = (1 << self.bits) - 1
        # At the start, there is one way in each lane.
        self.start = self.everywhere // self._one_lane
        # By each variable and choice, the mask of the lanes that have it.
        self._having = {variable: [0] * len(network.values[variable]) for variable in in_lanes}
        for place, lane in enumerate(lanes):
            for variable, choice in lane.items():
                self._having[variable][choice] |= self._one_lane << place * self._width
        # Each table that ties the lanes to other variables, with those variables in order.
        self.ties = [
            (table, others)
            for table in network.tables
            if 0 < len(others := [one for one in order if one in table.axes]) < len(table.axes)
        ]
        self._allowing: dict[tuple[int, ...], int] = {}

    def total(self, ways: int) -> int:
        return sum(ways >> at & self._one_lane for at in range(0, self.bits, self._width))

    def free_for(self, variable: int, value: int) -> int:
        """Returns the mask of the lanes in which no variable of the same group has taken a value."""
        mask = self.everywhere
        for other, masks in self._having.items():
            values = self._network.values[other]
            if value in values and _are_apart(self._network, variable, other):
                mask &= self.everywhere ^ masks[values.index(value)]
        return mask

    def allowing(self, table: CellTable, choices: Mapping[int, int]) -> int:
        """Returns the mask of the lanes in which a table allows these choices of its other variables."""
        key = (id(table), table.given(choices))
        if key not in self._allowing:
            variables = [variable for variable in table.axes if variable in self._having]
            mask = 0
            for lane in product(*(range(len(self._having[variable])) for variable in variables)):
                self._network.allowance.spend(3)
                if table.given({**choices, **dict(zip(variables, lane, strict=True))}):
                    some = self.everywhere
                    for variable, choice in zip(variables, lane, strict=True):
                        some &= self._having[variable][choice]
                    mask |= some
            self._allowing[key] = mask
        return self._allowing[key]


def _most_ways(network: Network, order: Sequence[int]) -> int:
    """Returns a number that the ways in one lane can never pass."""
    most = 1
    for scale in network.scales:
        settled = {network.values[one] for one in scale if len(network.values[one]) == 1}
        most *= factorial(network.size - len(settled))
    for place, variable in enumerate(order):
        choices = len(network.values[variable])
        for group in network.groups:
            if variable in group:
                choices = min(choices, network.size - len(group.intersection(order[:place])))
        most *= max(choices, 1)
    return most
