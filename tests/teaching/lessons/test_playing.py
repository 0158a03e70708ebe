"""A lesson records first answers and replays truly, however a student moves through it."""

import pytest

import ikyd
from ikyd.common.activity import Activity
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.moves import Answer, Back, Next, StartAgain, Try
from tests.samples import EVERY_KIND, cross_out, lesson_text, load_lesson

RIGHT, WRONG = Answer(("color = blue",)), Answer(("color = pink",))


@pytest.fixture
def play(write):
    def play(steps, *moves, **settings):
        lesson = load_lesson(write("a.toml", lesson_text(*steps, **settings)))
        return lesson_view(lesson, Activity.replay(lesson, moves).state)

    return play


def test_the_panel_waits_for_the_students_answer(play):
    asked, answered = play(EVERY_KIND, Next()), play(EVERY_KIND, Next(), RIGHT)
    assert (len(asked.clues), asked.panel.left, asked.panel.counts) == (1, 4, (4,))
    assert (answered.panel.left, answered.panel.counts) == (3, (4, 3))
    testing = play([{"kind": "investigate"}], Try("green cat 2"))
    assert (len(testing.clues), testing.panel.left) == (1, 4)


@pytest.mark.parametrize(("first", "second", "mark"), [(WRONG, RIGHT, "wrong"), (RIGHT, WRONG, "right")])
def test_the_first_answer_is_the_one_recorded(play, first, second, mark):
    steps = EVERY_KIND[:2]
    view = play(steps, Next(), first, Next(), Back(), Back(), Back(), Next(), second, Next())
    assert view.summary.marks == ((2, "Cross out", mark, ""),)


def test_start_again_is_a_new_try_and_keeps_the_first(play):
    view = play([cross_out("pink cat 3")], WRONG, StartAgain(), StartAgain(), RIGHT, Next())
    assert view.summary.score == "Right this time: 1 of 1. The first time: 0 of 1."


def test_back_keeps_tests_until_an_earlier_choice_changes_the_clues(play):
    steps = EVERY_KIND[3:]
    there_and_back = [Answer(("pink cat 5",)), Next(), Try("blue goat 1"), Back(), Back()]
    assert len(play(steps, *there_and_back, Answer(("pink cat 5",)), Next()).clues) == 2
    assert len(play(steps, *there_and_back, Answer(("green cat 2",)), Next()).clues) == 1


def test_the_summary_says_when_the_secret_was_never_on_the_list(play):
    view = play(
        [cross_out("green cat 2")], Answer(None), Next(), secret="color = green", secret_is_listed=False
    )
    assert view.summary.puzzles[0].text == "1 clue. 1 of 4 rules was left. The secret was not on the list!"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([Back()], "first step"),
        ([RIGHT], "nothing to answer"),
        ([Next(), Next()], "answer first"),
        ([Next(), RIGHT, RIGHT], "nothing to answer"),
        ([Next(), Try("pink cat 1")], "can’t be tested in this step"),
        ([Next(), RIGHT, Next(), Answer(("maybe",))], "yes, no or can’t tell"),
    ],
)
def test_an_illegal_move_is_refused(play, moves, message):
    with pytest.raises(ikyd.IkydError, match=message):
        play(EVERY_KIND, *moves)
