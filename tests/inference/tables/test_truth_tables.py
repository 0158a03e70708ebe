"""A truth table and an argument give frames, words and errors that a teacher can use."""

from itertools import product

import pytest

import ikyd
from ikyd import argument, truth_table

KEY = {"p": "It rains.", "q": "The street is wet", "r": "I see Ann"}


def any_of(count):
    return " ∨ ".join(f"p{number}" for number in range(count))


def test_a_frame_has_the_letters_and_then_each_formula_as_it_was_given():
    frame = truth_table("not (q and p)", "p10->p2", "q").to_frame()
    assert [*frame] == ["p", "p2", "p10", "q", "not (q and p)", "p10->p2"]
    assert {*map(str, frame.dtypes)} == {"bool"}
    assert [*truth_table("¬q → ¬p", parts=True).to_frame()] == ["p", "q", "¬q", "¬p", "¬q → ¬p"]


def test_counterexamples_have_only_the_letters():
    assert argument(["p → q", "q"], "p").counterexamples.to_dict("records") == [{"p": False, "q": True}]
    none = argument(["p → q", "p"], "q").counterexamples
    assert (none.shape, {*map(str, none.dtypes)}) == ((0, 2), {"bool"})


def test_a_frame_is_limited_by_its_own_rows():
    assert truth_table(any_of(16)).to_frame().iloc[:, -1].sum() == 2**16 - 1
    assert argument([], any_of(20)).counterexamples.to_numpy().tolist() == [[False] * 20]
    with pytest.raises(ikyd.IkydError, match=r"131,072 rows, and a DataFrame can have up to 65,536"):
        truth_table(any_of(17)).to_frame()


def test_a_chain_of_twenty_letters_needs_just_its_links():
    chain = argument([f"p{number} → p{number + 1}" for number in range(19)], "p0 → p19")
    assert (chain.is_valid, chain.count, chain.follows("p19 → p0")) == (True, 21, None)
    assert [clue.number for clue in chain.because("p3 ∧ ¬p6")] == [4, 5, 6]
    assert [clue.number for clue in chain.told("p17").told("p19", False).conflict()] == [18, 19, 20, 21]


def test_premises_that_clash_make_a_valid_argument():
    clashing = argument(["p", "q", "¬p"], "r")
    assert clashing.verdict == (
        "The argument is valid.",
        "Premises 1 and 3 clash: they can’t be true together. "
        "A counterexample would have to make every premise true, so there can’t be one.",
    )
    assert argument(["p ∧ ¬p"], "q").clash == "Premise 1 clashes with itself: it can’t be true."


def test_it_speaks_of_premises_and_rows():
    claim = argument(["p → q", "q"], "p")
    assert repr(claim) == "<Invalid argument: p → q, q ∴ p. Counterexample: p=F q=T>"
    assert repr(argument([], "p ∨ ¬p")) == "<Valid argument: ∴ p ∨ ¬p>"
    assert repr(truth_table("p → q", "¬p")) == "<Truth table of p → q, ¬p: 4 rows>"
    assert repr(claim.clues[0]) == "Premise 1: p → q"
    assert claim.effect == "This premise rules out 1 row."
    assert claim.announcement == "Premise 2: q. 2 rows are left."
    denied = claim.told("p ∧ q", False)
    assert (str(denied.clues[-1]), denied.form.premises[-1], denied.count) == ("¬(p ∧ q)", "¬(p ∧ q)", 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: truth_table(), "Give one formula or more"),
        (lambda: truth_table(["p", "q"]), r"For a list, write: ikyd.truth_table\(\*formulas\)"),
        (lambda: truth_table(3), "formulas: write a sentence as text"),
        (lambda: truth_table("p", parts="no"), "parts: give True or False"),
        (lambda: truth_table("p", key="It rains"), "key: give each letter its English"),
        (lambda: truth_table("p", key={"p": 1}), "key: give each letter its English"),
        (lambda: truth_table("p", key={"p": " "}), "“p” has no English"),
        (lambda: truth_table("p", key={"P": "It rains"}), "In the key: “P” and “p” differ only in capitals"),
        (lambda: truth_table("p", key={"z": "It rains"}), "no formula has the letter “z”. Choose from “p”"),
        (lambda: truth_table(any_of(21)), "21 letters"),
        (lambda: truth_table(*(f"p{' ' * gap} ∧ q" for gap in range(201))), "201 columns"),
        (lambda: truth_table("p").is_valid, "There is no conclusion"),
        (lambda: argument("p → q", "q"), "premises: give a list"),
        (lambda: argument({"p", "q"}, "q"), "premises: give a list"),
        (lambda: argument(None, "q"), "premises: give a list"),
        (lambda: argument([["p"]], "q"), "premises: write a sentence as text"),
        (lambda: argument(iter(lambda: "p", ""), "q"), "up to 100 premises"),
        (lambda: argument(["p"], ""), "conclusion: write a sentence as text"),
        (lambda: argument(["p"], ["q"]), "conclusion: write a sentence as text"),
        (lambda: argument(["p"], "q", existential_import=True), "is for all, some and none"),
        (lambda: ikyd.stepper(argument(["p"], "q"), belief=True), "belief is only for hypotheses"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ikyd.IkydError, match=message):
        call()


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("p", "It rains."),
        ("q → r", "If the street is wet, then I see Ann."),
        ("¬¬p", "It is not the case that it is not the case that it rains."),
        ("¬(p ∧ q)", "It is not the case that both it rains and the street is wet."),
        ("¬p ∧ q", "It is not the case that it rains, and the street is wet."),
        ("¬p ∨ ¬r", "Either it is not the case that it rains, or it is not the case that I see Ann."),
        ("(p ∨ q) ∧ r", "(Either it rains or the street is wet) and I see Ann."),
        ("p ⊕ r", "Either it rains or I see Ann, but not both."),
        ("p ↔ (q → r)", "It rains if and only if (if the street is wet, then I see Ann)."),
        ("p ∧ s", ""),
    ],
)
def test_english_follows_the_formula(formula, english):
    assert truth_table("p ∧ q ∧ r", key=KEY).in_english(formula) == english


@pytest.mark.parametrize(
    ("written", "inside"),
    [
        ("Ann sings", "Ann sings"),
        ("I’m late", "I’m late"),
        ("It's late", "it's late"),
        ("A dog barks", "a dog barks"),
        ("A is a knight", "A is a knight"),
        ("IT is closed", "IT is closed"),
        ("Theo is in", "Theo is in"),
        ("x > 3", "x > 3"),
        ("Dogs bark", "“Dogs bark”"),
        ("Rose sings", "“Rose sings”"),
        ("Ann and Bo sing", "“Ann and Bo sing”"),
    ],
)
def test_only_a_needless_capital_is_lowered(written, inside):
    table = truth_table("¬p", key={"p": written})
    assert (table.in_english("¬p"), table.in_english("p")) == (
        f"It is not the case that {inside}.",
        f"{written}.",
    )


def test_no_two_formulas_have_the_same_english():
    small = [
        "p",
        "¬p",
        *(f"{sign}(p {joint} {no}q)" for sign, joint, no in product(["", "¬"], "∧∨→↔⊕", ["", "¬"])),
    ]
    formulas = [*small, *(f"{one} {joint} r" for one in small for joint in "∧∨→↔⊕")]
    formulas += [f"r {joint} {one}" for one in small for joint in "∧∨→↔⊕"]
    formulas += [f"(r {inner} p) {joint} q" for inner, joint in product("∧∨→↔⊕", repeat=2)]
    table = truth_table("p ∧ q ∧ r", key=KEY)
    assert len({*map(table.in_english, formulas)}) == len(formulas)


def test_a_plain_table_says_what_it_shows():
    assert truth_table("p → q", "¬q → ¬p", "p ∨ ¬p", "q ∧ ¬q").summary == [
        "“p → q” is true in 3 of the 4 rows.",
        "“¬q → ¬p” is true in 3 of the 4 rows.",
        "“p ∨ ¬p” is true in every row: it is a tautology.",
        "“q ∧ ¬q” is false in every row: it is a contradiction.",
        "“p → q” and “¬q → ¬p” mean the same: they match in every row.",
    ]
    assert truth_table("p → q", "q → p").summary[-1] == "No two of these formulas mean the same."


def test_a_folded_table_has_rows_of_each_value_but_not_for_a_stepper():
    table = truth_table(any_of(7))
    folds = [(one.sort, one.size, {row.values[-1] for row in one.rows}) for one in table.plain_panel().folds]
    assert folds == [("true", 127, {True}), ("false", 1, {False})]
    assert "is true in 127 of the 128 rows" in table._repr_html_()
    assert [fold.size for fold in table.panel().folds] == [128]


def test_a_heading_can_break_only_outside_its_short_brackets():
    heading = truth_table("((p ∨ ¬r) ↔ q) ∧ q").panel().columns[-1].heading
    assert [" ".join(piece.split()) for piece in heading.split(" ")] == ["((p ∨ ¬r) ↔ q)", "∧", "q"]
