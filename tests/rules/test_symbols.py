"""The rule language takes logic's symbols and xor, and every name keeps its meaning beside them."""

import itertools

import pandas as pd
import pytest

import ikyd
from ikyd.inference.induction.rule_lookup import read_rule

ROWS = [*itertools.product([True, False], repeat=3)]


def deck_with(*columns):
    table = pd.DataFrame(ROWS, columns=columns)
    return ikyd.load_deck(table.assign(name=[f"row {number}" for number in range(len(ROWS))]))


@pytest.fixture(scope="module")
def letters():
    return deck_with("p", "q", "r")


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (["¬p", "~p", "!p", "not ¬¬p"], lambda p, q, r: not p),
        (["p ∧ ¬q", "p&~q", "p∧¬q"], lambda p, q, r: p and not q),
        (["p ∨ q ∧ r", "p | q & r"], lambda p, q, r: p or (q and r)),
        (["¬(p ∧ q)", "!(p & q)"], lambda p, q, r: not (p and q)),
        (["p ∨ q → r", "p|q->r"], lambda p, q, r: r or not (p or q)),
        (["p → q → r", "p -> (q -> r)"], lambda p, q, r: r or not (p and q)),
        (["(p → q) → r"], lambda p, q, r: r or (p and not q)),
        (["p ↔ q → r", "p <-> q -> r", "p iff q → r"], lambda p, q, r: p == (r or not q)),
        (["p xor q", "p ⊕ q", "p != q"], lambda p, q, r: p != q),
        (["p XOR q xor r", "p ⊕ (q ⊕ r)"], lambda p, q, r: (p + q + r) % 2 == 1),
        (["p xor q or r"], lambda p, q, r: p != (q or r)),
    ],
)
def test_each_symbol_means_what_it_does_in_a_textbook(letters, texts, meaning):
    for text in texts:
        rule = letters.rule(text)
        assert [rule.fits(card) for card in letters] == [meaning(*row) for row in ROWS], text
        assert letters.rule(rule.text) == rule


def test_a_name_with_a_symbol_in_it_is_still_a_name():
    deck = deck_with("a→b", "xor", "¬c")
    assert [deck.rule(text).text for text in ("a→b", "not xor", "¬c")] == ['"a→b"', "not xor", '"¬c"']
    assert deck.rule('xor xor "¬c"').answers(None) == deck.rule('xor != "¬c"').answers(None)


def test_nested_xors_do_not_double_at_each_level(letters):
    rule = letters.rule("p xor (" * 20 + "q" + ")" * 20)
    assert len(rule.text) < 400
    assert rule.answers(None) == letters.rule("q").answers(None)


def test_xor_is_said_in_plain_words(deck):
    assert str(deck.rule("color = pink xor number is odd")).endswith("but not both.")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((f"{sign}pink", "color != pink") for sign in "¬~!"),
        *((f"pink {sign} cat", "color = pink or character = cat") for sign in "∨|"),
        ("pink → cat", "if color = pink then character = cat"),
    ],
)
def test_a_typed_symbol_is_never_dropped(deck, text, meant):
    assert read_rule(text, deck) == deck.rule(meant)
