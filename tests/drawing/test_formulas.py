"""A screen reader says the signs of logic in words, and the page's text stays as it was written."""

import pytest
from bs4 import BeautifulSoup

from ikyd.drawing.formulas import formula, spoken, with_signs


def said(html):
    return [sign["data-said"] for sign in BeautifulSoup(html, "html.parser").select("[data-said]")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("¬(p ∧ q)", ["not", "open paren", "and", "close paren"]),
        ("rain -> wet v -v", ["implies", "or", "not"]),
        ("p iff q ⊕ ⊥", ["if and only if", "exclusive or", "false"]),
        ("if p then not q", []),
        ("no non-smokers are <b>", []),
    ],
)
def test_a_formula_keeps_its_text_and_gains_its_words(text, words):
    assert BeautifulSoup(formula(text), "html.parser").get_text() == text
    assert said(formula(text)) == words


@pytest.mark.parametrize(
    ("prose", "heard"),
    [
        ("So p → q holds.", "So p implies q holds."),
        ("So (as in p ↔ q) ∴ q", "So (as in p if and only if q) therefore q"),
        ("Try ¬(rain → wet) now", "Try not open paren rain implies wet close paren now"),
        ("The signs ∧, ∨ and ¬.", "The signs and , or and not ."),
    ],
)
def test_the_formulas_in_prose_are_said_in_words(prose, heard):
    assert spoken(prose) == heard
    assert BeautifulSoup(formula(prose, in_prose=True), "html.parser").get_text() == prose


@pytest.mark.parametrize(
    "prose", ["pink → blue", "1 → 2", "A → B → C", "Go on →", "cats & dogs (a few)", "a\n b"]
)
def test_an_arrow_in_ordinary_prose_is_left_alone(prose):
    assert spoken(prose) == prose
    assert said(with_signs(prose)) == []


@pytest.mark.parametrize(
    "prose", ["A ¬ before a letter flips it", "Use ¬ (not) here", "Write ∧ (and) here", "So the ∧ did it"]
)
def test_a_sign_that_is_only_mentioned_takes_no_word_with_it(prose):
    (marked,) = BeautifulSoup(with_signs(prose), "html.parser").select(".symbols-unbroken")
    assert marked.text in ("¬", "∧")
    assert "paren" not in spoken(prose)


def test_a_space_after_a_sign_does_not_lose_a_formulas_brackets():
    for inner in ("p ∧ q", "rain ∧ wet"):
        assert said(with_signs(f"So ¬ ({inner}).")) == ["not", "open paren", "and", "close paren"]
