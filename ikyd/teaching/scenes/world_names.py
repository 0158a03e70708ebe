"""An answer stores a grid's world by its name, from which this module reads the world back."""

import json
from collections.abc import Iterator
from itertools import islice

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.rules.grids.grid import GridItem, LogicGrid
from ikyd.rules.grids.world import World


def stored_name(world: World) -> str:
    """Returns a world's name. If commas in its items would let that name two worlds, they are quoted."""
    if len([*islice(_readings(world.grid, world.name, []), 2)]) == 1:
        return world.name
    return "; ".join(f"{head.name}: {', '.join(map(_in_quotes, rest))}" for head, *rest in world.rows)


def world_named(grid: LogicGrid, name: str) -> World:
    """Returns the world that `stored_name` gives this name."""
    worlds = [*islice(_readings(grid, name, []), 2)]
    if len(worlds) != 1:
        raise IllegalMove(_("{name} is not one way to fill this grid.").format(name=quoted(name)))
    return worlds[0]


def _in_quotes(item: GridItem) -> str:
    return json.dumps(item.name, ensure_ascii=False)


def _readings(grid: LogicGrid, text: str, read: list[int]) -> Iterator[World]:
    """Yields each world whose name ends with this text, after the items that have been `read` by their ids.

    An item may hold a comma or a semicolon, so the text is matched against the items and is never split.
    """
    width = len(grid.categories)
    row, column = divmod(len(read), width)
    if row == grid.size:
        if not text:
            yield World.of_rows(grid, [read[at : at + width] for at in range(0, len(read), width)])
        return
    if column == 0:
        head = grid.items[row]
        spellings = [(head, f"; {head.name}: " if row else f"{head.name}: ")]
    else:
        comma = ", " if column > 1 else ""
        unread = [item for item in grid.categories[column].items if item.id not in read]
        spellings = [(item, comma + word) for item in unread for word in (item.name, _in_quotes(item))]
    for item, spelling in spellings:
        if text.startswith(spelling):
            yield from _readings(grid, text[len(spelling) :], [*read, item.id])
