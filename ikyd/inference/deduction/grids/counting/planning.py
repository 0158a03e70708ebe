"""This module chooses the order in which a count gives values to a network's variables.

The order decides whether a count makes a thousand states or a billion. A state must tell apart the values of
the variables that are *waiting*, as they share a table with one that has no value yet. It must also know
which rows are taken in each group that is half done. Sets of variables are bitsets here.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from heapq import nsmallest
from itertools import accumulate
from math import comb, log2
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.inference.deduction.grids.counting.estimates import NetworkEstimates
from ikyd.inference.deduction.grids.counting.lanes import lanes_of
from ikyd.inference.deduction.grids.counting.network import Network

# The tables make some sets of taken rows unlikely, so their bits count for less.
_WEIGHT_OF_TAKEN_ROWS = 0.8
# This many lanes make a state twice as dear, and there may be no more than so many.
_LANES_OF_A_STATE = 70
_MOST_LANES = 1500
# An estimate is cut down to this many bits, so that it fits in a float.
_MOST_BITS = 500
# A plan that costs less than this is not worth improving, and one that costs more is worth some care.
CHEAP = 40_000
# Planning goes on while a plan has this many more states for each step that planning has taken.
_STATES_OF_A_STEP = 3
DEAR = 400_000


class CountingPlan(NamedTuple):
    estimates: NetworkEstimates
    # The variables that the lanes see to, and the order of the rest.
    in_lanes: tuple[int, ...]
    order: tuple[int, ...]
    # About how many plain states it is worth.
    cost: float

    @property
    def network(self) -> Network:
        return self.estimates.network


def first_plan(network: Network, in_lanes: tuple[int, ...] = ()) -> CountingPlan:
    return _Planner(NetworkEstimates(network), in_lanes).plan(1)


def improved(plan: CountingPlan) -> CountingPlan:
    """Returns a plan with more lanes and a better order, for as long as planning is cheap beside counting."""
    estimates, values = plan.estimates, plan.network.values
    allowance = plan.network.allowance
    at_first = allowance.left

    def is_worth_improving(best: CountingPlan) -> bool:
        return best.cost > CHEAP + _STATES_OF_A_STEP * (at_first - allowance.left)

    best = plan
    while is_worth_improving(best):
        planner = _Planner(estimates, plan.in_lanes)
        plan = cheapest([plan, planner.plan(6 if best.cost > DEAR else 3)])
        best = cheapest([best, plan])
        if not is_worth_improving(best) or plan.cost > 2 * best.cost:
            break
        awaited = planner.most_awaited(plan.order)
        others = [one for one in awaited if planner.lanes * len(values[one]) <= _MOST_LANES]
        if not others:
            break
        plan = cheapest(_Planner(estimates, (*plan.in_lanes, one)).following(plan.order) for one in others)
    return best


def cheapest(plans: Iterable[CountingPlan]) -> CountingPlan:
    return min(plans, key=lambda plan: plan.cost)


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
    """A planner orders the variables that are not in lanes."""

    def __init__(self, estimates: NetworkEstimates, in_lanes: tuple[int, ...]) -> None:
        self._estimates = estimates
        self._network = estimates.network
        self._in_lanes = in_lanes
        self.lanes = len(lanes_of(self._network, in_lanes))
        self._rest = estimates.everything - sum(1 << one for one in in_lanes)
        self._near = {one: estimates.near[one] & self._rest for one in members(self._rest)}
        self._groups = [(group & self._rest, rows) for group, rows in estimates.groups]

    def plan(self, breadth: int) -> CountingPlan:
        """Returns a good order. It grows `breadth` beginnings side by side, and keeps the most promising."""
        beginnings = [_NOTHING_YET]
        for place in range(len(self._near)):
            longer: dict[int, _Beginning] = {}
            for beginning in beginnings:
                self._network.allowance.spend(4 * (len(self._near) - place))
                for variable in members(self._rest ^ beginning.done):
                    rival = longer.get(beginning.done | 1 << variable)
                    if rival is None or beginning.states < rival.states:
                        one = self._extended(beginning, variable)
                        if rival is None or one < rival:
                            longer[one.done] = one
            beginnings = nsmallest(breadth, longer.values())
        return self._plan_of(beginnings[0])

    def following(self, order: Sequence[int]) -> CountingPlan:
        """Returns the plan that keeps to another's order."""
        self._network.allowance.spend(5 * len(order))
        return self._plan_of(reduce(self._extended, filter(self._near.__contains__, order), _NOTHING_YET))

    def most_awaited(self, order: Sequence[int]) -> list[int]:
        """Returns the few variables whose tables are half done while there are the most states."""
        place_of = {variable: place for place, variable in enumerate(order)}
        totals = [beginning.states for beginning in accumulate(order, self._extended, initial=_NOTHING_YET)]
        waits: Counter[int] = Counter()
        for table in self._network.tables:
            places = {one: place_of[one] for one in table.axes if one in place_of}
            for one in places:
                waits[one] = max(waits[one], int(totals[max(places.values())] - totals[min(places.values())]))
        # A scale's field needs to see the values of its variables, so those can't go in lanes.
        on_scales = set[int]().union(*self._network.scales)
        return [variable for variable, _states in waits.most_common() if variable not in on_scales][:10]

    def _plan_of(self, whole_order: _Beginning) -> CountingPlan:
        cost = whole_order.states * (1 + self.lanes / _LANES_OF_A_STATE)
        return CountingPlan(self._estimates, self._in_lanes, whole_order.order, cost)

    def _extended(self, beginning: _Beginning, variable: int) -> _Beginning:
        _rank, states, order, done, waiting, done_bits, waiting_bits = beginning
        gain, near = self._estimates.gain, self._near
        done_bits += gain(variable, done)
        waiting_bits += gain(variable, waiting)
        done |= 1 << variable
        waiting |= 1 << variable
        later = self._rest ^ done
        # This is the planner's innermost loop, where `members` would cost too much.
        neighbors = near[variable] & waiting
        while neighbors:
            one = neighbors.bit_length() - 1
            neighbors ^= 1 << one
            if not near[one] & later:
                waiting ^= 1 << one
                waiting_bits -= gain(one, waiting)
        taken = 1
        for group, rows in self._groups:
            if group & done and group & later:
                known = (group & waiting).bit_count()
                taken *= comb(max(0, rows - known), (group & done).bit_count() - known)
        bits = min(done_bits, waiting_bits + _WEIGHT_OF_TAKEN_ROWS * log2(taken or 1), _MOST_BITS)
        now = 2.0**bits if bits > 0 else 1
        # The next few variables are likely to make about as many states as this one.
        rank = states + 4 * now
        return _Beginning(rank, states + now, (*order, variable), done, waiting, done_bits, waiting_bits)
