"""A lesson on a logic grid fits the screen and can be solved, in a class and in a published page."""

import pytest
from playwright.sync_api import expect

from tests.browser.publishing.pages import ready
from tests.browser.student import TouchStudent
from tests.grids import STREET, STREET_CLUES
from tests.servers import publish, running
from tests.teaching.grids.puzzles import CLUES, EVERY_STEP, PETS, SOLUTION, grid_text, saved, ticking

pytestmark = pytest.mark.slow
# This finds each block's boxes, as the left, top, right and bottom of them all.
BLOCKS = """tables => tables.map(table => {
  const boxes = [...table.querySelectorAll("tbody td")].map(box => box.getBoundingClientRect());
  return [boxes[0].left, boxes[0].top, boxes.at(-1).right, boxes.at(-1).bottom];
})"""


@pytest.fixture(scope="module")
def grid_class(tmp_path_factory):
    data = tmp_path_factory.mktemp("grids")
    saved(data, *EVERY_STEP, grid={"pictures": {"cat": "🐱", "dog": "🐶", "fish": "🐟"}})
    street = grid_text({"kind": "solve", "told": STREET_CLUES}, categories=STREET, title="Street")
    (data / "lessons/street.toml").write_text(street, encoding="utf-8")
    with running("serve", "--data", data) as server:
        yield server


def solve(pupil):
    for press in ticking(SOLUTION):
        pupil.use(pupil.box(press.removeprefix("mark:")))
    pupil.press("Check")
    pupil.sees("That fits every clue.")


def focused(pupil):
    return pupil.page.evaluate("document.activeElement.ariaLabel")


def solve_by_hints(pupil):
    """Follows each hint to its last stage, and taps the boxes that it points at."""
    hint, pointed = pupil.window.locator("[data-do=hint]"), pupil.window.locator(".stair-fresh > button")
    while pupil.button("Check").get_attribute("aria-disabled"):
        for _stage in range(3):
            pupil.use(hint)
        expect(pupil.window.locator(".stair-fresh:visible").first).to_be_in_viewport(ratio=1)
        expect(pupil.window.locator(".solver-order")).to_be_in_viewport(ratio=0.9)
        while pointed.count():
            pupil.use(pupil.box(pointed.first.get_attribute("data-value")))
    pupil.press("Check")
    pupil.sees("That fits every clue. You had a hint.")


@pytest.mark.parametrize("size", ["1280x720", "phone"])
def test_each_kind_of_step_fits_and_can_be_used(student, grid_class, size):
    pupil = student(size, reduced_motion="reduce").visit(grid_class.url)
    pupil.press("Start: Sample", "Next", "Must be true", "Check")
    assert pupil.layout_faults() == []
    pupil.press("Next")
    pupil.use(pupil.window.locator(".stair-lineup button").last)
    pupil.press("Check")
    assert pupil.layout_faults() == []
    pupil.press("Next")
    assert pupil.layout_faults() == []
    solve(pupil)
    assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])


def test_a_large_grid_is_a_staircase_where_it_fits_and_blocks_on_a_phone(student, grid_class):
    pupil = student(reduced_motion="reduce").visit(grid_class.url)
    pupil.press("Start: Street")
    blocks = pupil.window.locator(".stair-block").evaluate_all(BLOCKS)
    left, top, right, bottom = blocks[0]
    places = [((x - left) / (right - left), (y - top) / (bottom - top)) for x, y, *_far in blocks]
    steps = [(column, row) for row in range(5) for column in range(5 - row)]
    assert places == [pytest.approx(step, abs=0.03) for step in steps]
    assert blocks[-1][3] < 720
    pupil.resize("phone")
    pupil.page.wait_for_function("document.querySelector('.stair-block tbody td').offsetWidth >= 44")
    assert pupil.layout_faults() == []


@pytest.mark.parametrize("size", ["laptop", "phone"])
def test_the_keyboard_alone_marks_any_box(student, grid_class, size):
    pupil = student(size, reduced_motion="reduce").visit(grid_class.url)
    pupil.press("Start: Street")
    keys = pupil.page.keyboard
    assert pupil.window.locator(".stair-block button[tabindex='0']").count() == 1
    while focused(pupil) != "1, Ada: blank":
        keys.press("Tab")
    pupil.key("Space")
    pupil.key("Enter")
    expect(pupil.window.locator("[role=status]").last).to_have_text("1, Ada: yes.")
    for key in ("End", *["ArrowDown"] * 5, "Home", *["ArrowDown"] * 2, *["ArrowRight"] * 5):
        keys.press(key)
    expect(pupil.window).not_to_have_attribute("aria-busy", "true")
    assert focused(pupil) == "flute, red: blank"
    expect(pupil.window.locator("th.stair-crossing > span:visible")).to_have_text(["red", "flute"])
    for key, mark in [("o", "yes"), ("x", "no"), ("Delete", "blank"), ("u", "no"), ("Control+z", "yes")]:
        pupil.key(key)
        assert focused(pupil) == f"flute, red: {mark}"
    for _stage in range(3):
        pupil.key("h")
    pupil.sees("Take away the tick")
    assert (pupil.layout_faults(), pupil.serious_findings(".solver")) == ([], [])
    keys.press("Tab")
    assert not pupil.page.evaluate("document.activeElement.closest('.stair-block') !== null")


def test_on_a_phone_a_published_puzzle_is_solved_by_hints_alone(student, tmp_path):
    categories = PETS | {"pet": ["caterpillar", "dog", "fish"]}
    told = [clue.replace("cat", "caterpillar") for clue in CLUES]
    lesson = saved(tmp_path, {"kind": "solve", "told": told}, categories=categories)
    publish(lesson, "--out", tmp_path / "pets.html", "--data", tmp_path)
    pupil = ready(student("phone", kind=TouchStudent, offline=True), (tmp_path / "pets.html").as_uri())
    expect(pupil.window.locator(".stair-block:visible")).to_have_count(1)
    solve_by_hints(pupil)
    assert pupil.layout_faults() == []
