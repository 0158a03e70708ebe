"""A grid's sentence means just its rule, and the facts that are given for a world do decide the rule."""

import random
import re

import pytest

import ikyd
from ikyd.english.grids.facts import deciding_ticks
from ikyd.english.grids.shapes import could_both_hold
from ikyd.rules import syntax as s
from ikyd.rules.grids.binding import box_test, lookup, named
from tests.grids import all_worlds, random_clue

NAMES = ["Ann", "Bo", "James"]
COLORS = ["red", "blue", "green"]
GRIDS = {
    "ages": ikyd.grid({"person": NAMES, "age": [7, 8, 10], "pet": ["cat", "dog", "hen"], "house": [1, 2, 3]}),
    "shared": ikyd.grid({"person": NAMES, "shirt": COLORS, "hat": COLORS, "stickers": [1, 2, 4]}),
    "nameless": ikyd.grid(
        {
            "prices": ["$1", "$2", "$4"],
            "days": ["Monday", "Tuesday", "Friday"],
            "types": ["oak", "elm", "ash"],
        },
        ordered=["days"],
    ),
    "plain": ikyd.grid(
        {"start": ["Elm", "Oak", "Ash"], "end": ["Elm", "Oak", "Fir"], "days": [1, 2, 3], "cages": [1, 2, 4]}
    ),
    "rivals": ikyd.grid({"runner": NAMES, "place": [1, 2, 3], "rank": [1, 2, 3], "seat": [2, 4, 6]}),
    "authored": ikyd.grid(
        {"name": NAMES, "turn": [1, 2, 3], "size": ["small", "big", "huge"], "toy": ["owl", "top", "kite"]},
        amounts={"size": [1, 2, 4]},
        noun="cub",
        wording={
            "turn": {
                "says": "tobogganed in turn {}",
                "more": "tobogganed after",
                "less": "tobogganed before",
            },
            "size": {"says": "is {}", "more": "bigger", "less": "smaller"},
            "toy": "hugs a {}",
        },
    ),
}
SIGNS = ["=", "=", "!=", "<", "<=", ">", ">="]
CODE = re.compile(r"\w\(|[=<>*+_{}\[\]]| - |\b(xor|iff|abs|mod|None)\b|  | [,.;]|\.\.")


def random_test(grid, chance):
    category = chance.choice([one for one in grid.categories if one.is_ordered])
    items = chance.sample([item for item in grid.items if item.category != category.place][:4], 3)
    a, b, c = (lookup(grid, category, item).column for item in items)
    anything = chance.choice(grid.categories)
    term = lookup(grid, anything, chance.choice(grid.items)).column
    values = [s.spelled(named(item)) for item in chance.sample(anything.items, 2)]
    sign, n = chance.choice(SIGNS), chance.choice([1, 1, 2, 3])
    twin = chance.choice([one for one in grid.categories if one.is_ordered == anything.is_ordered])
    return chance.choice(
        [
            *[s.spelled(box_test(grid, chance.choice(grid.items).id, chance.choice(grid.items).id))] * 4,
            *(f"{a} {sign} {b}", f"{a} {sign} {b} + {n}", f"{a} {sign} {b} - {n}", f"{a} - {b} {sign} {n}"),
            *(f"{a} {sign} {s.spelled(named(chance.choice(category.items)))}", f"{a} + {n} {sign} 9"),
            *(f"abs({a} - {b}) {sign} {n}", f"{a} {sign} {n} * {b}", f"{a} * {n} {sign} {b}"),
            *(f"{a} + {b} {sign} {n + 2}", f"{a} + {b} {sign} {c}", f"{a} is odd", f"{a} mod 2 {sign} 0"),
            *(f"{term} in ({', '.join(values)})", f"different({a}, {b}, {c})"),
            f"{term} {sign} {lookup(grid, twin, items[0]).column}",
            f"({a} < {b} and {b} < {c})",
            f"(({a} < {b} and {b} < {c}) or ({a} > {b} and {b} > {c}))",
            f"({a} = {b} + {n} or {b} = {a} + {n})",
        ]
    )


def families(grid, chance):
    """Yields rules that differ only a little, since those are the likeliest to be worded alike."""
    a, b, c = (f"({random_test(grid, chance)})" for _ in range(3))
    clue = random_clue(grid, chance)
    yield from (a, b, c, clue, clue.replace(" xor ", " or "))
    joins = ["{} and {}", "{} or {}", "{} xor {}", "{} iff {}", "if {} then {}", "count({}, {}) <= 1"]
    yield from (join.format(a, b) for join in joins)
    one, other = chance.sample(joins, 2)
    yield one.format(f"({other.format(a, b)})", c)
    yield other.format(a, f"({one.format(b, c)})")
    yield f"count({a}, {b}, {c}) {chance.choice(SIGNS)} 2"


def random_rules(grid, seed, rounds):
    chance, left = random.Random(seed), ikyd.suspects(grid)
    for _ in range(rounds):
        for text in families(grid, chance):
            try:
                rule = left.rule(text)
            except ikyd.IkydError:  # Two categories that were drawn can't be compared.
                continue
            yield rule
            yield left.rule(f"not ({text})")


@pytest.mark.parametrize("rounds", [4, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", GRIDS)
def test_rules_that_differ_never_share_a_sentence_and_none_has_code(name, rounds):
    grid = GRIDS[name]
    worlds, first = all_worlds(grid), {}
    for rule in random_rules(grid, name, rounds):
        sentence = str(rule)
        assert not CODE.search(sentence), sentence
        assert re.fullmatch(r"\(*[A-Z\d$].*\.", sentence)
        other = first.setdefault(sentence, rule)
        if other.condition != rule.condition:
            assert all(rule.fits(world) == other.fits(world) for world in worlds), (sentence, rule, other)
    assert len(first) > 15 * rounds


@pytest.mark.parametrize("name", ["ages", "nameless"])
def test_the_facts_given_are_true_and_decide_the_rule(name):
    grid = GRIDS[name]
    worlds, chance = all_worlds(grid), random.Random(name)
    for rule in random_rules(grid, name, 4):
        world = chance.choice(worlds)
        ticks = deciding_ticks(rule.formula, world)
        alike = [one for one in worlds if all(one.row_of[a.id] == one.row_of[b.id] for a, b in ticks)]
        assert world in alike
        assert len({rule.fits(one) for one in alike}) == 1, (rule, world)


def test_or_both_is_left_out_only_where_both_could_not_hold():
    grid = GRIDS["nameless"]
    worlds, left, chance = all_worlds(grid), ikyd.suspects(grid), random.Random(0)
    answers = set()
    for _ in range(60):
        one, other = (left.rule(random_clue(grid, chance, ["is", "by", "more"])) for _ in range(2))
        could = could_both_hold(one.formula, other.formula, grid)
        assert could or not any(one.fits(world) and other.fits(world) for world in worlds)
        answers.add(could)
    assert answers == {True, False}
