"""A Python function can be a rule like any other."""

import pickle
from functools import partial

import msgspec
import pandas as pd
import pytest

import ikyd
from ikyd.rules.functions import Tabulated, tabulated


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
    assert "Clue 1 is pink and the number is 3, so this rule says no. But clue 1 fits." in seen._repr_html_()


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
    assert seen.to_frame().possible.to_dict() == {"rule_1()": False, "rule_2()": True}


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


def test_a_function_is_called_by_its_authors_words_or_else_by_its_place(deck):
    def isVeryHigh(card):
        return card.number > 4

    def over(n):
        def high_card(card):
            return card.number > n

        return high_card

    titled = deck.rule(lambda card: card.number == 1, title="Just one")
    given = [big_pink, isVeryHigh, lambda card: card.number < 3, titled, over(2), over(3)]
    seen = ikyd.hypotheses(deck, [*given, partial(lambda n, card: card.number == n, 2)])
    labels = ["Big and pink", "Is very high", "Rule 3", "Just one", "High card", "High card (2)", "Rule 7"]
    assert [rule.label for rule in seen] == labels
    assert [deck.rule(rule.text) for rule in seen] == [*seen]
    seen = seen.yes("pink cat 3")
    assert "lambda" not in seen._repr_html_() + seen.to_frame().to_string() + str(seen.probabilities())
    with pytest.raises(ikyd.IkydError, match="The rule “Rule 2”, on the card"):
        ikyd.hypotheses(deck, ["color = pink", lambda card: card.colour])


def test_a_functions_reason_tells_the_facts_that_it_read_of_that_card(deck):
    rule = deck.rule(big_pink)
    assert rule.columns == ("color", "number")
    assert rule.reason(deck.card("blue cat 4"), None) == "This card is blue, so “Big and pink” says no."
    assert rule.reason(deck.card("pink cat 4"), None) == (
        "This card is pink and the number is 4, so “Big and pink” says yes."
    )
    higher = deck.rule(lambda card, previous: card.number > previous.number, title="Higher")
    assert higher.reason(deck.card("pink cat 4"), deck.card("blue cat 5")) == (
        "The number is 4 and the previous card’s number is 5, so “Higher” says no."
    )
    blind = deck.rule(lambda card: True, title="All")
    assert blind.reason(deck.cards[0], None) == "This card passes the test “All”, so this rule says yes."


def test_a_stored_function_keeps_its_reasons_and_an_old_one_gets_a_title(deck):
    rule = deck.rule(big_pink, note="Two things", difficulty=2)
    table = msgspec.json.decode(msgspec.json.encode(tabulated(rule)), type=Tabulated)
    other = ikyd.load_deck("characters")
    stored = other.rule(table.as_function())
    assert (stored.text, stored.card_keys) == (rule.text, rule.card_keys)
    assert [stored.reason(card, None) for card in deck] == [rule.reason(card, None) for card in deck]
    old = other.rule(Tabulated("lambda_2", "lambda_2", table.answers, looks_back=False).as_function())
    assert (old.text, old.label) == ("lambda_2()", "Rule 2")
