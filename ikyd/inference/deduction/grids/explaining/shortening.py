"""This module picks from a whole walk the links that its answer rests on, and gathers them into steps."""

from collections.abc import Sequence

from ikyd.inference.deduction.grids.explaining.leads import (
    FINDERS,
    ClueParts,
    Link,
    StepKind,
    all_news,
    worked_out,
)
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, covers, strokes_of
from ikyd.inference.deduction.grids.explaining.sharing import shares_many, sharing
from ikyd.rules.grids.grid import LogicGrid, Pairing

# A longer step would be too much to take in at one press.
_MOST_LINKS = 4


def short_way(grid: LogicGrid, links: Sequence[Link]) -> list[list[Link]]:
    """Returns the links of each step. None crosses a tick's row and column, as that goes with the tick."""
    steps: list[list[Link]] = []
    for link in _needed(grid, links):
        if (
            steps
            and _is_routine(grid, link)
            and len(steps[-1]) < _MOST_LINKS
            and _leads_to(grid, steps[-1], link)
        ):
            steps[-1].append(link)
        else:
            steps.append([link])
    return steps


def _is_routine(grid: LogicGrid, link: Link) -> bool:
    return link.kind == StepKind.LAST_BOX or (link.kind == StepKind.SHARED and not shares_many(grid, link))


def _leads_to(grid: LogicGrid, step: Sequence[Link], link: Link) -> bool:
    return any(
        made == used or (made[1] and _are_in_a_line(grid, made[0], used[0]))
        for earlier in step
        for made in earlier.makes
        for used in link.rests_on
    )


def _are_in_a_line(grid: LogicGrid, box: Pairing, other: Pairing) -> bool:
    if box.one == other.one:
        return grid.category_of(box.other) is grid.category_of(other.other)
    return box.other == other.other and grid.category_of(box.one) is grid.category_of(other.one)


def _answer(grid: LogicGrid, links: Sequence[Link]) -> set[BoxMark]:
    """Returns the first ticks that match everything up. If none do, each mark is part of the answer."""
    marks = [mark for link in links for mark in link.makes]
    if len(marks) < len(grid.boxes):
        return {*marks}
    row_of = [*range(len(grid.items))]
    ticks: set[BoxMark] = set()
    for box, holds in marks:
        kept, merged = row_of[box.one], row_of[box.other]
        if holds and kept != merged:
            row_of = [kept if row == merged else row for row in row_of]
            ticks.add((box, holds))
    return ticks


def _needed(grid: LogicGrid, links: Sequence[Link]) -> list[Link]:
    """Works back from the answer, and returns the links that lead to it, each with only the marks used."""
    made_at = {mark: at for at, link in enumerate(links) for mark in link.makes}
    ticks = [mark for mark in made_at if mark[1]]
    answer = _answer(grid, links)
    before = [PencilMarks.on(grid)]
    for link in links:
        before.append(before[-1].after(strokes_of(link.makes)))

    def source(mark: BoxMark, used_at: int) -> BoxMark:
        """Returns the tick that gives a cross at no further cost, if one does, and otherwise the mark."""
        for tick in () if mark[1] else ticks:
            is_in_time = made_at[tick] <= made_at[mark] or (tick in answer and made_at[tick] < used_at)
            if is_in_time and _are_in_a_line(grid, tick[0], mark[0]):
                return tick
        return mark

    needed = {source(mark, 0) for mark in answer}
    kept = []
    for at, link in reversed([*enumerate(links)]):
        if wanted := [mark for mark in link.makes if mark in needed]:
            kept.append(_only(grid, link, wanted, before[at]))
            needed.update(source(mark, at) for mark in kept[-1].rests_on)
    return kept[::-1]


def _only(grid: LogicGrid, link: Link, wanted: Sequence[BoxMark], marks: PencilMarks) -> Link:
    """Returns a link that makes just some of its marks, and rests on no more than those need."""
    if len(wanted) == len(link.makes) or not link.rests_on:
        return link._replace(makes=tuple(wanted))
    if link.kind == StepKind.SHARED:
        return sharing(marks, link.about[0], wanted)
    clues = ClueParts(grid, link.clues)
    lead = next(
        lead
        for lead in FINDERS[link.kind](clues, marks, all_news(marks))
        if lead.about == link.about and all(covers(lead.strokes, mark) for mark in wanted)
    )
    return worked_out(lead, marks, wanted)
