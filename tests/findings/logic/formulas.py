"""The tests of the steps about formulas share these lessons, and formulas that can judge themselves."""

from itertools import product

from tests.samples import lesson_text

RAIN = {"p": "It rains", "q": "The street is wet"}
FILL = {"kind": "fill-table", "formulas": ["¬(p ∧ q)"], "parts": True}
FILL_16 = {"kind": "fill-table", "formulas": ["(p ∧ q) → (r ∨ ¬s)"], "parts": True}
SAME = {"kind": "same-meaning", "one": "p → q", "other": "q -> p", "letters": RAIN}
SYMBOLIZE = {
    "kind": "symbolize",
    "text": "It rains *only if* the street is wet.",
    "answer": "p → q",
    "letters": RAIN,
}


def formula_lesson(*steps, **settings):
    """Returns a lesson file that has an argument on the table."""
    usual = {"argument": {"premises": ["a ∨ b", "¬a"], "conclusion": "b"}}
    return lesson_text(*steps, deck=None, rules=None, secret=None, **(usual | settings))


# A tree is a letter, or a sign and its parts.
_OPERATIONS = {
    "¬": lambda one: not one,
    "∧": lambda one, other: one and other,
    "∨": lambda one, other: one or other,
    "⊕": lambda one, other: one != other,
    "→": lambda one, other: not one or other,
    "↔": lambda one, other: one == other,
}


def random_tree(chance, depth, letters="pqr"):
    if not depth:
        return chance.choice(letters)
    sign = chance.choice([*_OPERATIONS, "¬", "→"])
    depths = [depth - 1] if sign == "¬" else chance.sample([depth - 1, chance.randrange(depth)], 2)
    return (sign, *(random_tree(chance, one, letters) for one in depths))


def written(tree):
    if isinstance(tree, str):
        return tree
    sign, *parts = tree
    texts = [f"({written(part)})" if len(part) == 3 else written(part) for part in parts]
    return f"¬{texts[0]}" if sign == "¬" else f" {sign} ".join(texts)


def subtrees(tree):
    """Returns the parts of a tree, each after its own, and then the whole."""
    return [tree] if isinstance(tree, str) else [*(one for part in tree[1:] for one in subtrees(part)), tree]


def value_of(tree, case, trusted=()):
    """Returns a tree's value. Any of its parts that is in `trusted` has the value given there."""
    if isinstance(tree, str):
        return case[tree]
    parts = [trusted[part] if part in trusted else value_of(part, case, trusted) for part in tree[1:]]
    return _OPERATIONS[tree[0]](*parts)


def cases_of(*trees):
    letters = sorted({one for tree in trees for one in subtrees(tree) if isinstance(one, str)})
    return [dict(zip(letters, values, strict=True)) for values in product([True, False], repeat=len(letters))]


def agree(one, other):
    return all(value_of(one, case) == value_of(other, case) for case in cases_of(one, other))
