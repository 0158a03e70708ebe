"""The built-in deck is what the game needs."""

from itertools import product

import pytest

from ikyd.drawing.symbols import rule_symbols


def test_the_cards(deck):
    frame = deck.to_frame()
    assert list(frame.columns) == ["character", "color", "number"]
    every = product(["taco", "cat", "goat", "pizza"], ["pink", "blue", "green"], range(1, 7))
    assert list(frame.itertuples()) == [(f"{c} {who} {n}", who, c, n) for who, c, n in every]
    assert all(card.face.picture and card.face.count == card.cells["number"] for card in deck)


def test_sixty_rule_cards_that_all_mean_something_different(deck):
    assert len(deck.rules) == len({tuple(map(rule.answers, deck.cards)) for rule in deck.rules}) == 60
    assert len({rule.label for rule in deck.rules}) == len({str(rule) for rule in deck.rules}) == 60
    assert {rule.difficulty for rule in deck.rules} == {1, 2, 3, 4, 5}
    assert all(rule.family for rule in deck.rules)
    assert sum(rule.looks_back for rule in deck.rules) >= 15


@pytest.mark.parametrize(
    ("text", "difficulty"),
    [("color = pink", 1), ("number is odd", 1), ("number >= 3", 1), ("number != previous.number", 5)],
)
def test_the_rulebooks_examples(deck, text, difficulty):
    assert deck.rule(text).difficulty == difficulty


def test_no_rule_card_leads_the_line_to_a_dead_end(deck):
    for rule, previous in product(deck.rules, deck.cards):
        assert rule.answers(previous).yes, (rule, previous)


def test_basic_rules_have_a_picture(deck):
    assert all(rule_symbols(rule) for rule in deck.rules if rule.difficulty <= 2 and not rule.looks_back)
    assert [one.word for one in rule_symbols(deck.rule("color != green"))] == ["pink", "blue"]
    assert [one.word for one in rule_symbols(deck.rule("color = blue or number >= 5"))] == [
        "blue",
        "or",
        "5",
        "6",
    ]
