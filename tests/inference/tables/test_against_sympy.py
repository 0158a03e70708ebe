"""Random formulas, in every spelling, mean what SymPy and the rule language take them to mean."""

import random
from itertools import product

import sympy
from sympy.logic.inference import satisfiable

import ikyd

LETTERS = "pqrs"
NOTS = ["¬", "~", "∼", "!", "not ", "NOT "]
# Each connective has its meaning, how tightly it binds, its spellings, and those that the rule language has.
JOINTS = [
    (sympy.And, 4, ["∧", "&", "&&", "·", "•", "and", "AND"], ["∧", "&", "and"]),
    (sympy.Or, 3, ["∨", "|", "||", "or", "v"], ["∨", "|", "or"]),
    (sympy.Xor, 0, ["⊕", "⊻", "xor"], ["⊕", "xor"]),
    (sympy.Implies, 2, ["→", "->", "⇒", "⟶", "⊃", "=>", "implies"], ["→", "->"]),
    (sympy.Equivalent, 1, ["↔", "<->", "⇔", "⟷", "≡", "<=>", "iff", "if and only if"], ["↔", "<->"]),
]
CONSTANTS = {"⊤": sympy.true, "true": sympy.true, "⊥": sympy.false, "False": sympy.false}


def random_formula(chance, depth, *, as_a_rule=False):
    """Returns a text, its meaning, and how tightly it binds. It has brackets where textbooks need them."""
    if depth == 0 or chance.random() < 0.15:
        if not as_a_rule and chance.random() < 0.05:
            return *chance.choice([*CONSTANTS.items()]), 5
        letter = chance.choice(LETTERS)
        return letter, sympy.Symbol(letter), 5

    def part(least_binding):
        text, meaning, binding = random_formula(chance, depth - 1, as_a_rule=as_a_rule)
        if binding < least_binding or chance.random() < 0.1:
            text = chance.choice(["({})"] if as_a_rule else ["({})", "[{}]", "{{{}}}"]).format(text)
        return text, meaning

    if chance.random() < 0.25:
        text, meaning = part(5)
        return chance.choice(["¬", "~", "!", "not "] if as_a_rule else NOTS) + text, sympy.Not(meaning), 5
    build, binding, spellings, in_rules = chance.choice(JOINTS)
    # Books differ on how tightly xor binds, so it and its parts always have brackets.
    left, one = part(binding + 1 if binding else 5)
    right, other = part(2 if build is sympy.Implies else binding + 1 if binding else 5)
    if build is sympy.Implies and chance.random() < 0.2:
        return f"(if {left} then {right})", build(one, other), 5
    return f"{left} {chance.choice(in_rules if as_a_rule else spellings)} {right}", build(one, other), binding


def rows_of(letters):
    return [dict(zip(letters, values, strict=True)) for values in product([True, False], repeat=len(letters))]


def value(meaning, row):
    return bool(meaning.xreplace({sympy.Symbol(letter): sympy.S(one) for letter, one in row.items()}))


def test_a_table_has_sympys_values_in_the_textbooks_order():
    chance = random.Random(1)
    for _case in range(60):
        text, meaning, _binding = random_formula(chance, 3)
        table = ikyd.truth_table(text)
        frame, rows = table.to_frame(), rows_of(table.letters)
        assert [{letter: row[letter] for letter in table.letters} for row in frame.to_dict("records")] == rows
        assert frame.iloc[:, -1].tolist() == [value(meaning, row) for row in rows], text
        assert [one.values[-1] for one in table.panel().rows] == frame.iloc[:, -1].tolist()


def test_validity_and_counterexamples_agree_with_sympy():
    chance = random.Random(2)
    verdicts = []
    for _case in range(80):
        *premises, conclusion = [random_formula(chance, 2) for _one in range(chance.randint(1, 4))]
        argument = ikyd.argument([text for text, *_rest in premises], conclusion[0])
        given = sympy.And(*(meaning for _text, meaning, _binding in premises))
        refuting = sympy.And(given, sympy.Not(conclusion[1]))
        assert argument.is_valid == (not satisfiable(refuting)), argument
        assert (argument.conflict() is None) == bool(satisfiable(given)), argument
        expected = [row for row in rows_of(argument.letters) if value(refuting, row)]
        assert len(argument.counterexamples) == len(expected)
        assert not argument.letters or argument.counterexamples.to_dict("records") == expected
        if argument.is_valid:
            needed = [premises[clue.number - 1][1] for clue in argument.needed_premises()]
            assert not satisfiable(sympy.And(*needed, sympy.Not(conclusion[1])))
        verdicts.append(argument.is_valid)
    assert 15 < sum(verdicts) < 65


def test_equivalence_agrees_with_sympy():
    chance = random.Random(3)
    for _case in range(40):
        text, meaning, _binding = random_formula(chance, 2)
        other, other_meaning, _binding = random_formula(chance, 1)
        are_alike = not satisfiable(sympy.Xor(meaning, other_meaning))
        assert ikyd.argument([], f"({text}) ↔ ({other})").is_valid == are_alike, (text, other)
        # SymPy prints its normal forms with ~, & and |.
        assert ikyd.argument([], f"({text}) ↔ ({sympy.to_cnf(meaning)})").is_valid, text


def test_a_formula_means_the_same_in_the_rule_language():
    deck = ikyd.combinations(dict.fromkeys(LETTERS, (True, False)))
    chance = random.Random(4)
    for _case in range(60):
        text, _meaning, _binding = random_formula(chance, 3, as_a_rule=True)
        frame = ikyd.truth_table(*LETTERS, f"¬¬({text})").to_frame()
        ours = {tuple(row[:4]) for row in frame.itertuples(index=False) if row[-1]}
        left = ikyd.suspects(deck).told(text)
        assert ours == {tuple(card.cells[letter] for letter in LETTERS) for card in left}, text
