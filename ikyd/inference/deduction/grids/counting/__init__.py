"""This package counts the worlds that meet some conditions, without listing them.

The conditions become a `network` of variables, such as the row that the cat is in. `planning` puts the
variables in a good order, and `sweeping` gives each of them its values in turn.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from ikyd.inference.deduction.grids.allowance import Allowance, too_much_work
from ikyd.inference.deduction.grids.counting.network import Network
from ikyd.inference.deduction.grids.counting.planning import CountingPlan, Planner
from ikyd.inference.deduction.grids.counting.sweeping import swept_count
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import Condition, Relation, atoms, conjuncts
from ikyd.rules.grids.grid import LogicGrid

# A plan that is expected to make no more states than this is not worth improving.
_FEW_STATES = 10_000
# With this many, it is worth first finding all the boxes that are settled.
_MANY_STATES = 100_000
# With this many, it is not worth starting.
_HOPELESS = 1e9
_FEW_WORLDS = 100


def count_worlds(grid: LogicGrid, conditions: Sequence[Condition]) -> int:
    """Returns how many worlds meet all the conditions, or raises TooMuchWork."""
    allowance = Allowance()
    parts = [*dict.fromkeys(part for condition in conditions for part in conjuncts(condition, grid))]
    search = WorldSearch(grid, allowance)
    start = search.start(search.sieves(parts))
    if start is None:
        return 0
    anchors = _anchors(grid, parts)
    planner = Planner(Network(grid, parts, start.boxes, anchors[0], allowance))
    plan = planner.plan(1)
    if plan.states > _FEW_STATES:
        if not search.find(start):
            return 0
        if planner.worlds < 10 * _FEW_WORLDS:
            found = sum(1 for _world in islice(search.worlds(start), _FEW_WORLDS))
            if found < _FEW_WORLDS:
                return found
        if plan.states > _MANY_STATES:
            start = search.possible(start) or start
        planners = [Planner(Network(grid, parts, start.boxes, one, allowance)) for one in anchors]
        plan = _best_plan(planners)
    if plan.states > _HOPELESS:
        raise too_much_work()
    return swept_count(plan.network, plan.order)


def _anchors(grid: LogicGrid, conditions: Sequence[Condition]) -> list[int]:
    """Returns the categories that could best name the rows. Such a category's items need no placing."""
    compared: Counter[int] = Counter()
    named: Counter[int] = Counter()
    for condition in conditions:
        for atom in atoms(condition):
            if isinstance(atom, Relation):
                compared.update(category for category, _item in atom.terms)
            else:
                named.update(item // grid.size for item in atom)
    ranked = sorted(range(len(grid.categories)), key=lambda one: (-compared[one], -named[one]))
    if compared:
        return ranked[: min(3, len(compared))]
    return ranked[:3]


def _best_plan(planners: list[Planner]) -> CountingPlan:
    """Plans more and more carefully, for as long as planning is cheap beside the count itself."""
    plans = {planner: planner.plan(1) for planner in planners}
    for breadth, worthwhile in ((4, _FEW_STATES), (12, _MANY_STATES), (40, 8 * _MANY_STATES)):
        fewest = min(plan.states for plan in plans.values())
        if not worthwhile < fewest < 1000 * _HOPELESS:
            break
        hopeful = sorted(plans, key=lambda planner: plans[planner].states)[: 12 // breadth or 1]
        for planner in hopeful:
            plans[planner] = min(plans[planner], planner.plan(breadth), key=lambda plan: plan.states)
    return min(plans.values(), key=lambda plan: plan.states)
