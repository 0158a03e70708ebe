"""A pasted puzzle becomes a lesson that is served, and that a student solves by hints in a published page."""

import pytest
from playwright.sync_api import expect

from tests.browser.activities.test_grid_lessons import solve_by_hints
from tests.browser.publishing.pages import ready
from tests.browser.student import TouchStudent
from tests.servers import publish, running

PUZZLE = """The kite race

Three friends flew kites on the hill.

flier: Ida, Joss, Kit
kite: dragon, owl, star
height: 10 m, 20 m, 30 m

1. The dragon flew 20 m higher than the owl.
2. Joss did not fly the dragon.
3. Ida looked up at her brother’s.

Who flew which kite?"""


def play(pupil):
    pupil.sees("Three friends flew kites on the hill.")
    pupil.press("Next")
    pupil.sees("3 Ida looked up at her brother’s.")
    solve_by_hints(pupil)
    assert pupil.layout_faults() == []
    pupil.press("Next")
    pupil.sees("Each way to fill the grid is called a “world”.")
    assert pupil.window.locator(".chart li b").all_text_contents() == ["36", "6", "4", "1"]
    expect(pupil.window.locator(".chart li b").last).to_be_visible()
    assert pupil.layout_faults() == []
    pupil.press("Finish")
    assert pupil.stage.locator("tbody :is(th, td)").all_text_contents() == [
        *("Ida", "owl", "10 m"),
        *("Joss", "star", "20 m"),
        *("Kit", "dragon", "30 m"),
    ]


@pytest.mark.slow
def test_from_pasted_text_to_a_student_on_a_phone(student, tmp_path):
    with running("serve", "--data", tmp_path) as server:
        teacher = student("tablet").visit(server.console)
        teacher.press("Make", "Paste a puzzle")
        teacher.fill("Your puzzle", PUZZLE)
        teacher.press("Read the puzzle")
        teacher.sees("See clue 3.")
        teacher.press("Change: clue 3", "A is more or less than B", "Joss", "Less or earlier")
        teacher.sees("One solution, and no doubts")
        assert (teacher.layout_faults(), teacher.serious_findings()) == ([], [])
        teacher.page.reload()
        teacher.sees("One solution, and no doubts")  # The tab and the correction outlast a reload.
        teacher.press("Make the lesson")
        teacher.sees("is now on the home page")
        teacher.press("2. Text")
        assert teacher.layout_faults() == []
        teacher.visit(server.url).press("Start: The kite race")
        teacher.sees("Three friends flew kites on the hill.")
        teacher.leave()

    page = tmp_path / "kites.html"
    publish(tmp_path / "lessons/the-kite-race.toml", "--out", page, "--data", tmp_path)
    play(ready(student("phone", kind=TouchStudent, offline=True, reduced_motion="reduce"), page.as_uri()))
