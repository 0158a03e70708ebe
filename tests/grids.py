"""These are logic grids for tests: small ones whose worlds can be listed, and random clues about any."""

from itertools import permutations, product

import ikyd
from ikyd.rules import syntax as s
from ikyd.rules.grids.binding import box_test, lookup
from ikyd.rules.grids.world import World

CATEGORIES = {
    "person": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"],
    "age": [7, 8, 9, 10, 11, 12, 13, 14, 15, 16],
    "pet": ["cat", "dog", "fish", "hen", "rat", "pony", "frog"],
    "day": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    "snack": ["nut", "fig", "pie", "jam", "egg", "bun"],
    "toy": ["ball", "drum", "kite", "top", "yoyo", "robot"],
    "shirt": ["red", "blue", "green", "pink", "gray", "white"],
}
KINDS = ("is", "not", "not", "either", "neither", "pairs", "different", "more", "by", "beside")


def sample_grid(categories, size, *, has_ordered_days=False):
    """Returns a grid with this many categories beside the people."""
    chosen = {name: items[:size] for name, items in [*CATEGORIES.items()][: categories + 1]}
    return ikyd.grid(chosen, ordered=["day"] if has_ordered_days and "day" in chosen else [])


def lettered_grid(categories, size, ordered):
    """Returns a grid of any size, with items such as "bq". The categories at these places are ordered."""
    items = {f"of_{one}": [one + two for two in "pqrstuvwxy"[:size]] for one in "bcdfghj"[: categories + 1]}
    return ikyd.grid(items, ordered=[[*items][place] for place in ordered])


def all_worlds(grid):
    rows = tuple(range(grid.size))
    shuffles = product(permutations(rows), repeat=len(grid.categories) - 1)
    return [World(grid, sum(shuffle, rows)) for shuffle in shuffles]


def random_world(grid, chance):
    rows = tuple(range(grid.size))
    return World(grid, sum((tuple(chance.sample(rows, grid.size)) for _ in grid.categories[1:]), rows))


def random_clue(grid, chance, kinds=KINDS):
    """Returns the text of a clue, true or not, of one of the kinds that magazines use."""

    def same(one, other):
        return s.spelled(box_test(grid, one.id, other.id))

    def others(*items):
        taken = {item.category for item in items}
        return [item for item in grid.items if item.category not in taken]

    first = chance.choice(grid.items)
    second, third = chance.sample(others(first), 2)
    kind = chance.choice(kinds)
    if kind == "is":
        return same(first, second)
    if kind == "not":
        return f"not {same(first, second)}"
    if kind == "either":
        return f"{same(first, second)} xor {same(first, third)}"
    if kind == "neither":
        return f"not ({same(first, second)} or {same(first, third)})"
    if kind == "pairs":
        fourth = chance.choice([item for item in others(second, third) if item != first])
        straight = f"{same(first, second)} and {same(fourth, third)}"
        return f"({straight}) xor ({same(first, third)} and {same(fourth, second)})"
    if kind == "different":
        terms = [lookup(grid, grid.categories[0], item).column for item in (first, second, third)]
        return f"different({', '.join(terms)})"
    scale = chance.choice([category for category in grid.categories if category.is_ordered])
    one, other = (lookup(grid, scale, item).column for item in chance.sample(others(scale.items[0]), 2))
    if kind == "more":
        return f"{one} > {other}"
    if kind == "by":
        return f"{one} = {other} + {chance.choice([1, 1, 2])}"
    return f"abs({one} - {other}) = 1"


def true_clue(left, world, chance, kinds=KINDS):
    while True:
        clue = random_clue(left.grid, chance, kinds)
        if left.rule(clue).fits(world):
            return clue


def roll_call(world, chance):
    """Returns a true clue such as "The five are Ann, the cat's owner, …", which names each row once."""
    heads = world.grid.categories[0]
    terms = [lookup(world.grid, heads, chance.choice(row)).column for row in world.rows]
    return f"different({', '.join(terms)})"


# This puzzle is as large as the zebra puzzle. Each clue is needed, and together they leave one world.
STREET = {
    "house": [1, 2, 3, 4, 5],
    "person": ["Ada", "Ben", "Cleo", "Dev", "Eve"],
    "door": ["red", "blue", "green", "white", "yellow"],
    "pet": ["cat", "dog", "parrot", "rabbit", "llama"],
    "drink": ["tea", "milk", "cocoa", "juice", "water"],
    "instrument": ["drum", "flute", "harp", "piano", "tuba"],
}
STREET_CLUES = [
    "abs(house(llama) - house(Ben)) = 1",
    "abs(house(blue) - house(Eve)) = 1",
    "drink(parrot) = water",
    "pet(3) = dog",
    "house(tea) > house(white)",
    "abs(house(dog) - house(flute)) = 1",
    "abs(house(flute) - house(cocoa)) = 1",
    "person(piano) = Eve",
    "abs(house(drum) - house(tuba)) = 1",
    "person(cat) = Eve",
    "person(5) = Ada",
    "abs(house(dog) - house(drum)) = 1",
    "abs(house(cat) - house(Dev)) = 1",
    "drink(yellow) = tea",
    "house(juice) > house(green)",
    "abs(house(flute) - house(yellow)) = 1",
    "abs(house(red) - house(Ben)) = 1",
    "abs(house(flute) - house(green)) = 1",
]


def street():
    left = ikyd.suspects(ikyd.grid(STREET))
    for clue in STREET_CLUES:
        left = left.told(clue)
    return left
