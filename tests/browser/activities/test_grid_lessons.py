"""A lesson on a logic grid fits the screen and can be solved."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import TouchStudent
from tests.grids import STREET, STREET_CLUES
from tests.servers import running
from tests.teaching.grids.puzzles import EVERY_STEP, SOLUTION, grid_text, saved, ticking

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
    lane = {name: STREET[name] for name in ("house", "person", "door")}
    told = [f"{name}({at + 1}) = {STREET[name][at]}" for name in ("person", "door") for at in range(4)]
    text = grid_text({"kind": "solve", "told": told}, categories=lane, title="Lane")
    (data / "lessons/lane.toml").write_text(text, encoding="utf-8")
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
    for _hint in range(20):
        if not pupil.button("Check").get_attribute("aria-disabled"):
            break
        while not pointed.count():
            pupil.use(hint)
        expect(pupil.window.locator(".stair-fresh:visible").first).to_be_in_viewport(ratio=1)
        expect(pupil.window.locator(".solver-order")).to_be_in_viewport(ratio=0.9)
        while pointed.count():
            pupil.use(pupil.box(pointed.first.get_attribute("data-value")))
    pupil.press("Check")
    pupil.sees("That fits every clue. You used the Hint button.")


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
    pupil.press("Start: Lane")
    keys = pupil.page.keyboard
    assert pupil.window.locator(".stair-block button[tabindex='0']").count() == 1
    for _control in range(20):
        if focused(pupil) != "1, Ada: blank":
            keys.press("Tab")
    pupil.key("Space")
    pupil.key("Enter")
    expect(pupil.window.locator("[role=status]").last).to_have_text("1, Ada: yes.")
    for key in ("End", "ArrowUp", "ArrowLeft", "Home", *["ArrowDown"] * 6, "End", "ArrowRight"):
        keys.press(key)
    expect(pupil.window).not_to_have_attribute("aria-busy", "true")
    assert focused(pupil) == "blue, Eve: blank"
    expect(pupil.window.locator("th.stair-crossing > span:visible")).to_have_text(["Eve", "blue"])
    for key, mark in [("o", "yes"), ("x", "no"), ("Delete", "blank"), ("u", "no"), ("Control+z", "yes")]:
        pupil.key(key)
        assert focused(pupil) == f"blue, Eve: {mark}"
    for _stage in range(3):
        pupil.key("h")
    pupil.sees("Take away the tick")
    assert (pupil.layout_faults(), pupil.serious_findings(".solver")) == ([], [])
    keys.press("Tab")
    assert not pupil.page.evaluate("document.activeElement.closest('.stair-block') !== null")


def test_on_a_phone_hints_alone_solve_it_a_block_at_a_time(student, grid_class):
    pupil = student("phone", kind=TouchStudent, reduced_motion="reduce").visit(grid_class.url)
    pupil.press("Start: Lane")
    expect(pupil.window.locator(".stair-block:visible")).to_have_count(1)
    solve_by_hints(pupil)
    assert pupil.layout_faults() == []


@pytest.mark.parametrize(("size", "blocks"), [("phone", 1), ("tablet", 2)])
def test_on_a_narrow_screen_the_clues_come_first_and_a_hint_moves_no_box(student, grid_class, size, blocks):
    pupil = student(size, kind=TouchStudent, reduced_motion="reduce").visit(grid_class.url)
    pupil.press("Start: Street")
    clues, shown = pupil.window.locator(".solver-clues"), pupil.window.locator(".stair-block:visible")
    expect(shown).to_have_count(blocks)
    expect(clues.locator("li").nth(2)).to_be_in_viewport(ratio=1)
    expect(clues).to_have_attribute("data-has-more", "")
    before = shown.last.bounding_box()
    pupil.press("Hint")
    after = shown.last.bounding_box()
    assert after["y"] + after["height"] == pytest.approx(before["y"] + before["height"], abs=1)
    expect(clues.locator(".glows")).to_be_in_viewport(ratio=0.9)
    pupil.page.reload()
    lines = pupil.window.locator(".solver-lines")
    expect(lines).to_be_in_viewport(ratio=1)
    # A hint that outgrows its room says so, until its end has been reached.
    lines.evaluate("lines => lines.firstElementChild.append(' And so on.'.repeat(200))")
    pupil.resize("360")
    expect(lines).to_have_attribute("data-has-more", "")
    lines.evaluate("lines => lines.scrollTo(0, lines.scrollHeight)")
    expect(lines).not_to_have_attribute("data-has-more", "")
