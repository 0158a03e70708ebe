"""The stepper shows what remains after each clue."""

import ipywidgets
import pytest

import ikyd
from tests.presses import pictured, send
from tests.samples import CHARACTER_TESTS, FOUR_RULES


@pytest.fixture
def start(deck):
    return ikyd.hypotheses(deck, FOUR_RULES)


@pytest.fixture
def seen(start):
    return start.yes("pink cat 3").no("green goat 5").failed_run("blue cat 1", "blue cat 2")


def test_each_step_has_the_hypotheses_of_that_many_clues(start, seen):
    walk, found = ikyd.stepper(seen), []
    walk.observe(lambda change: found.append((change.new, walk.hypotheses)), "step")
    assert (walk.step, walk.hypotheses) == (0, start)
    send(walk, "back", "forward", "step:3", "forward", "step:9", "step:-1", "back")
    walk.step = 0
    two = start.yes("pink cat 3").no("green goat 5")
    assert found == [(1, start.yes("pink cat 3")), (3, seen), (2, two), (0, start)]


def test_a_clue_shows_the_rules_that_it_removes_and_no_later_clue(seen):
    page = send(walk := ikyd.stepper(seen), "step:2")
    assert "This clue crosses out 1 rule." in page.text
    assert "5 is odd, but clue 2 does not fit." in page.select_one(".tone-new").text
    assert [bar.text for bar in page.select(".chart li b")] == ["4", "3", "2"]
    assert "blue cat" not in str(walk.get_state())


@pytest.mark.parametrize("value", [-1, 4, 1.5, "1", None])
def test_a_step_that_does_not_exist_is_refused(seen, value):
    walk = ikyd.stepper(seen)
    with pytest.raises(ikyd.IkydError, match="step: give a whole number from 0 to 3"):
        walk.step = value
    assert walk.step == 0


@pytest.mark.parametrize("kind", [ipywidgets.IntSlider, ipywidgets.FloatSlider])
def test_a_linked_slider_leads_and_follows(seen, kind):
    walk, slider = ikyd.stepper(seen), kind(max=3)
    ipywidgets.link((slider, "value"), (walk, "step"))
    slider.value = 2
    assert "Clue 2 of 3" in send(walk).text
    send(walk, "back")
    assert slider.value == 1


def test_a_prediction_comes_before_each_new_clue(seen):
    walk = ikyd.stepper(seen, predict=True)
    page = send(walk, "step:3")
    assert (walk.step, pictured(page), page.select(".exhibit .stamp.yes")) == (0, ["pink cat 3"], [])
    assert (
        "A lucky guess. The rules that were left did not settle it, so the answer was “Can’t tell yet”."
        in send(walk, "forward", "expect:maybe", "expect:yes").text
    )
    send(walk, "forward", "expect:yes", "forward", "back", "forward", "expect:can't tell")
    send(walk, "step:0", "forward", "expect:no")  # What has been seen is not asked again.
    assert walk.answers.to_numpy().tolist() == [
        [1, "pink cat 3", "yes", "can't tell", True, "partly"],
        [2, "green goat 5", "yes", "can't tell", False, "wrong"],
        [3, "blue cat 1, blue cat 2", "can't tell", "can't tell", False, "right"],
    ]


def test_whoever_foresees_a_clue_that_no_rule_did_is_not_told_that_they_were_wrong(start):
    page = send(ikyd.stepper(start.yes("green taco 2"), predict=True), "forward", "expect:yes")
    assert "You said “Yes”. Every rule that was left said no. But they were all wrong!" in page.text


def test_a_clue_that_every_rule_foresaw_had_one_right_answer(start):
    page = send(ikyd.stepper(start.no("green taco 2"), predict=True), "forward", "expect:can't tell")
    assert "Not quite. Every rule that was left said no." in page.text


def test_belief_is_that_of_the_clues_so_far(deck):
    seen = ikyd.hypotheses(deck, ["color = pink", "character = cat"]).yes("pink cat 3").no("pink cat 1")
    walk = ikyd.stepper(seen, belief="strong")
    shares = [[one.text for one in send(walk, f"step:{n}").select(".chances li > b")] for n in range(3)]
    assert shares == [["50%", "50%"], ["57%", "43%"], []]
    assert "No rule on this list fits every clue." in send(walk).text


def test_function_rules_and_a_large_space(deck):
    def high(card):
        """High cards"""
        return card.number >= 4

    assert (
        "High cards" in send(ikyd.stepper(ikyd.hypotheses(deck, [high]).yes("pink cat 3")), "forward").s.text
    )
    walk = ikyd.stepper(ikyd.formulas(deck, CHARACTER_TESTS, max_tests=4).yes("pink cat 3"), belief=True)
    page = send(walk, "forward")
    assert "This clue crosses out 116,401 rules." in page.text
    assert (len(page.select(".stage .tile.fallen")), len(walk.frame["html"]) < 100_000) == (2, True)


def test_mistaken_arguments(deck, seen):
    with pytest.raises(ikyd.IkydError, match="The stepper takes hypotheses"):
        ikyd.stepper(deck)
    with pytest.raises(ikyd.IkydError, match="Did you mean “strong”"):
        ikyd.stepper(seen, belief="stronk")
