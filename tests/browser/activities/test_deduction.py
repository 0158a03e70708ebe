"""The game and the puzzles of deduction fit the screen and can be played in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import SIZES, STILL_SIZES, QuickStudent
from tests.browser.walks.deduction_walks import WALKS


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
def test_the_game_and_the_hardest_puzzles_fit_and_can_be_used(student, classroom, size):
    pupil = student(size, kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    for screen in (screen for one in WALKS.values() for screen in one(pupil)):
        assert pupil.layout_faults() == [], screen
        assert size != "1280x720" or pupil.serious_findings() == [], screen


def open_puzzle(pupil, code):
    pupil.press("Open: Endless practice")
    pupil.fill("Or type a code", code)
    pupil.press("Go")


def places_of_the_boxes(pupil):
    """Returns where each box that shows is on the page, however far that is scrolled."""
    return pupil.window.locator("[data-do=mark]:visible").evaluate_all(
        """boxes => boxes.map(one => one.getBoundingClientRect())
                         .map(({ x, y, width }) => [x, y + scrollY, width].map(Math.round))"""
    )


def tap(pupil, row, column, times=1):
    """Finds a box of the first block once, and then taps that spot of the window without looking again."""
    found = pupil.window.locator(".stair-block tbody tr").nth(row).locator("button").nth(column)
    box = pupil.box(found.get_attribute("data-value"))
    box.evaluate("reach")
    place = box.bounding_box()
    for _tap in range(times):
        # Near its edge, a small shift is enough to miss it.
        pupil.answered(lambda: pupil.page.mouse.click(place["x"] + 20, place["y"] + 8))
    return box


@pytest.mark.slow
@pytest.mark.parametrize("size", STILL_SIZES)
def test_two_taps_on_one_spot_make_a_tick_whatever_hints_and_warnings_come_and_go(student, classroom, size):
    pupil = student(size, reduced_motion="reduce").visit(classroom.url)
    open_puzzle(pupil, "G3BCD")
    places, reply = places_of_the_boxes(pupil), pupil.window.locator(".solver-reply")

    def tick(row, column):
        assert ": yes" in tap(pupil, row, column, times=2).get_attribute("aria-label")
        assert places_of_the_boxes(pupil) == places

    while not pupil.window.locator(".solver-order").count():
        pupil.do("hint")
    expect(reply).to_be_in_viewport(ratio=0.99)
    assert places_of_the_boxes(pupil) == places
    tick(0, 1)
    if pupil.window.locator(".solver-hint").count():
        pupil.do("hide-hint")
    tick(1, 1)
    expect(reply).to_have_text("These marks can’t all be true.")
    pupil.answered(lambda: pupil.button("Check").click(force=True))
    tick(2, 2)


@pytest.mark.slow
def test_a_class_can_read_every_clue_and_every_name(student, classroom):
    pupil = student("1280x720", kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    open_puzzle(pupil, "G3CCD")
    pupil.do("whole-class", "hint")
    clues = pupil.window.locator(".statements > li")
    assert clues.count() >= 7
    for clue in clues.all():
        expect(clue).to_be_in_viewport(ratio=0.99)
    assert pupil.layout_faults() == []
    pupil.do("home")
    pupil.fill("Or type a code", "W3BCD")
    pupil.press("Go")
    if not pupil.window.locator(".whole-class").count():
        pupil.do("whole-class")
    names = pupil.window.locator(".whole-class .needs-name").evaluate_all(
        "cards => cards.map(one => getComputedStyle(one, '::after')).map(one => [one.content, one.fontSize])"
    )
    assert len({name for name, _size in names}) == 24
    assert min(float(size.removesuffix("px")) for _name, size in names) >= 20
    assert pupil.layout_faults() == []


@pytest.mark.slow
def test_on_a_phone_a_fallen_suspects_name_is_clear_and_islanders_leave_a_box_in_view(student, classroom):
    pupil = student("phone", kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    pupil.press("Start: Who is it?", "Next", "None of them")
    fallen = pupil.window.locator(".flip.down").first
    card, number = (fallen.locator(part).bounding_box() for part in (".card", ".number"))
    assert number["y"] + number["height"] < card["y"] + 0.6 * card["height"]
    pupil.press("Home")
    open_puzzle(pupil, "K3BCD")
    box, bar = (pupil.window.locator(part).first.bounding_box() for part in (".mark", ".actions"))
    assert box["y"] + box["height"] <= bar["y"]
    expect(pupil.window.get_by_text("Scroll to the grid.")).to_be_in_viewport()
