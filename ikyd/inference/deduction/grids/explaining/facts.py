"""This module words marks and names boxes, for the sentences of a step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ikyd.common.translation import _, and_list, quoted
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, ids_in
from ikyd.rules import syntax as s
from ikyd.rules.grids.binding import lookup, named
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.human_language import language


def among(grid: LogicGrid, item: int, values: int, holds: bool = True) -> str:
    """Returns the clause that an item goes with one of some items of a category, or with none of them."""
    others = [grid.items[one] for one in ids_in(values)]
    term = lookup(grid, grid.category_of(others[0].id), grid.items[item])
    if len(others) == 1:
        return language().grid_clause(s.Compare(term, "=" if holds else "!=", named(others[0])), grid)
    test = s.OneOf(term, tuple(named(other).value for other in others))
    return language().grid_clause(test if holds else s.Not(test), grid)


def facts(grid: LogicGrid, marks: Iterable[BoxMark], subjects: Sequence[int] = ()) -> str:
    return joined(clauses(grid, marks, subjects))


def clauses(grid: LogicGrid, marks: Iterable[BoxMark], subjects: Sequence[int] = ()) -> list[str]:
    """Returns clauses for some marks, with one for all the crosses in a line, about `subjects` if it can."""
    left = [*marks]
    made = []
    while left:
        lines: defaultdict[tuple[int, int, bool], list[BoxMark]] = defaultdict(list)
        for box, holds in left:
            for item, other in (box, box[::-1]):
                # Two ticks in a line are two facts.
                lines[item, other if holds else grid.items[other].category, holds].append((box, holds))
        item, line, holds = max(lines, key=lambda key: (key[2], key[0] in subjects, len(lines[key])))
        said = lines[item, line, holds]
        made.append(among(grid, item, sum(1 << box.one + box.other - item for box, _holds in said), holds))
        left = [mark for mark in left if mark not in said]
    return made


def joined(clauses: Sequence[str]) -> str:
    """Joins clauses more strongly than a list's words are joined, since a clause may hold a list."""
    if len(clauses) == 2:
        return _("{fact}, and {last}").format(fact=clauses[0], last=clauses[1])
    text = clauses[0]
    for clause in clauses[1:-1]:
        text = _("{facts}; {next}").format(facts=text, next=clause)
    return _("{facts}; and {last}").format(facts=text, last=clauses[-1]) if len(clauses) > 1 else text


def label(grid: LogicGrid, item: int) -> str:
    return language().grid_item(grid, item)


def labels(grid: LogicGrid, items: Iterable[int]) -> str:
    return and_list([label(grid, item) for item in items])


def holders(grid: LogicGrid, items: Iterable[int]) -> str:
    """Returns whoever goes with each of some items: "Ann and the person with the cat"."""
    return and_list([language().grid_holder(grid, item) for item in items])


def heading(grid: LogicGrid, line: int) -> str:
    """Returns the name of the category that has these items."""
    return quoted(grid.category_of(ids_in(line)[0]).name)
