"""All that is said of a filled table, a pair of formulas or a student's formula is true, in seeded play."""

import random
import re
from types import SimpleNamespace

from ikyd.rules.logic.form import ArgumentForm
from ikyd.steps import FillTable, SameMeaning, Symbolize
from ikyd.teaching.scenes.logic.opening import argument_scene
from tests.findings.checks import Checks
from tests.findings.logic.formulas import agree, cases_of, random_tree, subtrees, value_of, written

checks = Checks()
KEY = {"p": "It pours", "q": "It is quiet", "r": "It is rough"}
SCENE = argument_scene(ArgumentForm(formulas=["z"]))


def case_named(row):
    return {letter: sign == "T" for letter, sign in (one.split("=") for one in row.split())}


def trees_by_text(play):
    return {written(one): one for tree in play.trees for one in subtrees(tree)}


checks.of("mark-right")(lambda play: play.is_right is True)
checks.of("mark-wrong")(lambda play: play.is_right is False)
checks.of("formula-why")(lambda play, why: why == "Because.")


@checks.of("formula-in-row")
def each_value_that_is_named_is_so(play, why, formula, row):
    claims = re.findall(r"(?:“([^”]+)”|(\w)) is (true|false)", why)
    values = [
        value_of(trees_by_text(play)[text or letter], case_named(row)) for text, letter, _value in claims
    ]
    is_the_row = play.case is None or case_named(row) == play.case
    return is_the_row and formula in claims[-1] and values == [claim[2] == "true" for claim in claims]


# A table's `wrong` cells and `slips` are in working order. Each is a tree and the place of a row.
checks.of("table-shown")(lambda play: play.is_right is None)
checks.of("table-right")(lambda play: not play.wrong)
checks.of("table-partly")(lambda play: len(play.wrong) > 0 and len(play.slips) < len(play.put))
checks.of("table-first-slip")(lambda play, n, formula: (trees_by_text(play)[formula], n - 1) == play.wrong[0])
checks.of("table-you-put")(lambda play, sign: play.put[play.wrong[0]] == (sign == "T"))
checks.of("table-other-slips")(lambda play, n: len(play.slips) == n + 1)


@checks.of("table-connective")
def it_is_the_connective_of_that_cell(play, connective):
    signs = {"not": "¬", "and": "∧", "or": "∨", "xor": "⊕", "if": "→", "iff": "↔"}
    return play.wrong[0][0][0] == signs[connective]


@checks.of("table-carried")
def so_many_wrong_cells_follow_from_that_slip_alone(play, n):
    first, row = play.wrong[0]
    followers = [tree for tree, at in play.wrong if at == row and (tree, at) not in play.slips]
    return n == sum(
        {one for one in subtrees(tree) if (one, row) in play.slips} == {first} for tree in followers
    )


checks.of("meanings-agree", "symbols-agree")(lambda play: agree(*play.trees))
checks.of("meanings-differ", "symbols-differ")(lambda play: not agree(*play.trees))
checks.of("meanings-agree-in")(lambda play, n: agree(*play.trees) and n == len(cases_of(*play.trees)))


@checks.of("meanings-differ-in")
def they_differ_in_those_rows(play, n, row):
    one, other = play.trees
    rows = [
        at for at, case in enumerate(cases_of(one, other), 1) if value_of(one, case) != value_of(other, case)
    ]
    return len(rows) == n and row in rows


def values_in(play, row):
    return [value_of(tree, case_named(row)) for tree in play.trees]


def without_nots(tree):
    if isinstance(tree, str):
        return tree
    return without_nots(tree[1]) if tree[0] == "¬" else (tree[0], *map(without_nots, tree[1:]))


# Here the trees are the author's answer and the student's.
checks.of("symbols-ours")(lambda play, formula: formula == written(play.trees[0]))
checks.of("symbols-ours-too")(lambda play, formula: formula == written(play.trees[0]) and agree(*play.trees))
checks.of("symbols-too-weak")(lambda play, row: values_in(play, row) == [False, True])
checks.of("symbols-too-strong")(lambda play, row: values_in(play, row) == [True, False])


@checks.of("symbols-converse")
def it_means_the_converse(play):
    (sign, one, other), yours = play.trees
    return sign == "→" and agree(yours, ("→", other, one))


@checks.of("symbols-both-ways")
def it_means_the_biconditional(play):
    (sign, one, other), yours = play.trees
    return sign == "→" and agree(yours, ("↔", one, other))


@checks.of("symbols-one-way")
def it_means_half_of_the_biconditional(play):
    (sign, one, other), yours = play.trees
    return sign == "↔" and (agree(yours, ("→", one, other)) or agree(yours, ("→", other, one)))


@checks.of("symbols-grouping")
def only_parentheses_differ(play):
    return len({re.sub("[()]", "", written(tree)) for tree in play.trees}) == 1


@checks.of("symbols-scope")
def only_the_nots_differ_and_one_covers_a_group(play):
    texts = [*map(written, play.trees)]
    has_one_frame = len({*map(without_nots, play.trees)}) == 1
    return has_one_frame and all("¬" in text for text in texts) and "¬(" in "".join(texts)


@checks.of("symbols-ungrouped")
def it_was_typed_without_them_and_is_so_read(play, formula):
    return formula == written(play.trees[1]) and formula.count("(") > play.typed.count("(")


def hear(outcome, **facts):
    play = SimpleNamespace(**({"case": None} | facts))
    checks.hear(play, outcome.headline, *outcome.lines, *getattr(outcome.figure, "folded", ()))
    assert (outcome.mark == "right") == (play.is_right is True)
    if len(play.trees) == 2:
        shown = outcome.figure.row
        assert (shown is None) == agree(*play.trees)
        said = [one.blanks["row"] for line in outcome.lines for one in line.findings if "row" in one.blanks]
        assert all(row in (shown.name, shown.place + 1) for row in said)


def fill_a_table(chance):
    tree, has_parts = random_tree(chance, chance.randint(1, 3)), chance.random() < 0.7
    step = FillTable([written(tree)], has_parts, why="Because.")
    columns = (
        [one for one in dict.fromkeys(subtrees(tree)) if not isinstance(one, str)] if has_parts else [tree]
    )
    cases, carelessness = cases_of(tree), chance.choice([0, 0.1, 0.3, 1])
    put, slips = {}, []
    for one in columns:
        for row, case in enumerate(cases):
            worked = value_of(one, case, {part: value for (part, at), value in put.items() if at == row})
            put[one, row] = worked != (chance.random() < carelessness)
            if put[one, row] not in (worked, value_of(one, case)):
                slips.append((one, row))
    wrong = [(one, row) for (one, row), value in put.items() if value != value_of(one, cases[row])]
    choices = tuple("".join("FT"[put[one, row]] for row in range(len(cases))) for one in columns)
    facts = {"trees": [tree], "put": put, "slips": slips, "wrong": wrong}
    outcome = step.judge(SCENE, choices)
    hear(outcome, is_right=not wrong, case=cases[wrong[0][1]] if wrong else None, **facts)
    assert outcome.mark != "partly" or len(slips) < len(put)
    assert outcome.mark != "wrong" or 2 * len(slips) >= len(put)
    hear(step.judge(SCENE, None), is_right=None, **facts)


def a_pair(chance):
    """Returns two trees, which are often alike in one of the ways that fool a student."""
    a, b, c = (random_tree(chance, chance.choice([0, 0, 1])) for _part in range(3))
    pairs = [
        (("→", a, b), ("→", b, a)),
        (("→", a, b), ("↔", a, b)),
        (("→", a, b), ("∨", ("¬", a), b)),
        (("¬", ("∧", a, b)), ("∧", ("¬", a), ("¬", b))),
        (("∧", ("∨", a, b), c), ("∨", a, ("∧", b, c))),
        (random_tree(chance, 2), random_tree(chance, 2)),
    ]
    return chance.sample(chance.choice(pairs), 2)


def test_every_finding_is_heard_and_is_true():
    chance = random.Random(0)
    for _round in range(120):
        fill_a_table(chance)
        trees, has_english = a_pair(chance), chance.random() < 0.5
        one, other = map(written, trees)
        chosen = chance.choice(["yes", "no"])
        outcome = SameMeaning(one, other, letters=KEY if has_english else {}).judge(SCENE, (chosen,))
        hear(outcome, trees=trees, is_right=(chosen == "yes") == agree(*trees))
        outcome = Symbolize("A sentence.", one, letters=KEY).judge(SCENE, (other.upper(),))
        hear(outcome, trees=trees, is_right=agree(*trees))
    for typed, tree in [
        ("p & q v r", ("∨", ("∧", "p", "q"), "r")),
        ("p v q & r", ("∨", "p", ("∧", "q", "r"))),
        ("p v q -> r", ("→", ("∨", "p", "q"), "r")),
        ("p <-> q v r", ("↔", "p", ("∨", "q", "r"))),
    ]:
        answer = ("∨", ("∧", "p", "q"), "r")
        outcome = Symbolize("A sentence.", written(answer), letters=KEY).judge(SCENE, (typed,))
        assert "left out parentheses" in " ".join(outcome.lines)
        hear(outcome, trees=[answer, tree], is_right=tree == answer, typed=typed)
    assert checks.unheard == []
