"""The games can be dealt and finished on any deck that has rule cards."""

import pandas as pd
import pytest

import ikyd


@pytest.mark.parametrize(("game", "cards"), [("line", 10), ("rings", 12)])
def test_on_the_smallest_deck_a_secret_is_drawn_that_can_judge_enough_cards(game, cards):
    facts = {"big": [None, *[True, False] * 6][:cards], "legs": [n % 3 * 2 for n in range(cards)]}
    deck = ikyd.load_deck(
        pd.DataFrame({"name": [f"{letter}ox" for letter in "abcdefghijkl"[:cards]], **facts})
    )
    for seed in range(10):
        assert ikyd.new_game(
            game, deck=deck, players=["learner", "expert"], seed=seed, difficulty="any"
        ).is_over


@pytest.mark.parametrize("game", ["line", "rings"])
@pytest.mark.parametrize("name", ["characters", "things", "numbers", "shapes", "triples", "playing-cards"])
def test_every_game_ends_on_every_deck_that_has_rule_cards(game, name):
    assert ikyd.new_game(game, deck=name, players=["beginner", "thinker"], seed=0, difficulty="any").is_over
