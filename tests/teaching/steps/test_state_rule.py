"""The step StateRule takes a rule in any words, and shows why a wrong one is wrong."""

import pytest

import ikyd
from ikyd.teaching.scenes.figures import Why
from ikyd.teaching.steps.state_rule import StateRule
from tests.samples import CAT, PINK


@pytest.mark.parametrize("said", [CAT, "cats", "The card is a cat.", "not character in (goat, taco, pizza)"])
def test_state_the_rule_takes_it_in_any_words(scene, said):
    outcome = StateRule().judge(scene("green cat 2"), (said,))
    assert (outcome.mark, outcome.headline, outcome.figure.secret.text) == ("right", "That is it!", CAT)


def test_a_wrong_rule_gets_the_clue_that_refutes_it(scene):
    outcome = StateRule().judge(scene("pink cat 3", "blue goat 1"), ("number <= 3",))
    assert (outcome.headline, type(outcome.figure)) == ("Not that one. Look at clue 2.", Why)


@pytest.mark.parametrize("said", [PINK, "character = previous.character or color = blue"])
def test_an_unrefuted_rule_gets_a_card_on_which_it_differs(deck, scene, said):
    outcome = StateRule().judge(scene("pink cat 3"), (said,))
    (card,) = outcome.figure.cards
    assert (outcome.mark, type(outcome.figure)) == ("partly", Why)
    assert deck.rule(said).fits(card, "pink cat 3") is outcome.figure.says is not deck.rule(CAT).fits(card)


def test_a_twin_is_right_and_a_lucky_guess_is_told_so(scene):
    outcome = StateRule().judge(scene("pink cat 3"), ("character = previous.character",))
    assert outcome.mark == "right"
    assert "3 rules were still possible" in outcome.lines[-1]


def test_a_misspelled_name_gets_the_nearest(scene):
    with pytest.raises(ikyd.IkydError, match=r"Did you mean “(Odd number|number is odd)”"):
        StateRule().judge(scene(), ("od numbr",))
