"""A lesson on a logic grid fits the screen and can be solved, in a class and in a published page."""

import pytest

from tests.browser.publishing.pages import ready
from tests.grids import STREET, STREET_CLUES
from tests.servers import publish, running
from tests.teaching.grids.puzzles import EVERY_STEP, SOLUTION, SOLVE, grid_text, saved, ticking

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
        pupil.use(pupil.window.locator(f"[data-value='{press.removeprefix('mark:')}']"))
    pupil.press("Check")
    pupil.sees("That fits every clue.")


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


def test_a_published_page_plays_it(student, tmp_path):
    publish(saved(tmp_path, SOLVE), "--out", tmp_path / "pets.html", "--data", tmp_path)
    solve(ready(student("phone", offline=True), (tmp_path / "pets.html").as_uri()))
