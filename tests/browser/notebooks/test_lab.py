"""`ikyd lab` shows the kit's notebooks in JupyterLab's light and dark themes."""

import pytest
from playwright.sync_api import expect

from tests.browser.notebooks.jupyterlab import (
    assert_keeps_the_keys,
    menu,
    notebook_of,
    open_notebook,
    run_cell,
)
from tests.grids import STREET, STREET_CLUES
from tests.servers import running


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with running("lab", folder) as server:
        yield server, folder


def test_the_teachers_copy_of_a_lesson_runs_as_a_widget(student, lab):
    server, folder = lab
    copy = folder / "lessons" / "a-no-is-a-clue.toml"
    copy.write_text(
        copy.read_text(encoding="utf-8").replace("A “no” is a clue", "My own title"), encoding="utf-8"
    )
    pupil = student()
    open_notebook(pupil, server, "a-no-is-a-clue")
    run_cell(pupil, 0)
    expect(pupil.window).to_contain_text("My own title")
    pupil.press("Next")
    pupil.use(pupil.tile("Blue"))
    pupil.press("Check")
    expect(pupil.stage).to_contain_text("You found 1 of the 2 rules that must go.")
    # Enter presses our button, rather than starting to edit the cell.
    pupil.key("Enter")
    expect(pupil.window.locator(".steps")).to_contain_text("Step 3 of")
    pupil.use(pupil.tile("Pink"))
    assert_keeps_the_keys(pupil, "a", "b", "x", "ArrowDown", "ArrowUp")
    pupil.press("Check")
    assert pupil.serious_findings(".ikyd") == []

    menu(pupil, "Settings", "Theme", "JupyterLab Dark")
    expect(pupil.window.locator(".screen")).to_have_css("background-color", "rgb(20, 22, 31)")
    expect(pupil.page.locator("#jupyterlab-splash")).to_have_count(0)
    assert pupil.serious_findings(".ikyd") == []


def test_a_large_grid_shows_whole_and_no_click_gives_its_keys_away(student, lab):
    server, folder = lab
    source = f"""import ikyd
left = ikyd.suspects(ikyd.grid({STREET!r}))
ikyd.lesson(ikyd.Lesson(left, steps=[ikyd.steps.Solve(told={STREET_CLUES!r})]))"""
    notebook_of(folder / "notebooks" / "street.ipynb", source, "1")
    pupil = student()
    pupil.page.set_viewport_size({"width": 1366, "height": 768})
    open_notebook(pupil, server, "street")
    run_cell(pupil, 0)
    box = pupil.window.locator(".stair-block td > button").first
    box.click()
    expect(pupil.window.locator(".solver-answer")).to_be_visible()
    assert pupil.window.locator(".solver-paper").evaluate("one => one.scrollHeight - one.clientHeight") <= 1
    # No room is kept blank for a hint while some clues are out of sight.
    clues, advice = (pupil.window.locator(one).bounding_box() for one in (".solver-clues", ".solver .help"))
    assert advice["y"] - clues["y"] - clues["height"] < 10
    for part in ("th[scope=row]", "th[scope=col]:visible", ".solver-answer th"):
        pupil.window.locator(part).first.click()
        expect(box).to_be_focused()
    for part in ("header h2", ".solver-reply .help", ".credit"):
        pupil.window.locator(part).click()
        assert_keeps_the_keys(pupil, "x", "a")


def test_the_tour_shows_its_pictures_without_being_run(student, lab):
    reader = student()
    open_notebook(reader, lab[0], "tour")
    expect(reader.page.get_by_alt_text("pink taco 1").first).to_be_visible()
