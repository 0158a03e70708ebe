"""These pin the right sentence in places where a false one is easy to say."""

import pytest

import ikyd
from ikyd import steps
from ikyd.common.activity import Activity
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.moves import Answer, GoTo, Next
from tests.presses import send
from tests.samples import BLUE, CAT, PINK, cross_out, lesson_text, load_lesson


def view_after(lesson, *moves):
    return lesson_view(lesson, Activity.replay(lesson, moves).state)


@pytest.mark.parametrize("moves", [[GoTo(3), Answer(None), Next()], [GoTo(4)]], ids=["shown", "skipped"])
def test_once_the_rule_is_revealed_a_misplaced_chair_hears_that_it_has_legs(moves):
    lesson = load_lesson("sort-the-things")
    (label,) = view_after(lesson, *moves).question.figure.board.labels
    assert label.name == lesson.puzzle.secret.label
    outcome = view_after(lesson, *moves, Answer(("0",))).outcome
    assert (outcome.mark, outcome.headline) == ("wrong", "Not quite. It goes inside the ring.")
    assert outcome.lines == ("“chair” has legs, so “Has legs” says yes.",)


def test_a_worksheet_and_its_key_still_call_that_ring_secret():
    walked = walk(load_lesson("both-and-neither"))[14]
    (printed,) = walked.step.on_paper(walked, str)
    assert walked.before.is_revealed
    assert printed.parts["rings"] == ["Secret", "Stars"]


@pytest.mark.parametrize(("rule", "key"), [(CAT, "no"), (PINK, "can't tell")])
def test_a_prediction_goes_by_the_secret_only_once_it_has_been_found(write, rule, key):
    path = [cross_out("pink cat 3"), {"kind": "state-rule"}, {"kind": "predict", "card": "pink goat 2"}]
    lesson = load_lesson(write("a.toml", lesson_text(*path)))
    assert view_after(lesson, GoTo(1), Answer((rule,)), Next(), Answer((key,))).outcome.mark == "right"


def test_a_new_puzzle_has_a_secret_again():
    assert [walked.before.is_revealed for walked in walk(load_lesson("sort-the-things"))] == [
        *[False] * 4,
        *[True, True, False, True],
    ]


def test_the_keeper_is_not_said_to_have_refused_one_card_of_a_run(scene):
    outcome = steps.CrossOut(run=["pink cat 1", "blue goat 1"]).judge(scene(rules=[BLUE, CAT]), None)
    assert outcome.explain(0).text.endswith("So it says no to the run, as the secret rule did. It stays.")


def test_a_yes_is_not_called_a_no(scene):
    outcome = steps.Investigate(skill="change-one").judge(scene("pink cat 3"), ("green cat 2",))
    assert outcome.lines == (
        "With “green cat 2”, you changed 2 things at once. It fit, but that was a risk.",
    )


def test_twins_are_counted_as_the_panel_counts_them(scene):
    start = scene("pink cat 1", secret=PINK, rules=[PINK, "color = previous.color", CAT])
    assert steps.Investigate().judge(start, ()).headline == "Too soon to tell! 3 rules are still possible."
    assert start.tested(start.deck.card("pink goat 1")).solved().text == (
        "2 clues. 2 of 3 rules were left. They are twins: no new clue can tell them apart."
    )


def test_a_lagging_panel_does_not_say_that_its_rules_are_still_possible(write):
    page = send(ikyd.lesson(write("a.toml", lesson_text(rules=None))))
    assert "Color: 6 possible before" in page.text
    assert "still possible" not in page.select_one(".panel").text
