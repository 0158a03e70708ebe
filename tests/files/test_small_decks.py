"""The small built-in decks are what their lessons need."""

import pytest

import ikyd
from ikyd.drawing.pictures import card_svg


@pytest.mark.parametrize(
    ("name", "cards"),
    [("numbers", 100), ("weather", 96), ("shapes", 48), ("triples", 1000), ("playing-cards", 52)],
)
def test_every_card_looks_different_and_every_rule_card_means_something_else(name, cards):
    deck = ikyd.load_deck(name)
    assert len({card_svg(card.face) for card in deck}) == len(deck) == cards
    meanings = {tuple(rule.answers(before) for before in deck.cards[:52]) for rule in deck.rules}
    assert len(meanings) == len(deck.rules)
    assert all(any(one.yes for one in meaning) and any(one.no for one in meaning) for meaning in meanings)


def test_the_playing_cards_make_a_line_game_under_every_rule_card():
    for rule in ikyd.load_deck("playing-cards").rules:
        assert len(ikyd.play("line", deck=rule.deck, secret=rule, seed=0).review()) == 1


def test_wasons_triple_fits_both_the_tempting_rule_and_the_true_one():
    deck = ikyd.load_deck("triples")
    left = {rule.title for rule in ikyd.hypotheses(deck).yes("2-4-6").yes("6-8-10")}
    assert {"Even, and up by 2", "Going up"} <= left
