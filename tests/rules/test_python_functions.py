"""A Python function can be a rule like any other."""

import pickle

import pandas as pd
import pytest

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
