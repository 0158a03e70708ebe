"""Hypotheses keep the rules that fit the clues, and say why each other rule fell."""

import math

import pandas as pd
import pytest

import ikyd
from ikyd.inference.induction.panel import rule_panel
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.induction.twins import difference
from tests.inference.induction.spaces import THREE
from tests.samples import FOUR_RULES, zoo


@pytest.fixture
def start(deck):
    return ikyd.hypotheses(deck, FOUR_RULES)


def test_a_clue_gives_a_new_value(start):
    seen = start.yes("PINK  cat 3").no("green goat 1")
    assert [rule.text for rule in seen] == ["color = pink", "character = cat"]
    assert (len(start), start.clues) == (4, ())
    with pytest.raises(AttributeError):
        seen.clues = ()


def test_a_no_is_judged_after_the_last_yes(deck):
    start = ikyd.hypotheses(deck, ["color = previous.color"])
    assert len(start.no("pink cat 1")) == 1
    assert len(start.yes("pink cat 3").no("blue cat 1").no("blue cat 2")) == 1
    assert len(start.yes("pink cat 3").no("blue cat 1").no("pink cat 2")) == 0


def test_a_failed_run_removes_only_rules_that_take_it_all_in_order(deck):
    line = ikyd.hypotheses(deck, ["number > previous.number", "color = pink"]).yes("pink cat 1")
    assert [rule.text for rule in line.failed_run("pink cat 2", "blue cat 3")] == ["color = pink"]
    assert len(line.failed_run("blue cat 3", "pink cat 2")) == 2
    assert line.failed_run("pink cat 2", "blue cat 3").last.name == "pink cat 1"


def test_why_not(start):
    seen = start.yes("pink cat 3").no("blue goat 1")
    assert str(seen.why_not("color = blue")) == "pink cat 3 fits"
    assert seen.why_not("not number is even") is seen.clues[1]
    assert seen.why_not("color = pink") is None
    with pytest.raises(ikyd.IkydError, match="“color = green” is not among these hypotheses"):
        seen.why_not("color = green")


def test_to_frame(start):
    frame = start.yes("pink cat 3").to_frame()
    assert list(frame.index) == FOUR_RULES
    assert frame.loc["color = blue"].to_dict() == {
        "sentence": "The card is blue.",
        "possible": False,
        "removed_by": "pink cat 3 fits",
    }
    assert pd.isna(frame.loc["color = pink", "removed_by"])


def test_best_tests_are_best_first_with_ties_in_deck_order(deck, start):
    tests = start.best_tests()
    even = [card.name for card in deck if sum(deck.rule(text).fits(card) for text in FOUR_RULES) == 2]
    assert list(tests.index[: len(even)]) == even
    assert tests.iloc[0].to_dict() == {"yes": 2, "no": 2, "unknown": 0, "bits": 1}
    assert tests.bits.is_monotonic_decreasing
    assert (len(tests), tests.bits.iloc[-1]) == (72, 0)


def test_bits_use_the_weights_and_counts_do_not(deck):
    row = ikyd.hypotheses(deck, {"color = pink": 3, "color = blue": 1}).best_tests().loc["pink cat 1"]
    assert (row.yes, row.no) == (1, 1)
    assert row.bits == pytest.approx(-0.75 * math.log2(0.75) - 0.25 * math.log2(0.25))


def test_a_rule_that_cannot_say_tells_nothing_and_is_never_removed():
    start = ikyd.hypotheses(zoo(), ["weight > 1", "weight < 1"])
    assert start.best_tests().loc["ox"].to_dict() == {"yes": 0, "no": 0, "unknown": 2, "bits": 0}
    assert len(start.yes("ox")) == len(start.no("ox")) == len(start.failed_run("moose", "ox")) == 2


def test_no_rule_left(start):
    nothing = start.yes("green goat 2")
    with pytest.warns(UserWarning, match="No rule is left"):
        assert (len(nothing), nothing.best_tests().bits.max()) == (0, 0)
    assert "No rule on this list fits every clue" in rule_panel(nothing).remarks[0]


def test_a_list_is_kept_as_given(deck):
    given = ["number is odd", "color = pink", "not number is even"]
    assert [rule.text for rule in ikyd.hypotheses(deck, given)] == given


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda deck: ikyd.hypotheses(deck).yes("pink cta 3"),
            "no card “pink cta 3”. Did you mean “pink cat 3”",
        ),
        (lambda deck: ikyd.hypotheses(deck).failed_run(), "at least one card"),
        (lambda deck: ikyd.hypotheses(deck, "color = pink"), "as a list"),
        (lambda deck: ikyd.hypotheses(deck, {"color = pink": -1}), "The weight of “color = pink”"),
        (lambda deck: ikyd.hypotheses(deck, {"color = pink": math.nan}), "The weight of"),
        (lambda deck: ikyd.hypotheses(deck, {"color = pink": 0}), "Every weight is 0"),
        (lambda deck: ikyd.hypotheses("characters"), "need a deck"),
        (lambda deck: ikyd.hypotheses(ikyd.load_deck("weather")), "has no rule cards"),
    ],
)
def test_mistakes_are_named(deck, call, message):
    with pytest.raises(ikyd.IkydError, match=message):
        call(deck)


def test_twins_depend_on_the_line(deck):
    start = ikyd.hypotheses(deck, ["color = pink", "color = previous.color", "color != green"])
    assert twin_groups(start) == [[0], [1], [2]]
    assert twin_groups(start.yes("pink cat 1")) == [[0, 1], [2]]
    assert "“Pink” and “Same color as before” are twins" in rule_panel(start.yes("pink cat 1")).remarks[0]


def test_rules_that_agree_now_but_could_differ_later_are_not_twins(deck):
    rules = ["number >= 4", "if previous.color = pink then number >= 4 else number <= 3"]
    seen = ikyd.hypotheses(deck, rules).yes("pink cat 5")
    assert seen.best_tests().bits.max() == 0
    assert twin_groups(seen) == [[0], [1]]
    card, previous, *_ = difference(*seen, seen.last)
    assert {rule.fits(card, previous) for rule in seen} == {True, False}


def test_a_long_list_is_grouped_by_family_and_by_clue(deck):
    view = rule_panel(ikyd.hypotheses(deck).yes("pink cat 3"))
    assert view.groups[0].heading == "Color: 3 still possible"
    assert view.groups[-1].heading == f"{60 - view.left} crossed out by clue 1: see why"
    assert sum(len(group.tiles) for group in view.groups) == 60


def test_a_rule_cards_title_is_met_with_its_rule():
    with pytest.raises(ikyd.IkydError, match="Did you mean “color = pink and character in"):
        THREE.why_not("Pink animals")
