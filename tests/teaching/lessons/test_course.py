"""Every built-in lesson is proved, and has its guide, its notebook and its place in the course."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.common.activity import Activity
from ikyd.files.paths import BUILT_IN
from ikyd.screens.shelves import strand_of
from ikyd.teaching.chips.rule_chips import chip_rows, chips_for
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.moves import Answer, Back, Next, Try
from ikyd.teaching.steps.step import Task
from tests.samples import LOGIC, library

LIBRARY = library()
LESSONS, FAULTS = [*map(LIBRARY.lesson, LIBRARY.listings)], LIBRARY.faults
BEST_PLAY = {lesson.name: walk(lesson) for lesson in LESSONS}
# The ages that each is written for.
STANDARDS = {"CCSS MP3": (5, 99), "CCSS MP7": (5, 99), "NGSS practice": (5, 99), "AI4K12 3-A-ii.3-5": (8, 11)}
STANDARDS |= {"CCSS 8.SP.A.4": (13, 14), "CCSS HSS.CP.A.1": (14, 18)}


@settings(max_examples=40)
@given(st.sampled_from(LESSONS), st.randoms(use_true_random=False))
def test_any_play_keeps_the_secret_alive_and_the_record_fixed_and_replays(lesson, random):
    activity, best = Activity.replay(lesson), BEST_PLAY[lesson.name]
    for _ in range(70):
        before, step = activity.state, lesson.step(activity.state)
        moves = [Next(), Next(), Next(), Back(), Answer(None)]
        moves.append(Try(random.choice([card.name for card in lesson.deck or ()] or ["no card"])))
        if isinstance(step, Task) and not before.here.outcome:
            moves += [Answer(step.key(before.here.scene)), Answer(())]
        try:
            activity = activity.play(random.choice(moves))
        except ikyd.IkydError:
            continue
        scene = activity.state.here.scene
        if isinstance(scene, CardScene):
            assert scene.secret_card in scene.remaining
        elif isinstance(scene, GridScene):
            assert scene.remaining.count
        elif lesson.name in LOGIC:
            # With no secret, no answer can change what the premises leave.
            at = len(activity.state.visits) - 1
            if at < len(best):
                assert scene.remaining.clues == best[at].before.remaining.clues
        else:
            assert scene.secret in scene.remaining or scene.remaining.space.find(scene.secret) is None
        assert all(activity.state.records[0][at] is outcome for at, outcome in before.records[0].items())
    assert Activity.replay(lesson, activity.log).state == activity.state


def test_the_course_has_three_strands_each_in_order_of_age():
    assert not FAULTS
    assert [lesson.ages[0] for lesson in LESSONS] == [7] * 5 + [11] * 5 + [16] * 3 + [7, 11, 11, 11, 16] + [
        14
    ] * 5
    strands = [strand_of(lesson.source) for lesson in LESSONS]
    assert strands == ["induction"] * 13 + ["deduction"] * 5 + ["logic"] * 5
    assert [lesson.name for lesson in LESSONS[18:]] == LOGIC
    assert len({lesson.source.picture for lesson in LESSONS}) == 23
    assert len({tuple(step.kind for step in lesson.steps) for lesson in LESSONS}) == 23
    assert [lesson.name for lesson in LESSONS[:3]] == ["cross-it-out", "a-no-is-a-clue", "can-we-tell-yet"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_built_in_lesson_is_proved_and_has_a_whole_guide_and_a_notebook(lesson):
    assert advice(lesson) == []
    walked = BEST_PLAY[lesson.name]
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
    if lesson.source.grid:
        assert walked[-1].after.remaining.grid != lesson.puzzle.remaining.grid
    elif lesson.name in LOGIC:
        assert last[0] is not walked[0]
        assert walked[-1].step.kind == "explain"
    else:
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
