"""This module picks the facts of a world that decide a rule."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ikyd.english.grids import shapes
from ikyd.english.grids.shapes import Together
from ikyd.rules import syntax as s
from ikyd.rules.grids.conditions import Relation, holds_in
from ikyd.rules.grids.grid import GridItem
from ikyd.rules.grids.meaning import condition_of
from ikyd.rules.grids.world import World


def deciding_ticks(formula: s.Formula, world: World) -> list[tuple[GridItem, GridItem]]:
    """Returns ticks that settle a rule whatever the rest of the grid is. Each has its subject first.

    A cross is shown by a tick that rules it out, since "Ann has the dog" says more than "Ann has no cat".
    """
    marks = [mark for mark in _needed(formula, world) if mark.one.category != mark.other.category]
    mentions = Counter(item for mark in marks if not mark.holds for item in (mark.one, mark.other))
    # Ticks come first, as one of them may rule out a cross as well.
    ticks: dict[frozenset[GridItem], tuple[int, GridItem, GridItem]] = {}
    for at, (one, other, holds) in sorted(enumerate(marks), key=lambda entry: not entry[1].holds):
        if not holds:
            ways = [(one, other), (other, one)]
            if mentions[other] > mentions[one]:
                ways.reverse()
            ways = [(subject, world.partner(subject.id, item.category)) for subject, item in ways]
            one, other = next((way for way in ways if frozenset(way) in ticks), ways[0])
        ticks.setdefault(frozenset((one, other)), (at, one, other))
    return [(one, other) for _at, one, other in sorted(ticks.values())]


def _is_true(formula: s.Formula, world: World) -> bool:
    return holds_in(condition_of(formula, world.grid), world)


def _of_each(parts: Sequence[s.Formula], world: World) -> list[Together]:
    return [mark for part in parts for mark in _needed(part, world)]


def _needed(formula: s.Formula, world: World) -> list[Together]:
    """Returns the marks of a world that decide a formula."""
    grid = world.grid
    formula = shapes.bare(formula)[0]
    if mark := shapes.together_of(formula, grid):
        return [mark._replace(holds=world.row_of[mark.one.id] == world.row_of[mark.other.id])]
    match formula:
        case s.And(parts) | s.Or(parts):
            return _of_a_join(parts, isinstance(formula, s.Or), world)
        case s.Implies(condition, then):
            return _of_a_join([s.Not(condition), then], True, world)
        case s.If(condition, then, otherwise):
            return _of_each([condition, then if _is_true(condition, world) else otherwise], world)
        case s.Iff(one, other):
            return _of_each([one, other], world)
        case s.Different() if rows := shapes.different_rows(formula, grid):
            for at, item in enumerate(rows):
                for earlier in rows[:at]:
                    if world.row_of[item.id] == world.row_of[earlier.id]:
                        return [Together(earlier, item, True)]
    if compared := s.count_compared(formula):
        return _of_a_count(formula, compared[0], world)
    if mark := _compared_with_itself(formula, world):
        return [mark]
    terms = [node for node in s.nodes(formula) if isinstance(node, s.Lookup)]
    return [Together(grid.items[term.item], world.partner(term.item, term.category), True) for term in terms]


def _compared_with_itself(formula: s.Formula, world: World) -> Together | None:
    """Returns the tick that makes two compared items one row, if that decides the comparison by itself."""
    grid = world.grid
    against = condition_of(s.Not(formula) if _is_true(formula, world) else formula, grid)
    if not isinstance(against, Relation):
        return None
    for (at, (category, one)), (to, (its_category, other)) in combinations(enumerate(against.terms), 2):
        is_one_value = category == its_category and world.row_of[one] == world.row_of[other]
        if is_one_value and all(row[at] != row[to] for row in against.allowed):
            return Together(grid.items[one], grid.items[other], True)
    return None


def _of_a_join(parts: Sequence[s.Formula], decisive: bool, world: World) -> list[Together]:
    """One true part decides an "or", and one false part an "and". Otherwise every part is needed."""
    deciding = [_needed(part, world) for part in parts if _is_true(part, world) == decisive]
    return min(deciding, key=len) if deciding else _of_each(parts, world)


def _of_a_count(test: s.Formula, count: s.HowMany, world: World) -> list[Together]:
    """Returns the marks for as few of a count's parts as settle the test."""
    assert isinstance(test, s.Compare)
    answers = [_is_true(s.with_counts(test, [number]), world) for number in range(len(count.parts) + 1)]
    true = [part for part in count.parts if _is_true(part, world)]
    false = [part for part in count.parts if part not in true]
    least = most = len(true)
    while least > 0 and answers[least - 1] == answers[len(true)]:
        least -= 1
    while most < len(count.parts) and answers[most + 1] == answers[len(true)]:
        most += 1
    return _of_each([*true[:least], *false[: len(count.parts) - most]], world)
