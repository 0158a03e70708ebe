"""A Python function as a rule, and as a strategy."""

import pickle
import random
from base64 import b64decode

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import ikyd


@pytest.fixture
def deck():
    return ikyd.load_deck("characters")


def big_pink(card):
    """Big and pink."""
    return card.color == "pink" and card["Number"] >= 4


def test_a_function_is_a_rule_like_any_other(deck):
    rule = deck.rule(big_pink)
    assert (rule.fits("pink cat 4"), rule.fits("pink cat 3"), deck.rule(rule.text)) == (True, False, rule)
    seen = ikyd.hypotheses(deck, [big_pink, "color = pink"]).yes("pink cat 3")
    assert (seen.why_not(big_pink).number, len(seen)) == (1, 1)
    assert "Big and pink" in seen._repr_html_()
    assert "Clue 1 fails the test “Big and pink”, but it fits." in seen._repr_html_()


def test_a_function_can_look_back_and_be_a_test_in_formulas(deck):
    def higher(card, previous):
        return card.number > previous.number

    rule = deck.rule(higher)
    assert [rule.fits("pink cat 3", before) for before in (None, "blue cat 1", "blue cat 5")] == [
        None,
        True,
        False,
    ]
    assert "number > previous.number and color = pink" in ikyd.formulas(
        deck, [higher, "color = pink"], max_tests=2
    )


def test_lambdas_are_kept_apart_and_may_bind_a_loops_value(deck):
    seen = ikyd.hypotheses(deck, [lambda card, n=n: card.number == n for n in (1, 2)]).yes("pink cat 2")
    assert seen.to_frame().possible.to_dict() == {"lambda()": False, "lambda_2()": True}


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (
            lambda card: card.colour == "pink",
            "on the card “pink taco 1”: AttributeError: .*Did you mean “color”",
        ),
        (lambda card: 1 / (card.number - 2), "gave “-1.0”, not True, False or None"),
        (lambda: True, r"must take \(card\) or \(card, previous\)"),
    ],
)
def test_a_functions_mistake_names_the_card(deck, function, message):
    with pytest.raises(ikyd.IkydError, match=message):
        deck.rule(function)


def test_strategies_meet_the_same_secrets_and_information_beats_chance(deck):
    trials = ikyd.compare(ikyd.hypotheses(deck), ["random", "information"], games=25)
    frame = trials.to_frame()
    assert list(frame) == ["strategy", "game", "secret", "tests", "solved", "rules_left"]
    assert (frame.groupby("game").secret.nunique() == 1).all()
    means = frame.groupby("strategy").tests.mean()
    assert frame.solved.all()
    assert means["information"] < 0.75 * means["random"]


def test_a_seed_repeats_even_a_strategy_that_uses_random_and_leaves_that_module_as_it_was(deck):
    def results(seed):
        return ikyd.compare(
            ikyd.hypotheses(deck), lambda seen, cards: random.choice(cards).name, games=5, seed=seed
        )

    state = random.getstate()
    assert results(1) == results(1) != results(2)
    assert random.getstate() == state


def test_a_strategy_that_learns_nothing_is_stopped(deck):
    (trial,) = (
        ikyd.compare(ikyd.hypotheses(deck), lambda seen, cards: "pink cat 1", games=1).to_frame().itertuples()
    )
    assert (trial.tests, trial.solved) == (100, False)


def test_the_plot_names_each_strategy_as_text(deck):
    trials = ikyd.compare(ikyd.hypotheses(deck), {"$<b>$": "positive", "_mine": "random"}, games=3)
    page = BeautifulSoup(trials._repr_html_(), "html.parser")
    plot = b64decode(page.img["src"].partition(",")[2]).decode()
    assert ("$&lt;b&gt;$" in plot, "_mine" in plot, page.select("b")) == (True, True, [])


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda seen, cards: None, "“lambda”, in game 1: it must return a card"),
        (lambda seen, cards: cards[99], "in game 1: IndexError"),
        (lambda seen, cards: "pink cat 7", "has no card “pink cat 7”"),
        ("infomation", "Did you mean “information”"),
        (["random", "random"], "Two strategies are called"),
        ([], "at least one"),
    ],
)
def test_a_strategys_mistake_is_named(deck, strategy, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.compare(ikyd.hypotheses(deck), strategy, games=1)


def test_a_function_gets_any_column_by_its_name_and_decimals_as_floats():
    deck = ikyd.load_deck(pd.DataFrame({"name": ["a", "b"], "face": [True, False], "index": [0.1, 0.3]}))
    assert [deck.rule(lambda card: card.face and card.index == 0.1).fits(name) for name in "ab"] == [
        True,
        False,
    ]


def test_a_function_rule_keeps_its_meaning_on_another_copy_of_the_deck(deck):
    rule, other = deck.rule(lambda card: card.number > 3), ikyd.load_deck("characters")
    other.rule(lambda card: card.number < 3)
    assert other.rule(rule).fits("pink cat 4")


def test_a_space_with_a_function_in_it_can_be_pickled(deck):
    seen = ikyd.formulas(deck, [big_pink, "number = previous.number"], max_tests=2).yes("pink cat 1")
    assert (
        pickle.loads(pickle.dumps(seen)).no("pink cat 5").to_frame().equals(seen.no("pink cat 5").to_frame())
    )


def test_a_game_is_solved_when_no_card_could_tell_the_rules_apart():
    start = ikyd.hypotheses(ikyd.load_deck("things"), ["plant", "garden"])
    assert ikyd.compare(start, "random", games=1).to_frame()[["tests", "solved"]].values.tolist() == [
        [0, True]
    ]
