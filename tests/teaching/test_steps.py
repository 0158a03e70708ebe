import pytest

import ikyd
from ikyd.teaching.scenes.figures import Why
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.state_rule import StateRule
from tests.samples import FOUR_RULES, zoo

PINK, CAT, ODD, BLUE = FOUR_RULES


@pytest.fixture
def scene(deck):
    def scene(*clues, secret=CAT, rules=FOUR_RULES):
        scene = RuleScene(deck.rule(secret), ikyd.hypotheses(deck, rules))
        for clue in clues:
            scene = scene.tested(deck.card(clue))
        return scene

    return scene


@pytest.mark.parametrize(
    ("marked", "mark", "headline", "tones"),
    [
        ((ODD, BLUE), "right", "Right! You found both rules that must go.", {2: "found", 3: "found"}),
        ((ODD,), "partly", "You found 1 of the 2 rules that must go.", {2: "found", 3: "missed"}),
        ((), "wrong", "Look again: “Odd number” and “Blue” must go.", {2: "missed", 3: "missed"}),
        (
            (PINK, ODD, BLUE),
            "partly",
            "You found both rules that must go. “Pink” can stay.",
            {0: "stays", 2: "found", 3: "found"},
        ),
        (None, "shown", "This clue crosses out 2 rules.", {2: "new", 3: "new"}),
    ],
)
def test_cross_out_covers_rules_missed_and_rules_wrongly_crossed_out(
    deck, scene, marked, mark, headline, tones
):
    outcome = CrossOut("pink cat 2").judge(scene(), marked)
    assert (outcome.mark, outcome.headline) == (mark, headline)
    assert {place: note.tone for place, note in outcome.notes.items()} == tones
    assert (
        outcome.explain(0).text == "This card is pink, so “Pink” says yes. So did the Rule Keeper. It stays."
    )
    assert outcome.explain(2).text == "2 is not odd, so “Odd number” says no. But the Rule Keeper said yes."


@pytest.mark.parametrize(
    ("run", "fits", "kinds", "key"),
    [
        (["pink cat 1"], True, ["yes"], (BLUE,)),
        (["pink goat 2"], False, ["no"], (PINK,)),
        (["pink cat 1", "pink cat 2"], True, ["yes", "yes"], (ODD, BLUE)),
        (["pink cat 1", "blue goat 3"], False, ["failed run"], (ODD,)),
    ],
)
def test_cross_out_computes_its_clue(deck, scene, run, fits, kinds, key):
    step = CrossOut(run=run) if run[1:] else CrossOut(*run)
    assert step.question(scene()).fits is fits
    assert [clue.kind for clue in step.opened(scene()).remaining.clues] == kinds
    assert step.key(scene()) == key


def test_a_rule_that_one_card_of_a_run_spares_is_explained_by_the_card_that_fells_it(deck, scene):
    step = CrossOut(run=["pink cat 2", "pink cat 1"])
    assert step.judge(scene(), ()).explain(2).cards == (deck.card("pink cat 2"),)


@pytest.mark.parametrize(
    ("card", "key"), [("pink cat 5", "yes"), ("green goat 2", "no"), ("blue cat 2", "can't tell")]
)
def test_predict_goes_by_the_survivors_not_by_the_secret(deck, scene, card, key):
    step, before = Predict(card), scene("pink cat 3")
    for said in ("yes", "no", "can't tell"):
        outcome = step.judge(before, (said,))
        assert outcome.mark == ("right" if said == key else "wrong")
        assert outcome.after == before.remaining


def test_choose_a_test_marks_the_split_and_tests_the_card(deck, scene):
    marks = {"pink cat 2": "right", "green cat 2": "partly", "green goat 2": "wrong"}
    step = ChooseTest(cards=[*marks])
    for card, mark in marks.items():
        outcome = step.judge(scene(), (card,))
        assert (outcome.mark, outcome.after.clues[-1].cards[0].name) == (mark, card)
        assert [split.yes.bit_count() for split in outcome.figure.splits] == [2, 1, 0]
    with pytest.raises(ikyd.IkydError, match="not one of the cards on offer"):
        step.judge(scene(), ("blue cat 1",))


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
        assert "one of these rules is left" in outcome.lines[0], secret
        assert secret in outcome.after


def test_the_card_offered_to_one_who_stopped_too_soon_says_nothing_of_the_secret():
    deck, rules = zoo(), ["legs > 3", "weight > 1", "blue_eyes"]
    offers = {
        Investigate().judge(RuleScene(deck.rule(secret), ikyd.hypotheses(deck, rules)), ()).figure.splits
        for secret in rules
    }
    assert len(offers) == 1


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
    with pytest.raises(ikyd.IkydError, match=r"^No rule has that name. Did you mean “Odd number”"):
        StateRule().judge(scene(), ("od numbr",))
