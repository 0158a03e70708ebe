"""Items that ticks have linked are in one row, so they share all their marks. That is taken as one step."""

from collections.abc import Sequence

from ikyd.inference.deduction.grids.explaining.leads import Link, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, ids_in, marks_of
from ikyd.rules.grids.grid import LogicGrid, pairing


def linked_to(marks: PencilMarks, first: int) -> dict[int, int]:
    """Returns each item that ticks link to the first, nearest first, with the item by which it is reached."""
    reached_by, items = {first: first}, [first]
    for item in items:
        for other in ids_in(marks.ticks[item]):
            if other not in reached_by:
                reached_by[other] = item
                items.append(other)
    return reached_by


def sharing(marks: PencilMarks, item: int, wanted: Sequence[BoxMark] = ()) -> Link:
    """Returns the link that makes the wanted marks among the items linked to this one, or else all of them.

    Its `about` is the items that take part.
    """
    row = [*linked_to(marks, item)]
    makes = tuple(wanted or _all_shared(marks, row))
    return min((_by_way_of(marks, hub, makes) for hub in row), key=lambda link: len(link.rests_on))


def shares_many(grid: LogicGrid, link: Link) -> bool:
    """Says whether a link shares more than one tick, or than the crosses of one line across one tick."""
    if link.kind != StepKind.SHARED:
        return False
    ticks = sum(holds for _box, holds in link.rests_on)
    crosses = [box for box, holds in link.rests_on if not holds]
    lines = {
        (item, grid.items[other].category)
        for box in crosses
        for item, other in (box, box[::-1])
        if item in link.about
    }
    return ticks + len(lines) > 2


def _all_shared(marks: PencilMarks, row: Sequence[int]) -> list[BoxMark]:
    own = sum(1 << item for item in row)
    # In a category that the row has an item of, its crosses are the rest of a tick's line.
    elsewhere = sum(marks.categories) & ~sum(map(marks.kin, row))
    crossed = 0
    for item in row:
        crossed |= marks.crosses(item, elsewhere)
    both = ((own, True), (crossed, False))
    return marks_of((item, marks.blank[item] & bits, holds) for bits, holds in both for item in row)


def _by_way_of(marks: PencilMarks, hub: int, makes: tuple[BoxMark, ...]) -> Link:
    """Returns the link that rests on the ticks that lead to one item, and on the crosses nearest to it."""
    reached_by = linked_to(marks, hub)
    ends = dict.fromkeys(item for box, _holds in makes for item in box)
    originals = [
        next(box for item in reached_by if marks.mark(box := pairing(item, outsider)) is False)
        for outsider in ends
        if outsider not in reached_by
    ]
    used = {hub, *ends, *(item for box in originals for item in box)}
    for item in reversed(reached_by):
        if item in used:
            used.add(reached_by[item])
    about = tuple(sorted(used & {*reached_by}))
    ticks = [(pairing(item, reached_by[item]), True) for item in about if item != hub]
    return Link(StepKind.SHARED, makes, (*ticks, *((box, False) for box in originals)), about=about)
