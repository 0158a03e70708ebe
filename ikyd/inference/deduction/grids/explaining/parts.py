"""A clue is taken apart into what it says outright, its comparisons and its alternatives."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from ikyd.inference.deduction.grids.explaining.alternatives import Alternatives
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, ids_in, marks_of
from ikyd.inference.deduction.grids.explaining.tables import ValueTable
from ikyd.rules.grids.conditions import Condition, Quota, Relation, atoms, conjuncts
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing

# A person can think through every case of a few tests at once, and picture three things in a row.
_MOST_TESTS = 5
_MOST_TERMS = 3


class CluePart:
    """This is one thing that a clue says. It gives its `outright` marks on an empty grid.

    It may say more later, through its `table` or its `alternatives`, which look at the boxes in `reads`.
    """

    def __init__(self, grid: LogicGrid, condition: Condition) -> None:
        self.condition = condition
        self.table: ValueTable | None = None
        self.alternatives: Alternatives | None = None
        self.outright: list[BoxMark] = []
        self.reads: Sequence[tuple[int, int]] = ()
        match condition:
            case Pairing():
                self.outright = [(condition, True)]
            case Quota((Pairing() as box,)) if condition.wants_none:
                self.outright = [(box, False)]
            case Relation(((category, item),), allowed) if allowed:
                others = [one.id for one in grid.categories[category].items if (one.id,) not in allowed]
                self.outright = [(pairing(item, other), False) for other in others]
            case Relation():
                self.table = ValueTable(grid, condition)
                self.outright = [(box, False) for box in self.table.apart]
                self.reads = self.table.terms
            case Quota():
                self.alternatives = Alternatives(grid, condition)
                self.outright = _in_every_case(grid, condition)
                self.reads = self.alternatives.reads


@lru_cache(maxsize=2048)
def parts_of(grid: LogicGrid, condition: Condition) -> tuple[CluePart, ...]:
    parts = [*conjuncts(condition, grid)]
    # "Ann is older than Bo, and younger than Cy" is one picture of three people.
    chained = [part for part in parts if isinstance(part, Relation) and len(part.terms) > 1]
    if len(chained) > 1:
        whole = _as_one_relation(grid, Quota(tuple(chained), frozenset({len(chained)})))
        if isinstance(whole, Relation):
            parts = [whole, *(part for part in parts if part not in chained)]
    return tuple(CluePart(grid, _as_one_relation(grid, part)) for part in parts)


def _as_one_relation(grid: LogicGrid, condition: Condition) -> Condition:
    """Returns a join of comparisons on one scale, such as "between", as one. Anything else is unchanged."""
    if not isinstance(condition, Quota):
        return condition
    tests = [*dict.fromkeys(atoms(condition))]
    terms = [*dict.fromkeys(term for test in tests if isinstance(test, Relation) for term in test.terms)]
    if len(terms) > _MOST_TERMS or len({category for category, _item in terms}) != 1:
        return condition
    scale = grid.categories[terms[0][0]]
    relations: dict[Condition, Relation] = {}
    for test in tests:
        if isinstance(test, Relation):
            relations[test] = test
            continue
        value, item = test if scale.bits >> test.one & 1 else (test.other, test.one)
        if not scale.bits >> value & 1 or (scale.place, item) not in terms:
            return condition
        relations[test] = Relation(((scale.place, item),), frozenset({(value,)}))
    places = [(test, [*map(terms.index, one.terms)], one.allowed) for test, one in relations.items()]
    rows = [
        row
        for row in product(ids_in(scale.bits), repeat=len(terms))
        if _holds(
            condition, {test: tuple([row[at] for at in ats]) in allowed for test, ats, allowed in places}
        )
    ]
    return Relation(tuple(terms), frozenset(rows))


def _holds(condition: Condition, truths: Mapping[Condition, bool]) -> bool:
    if isinstance(condition, Quota):
        return sum([_holds(part, truths) for part in condition.parts]) in condition.numbers
    return truths[condition]


def _in_every_case(grid: LogicGrid, condition: Quota) -> list[BoxMark]:
    """Returns the marks that a join of tests gives in whichever way it comes true."""
    tests: list[Condition] = [*dict.fromkeys(atoms(condition))]
    boxes = [test for test in tests if isinstance(test, Pairing)]
    if len(tests) > _MOST_TESTS:
        return _of_a_long_either(grid, condition, boxes)
    shared: set[BoxMark] | None = None
    for answers in product((True, False), repeat=len(tests)):
        truths = dict(zip(tests, answers, strict=True))
        if _holds(condition, truths) and (marks := _in_one_case(grid, boxes, truths)) is not None:
            shared = marks if shared is None else shared & marks
    # The rest of a tick's row and column is a step of its own.
    ticked = {line for box, holds in shared or () if holds for line in _lines_through(grid, box)}
    return sorted(
        mark for mark in shared or () if mark[1] or ticked.isdisjoint(_lines_through(grid, mark[0]))
    )


def _lines_through(grid: LogicGrid, box: Pairing) -> list[tuple[int, int]]:
    return [(box.one, grid.items[box.other].category), (box.other, grid.items[box.one].category)]


def _of_a_long_either(grid: LogicGrid, condition: Quota, boxes: Sequence[Pairing]) -> list[BoxMark]:
    """Returns the crosses in the rest of a line, if one of some boxes in that line must be ticked."""
    if 0 in condition.numbers or [*condition.parts] != [*boxes]:
        return []
    for item, first in (boxes[0], boxes[0][::-1]):
        line = [pairing(item, other.id) for other in grid.category_of(first).items]
        if {*boxes} <= {*line}:
            return [(box, False) for box in line if box not in boxes]
    return []


def _in_one_case(
    grid: LogicGrid, boxes: Sequence[Pairing], truths: Mapping[Condition, bool]
) -> set[BoxMark] | None:
    """Returns the marks that are plain once these boxes are marked, or None if they can't be marked so."""
    together = {item: 1 << item for box in boxes for item in box}
    for box in filter(truths.__getitem__, boxes):
        joined = together[box.one] | together[box.other]
        together.update(dict.fromkeys(ids_in(joined), joined))
    empty = PencilMarks.on(grid)
    strokes = []
    for item, group in together.items():
        categories = {*map(empty.kin, ids_in(group))}
        if len(categories) < group.bit_count():
            return None
        apart = sum(categories) & ~group
        for box in boxes:
            if not truths[box] and group & (1 << box.one | 1 << box.other):
                if together[box.one] == together[box.other]:
                    return None
                apart |= (together[box.one] | together[box.other]) & ~group
        strokes += [(item, group & empty.blank[item], True), (item, apart & empty.blank[item], False)]
    return {*marks_of(strokes)}
