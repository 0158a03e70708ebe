"""This module draws true clues about a world, in the forms that setters of puzzles use."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from ikyd.common.chance import shuffled
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.rules.cards import Number
from ikyd.rules.grids.grid import Category, GridItem, LogicGrid
from ikyd.rules.grids.readings import ClueReading
from ikyd.rules.grids.world import World


def clue_forms(grid: LogicGrid, hardest: StepKind, chance: Random) -> Iterator[str]:
    """Deals the forms that suit a grade from a pack, without end, so that no one of them piles up."""
    pack = ["is", "isn't", "neither"]
    if hardest <= StepKind.SHARED:
        pack.append("is")
    if hardest >= StepKind.COMPARISON and any(category.is_ordered for category in grid.categories):
        pack += ["somewhat", "by", "by"]
        if any(_is_a_row(grid, category) for category in grid.categories):
            pack += ["beside", "beside", "between", "end"]
    if hardest >= StepKind.EITHER:
        pack += ["either", "either", "pairs", "different"]
    while True:
        yield from shuffled(pack, chance)


def _is_a_row(grid: LogicGrid, category: Category) -> bool:
    """Says whether a category's items are places next to each other, as houses in a street are."""
    if not (category.is_ordered and grid.form.wording_of(category.name).beside):
        return False
    return all(high - low == 1 for low, high in pairwise(sorted(item.amount or 0 for item in category.items)))


def true_reading(
    form: str, world: World, about: GridItem, asked: Category, chance: Random
) -> ClueReading | None:
    """Returns a true clue about an item, or None if this form has none.

    Where it can, it tells something of which item of the `asked` category goes with that one.
    """
    if form in ("somewhat", "by", "beside", "between", "end"):
        return _of_an_order(form, world, about, asked, chance)
    grid = world.grid
    partner = world.partner(about.id, asked.place)
    stranger = chance.choice([item for item in asked.items if item != partner])

    def outsiders(*known: GridItem) -> list[GridItem]:
        """Returns the items in none of these items' rows, so that a clue never names one row twice."""
        rows = [world.row_of[item.id] for item in known]
        return [item for item in grid.items if world.row_of[item.id] not in rows]

    def ids(*items: GridItem) -> tuple[int, ...]:
        return tuple(sorted(item.id for item in items))

    if form == "is":
        return ClueReading("is", ids(about, partner))
    if form == "isn't":
        return ClueReading("is", ids(about, stranger), holds=False)
    if form == "either":
        other = chance.choice([item for item in outsiders(about) if item.category != about.category])
        return ClueReading("either", (about.id, *ids(partner, other)))
    if form == "pairs":
        second = chance.choice([item for item in outsiders(about) if item.category != asked.place])
        mates = world.rows[world.row_of[second.id]]
        mate = chance.choice(
            [item for item in mates if item.category not in (about.category, second.category)]
        )
        return ClueReading("pairs", (*ids(about, second), *ids(partner, mate)))
    thirds = [item for item in outsiders(about, stranger) if item.category != about.category]
    if form == "different":
        thirds = [item for item in thirds if item.category != asked.place]
    if not thirds:
        return None
    third = chance.choice(thirds)
    if form == "neither":
        return ClueReading("any", (about.id, *ids(stranger, third)), holds=False)
    return ClueReading("different", ids(about, stranger, third))


def _of_an_order(
    form: str, world: World, about: GridItem, asked: Category, chance: Random
) -> ClueReading | None:
    grid = world.grid
    scales = [one for one in grid.categories if one.is_ordered]
    if form in ("beside", "between", "end"):
        scales = [one for one in scales if _is_a_row(grid, one)]
    scale = asked if asked in scales else chance.choice(scales)
    if about.category == scale.place:
        about = world.partner(about.id, asked.place)

    def amount(item: GridItem) -> Number:
        return world.partner(item.id, scale.place).amount or 0

    own = amount(about)
    others = [item for item in grid.items if item.category != scale.place]
    below = [item for item in others if amount(item) < own]
    above = [item for item in others if amount(item) > own]
    if form == "end":
        if below and above:
            ranked = sorted(shuffled(others, chance), key=amount)
            about = chance.choice([ranked[0], ranked[-1]])
        return ClueReading("end", (about.id,), scale=scale.place)
    if form == "between":
        if not (below and above):
            return None
        # The order of the two ends must not tell which is which.
        ends = sorted([chance.choice(below).id, chance.choice(above).id])
        return ClueReading("between", (about.id, *ends), scale=scale.place)
    if form == "beside":
        neighbor = chance.choice([item for item in others if amount(item) - own in (-1, 1)])
        return ClueReading("beside", (about.id, neighbor.id), scale=scale.place, amount=1)
    other = chance.choice([*below, *above])
    low, high = sorted([own, amount(other)])
    return ClueReading(
        "comparison",
        (about.id, other.id),
        scale=scale.place,
        amount=high - low if form == "by" else None,
        direction="more" if own == high else "less",
    )
