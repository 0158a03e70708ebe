"""These work out what a step must be, from lists of worlds and plain dicts, and make puzzles to try it on."""

import random
from functools import cache, reduce
from itertools import combinations, permutations
from operator import and_

import ikyd
from ikyd.common.bitsets import bitset_of
from ikyd.inference.deduction.grids.searching import find_world, some_worlds
from ikyd.rules import syntax as s
from ikyd.rules.grids.conditions import Quota, Relation, all_of, atoms, holds_in, marked, opposite
from ikyd.rules.grids.grid import Pairing, pairing
from tests.grids import KINDS, all_worlds, random_clue, random_world, sample_grid, true_clue

COLORS = ["red", "blue", "green", "pink"]
OUTFITS = {"person": ["Ann", "Bo", "Cy", "Di"], "age": [7, 8, 9, 10], "shirt": COLORS, "hat": COLORS}


def told(grid, *clues):
    left = ikyd.suspects(ikyd.grid(grid) if isinstance(grid, dict) else grid)
    for clue in clues:
        left = left.told(clue)
    return left


def box(grid, one, other):
    return pairing(*(grid.items_called(str(name))[0].id for name in (one, other)))


def has_one_world(left):
    return len(some_worlds(left.grid, left.conditions, 2)) == 1


@cache
def magazine_puzzle(categories, size, seed, kinds=KINDS):
    """Returns a puzzle with one solution, and with few clues to spare."""
    chance = random.Random(seed)
    left = ikyd.suspects(sample_grid(categories, size))
    world = random_world(left.grid, chance)
    while not has_one_world(left):
        clue = true_clue(left, world, chance, kinds)
        if left.follows(clue) is None:
            left = left.told(clue)
    return left


def odd_clue(grid, chance):
    """Returns a clue about OUTFITS that no magazine would print, or that only a few would."""
    a, b, c = (f"({random_clue(grid, chance, ('is', 'is', 'not', 'more', 'either'))})" for _ in range(3))
    p, q, r = chance.sample([*OUTFITS["person"], "shirt = red", "hat = blue"], 3)
    one, two = chance.choices(OUTFITS["person"], k=2)
    ways = [
        f"if {a} then {b}",
        f"if {a} then {b} else {c}",
        f"{a} iff {b}",
        f"{a} or {b} or {c}",
        f"({a} and {b}) or ({a} and {c})",
        f"not ({a} and {b})",
        f"count({a}, {b}, {c}) {chance.choice(['=', '>=', '<='])} {chance.choice([1, 2])}",
        f"count({a}, {b}) = age({p}) - 7",
        f"shirt({one}) {chance.choice(['=', '!='])} hat({two})",
        f"age({p}) < age({q}) and age({q}) < age({r})",
        f"(age({p}) < age({q}) and age({q}) < age({r})) or (age({r}) < age({q}) and age({q}) < age({p}))",
        f"age({p}) + age({q}) = age({r}) + 8",
        f"age({p}) >= age({q})",
        f"age({p}) = 7 or age({p}) > 9",
        f"letters(shirt({one})) + 4 = age({two})",
    ]
    return chance.choice(ways)


@cache
def odd_puzzle(seed, size=4):
    """Returns some clues of any form, each told as true or as false. They may leave many worlds."""
    chance = random.Random(seed)
    left = told({name: items[:size] for name, items in OUTFITS.items()})
    world = random_world(left.grid, chance)
    for _ in range(chance.randint(5, 16)):
        clue = odd_clue(left.grid, chance)
        left = left.told(clue, left.rule(clue).fits(world))
    return left


@cache
def _worlds(grid):
    return all_worlds(grid)


@cache
def _where(grid, condition):
    return bitset_of(holds_in(condition, world) for world in _worlds(grid))


def is_possible(grid, conditions):
    if grid.world_count > 600:
        return find_world(grid, conditions) is not None
    return bool(reduce(and_, (_where(grid, one) for one in conditions), -1))


def conditions_of(clues, marks):
    return [*(marked(*mark) for mark in marks), *(clue.condition for clue in clues)]


def follows(grid, clues, marks, made):
    """Says whether some marks follow from clues and other marks. With none made, whether those clash."""
    given = conditions_of(clues, marks)
    if not made:
        return not is_possible(grid, given)
    if grid.world_count > 600:
        return not is_possible(grid, [*given, opposite(all_of(conditions_of([], made)), grid)])
    return not any(is_possible(grid, [*given, marked(one, not holds)]) for one, holds in made)


def lines(grid):
    for item in grid.items:
        for category in grid.categories:
            if category.place != item.category:
                yield [pairing(item.id, other.id) for other in category.items]


@cache
def _plain_marks(grid, clue):
    """Returns the marks that a clue alone gives between the items that it names."""
    named = {node.item for node in s.nodes(clue.rule.formula) if isinstance(node, s.Lookup | s.NamedItem)}
    boxes = [one for one in grid.boxes if {*one} <= named]
    return [one for one in boxes for holds in (True, False) if follows(grid, [clue], [], [(one, holds)])]


def _value(condition, marks):
    """Returns True or False if the marks settle a join of boxes, and otherwise None."""
    if isinstance(condition, Pairing):
        return marks.get(condition)
    values = [_value(part, marks) for part in condition.parts]
    counts = range(values.count(True), len(values) - values.count(False) + 1)
    outcomes = {count in condition.numbers for count in counts}
    return outcomes.pop() if len(outcomes) == 1 else None


def _has_a_value_that_fits_nothing(grid, relation, marks):
    for at, (category, item) in enumerate(relation.terms):
        for value in grid.categories[category].items:
            rows = [
                [pairing(one, its) for (_category, one), its in zip(relation.terms, row, strict=True)]
                for row in relation.allowed
                if row[at] == value.id
            ]
            if pairing(item, value.id) not in marks and all(False in map(marks.get, row) for row in rows):
                return True
    return False


def open_kinds(grid, clues, marks):
    """Yields whether a step of each kind is open, easiest first. The clues must be a magazine's."""

    def mark(one, other):
        return marks.get(pairing(one.id, other.id))

    yield any(one not in marks for clue in clues for one in _plain_marks(grid, clue))
    rows = [[marks.get(one) for one in line] for line in lines(grid)]
    yield any(True in row and None in row for row in rows)
    yield any(True not in row and row.count(None) == 1 for row in rows)
    yield any(
        mark(a, c) is not None and mark(b, c) is None
        for a, b in permutations(grid.items, 2)
        if mark(a, b)
        for c in grid.items
        if c.category not in (a.category, b.category)
    )
    conditions = [clue.condition for clue in clues]
    yield any(
        _has_a_value_that_fits_nothing(grid, one, marks) for one in conditions if isinstance(one, Relation)
    )
    yield any(
        _value(one, marks | {part: holds}) is False
        for one in conditions
        if isinstance(one, Quota)
        for part in atoms(one)
        if part not in marks
        for holds in (True, False)
    )
    yield any(
        all(False in (mark(a, c), mark(b, c)) for c in category.items)
        for a, b in combinations(grid.items, 2)
        if a.category != b.category and mark(a, b) is None
        for category in grid.categories
        if category.place not in (a.category, b.category)
    )


def check_link(grid, link, known):
    """Checks that a link follows from just what it names, and that its marks are among those known."""
    assert {*link.rests_on} <= known
    assert not {one for one, _holds in link.makes} & {one for one, _holds in known}
    assert follows(grid, link.clues, link.rests_on, link.makes)
    if not link.chain:
        return
    ((supposed, holds),) = link.makes
    known = {*link.rests_on, (supposed, not holds)}
    for at, part in enumerate(link.chain):
        check_link(grid, part, known)
        known |= {*part.makes}
        assert {*part.makes} <= {mark for later in link.chain[at + 1 :] for mark in later.rests_on}
    assert not link.chain[-1].makes
    assert {*link.rests_on, (supposed, not holds)} <= {mark for part in link.chain for mark in part.rests_on}
    assert {*link.clues} == {clue for part in link.chain for clue in part.clues}


def needless_marks(grid, link):
    rest = {mark: [other for other in link.rests_on if other != mark] for mark in link.rests_on}
    return [mark for mark, others in rest.items() if follows(grid, link.clues, others, link.makes)]
