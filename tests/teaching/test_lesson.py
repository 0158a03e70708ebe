import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.common.activity import Activity
from ikyd.files.paths import BUILT_IN
from ikyd.teaching.chips.rule_chips import chip_rows, chips_for
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.moves import Answer, Back, Next, StartAgain, Try
from ikyd.teaching.steps.step import Task
from tests.samples import EVERY_KIND, cross_out, lesson_text, library, load_lesson

LIBRARY = library()
LESSONS, FAULTS = [*map(LIBRARY.lesson, LIBRARY.listings)], LIBRARY.faults
# The ages that each is written for.
STANDARDS = {"CCSS MP3": (5, 99), "CCSS MP7": (5, 99), "NGSS practice": (5, 99), "AI4K12 3-A-ii.3-5": (8, 11)}
STANDARDS |= {"CCSS 8.SP.A.4": (13, 14), "CCSS HSS.CP.A.1": (14, 18)}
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
    assert view.summary.marks == ((2, "Cross out", mark),)


def test_start_again_is_a_new_try_and_keeps_the_first(play):
    view = play([cross_out("pink cat 3")], WRONG, StartAgain(), StartAgain(), RIGHT, Next())
    assert view.summary.score == "Right on the first try: 1 of 1. Before you started again: 0 of 1."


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


@settings(max_examples=40)
@given(st.sampled_from(LESSONS), st.randoms(use_true_random=False))
def test_any_play_keeps_the_secret_alive_and_the_record_fixed_and_replays(lesson, random):
    activity = Activity.replay(lesson)
    for _ in range(70):
        before, step = activity.state, lesson.step(activity.state)
        moves = [Next(), Next(), Next(), Back(), Answer(None), Try(random.choice(lesson.deck.cards).name)]
        if isinstance(step, Task) and not before.here.outcome:
            moves += [Answer(step.key(before.here.scene)), Answer(())]
        try:
            activity = activity.play(random.choice(moves))
        except ikyd.IkydError:
            continue
        scene = activity.state.here.scene
        if isinstance(scene, CardScene):
            assert scene.secret_card in scene.remaining
        else:
            assert scene.secret in scene.remaining or scene.remaining.space.find(scene.secret) is None
        assert all(activity.state.records[0][at] is outcome for at, outcome in before.records[0].items())
    assert Activity.replay(lesson, activity.log).state == activity.state


def test_the_course_has_two_strands_each_in_order_of_age():
    assert not FAULTS
    assert [lesson.ages[0] for lesson in LESSONS] == [7] * 5 + [11] * 5 + [16] * 3 + [7, 11, 11, 16]
    assert [lesson.source.is_deduction for lesson in LESSONS] == [False] * 13 + [True] * 4
    assert len({tuple(step.kind for step in lesson.steps) for lesson in LESSONS}) == 17
    assert [lesson.name for lesson in LESSONS[:3]] == ["cross-it-out", "a-no-is-a-clue", "can-we-tell-yet"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_built_in_lesson_is_proved_and_has_a_whole_guide_and_a_notebook(lesson):
    assert advice(lesson) == []
    walked = walk(lesson)
    for one in walked:
        assert one.step.say or one.step.do
        assert not re.search(r"(?i)nearly everyone|most will|most people", one.step.watch + one.step.say)
        assert one.step.watch
        assert "{{" not in one.question.prompt + "".join(map(one.filled, one.step.notes))
        if one.step.kind == "conjecture":
            assert one.step.judge(one.before, one.key).mark == "right"
    last = walked[max(at for at, one in enumerate(walked) if one.step.begins_puzzle) :]
    if lesson.source.is_deduction:  # Its last puzzle is the student's alone.
        asked = [one.step for one in last if one.key and one.step.kind != "explain"]
        assert {step.kind == "solve" or step.hides_the_list for step in asked} == {True}
    else:
        skills = [one.step.skill or one.step.look_for for one in last if one.step.kind == "conjecture"]
        assert [*map(bool, skills)] == [True]
        assert all(one.step.hides_the_list for one in last[:2])
        columns = ("legs", "name") if lesson.deck.name == "things" else ()
        for puzzle in lesson.puzzles:
            assert chips_for(
                puzzle.secret, chip_rows(lesson.deck, puzzle.remaining.space.looks_back, columns)
            )
    assert walked[-1].after.secret != lesson.puzzle.secret
    assert 15 <= lesson.minutes == sum(lesson.guide.timing.values()) <= 45
    assert len(lesson.guide.explanations) == 3
    assert all([*lesson.guide.prose.values(), lesson.guide.words, lesson.guide.standards])
    for standard in lesson.guide.standards:
        low, high = STANDARDS[re.match(r"(.*?)(:|,| \().* \w", standard)[1]]
        assert max(low, lesson.ages[0]) <= min(high, lesson.ages[1])
    assert f'ikyd.lesson(\\"{lesson.name}\\")' in (BUILT_IN / "notebooks" / f"{lesson.name}.ipynb").read_text(
        "utf-8"
    )


def test_an_author_is_told_of_long_prompts_and_useless_choices(write):
    steps = [
        {"kind": "tell", "text": "word " * 13},
        {"kind": "choose-test", "cards": ["green goat 2", "green goat 4"]},
        {"kind": "investigate"},
        {"kind": "state-rule"},
    ]
    long, useless, given_away = advice(load_lesson(write("a.toml", lesson_text(*steps, ages=[7, 10]))))
    assert "step 1 has a prompt of 13 words" in long
    assert "step 2 offers no card that splits" in useless
    assert "step 4 has its answer on show" in given_away
