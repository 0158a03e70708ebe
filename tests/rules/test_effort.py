"""A rule's answers for a whole deck are right, and take a bounded amount of work."""

from itertools import product

import pandas as pd
import pytest

import ikyd
from ikyd.english.reading.parsing import MOST_STEPS, Budget
from ikyd.inference.induction.rule_lookup import TooSlow, check_quick_enough, is_quick_enough, read_rule
from ikyd.rules import answering
from ikyd.rules.evaluation import SIGNS
from tests.rules.slow_rules import HEAVY_RULE, SUM_RULE

TRIPLES = ikyd.load_deck("triples")
ROWS = list(product([0, 3, -2, None], [0.5, 2, None], ["Red", "blue", None]))
MIXED = ikyd.load_deck(
    pd.DataFrame([(f"c{at}", *row) for at, row in enumerate(ROWS)], columns=["name", "a", "b", "color"])
)


@pytest.mark.parametrize(
    "text",
    [
        *(f"a + b {sign} previous.a" for sign in ("=", "!=", "<", "<=", ">", ">=")),
        *(f"previous.b {sign} a * 2" for sign in ("=", "<", ">=")),
        "color != previous.color",
        "first(color) = last(previous.color)",
        "1 - previous.a + a - b * previous.b - 2 + previous.b > 0",
        "0 - a * previous.a - b * previous.b < 1",
        "a * previous.b * 2 * b * previous.a is square",
        "7 * a mod previous.a * b = 0",
        "previous.a mod a in (0, 1)",
        "abs(a - previous.b) <= 1 or -(previous.a + b) > a",
        "previous.a > 1 iff 2 > 1",
    ],
)
@pytest.mark.parametrize("most_runs", [1000, 5])
def test_the_whole_deck_gets_the_answers_that_each_card_gets(text, most_runs, monkeypatch):
    monkeypatch.setattr(answering, "_MOST_RUNS", most_runs)
    rule = MIXED.rule(text)
    whole = answering.Answering(rule.formula, MIXED.sorter)
    for previous in (None, *MIXED):
        said = whole.after(previous)
        assert [said.of(card.index) for card in MIXED] == [rule.fits(card, previous) for card in MIXED]


@pytest.mark.parametrize(
    "text", [SUM_RULE, "first + second + third - previous.first - previous.second - previous.third > 1"]
)
def test_a_sum_on_the_previous_card_is_not_worked_out_for_every_pair(text, monkeypatch):
    sums = []
    monkeypatch.setitem(SIGNS, "+", lambda one, other: sums.append(one) or one + other)
    rule = read_rule(text, ikyd.load_deck(TRIPLES.to_frame().reset_index()))
    assert is_quick_enough(rule)
    table = [rule.answers(previous) for previous in rule.deck]
    assert table[0].yes.bit_count() == (999 if text == SUM_RULE else 996)
    assert 1000 < len(sums) < 20_000


@pytest.mark.parametrize(
    "text",
    [
        HEAVY_RULE,
        " or ".join(f"{SUM_RULE} * {n}" for n in range(24)),
        " or ".join(f"first * 100 + second * 10 + third + {10**23 + n} is prime" for n in range(20)),
        " + ".join(["first * 0.1 * second * third"] * 60) + " > 3",
    ],
    ids=["pairs", "long", "primes", "fractions"],
)
def test_a_slow_rule_is_refused_at_a_screen_and_read_anywhere_else(text):
    rule = read_rule(text, TRIPLES)
    with pytest.raises(TooSlow, match=r"takes too long to check.*Try a shorter one"):
        check_quick_enough(rule)
    assert is_quick_enough(rule, [rule])


@pytest.mark.parametrize(
    "text",
    [
        "100 * first + 10 * second + third > 100 * previous.first + 10 * previous.second + previous.third",
        "first > previous.first and second > previous.second and third > previous.third",
        "first * second * third * previous.first * previous.second * previous.third is even",
        f"first * {'9' * 1900} is odd",
        " or ".join(["first + second = third"] * 75),
    ],
    ids=["digits", "each", "product", "huge", "long"],
)
def test_what_a_child_might_try_on_a_thousand_cards_is_taken(text):
    assert is_quick_enough(read_rule(text, TRIPLES))


def test_a_jumble_of_words_is_read_in_only_so_many_ways(deck, monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda budget, steps: spent.append(steps) or spend(budget, steps))
    assert deck.readings("pnik or cat and 3 or " + "pink cats that are odd or " * 8 + "blue") == []
    assert sum(spent[:-1]) <= MOST_STEPS < sum(spent)
