"""This module chooses the order in which a count gives values to a network's variables.

The order decides whether a count makes a thousand states or a billion. A state must tell apart the values of
the variables that are *waiting*, as they share a table with one that has no value yet. It must also know
which rows are taken in each group that is half done. Sets of variables are bitsets here, and every estimate
is a number of bits. A bad estimate costs time, and can't change the count.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from heapq import nsmallest
from itertools import accumulate
from math import comb, log2
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.inference.deduction.grids.counting.lanes import beside_lanes, lanes_of
from ikyd.inference.deduction.grids.counting.network import Network

# The tables make some sets of taken rows unlikely, so their bits count for less.
_WEIGHT_OF_TAKEN_ROWS = 0.8
# This many lanes make a state twice as dear, and there may be no more than so many.
_LANES_OF_A_STATE = 70
_MOST_LANES = 1500
# A plan that costs less than this is not worth improving, and one that costs more is worth some care.
CHEAP = 8000
DEAR = 100_000


class CountingPlan(NamedTuple):
    network: Network
    # The variables that the lanes see to, and the order of the rest.
    in_lanes: tuple[int, ...]
    order: tuple[int, ...]
    # About how many plain states it is worth.
    cost: float


def first_plan(network: Network) -> CountingPlan:
    return _Planner(network, ()).plan(1)


def improved(plan: CountingPlan) -> CountingPlan:
    """Returns a plan with more lanes and a better order, for as long as planning is cheap beside counting."""
    network = plan.network
    best = plan
    while best.cost > CHEAP:
        plan = cheapest([plan, _Planner(network, plan.in_lanes).plan(6 if best.cost > 3 * DEAR else 3)])
        best = cheapest([best, plan])
        lanes = len(lanes_of(network, plan.in_lanes))
        others = [one for one in _most_awaited(plan) if lanes * len(network.values[one]) <= _MOST_LANES]
        if best.cost <= 4 * CHEAP or not others or plan.cost > 2 * best.cost:
            break
        plan = cheapest(_Planner(network, (*plan.in_lanes, one)).following(plan.order) for one in others)
    return best


def cheapest(plans: Iterable[CountingPlan]) -> CountingPlan:
    return min(plans, key=lambda plan: plan.cost)


def _most_awaited(plan: CountingPlan) -> list[int]:
    """Returns the few variables whose tables are half done while there are the most states."""
    place_of = {variable: place for place, variable in enumerate(plan.order)}
    totals = _Planner(plan.network, plan.in_lanes).running_totals(plan.order)
    waits: Counter[int] = Counter()
    for table in beside_lanes(plan.network, plan.in_lanes).tables:
        places = [place_of[one] for one in table.axes]
        for one in table.axes:
            waits[one] = max(waits[one], int(totals[max(places)] - totals[min(places)]))
    # A scale's field needs to see the values of its variables, so those can't go in lanes.
    on_scales = set[int]().union(*plan.network.scales)
    return [variable for variable, _states in waits.most_common() if variable not in on_scales][:10]


class _Beginning(NamedTuple):
    """This is the first part of an order. One with a lower `rank` is more promising."""

    rank: float
    states: float
    order: tuple[int, ...]
    done: int
    waiting: int
    # The ways to give values to those that are done, and to those that are waiting.
    done_bits: float
    waiting_bits: float


_NOTHING_YET = _Beginning(0, 0, (), 0, 0, 0, 0)


class _Planner:
    def __init__(self, whole: Network, in_lanes: tuple[int, ...]) -> None:
        self._whole = whole
        self._in_lanes = in_lanes
        self._network = network = beside_lanes(whole, in_lanes)
        self._variables = network.variables
        network.allowance.spend(10 * (len(network.variables) + len(network.tables)))
        everything = _bitset(self._variables)
        self._scopes = [_bitset([*table.axes]) for table in network.tables]
        # Each group's variables, and how many rows they have among them.
        self._groups = [
            (group, len({row for one in members(group) for row in network.values[one]}))
            for some in network.groups
            if (group := _bitset([*some]) & everything).bit_count() > 1
        ]
        # For each variable: its tables, those that share them, and those that also share a group.
        self._tables: dict[int, list[int]] = {one: [] for one in self._variables}
        self._near = dict.fromkeys(self._variables, 0)
        for place, table in enumerate(network.tables):
            for one in table.axes:
                self._tables[one].append(place)
                self._near[one] |= self._scopes[place]
        self._related = dict(self._near)
        for group, _rows in self._groups:
            for one in members(group):
                self._related[one] |= group
        self._neighbors = {one: [*members(near)] for one, near in self._near.items()}
        self._gains: dict[tuple[int, int], float] = {}
        self._shares: dict[tuple[int, int], float] = {}

    def plan(self, breadth: int) -> CountingPlan:
        """Returns a good order. It grows `breadth` beginnings side by side, and keeps the most promising."""
        beginnings = [_NOTHING_YET]
        for place in range(len(self._variables)):
            longer: dict[int, _Beginning] = {}
            for beginning in beginnings:
                self._network.allowance.spend(4 * (len(self._variables) - place))
                for variable in self._variables:
                    if not beginning.done >> variable & 1:
                        done = beginning.done | 1 << variable
                        if done not in longer or beginning.states < longer[done].states:
                            one = self._extended(beginning, variable)
                            longer[done] = min(one, longer.get(done, one))
            beginnings = nsmallest(breadth, longer.values())
        return self._plan_of(beginnings[0])

    def following(self, order: Sequence[int]) -> CountingPlan:
        """Returns the plan that keeps to another's order."""
        return self._plan_of(reduce(self._extended, filter(self._near.__contains__, order), _NOTHING_YET))

    def running_totals(self, order: Sequence[int]) -> list[float]:
        """Returns about how many states an order makes before each variable, and in all."""
        return [beginning.states for beginning in accumulate(order, self._extended, initial=_NOTHING_YET)]

    def _plan_of(self, whole_order: _Beginning) -> CountingPlan:
        lanes = len(lanes_of(self._whole, self._in_lanes))
        cost = whole_order.states * (1 + lanes / _LANES_OF_A_STATE)
        return CountingPlan(self._whole, self._in_lanes, whole_order.order, cost)

    def _extended(self, beginning: _Beginning, variable: int) -> _Beginning:
        _rank, states, order, done, waiting, done_bits, waiting_bits = beginning
        done_bits += self._gain(variable, done)
        waiting_bits += self._gain(variable, waiting)
        done |= 1 << variable
        waiting |= 1 << variable
        for one in self._neighbors[variable] or [variable]:
            if waiting >> one & 1 and not self._near[one] & ~done:
                waiting ^= 1 << one
                waiting_bits -= self._gain(one, waiting)
        taken = 1
        for group, rows in self._groups:
            if group & done and group & ~done:
                known = (group & waiting).bit_count()
                taken *= comb(rows - known, (group & done).bit_count() - known)
        now = _number(min(done_bits, waiting_bits + _WEIGHT_OF_TAKEN_ROWS * log2(taken or 1)))
        # The next few variables are likely to make about as many states as this one.
        rank = states + 4 * now
        return _Beginning(rank, states + now, (*order, variable), done, waiting, done_bits, waiting_bits)

    def _gain(self, variable: int, others: int) -> float:
        """Returns the bits that a variable adds to the ways of giving values to some others."""
        others &= self._related[variable]
        if (variable, others) not in self._gains:
            self._network.allowance.spend(3 + len(self._tables[variable]))
            gain = log2(len(self._network.values[variable]))
            for group, rows in self._groups:
                if group >> variable & 1:
                    gain += log2(max(1, rows - (group & others).bit_count()) / rows)
            for table in self._tables[variable]:
                gain += self._share(table, others | 1 << variable) - self._share(table, others)
            self._gains[variable, others] = gain
        return self._gains[variable, others]

    def _share(self, place: int, variables: int) -> float:
        """Returns the share of some variables' combinations that a table allows. In bits it is 0 or less."""
        variables &= self._scopes[place]
        if not variables:
            return 0
        if (place, variables) not in self._shares:
            table = self._network.tables[place]
            self._network.allowance.spend(5 * len(table.axes))
            for one in members(self._scopes[place] ^ variables):
                table = table.without(one)
            self._shares[place, variables] = log2(table.share or 1)
        return self._shares[place, variables]


def _bitset(variables: list[int]) -> int:
    return sum(1 << variable for variable in variables)


def _number(bits: float) -> float:
    """Returns the number that takes so many bits. It is at least 1, and never too large for a float."""
    return float(2 ** max(0, min(bits, 500)))
