"""This is a naive model of who knows what, and the two classic puzzles. It shares no code with the engine.

A formula is a tuple, such as ("that", "Ann", ("is", "a", 1)). A world is a dict of its cells.
"""

import pandas as pd

import ikyd

DATES = {"May": [15, 16, 19], "June": [17, 18], "July": [14, 16], "August": [14, 15, 17]}
CHERYLS_CLUES = ["not Albert knows and Albert knows that not Bernard knows", "Bernard knows", "Albert knows"]


def birthdays(clues=CHERYLS_CLUES):
    rows = [(f"{month} {day}", month, day) for month, days in DATES.items() for day in days]
    deck = ikyd.load_deck(pd.DataFrame(rows, columns=["name", "month", "day"]))
    return after(ikyd.suspects(deck, sees={"Albert": ["month"], "Bernard": ["day"]}), clues)


def children(count):
    names = [f"c{number}" for number in range(count)]
    deck = ikyd.combinations(dict.fromkeys(names, ("muddy", "clean")), verb="is")
    return ikyd.suspects(deck, sees={name: [other for other in names if other != name] for name in names})


def after(left, clues):
    for clue in clues:
        left = left.told(clue)
    return left


def text_of(formula):
    match formula:
        case ("is", column, value):
            return f"{column} = {value}"
        case ("not", part):
            return f"not {text_of(part)}"
        case ("knows", who):
            return f"{who} knows"
        case ("that" | "whether" as how, who, part):
            return f"{who} knows {how} {text_of(part)}"
        case ("just one", one, other):
            return f"count({text_of(one)}, {text_of(other)}) = 1"
        case (joint, one, other):
            return f"({text_of(one)} {joint} {text_of(other)})"


def alike(who, world, left, sees):
    return [other for other in left if all(other[column] == world[column] for column in sees[who])]


def truth(formula, world, left, sees):
    match formula:
        case ("is", column, value):
            return world[column] == value
        case ("not", part):
            return not truth(part, world, left, sees)
        case ("knows", who):
            return len(alike(who, world, left, sees)) == 1
        case ("that" | "whether" as how, who, part):
            answers = {truth(part, other, left, sees) for other in alike(who, world, left, sees)}
            return answers == {True} if how == "that" else len(answers) == 1
        case (joint, *parts):
            one, other = (truth(part, world, left, sees) for part in parts)
            joins = {"and": one and other, "or": one or other, "->": other or not one, "iff": one == other}
            return joins.get(joint, one != other)


def announced(clues, left, sees):
    """Returns the worlds that are left after each pair of a formula and whether it holds."""
    for formula, holds in clues:
        left = [world for world in left if truth(formula, world, left, sees) == holds]
    return left


def random_formula(chance, people, depth):
    kind = chance.choice(["is", "knows", *["not", "that", "that", "whether", "join", "join"] * bool(depth)])
    if kind == "is":
        return kind, chance.choice("abc"), chance.randrange(3)
    if kind == "knows":
        return kind, chance.choice(people)
    part = random_formula(chance, people, depth - 1)
    if kind == "not":
        return kind, part
    if kind == "join":
        joint = chance.choice(["and", "or", "->", "iff", "xor", "just one"])
        return joint, part, random_formula(chance, people, depth - 1)
    return kind, chance.choice(people), part
