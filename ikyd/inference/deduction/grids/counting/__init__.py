"""This package counts the worlds that meet some conditions, without listing them.

The conditions become a `network` of variables, such as the row that the cat is in. `planning` puts the
variables in a good order, and `sweeping` gives each of them its values in turn. In a hard count, a few of
them go in `lanes` instead. A small grid needs none of that, since `world_bits` has a bit for each world.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from ikyd.inference.deduction.grids.allowance import StepAllowance, too_much_work
from ikyd.inference.deduction.grids.counting.network import Network, network_of
from ikyd.inference.deduction.grids.counting.planning import (
    CHEAP,
    DEAR,
    CountingPlan,
    cheapest,
    first_plan,
    improved,
)
from ikyd.inference.deduction.grids.counting.sweeping import swept_count
from ikyd.inference.deduction.grids.counting.world_bits import MOST_WORLDS, world_bits
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import Condition, Relation, atoms, conjuncts
from ikyd.rules.grids.grid import LogicGrid

# A plan that costs more than this is not worth starting.
_HOPELESS = 1e8
# Up to this many worlds are quicker to find one by one than to count by a dear plan.
_FEW_WORLDS = 30


def count_worlds(grid: LogicGrid, conditions: Sequence[Condition]) -> int:
    """Returns how many worlds meet all the conditions, or raises TooMuchWork."""
    if grid.world_count <= MOST_WORLDS:
        return world_bits(len(grid.categories), grid.size).count(tuple(conditions))
    return count_by_network(grid, conditions)


def count_by_network(grid: LogicGrid, conditions: Sequence[Condition]) -> int:
    allowance = StepAllowance()
    parts = [*dict.fromkeys(part for condition in conditions for part in conjuncts(condition, grid))]
    search = WorldSearch(grid, allowance)
    start = search.start(search.sieves(conditions))
    if start is None:
        return 0
    anchors = _anchors(grid, parts)
    plan = first_plan(network_of(grid, parts, start.boxes, anchors[0], allowance))
    if plan.cost > CHEAP:
        found = sum(1 for _world in islice(search.worlds(start), _FEW_WORLDS)) if search.find(start) else 0
        if found < _FEW_WORLDS:
            return found
        if plan.cost > DEAR:
            start = search.possible(start) or start
            plan = _careful_plan([network_of(grid, parts, start.boxes, one, allowance) for one in anchors])
        else:
            plan = improved(plan)
    if plan.cost > _HOPELESS:
        raise too_much_work()
    return swept_count(plan)


def _careful_plan(networks: list[Network]) -> CountingPlan:
    """Improves the most promising network's plan, and the next one's too if that is still very dear."""
    first, *others = sorted(map(first_plan, networks), key=lambda plan: plan.cost)
    best = improved(first)
    if others and best.cost > 3 * DEAR and others[0].cost < 30 * first.cost:
        return cheapest([best, improved(others[0])])
    return best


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
