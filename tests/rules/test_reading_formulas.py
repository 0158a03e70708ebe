"""A formula of letters is read in any usual spelling, or else refused in words that say what to mend."""

import random
import re
from contextlib import suppress

import pytest

import ikyd
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.spelling import grouped, typed_formula
from tests.findings.logic.formulas import random_tree, written

SPELLINGS = {
    "¬p": ["~p", "-p", "−p", "!p", "NOT p", r"\neg p", r"\lnot{p}"],
    "p ∧ q": ["p&q", "p ^ q", r"p /\ q", "p · q", r"p \land q", r"p\wedge q", "[p and q]"],
    "p ∨ q": ["p|q", "p v q", "p V q", r"p \/ q", r"p \lor q", r"p \vee q"],
    "p → q": [
        "p->q",
        "p > q",
        "p --> q",
        "p –> q",
        "p ==> q",
        "p ⊃ q",
        r"p \to q",
        r"p \Rightarrow q",
        "if p, then q",
    ],
    "p ↔ q": [
        "p<->q",
        "p = q",
        "p == q",
        "p <=> q",
        "p ↔\ufe0f q",
        r"p \leftrightarrow q",
        "p if and only if q",
    ],
    "p → ¬q": ["p->-q", "p>-q"],
    "v ∨ v": ["v v v"],
    "⊤ ∧ ⊥": [r"\top & \bot", "True and false"],
    "p ∨ (q ∧ r)": ["p ∨ q ∧ r"],
    "p → (q → r)": ["p → q → r", "if p then if q then r"],
    "butter ∧ north": ["butter & north"],
}


@pytest.mark.parametrize(("meaning", "texts"), SPELLINGS.items())
def test_each_spelling_has_its_meaning_and_is_kept(meaning, texts):
    for text in texts:
        read = proposition(text)
        assert (grouped(read), read.as_given) == (meaning, text)
        assert read.text == text or re.search(r"\\[a-zA-Z]", text)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\neg(p\land q) \to \lnot{r}", "¬(p ∧ q) → ¬r"),
        (r"\neg{p \lor v}", "¬(p ∨ v)"),
        (r"$\sim p \supset \bot$", "∼p ⊃ ⊥"),
        (r"\top \Leftrightarrow not p", "⊤ ⇔ not p"),
    ],
)
def test_tex_is_shown_as_its_signs(tex, shown):
    assert proposition(tex) == proposition(shown)
    assert ikyd.truth_table(tex).to_frame().columns[-1] == tex


MISTAKES = {
    "p ∧": "something is missing after “∧”",
    "→ q": "something is missing before “→”",
    "p ∧ ∨ q": "missing between “∧” and “∨”",
    "()": "missing between “(” and “)”",
    "p q": "nothing joins “p” to “q”",
    "p ¬q": "nothing joins “p” to “¬”",
    "p(q ∨ r)": "nothing joins “p” to “(”",
    "(p ∧ q": "a “(” is never closed",
    "p ∧ q)": "“)” with nothing to close",
    "[p ∧ q)": "“[” is closed by “)”",
    "p unless q": "“unless” has no sign",
    "p only if q": "“only if” has no sign",
    "neither p nor q": "“neither” has no sign",
    "Either p or q": "“Either” has no sign",
    "p but q": "“but” has no sign",
    "p if q": "“if” can’t stand between two parts",
    "if p": "“if” has no “then”",
    "p then q": "“then” has no “if”",
    "p and if q then r": "put parentheses around",
    "∀x p": "“∀” speaks of things",
    "F(x) → G(x)": "“F(x)” speaks of things",
    "every x": "“every” speaks of things",
    "p <- q": "only to the left",
    "p != q": "“!=” is not a letter or a connective",
    r"p \cap q": r"“\cap” is not a letter or a connective",
    "p \to q": "lost its backslash",
    " ": "it is empty",
    "p ∧ " * 600 + "p": "longer than the limit",
    "(" * 900 + "p" + ")" * 900: "nested more than 50",
    "¬" * 1999 + "p": "nested more than 50",
    "p→" * 999 + "p": "nested more than 50",
    "p↔" * 999 + "p": "nested more than 50",
}


@pytest.mark.parametrize(("text", "cause"), MISTAKES.items(), ids=lambda text: text[:20])
def test_a_mistake_is_named(text, cause):
    with pytest.raises(IkydError, match=f"(?s)^In the formula .*{re.escape(cause)}"):
        proposition(text)


def test_any_run_of_tokens_is_read_or_refused_with_our_own_error():
    chance, read = random.Random(0), 0
    tokens = [*"ppqqv¬¬∧→↔⊕(())]", "if", "then", "true"]
    for _text in range(6000):
        with suppress(IkydError):
            formula = proposition(" ".join(chance.choices(tokens, k=chance.randint(1, 7))))
            assert grouped(proposition(grouped(formula))) == grouped(formula)
            read += 1
    assert read > 200


def test_a_formula_that_is_fully_grouped_is_its_own_grouping():
    chance = random.Random(1)
    for text in (written(random_tree(chance, 4)) for _tree in range(50)):
        assert grouped(proposition(text)) == text


@pytest.mark.parametrize(
    ("typed", "letters", "meaning"),
    [
        ("P -> Q", "pq", "p → q"),
        ("r&w", "RW", "R ∧ W"),
        ("pvq", "pq", "p ∨ q"),
        ("~PV(q)", "pq", "¬p ∨ q"),
        ("(p)vq", "pq", "p ∨ q"),
        ("notp or q", "pq", "¬p ∨ q"),
        ("pvv", "pv", "p ∨ v"),
        ("p V q", "pqV", "p ∨ q"),
        ("Rainvwet", ["rain", "wet"], "rain ∨ wet"),
    ],
)
def test_a_student_is_understood_in_the_letters_of_the_key(typed, letters, meaning):
    assert grouped(typed_formula(typed, [*letters])) == meaning


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("p → x", "“x” is not in the key. Use p or q."),
        ("p → v", "“v” is not in the key. Use p or q."),
        ("it rains", "“it” is not in the key. Use p or q."),
        ("pq", "Nothing joins “p” to “q”. A connective is missing."),
        ("q unless p", "“unless” has no sign of its own. Say what it means with ¬, ∧, ∨, → or ↔."),
        ("p" * 201, "That is too long. Keep it to 200 characters."),
        ("", "Write your formula first."),
    ],
)
def test_a_student_is_told_what_to_mend(typed, message):
    with pytest.raises(IllegalMove) as refusal:
        typed_formula(typed, ["p", "q"])
    assert str(refusal.value) == message
