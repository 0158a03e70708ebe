"""The step Investigate says whether a student stopped testing in time."""

import pytest

import ikyd
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.investigate import Investigate
from tests.samples import BLUE, PINK, zoo


@pytest.mark.parametrize(
    ("tests", "mark", "words"),
    [
        (("pink cat 2",), "wrong", "Too soon to tell! 2 rules are still possible."),
        (("green cat 2",), "right", "After 1 test, just one of these rules is left."),
        (("pink cat 2", "green cat 2", "blue cat 1"), "partly", "Clue 2 was the last one you needed."),
    ],
)
def test_investigate_says_whether_they_stopped_in_time(scene, tests, mark, words):
    outcome = Investigate().judge(scene(), tests)
    assert outcome.mark == mark
    assert words in (outcome.headline, *outcome.lines)


def test_investigate_counts_twins_as_one(scene):
    start = scene(secret=PINK, rules=[PINK, "color = previous.color", BLUE])
    assert Investigate().judge(start, ("pink cat 1",)).mark == "right"


def test_investigate_can_pin_down_every_rule_card(deck):
    for secret in deck.rules:
        start = RuleScene(secret, ikyd.hypotheses(deck))
        outcome = Investigate().judge(start, Investigate().key(start))
        assert outcome.mark == "right"
        assert len(twin_groups(outcome.after)) == 1, secret
        assert secret in outcome.after


def test_the_card_offered_to_one_who_stopped_too_soon_says_nothing_of_the_secret():
    deck, rules = zoo(), ["legs > 3", "weight > 1", "blue_eyes"]
    offers = {
        Investigate().judge(RuleScene(deck.rule(secret), ikyd.hypotheses(deck, rules)), ()).figure.splits
        for secret in rules
    }
    assert len(offers) == 1
