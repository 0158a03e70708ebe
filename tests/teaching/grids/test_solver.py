"""A student's grid keeps their marks, gives hints in stages, and comes back whole."""

from functools import cache
from random import Random

import pytest

import ikyd
from ikyd import steps
from ikyd.inference.deduction.grids.clashing import clashing
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.grids.marks_left import left_by
from ikyd.rules.grids.grid import Pairing
from ikyd.teaching.answers.grid_marking import GridMarking
from ikyd.teaching.lessons.viewing import lesson_view
from tests.classes import School
from tests.deductions import words
from tests.drawing.test_grid_pictures import boxes_read
from tests.grids import STREET, STREET_CLUES, all_worlds, sample_grid
from tests.presses import send
from tests.teaching.grids.puzzles import CLUES, PETS, SOLUTION, SOLVE, WRONG, saved, ticking


@cache
def lesson(is_large=False):
    categories, clues = (STREET, STREET_CLUES) if is_large else (PETS, CLUES)
    return ikyd.Lesson(ikyd.suspects(ikyd.grid(categories)), steps=[steps.Solve(told=clues)])


def blank_draft(is_large=False):
    setup = lesson(is_large)._lesson
    return GridMarking(lesson_view(setup, setup.start()), print)


def pressed(draft, *presses):
    for do, _colon, value in (press.partition(":") for press in presses):
        getattr(draft, f"on_{do.replace('-', '_')}")(value)
    return draft


def named(page, look):
    return sorted(" ".join(sorted(box)) for box in boxes_read(page, look))


def can_check(page):
    return not page.select_one("[data-do=check]").has_attr("aria-disabled")


def test_taps_mark_the_boxes_and_check_waits_for_one_world():
    window = ikyd.lesson(lesson())
    assert words(send(window), ".solver-tools h3") == "36 of 36 worlds left by your marks"
    said = [send(window, "mark:0.3") and window.frame["announcement"] for _tap in range(3)]
    assert said == ["Ann, cat: no.", "Ann, cat: yes.", "Ann, cat: blank."]
    page = send(window, "mark:0.4", "mark:0.4", "mark:0.1", "mark:nonsense", "block:9.9", "use-clue:x")
    assert named(page, ".stair-auto") == ["Ann cat", "Ann fish", "Bo dog", "Cy dog"]
    assert (words(page, ".count"), can_check(page)) == ("12", False)
    assert not send(window, "cross-lines").select(".stair-no")
    assert not send(window, "mark:1.4").select(".solver .notice")
    assert words(send(window, "mark:1.4"), ".solver .notice") == "These marks can’t all be true."
    assert named(send(window), ".solver-faulty .stair-lit") == ["Ann dog", "Bo dog"]
    page = send(window, "undo", "tick:4.6")
    assert [one.text for one in page.select(".solver-answer td")][:4] == ["Ann", "dog", "7", "Bo"]
    assert can_check(send(window, *ticking(SOLUTION)[2:]))
    page = send(window, "check")
    assert "Right! That fits every clue." in words(page)
    assert len(page.select(".stair-yes, .stair-no")) == 27
    assert can_check(send(window, "back"))


def test_undo_takes_back_each_change_and_a_tick_is_one():
    draft = blank_draft()
    seen = []
    for presses in (
        ["mark:0.3"] * 2,
        ["mark:0.3"],
        ["cross:1.6"],
        ["tick:1.6"] * 2,
        ["clear:1.6"],
        ["hint"] * 3,
    ):
        seen.append(dict(draft.marks))
        pressed(draft, *presses)
    assert [dict(pressed(draft, "undo").marks) for _change in seen] == seen[::-1]
    assert pressed(draft, "undo").marks == {}


def test_a_hint_comes_in_stages_and_stays_while_its_marks_are_made():
    window = ikyd.lesson(lesson())
    page = send(window, "hint")
    assert words(page, ".solver-lines") == "Look at clue 2. Clue 2: Ann is 7 years old."
    assert [clue["value"] for clue in page.select(".glows")] == ["2"]
    assert not page.select(".stair-fresh, .solver-order")
    # The reason would only say the clue again.
    assert (words(page, ".solver-legend"), words(page, ".solver-next")) == ("Hint", "Show me")
    assert named(send(window, "hint"), ".stair-to-tick") == ["7 Ann"]
    assert send(window).select_one("[data-do=block][aria-pressed=true].solver-asks")["data-value"] == "0.2"
    assert send(window, "mark:0.6", "use-clue:2", "cross:1.3").select(".solver-order")
    assert not send(window, "mark:0.6").select(".solver-hint, .glows")


def test_each_box_that_a_hint_asks_for_shows_which_mark_and_a_real_reason_is_not_skipped():
    window = ikyd.lesson(lesson())
    labels, kinds = set(), set()
    while not can_check(page := send(window, "hint")):
        labels.add(words(page, ".solver-next"))
        if words(page, ".solver-next") == "Do it":
            ticks, crosses = named(page, ".stair-to-tick"), named(page, ".stair-to-cross")
            assert sorted(ticks + crosses) == named(page, ".stair-fresh")
            kinds |= {one.text.strip() for one in page.select(".solver-legend span:has(.stair-fresh)")}
            page = send(window, "hint")
            assert {*ticks} <= {*named(page, ".stair-yes")}
            assert {*crosses} <= {*named(page, ".stair-no")}
    assert ("Why?" in labels, kinds) == (True, {"Tick", "Cross"})


def test_a_hint_rings_and_turns_to_the_boxes_that_its_words_speak_of():
    draft, kinds = blank_draft(is_large=True), set()
    marks = {}
    for step in draft.told.explain():
        draft.sheet.own, draft.hint, marks = marks, None, step.marks
        if step.kind < StepKind.NO_PARTNER:
            continue
        hint = pressed(draft, "hint").hint.hint
        kinds.add(hint.step.kind)
        assert {draft.block_of(box) for box in draft.lit} == {draft.block}
        if hint.step.kind == StepKind.SUPPOSING:
            assert {*draft.lit} == {*hint.makes}
            assert {*pressed(draft, "hint").lit} == {*hint.makes, *hint.rests_on}
            assert draft.block == draft.block_of(*hint.makes)
        else:
            assert all(hint.step.link.about[0] in box and box not in draft.marks for box in draft.lit)
    assert StepKind.SUPPOSING in kinds


def test_the_marks_that_are_said_to_clash_leave_no_world_and_none_can_be_spared():
    grid, chance = sample_grid(3, 3), Random(2)
    for _trial in range(20):
        marks = {box: chance.random() < 0.4 for box in chance.sample(grid.boxes, 18)}
        if left_by(grid, marks).total == 0:
            boxes = clashing(grid, marks)
            assert left_by(grid, {box: marks[box] for box in boxes}).total == 0
            assert all(left_by(grid, {box: marks[box] for box in boxes - {one}}).total for one in boxes)


def test_only_the_clues_that_a_step_adds_to_earlier_ones_are_new():
    asked = [steps.Tell("Look.", told=CLUES[:2]), steps.Solve(told=CLUES[2:])]
    page = send(ikyd.lesson(ikyd.Lesson(ikyd.suspects(ikyd.grid(PETS)), steps=asked)), "next")
    assert [one["value"] for one in page.select("li:has(.solver-new)")] == ["3"]
    assert not send(ikyd.lesson(lesson())).select(".solver-new")


def test_a_wrong_mark_comes_before_the_next_stage_and_one_tap_takes_it_away():
    draft = pressed(blank_draft(), "hint", "cross:2.3", "hint")
    assert (draft.hint.hint.about, draft.hinted_clues) == ("wrong", ())
    assert (draft.block, draft.lit) == ("0.1", [Pairing(2, 3), Pairing(2, 4), Pairing(2, 5)])
    assert pressed(draft, "hint", "hint").pointed == {Pairing(2, 3): None}
    assert (pressed(draft, "mark:2.3").marks, draft.hint) == ({}, None)


def test_a_hint_goes_when_a_mark_that_it_rests_on_does():
    draft = blank_draft()
    while not draft.lit:
        pressed(draft, "hint")
    while draft.hint:
        assert draft.hint.hint.rests_on.items() <= draft.marks.items()
        pressed(draft, "undo")


@pytest.mark.parametrize("start", [(), ("cross-lines",), ("tick:0.3", "tick:0.4", "cross:1.7")])
def test_hints_alone_solve_it_and_check_takes_what_they_call_ready(start):
    draft = pressed(blank_draft(), *start, "hint")
    while not (draft.hint and draft.hint.hint.about == "ready"):
        pressed(draft, "hint")
    assert draft.answer(may_reveal=False).choices == (SOLUTION, "hint")


def test_being_told_that_an_answer_is_ready_is_no_hint():
    assert pressed(blank_draft(), *ticking(SOLUTION), "hint", "hint").choices == (SOLUTION,)


def test_a_reload_and_back_keep_the_whole_grid_and_a_wrong_answer_lights_its_clue(tmp_path):
    saved(tmp_path, SOLVE)
    school = School(tmp_path)
    pupil = school.join().press("open:pets", "cross:3.6", "use-clue:2", "cross-lines", "hint", "hint")
    before = str(pupil.look().select_one(".solver"))
    pupil = school.device(pupil.student)
    assert str(pupil.look().select_one(".solver")) == before
    before = str(pupil.press("hide-hint", *ticking(WRONG), "block:0.1").look().select_one(".solver"))
    page = pupil.press("check", "tick:0.3", "block:1.2").look()
    assert "That goes against clue 3." in words(page)
    assert ([one["value"] for one in page.select(".glows")], named(page, ".stair-lit")) == (["3"], ["Bo cat"])
    assert page.select_one(".stair-shown")["aria-label"] == "Age and Pet"
    pupil = school.device(pupil.student).press("back", "block:0.1")
    assert str(pupil.look().select_one(".solver")) == before
    assert "You used the Hint button." in pupil.press(*["undo"] * 6, *ticking(SOLUTION), "check").text


@pytest.mark.parametrize(
    "text", ["", "[", '{"sheet": 3}', '{"sheet": {"own": {"0.99": true}}, "block": "x"}']
)
def test_a_damaged_draft_is_passed_over_and_never_hides_a_hint(text):
    draft = pressed(blank_draft(), "hint", f"resume:{text}")
    assert (draft.marks, draft.block in ("0.1", "0.2")) == ({}, True)
    assert pressed(draft, *ticking(SOLUTION)).choices == (SOLUTION, "hint")


def test_a_large_grid_has_a_small_frame_and_a_draft_of_one_press():
    draft = blank_draft(is_large=True)
    for box in draft.grid.boxes:
        draft.sheet.change({box: False})
    ((do, text),) = draft.presses
    assert pressed(blank_draft(is_large=True), f"{do}:{text}").sheet.stored() == draft.sheet.stored()
    assert len(text) < 12_000
    window = ikyd.lesson(lesson(is_large=True))
    send(window, "tick:0.5")
    assert len(window.frame["html"]) < 32_000


def test_the_count_is_of_the_worlds_that_the_marks_leave_or_is_not_given():
    grid, chance = sample_grid(2, 4), Random(1)
    worlds = all_worlds(grid)
    for size in range(0, 30, 2):
        marks = {box: chance.random() < 0.1 for box in chance.sample(grid.boxes, size)}
        left = [world for world in worlds if all(world.has(box) == mark for box, mark in marks.items())]
        assert left_by(grid, marks) == (len(left), left[0] if len(left) == 1 else None)
    large = sample_grid(6, 6)
    assert left_by(large, dict.fromkeys(chance.sample(large.boxes, 90), False)).total is None
