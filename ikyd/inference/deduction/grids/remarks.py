"""This module words what an author should know of a grid's clues."""

from collections.abc import Sequence

from ikyd.common.translation import _, and_list
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.rules.grids.world import World
from ikyd.rules.human_language import language

_MOST_FACTS = 3


def several_solutions(count: int | None, one: World, other: World) -> str:
    """Says how many solutions there are, if that is known, and where two of them differ."""
    if count is None:
        how_many = _("The clues leave more than one solution.")
    else:
        how_many = _("The clues leave {count:,} solutions.").format(count=count)
    difference = _("This is true in one of them: {facts} This is true in another: {other_facts}").format(
        facts=_facts(one, other), other_facts=_facts(other, one)
    )
    return f"{how_many} {difference}"


def _facts(world: World, other: World) -> str:
    """Returns a few facts about whatever heads the rows, which hold in one world and not in the other."""
    grid = world.grid
    boxes = [box for box in world.ticks if box.one < grid.size and not other.has(box)]
    boxes.sort(key=lambda box: (grid.items[box.other].category, box.one))
    return " ".join(language().grid_fact(grid, box, True) for box in boxes[:_MOST_FACTS])


def not_needed(clues: Sequence[GridClue]) -> str:
    """Says that each of these clues could be dropped. Two that say the same can't both be."""
    if len(clues) == 1:
        return _("Clue {number} is not needed, since the other clues already settle it.").format(
            number=clues[0].number
        )
    text = _("Clues {numbers} each follow from the other clues. You can drop any one, and then check again.")
    return text.format(numbers=and_list([str(clue.number) for clue in clues]))
