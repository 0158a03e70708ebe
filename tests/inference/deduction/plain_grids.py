"""This is an oracle for logic grids. It lists their worlds, and judges each clue in plain Python."""

import operator
from functools import cache
from itertools import permutations, product

import ikyd

SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
JOINS = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "iff": operator.eq,
    "->": lambda one, other: other or not one,
}
# Each category has its items, and the numbers that they stand for if it is ordered.
CATEGORIES = {
    "person": (["Ann", "Mary Jo", "O'Neil", "Di", "Ed", "Flo"], None),
    "house": ([1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]),
    "age": ([3, 2, 5, 9, 4, 7], [3, 2, 5, 9, 4, 7]),
    "run": (["2 miles", "1 mile", "4 miles", "8 miles"], [2, 1, 4, 8]),
    "day": (["Monday", "Tuesday", "Friday", "Sunday"], [1, 2, 3, 4]),
    "shirt": (["red", "blue", "green", "pink"], None),
    "hat": (["blue", "gray", "red", "green"], None),
}


class PlainGrid:
    """A world gives the row of each item. A term or a clue is its text, with a function of a world."""

    def __init__(self, names, size):
        self.items = {name: CATEGORIES[name][0][:size] for name in names}
        self.grid = ikyd.grid(self.items, ordered={"day"} & {*names})
        self.everything = [(name, item) for name in names for item in self.items[name]]
        self.ordered = [name for name in names if CATEGORIES[name][1]]
        rows = tuple(range(size))
        self.orders = [sum(rest, rows) for rest in product(permutations(rows), repeat=len(names) - 1)]
        self.worlds = [dict(zip(self.everything, order, strict=True)) for order in self.orders]

    def term(self, chance, category):
        owner = chance.choice(self.everything)

        def partner(world):
            return next(item for item in self.items[category] if world[category, item] == world[owner])

        return f"{category}({owner[0]} = {owner[1]})", partner

    def number(self, chance, category):
        text, partner = self.term(chance, category)
        amounts = dict(zip(*CATEGORIES[category], strict=True))
        return text, lambda world: amounts[partner(world)]

    def test_of_words(self, chance):
        category = chance.choice([*self.items])
        (a, f), (b, g), (c, h) = (self.term(chance, category) for _ in range(3))
        x, y = chance.sample(self.items[category], 2)
        some = chance.sample(self.everything, 3)
        lone_items = ", ".join(f"{name} = {item}" for name, item in some)
        tests = [
            (f"{a} = {x}", lambda w: f(w) == x),
            (f"{x} != {a}", lambda w: f(w) != x),
            (f"{a} = {b}", lambda w: f(w) == g(w)),
            (f"{a} != {b}", lambda w: f(w) != g(w)),
            (f"{a} in ({x}, {y})", lambda w: f(w) in (x, y)),
            (f"{a} not in ({x}, {y})", lambda w: f(w) not in (x, y)),
            (f"different({a}, {b}, {c})", lambda w: len({f(w), g(w), h(w)}) == 3),
            (f"different({a}, {x}, {b})", lambda w: len({f(w), x, g(w)}) == 3),
            (f"different({lone_items})", lambda w: len({w[one] for one in some}) == 3),
            (f"{a} contains e", lambda w: "e" in str(f(w)).lower()),
            (f"length({a}) > length({b})", lambda w: len(str(f(w))) > len(str(g(w)))),
        ]
        if category == "shirt":
            hat, of_hat = self.term(chance, "hat")
            tests += 2 * [
                (f"{a} = {hat}", lambda w: f(w) == of_hat(w)),
                (f"last({a}) = last({hat})", lambda w: f(w)[-1] == of_hat(w)[-1]),
                (f"first({a}) != r", lambda w: f(w)[0] != "r"),
            ]
        return chance.choice(tests)

    def test_of_numbers(self, chance):
        category = chance.choice(self.ordered)
        # Any two categories of numbers can be compared, but days only with days.
        other = chance.choice([one for one in self.ordered if (one == "day") == (category == "day")])
        (a, f), (b, g), (c, h) = (self.number(chance, one) for one in (category, category, other))
        sign, holds = chance.choice([*SIGNS.items()])
        item, amount = chance.choice([*zip(self.items[category], CATEGORIES[category][1], strict=False)])
        k = chance.randint(1, 3)
        return chance.choice(
            [
                (f"{a} {sign} {b}", lambda w: holds(f(w), g(w))),
                (f"{a} {sign} {c}", lambda w: holds(f(w), h(w))),
                (f"{a} {sign} {item}", lambda w: holds(f(w), amount)),
                (f"{a} {sign} {b} + {k}", lambda w: holds(f(w), g(w) + k)),
                (f"abs({a} - {b}) {sign} {k}", lambda w: holds(abs(f(w) - g(w)), k)),
                (f"{a} + {b} {sign} 2 * {c}", lambda w: holds(f(w) + g(w), 2 * h(w))),
                (f"-{a} {sign} {k} - {c} * 2", lambda w: holds(-f(w), k - h(w) * 2)),
                (f"({a} + {c}) mod 2 = 0", lambda w: (f(w) + h(w)) % 2 == 0),
                (f"{a} is not odd", lambda w: f(w) % 2 == 0),
            ]
        )

    def clue(self, chance, depth=2):
        kind = chance.choice(["words", "numbers"] * 3 + ["join", "join", "count", "other"] * depth)
        if kind == "words":
            return self.test_of_words(chance)
        if kind == "numbers":
            return self.test_of_numbers(chance)
        (a, f), (b, g), (c, h) = (self.clue(chance, depth - 1) for _ in range(3))
        if kind == "join":
            word, join = chance.choice([*JOINS.items()])
            return f"({a}) {word} ({b})", lambda w: join(f(w), g(w))
        if kind == "count":
            sign, holds = chance.choice([*SIGNS.items()])
            n, number = self.number(chance, chance.choice(self.ordered))
            return chance.choice(
                [
                    (f"count({a}, {b}, {c}) {sign} 2", lambda w: holds(f(w) + g(w) + h(w), 2)),
                    (f"count({a}, {b}) {sign} count({c})", lambda w: holds(f(w) + g(w), h(w))),
                    (f"count({a}, {b}) + 1 {sign} {n}", lambda w: holds(f(w) + g(w) + 1, number(w))),
                ]
            )
        return chance.choice(
            [
                (f"not ({a})", lambda w: not f(w)),
                (f"({a}) and any card or no card", f),
                (f"if ({a}) then ({b})", lambda w: g(w) or not f(w)),
                (f"if ({a}) then ({b}) else ({c})", lambda w: g(w) if f(w) else h(w)),
            ]
        )

    def judged(self, chance):
        """Returns a random clue's text, and the places of the worlds in which it is true."""
        text, fits = self.clue(chance, chance.choice([0, 0, 1, 2]))
        return text, {place for place, world in enumerate(self.worlds) if fits(world)}


@cache
def plain_grid(names, size):
    return PlainGrid(names.split(), size)
