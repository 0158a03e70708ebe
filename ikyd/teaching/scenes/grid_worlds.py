"""A lesson lists a grid's worlds when few are left, and stores a world in an answer by its name."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.conditions import Condition, any_of, marked
from ikyd.rules.grids.grid import GridItem, LogicGrid, Pairing
from ikyd.rules.grids.world import World


def _rows_ticks(world: World) -> list[Pairing]:
    """Returns the ticks that join each row's head to its other items, which are enough to fix a world."""
    return [Pairing(head.id, item.id) for head, *rest in world.rows for item in rest]


def other_than(world: World) -> Condition:
    """Returns the condition that every world meets but this one."""
    return any_of(marked(box, False) for box in _rows_ticks(world))


def each_world(left: GridSuspects, also: Sequence[Condition] = ()) -> Iterator[World]:
    """Yields the worlds that are left, by splitting them at a box on which two of them differ."""
    one = left.example(also)
    if one is None:
        return
    other = left.example([*also, other_than(one)])
    if other is None:
        yield one
        return
    box = next(box for box in _rows_ticks(one) if not other.has(box))
    yield from each_world(left, [*also, marked(box, True)])
    yield from each_world(left, [*also, marked(box, False)])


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
