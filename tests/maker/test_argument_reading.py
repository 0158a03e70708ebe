"""An argument is read however it is typed or pasted, and a fault is shown at its own line."""

import pytest

from ikyd.maker.arguments.checked import checked_argument, looks_like_an_argument
from ikyd.maker.arguments.kept import KeptArgument


def read(text, **more):
    return checked_argument(KeptArgument(text=text, **more))


def in_symbols(text):
    checked = read(text)
    assert checked.fault == ""
    return "; ".join(checked.form.bare_premises) + f" ∴ {checked.form.bare_conclusion}"


@pytest.mark.parametrize(
    "text",
    [
        "p → q\n-q\n-p",
        "p → q, -q ∴ -p",
        "p → q; -q ⊢ -p",
        "1. p → q\n2. -q / ∴ -p",
        "(1) p → q\n(2) -q / -p",
        "P1: p → q\nP2: -q\nC: -p",
        "Premise 1: p → q.\r\nPremise 2: -q.\r\n\r\nConclusion: -p.",
        "p → q\n-q\n------\n-p",
        "p → q. -q. Therefore, -p.",
        "p → q, -q, and so -p",
        "∴ -p\np → q\n-q",
        "p → q\n-q\n∴\n-p",
    ],
)
def test_every_layout_gives_the_same_argument(text):
    assert in_symbols(text) == "p → q; -q ∴ -p"


@pytest.mark.parametrize(
    ("text", "symbols", "is_valid"),
    [
        ("If it rains, the street is wet. The street is wet. Therefore, it rains.", "p → q; q ∴ p", False),
        ("If it rains then we stay in. We don’t stay in, so it doesn’t rain.", "p → q; ¬q ∴ ¬p", True),
        (
            "Either Ann did it or Mr. Bo did it. But Ann didn't do it. So Mr. Bo did it.",
            "p ∨ q; ¬p ∴ q",
            True,
        ),
        ("The dog barked if Bo came. The dog did not bark. Hence Bo did not come.", "q → p; ¬p ∴ ¬q", True),
        ("You pass only if you study. You study. So you pass.", "p → q; q ∴ p", False),
        ("We swim unless it snows. It does not snow. So we swim.", "¬q → p; ¬q ∴ p", True),
        ("If Al sings and Bo hums, Cy can't sleep. Cy can sleep. So Al sings.", "(p ∧ q) → ¬r; r ∴ p", False),
        ("It is not the case that both Al sings and Bo hums. So Al sings.", "¬(p ∧ q) ∴ p", False),
        ("Neither Al sings nor Bo hums. So Bo does not hum.", "¬p ∧ ¬q ∴ ¬q", True),
        ("Al wins or Bo wins, but not both. Al wins. So Bo does not win.", "p ⊕ q; p ∴ ¬q", True),
        ("Al wins if and only if Bo hums. Bo hums. So Al wins.", "p ↔ q; q ∴ p", True),
        ("If it rains, no one comes. It rains. So no one comes.", "p → q; p ∴ q", True),
        ("if rain then wet\nrain\nwet", "if rain then wet; rain ∴ wet", True),
        # None of these has a "not" that denies the whole clause.
        (
            "If Al wins, some dogs bark. So if some dogs do not bark, Al does not win.",
            "p → q ∴ r → ¬p",
            False,
        ),
        ("If Al wins, Bo must go. So if Bo must not go, Al does not win.", "p → q ∴ r → ¬p", False),
        ("If Al wins, Bo thinks it is wet. So if Bo thinks it is not wet, Al wins.", "p → q ∴ r → p", False),
    ],
)
def test_plain_sentences_get_letters(text, symbols, is_valid):
    assert (in_symbols(text), read(text).argument.is_valid) == (symbols, is_valid)


def test_the_key_affirms_each_clause_and_students_read_the_teachers_words():
    form = read("If it doesn't rain, the street is not wet. Therefore, the street is wet.").form
    assert form.key == {"p": "It rains", "q": "The street is wet"}
    assert form.conclusion.text == "The street is wet."


def test_a_syllogism_in_one_paragraph_is_about_terms():
    checked = read("All men are mortal. Socrates is a man. Therefore, Socrates is mortal.")
    assert (checked.is_of_terms, checked.argument.is_valid, checked.letters) == (True, True, [])
    assert sorted(read("All M are P. All S are M. So all S are P.").letters) == ["M", "P", "S"]


@pytest.mark.parametrize(
    ("text", "number", "fault"),
    [
        ("p → q\nq ∧\n∴ p", 2, "Something is missing after “∧”."),
        ("p → q\nq\n∴ (p", 0, "never closed"),
        ("p\n∴ q\n∴ r", 0, "one conclusion"),
        ("All cats are pets.\nMost cats purr.\nSo some pets purr.", 2, "“Most” is out of scope"),
        ("All cats and dogs are pets.\nSo all cats are pets.", 1, "joins two things"),
        ("Ann or Bo did it.\nSo Bo did it.", 1, "“Ann” is not a whole sentence"),
        ("Al wins.\nAl wins and Bo wins or Cy wins.\nSo Bo wins.", 2, "grouped in two ways"),
        ("It is not true that Al wins and Bo wins.\nSo Bo wins.", 1, "grouped in two ways"),
        ("If it rains we stay in.\nSo we stay in.", 1, "needs a comma"),
        ("If Al wins, Bo hums.\nSo Bo hums because Al wins.", 0, "“because” can’t be put into symbols"),
    ],
)
def test_a_fault_is_at_its_line(text, number, fault):
    (line,) = (line for line in read(text).lines if line.fault)
    assert line.number == number
    assert fault in line.fault


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("If she wins, she celebrates. She won. So she celebrates.", "She wins=She won"),
        ("If I eat, I sleep. I ate. So I slept.", "I eat=I ate/I sleep=I slept"),
        ("If you buy it, you pay. You bought it. So you paid.", "You buy it=You bought it/You pay=You paid"),
        (
            "Unless you pay, you can't come in. You came in. So you paid.",
            "You can come in=You came in/You pay=You paid",
        ),
        (
            "If Sam studies, he will pass. Sam didn't pass. So he didn't study.",
            "He will pass=Sam did pass/Sam studies=He did study",
        ),
        (
            "If the light is on, Dad is awake. Dad is asleep. So the light is off.",
            "Dad is awake≠Dad is asleep/The light is on≠The light is off",
        ),
        ("If it is closed, we wait. It's closed. So we wait.", ""),
        ("If Ann goes, Bo goes. Bo goes. So Ann goes.", ""),
        ("Ann goes. So Bo goes.", ""),
        ("p → q, r ∴ q", ""),
    ],
)
def test_the_pairs_that_would_make_an_argument_valid_are_asked_about(text, pairs):
    asked = read(text).open_pairs
    assert (
        "/".join(sorted(f"{it.one}{'=' if it.relation == 'same' else '≠'}{it.other}" for it in asked))
        == pairs
    )
    answered = read(text, pairs=asked)
    assert not asked or (answered.argument.is_valid and not answered.doubts)


def test_clauses_that_look_alike_are_doubted_only_if_the_argument_is_invalid():
    (doubt,) = read("If it rains, we stay in. It is raining. So we stay in.").doubts
    assert doubt == "Do “It rains” and “It is raining” say the same thing?"
    assert read("If it rains, we stay in. It rains. It is raining. So we stay in.").doubts == []


@pytest.mark.parametrize(
    ("text", "workings", "questions"),
    [
        ("p → q\np", ["premises", "table", ""], ["valid", "counterexample", ""]),
        ("∴ p ∨ ¬p", ["table", ""], ["valid", "counterexample", ""]),
        ("a ∧ b ∧ c ∧ d ∧ e ∧ f\na", ["premises", ""], ["valid", "counterexample", ""]),
        ("all A are B\nall B are A", ["premises", "shade", ""], ["valid", "counterexample", ""]),
        ("all A are B\nall B are C\nall C are D\nall A are D", ["premises", ""], ["valid", ""]),
    ],
)
def test_only_what_suits_an_argument_is_offered(text, workings, questions):
    assert ([*read(text).workings], [*read(text).questions]) == (workings, questions)


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("p → q, p ∴ q", True),
        ("Al wins. So Al wins.", True),
        ("if\nbut\nso\nand", False),
        ("a cat\na dog", False),
    ],
)
def test_an_argument_is_told_from_a_list_of_words(text, is_one):
    assert looks_like_an_argument(text) == is_one
