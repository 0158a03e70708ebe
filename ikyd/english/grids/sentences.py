"""This module words a grid's rules."""

from ikyd.common.translation import capitalized
from ikyd.rules import syntax as s
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World


def grid_sentence(formula: s.Formula, grid: LogicGrid) -> str:
    return f"{s.spelled(formula)}."


def grid_fact(grid: LogicGrid, box: Pairing, holds: bool) -> str:
    verb = "goes with" if holds else "does not go with"
    return capitalized(f"{grid.items[box.one].name} {verb} {grid.items[box.other].name}.")


def grid_facts(formula: s.Formula, world: World) -> str:
    lookups = dict.fromkeys(node for node in s.nodes(formula) if isinstance(node, s.Lookup))
    boxes = [Pairing(term.item, world.partner(term.item, term.category).id) for term in lookups]
    return " ".join(grid_fact(world.grid, box, True) for box in boxes)


def grid_holder(grid: LogicGrid, item: int) -> str:
    return grid.items[item].name
