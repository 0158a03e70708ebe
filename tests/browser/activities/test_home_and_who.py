"""The home page, practice and the game "Who is it?" hold still, and keep their replies in view."""

import pytest

from tests.browser.student import STILL_SIZES, KeyboardStudent, QuickStudent

pytestmark = pytest.mark.slow
PLACE = "control => Math.round(control.getBoundingClientRect().top + scrollY)"


def name_the_last(pupil, standing):
    pupil.use(standing.last)
    pupil.press("That’s the one!")
    assert pupil.window.locator(".echo").count() == 0


@pytest.mark.parametrize(
    ("size", "way_in"), [*((size, "Play") for size in STILL_SIZES), ("laptop", "Whole class")]
)
def test_who_is_it_shows_each_answer_in_its_own_place(student, classroom, size, way_in):
    pupil = student(size, kind=QuickStudent).visit(classroom.url)
    pupil.press(f"{way_in}: Who is it? The game")
    chip = pupil.window.locator("[data-do=part]").first
    place = chip.evaluate(PLACE)
    standing = pupil.window.locator(".panel [data-do=name]")
    name_the_last(pupil, standing)
    while not standing.count():  # It was the secret, by luck.
        pupil.press("New game")
        name_the_last(pupil, standing)
    pupil.sees("No, it is not")
    pupil.do("part:1.0", "ask", "part:1.0", "ask")
    pupil.sees("You asked that already.")
    assert chip.evaluate(PLACE) == place
    pupil.use(standing.first)
    pupil.do("part:2.0", "join:or", "part:1.0", "ask", "way:type", "type:is it nice?", "ask", "way:build")
    pupil.do("part:3.0", "part:0.0")
    assert pupil.layout_faults() == []
    pupil.do("part:0.0", "ask")
    while standing.count():
        name_the_last(pupil, standing)
        assert not chip.count() or chip.evaluate(PLACE) == place
    pupil.sees("Yes! It is")
    assert pupil.layout_faults() == []


@pytest.mark.parametrize("size", STILL_SIZES)
def test_practice_holds_still_and_home_comes_back_where_it_was_left(student, classroom, size):
    pupil = student(size, kind=QuickStudent).visit(classroom.url)
    pupil.press("Open: Endless practice", "Logic grids", "Knights and knaves", "Secret rules")
    pupil.do("level:5", "type:hello", "coded", "level:2")
    assert pupil.layout_faults() == []
    pupil.press("Set one for a classmate")
    pupil.do("part:3.0", "part:3.1", "get-code", "part:3.1", "part:0.0", "join:or")
    pupil.press("Get its code", "Done", "Home")

    start = pupil.found("Start: Fill the grid")
    start.evaluate("control => control.scrollIntoView({block: 'center'})")
    top = start.bounding_box()["y"]
    pupil.use(start)
    assert pupil.button("Home").bounding_box()["y"] >= 0
    pupil.press("Home")
    assert start.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert pupil.page.evaluate("document.activeElement.textContent") == "Fill the grid"


def test_the_choice_fits_and_works_by_keyboard_and_no_count_leaves_a_tile_alone(student, own_classroom):
    server, _data = own_classroom
    pupil = student(kind=KeyboardStudent).visit(server.url)
    pupil.press("Start: Sixty", "Home", "Start: Cross it out", "Next", "Home", "Back: All lessons and games")
    assert pupil.page.evaluate("document.activeElement.textContent") == "Find the rule"
    assert pupil.serious_findings() == []
    for size in ("360", "tablet", "1024x768", "laptop"):
        pupil.resize(size)
        assert pupil.layout_faults() == []
    pupil.press("Work it out: Ages 7–10")
    for _count in range(2, 12):
        pupil.window.locator(".activities").evaluate("list => list.append(list.children[0].cloneNode(true))")
        for size in ("tablet", "laptop"):
            pupil.resize(size)
            assert pupil.layout_faults() == []
