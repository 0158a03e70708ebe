"""`ikyd lab`, in JupyterLab's light and dark themes."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.servers import running


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with running("lab", folder) as server:
        yield server, folder


def open_notebook(pupil, server, name):
    pupil.page.goto(server.url.replace("index.ipynb?", f"{name}.ipynb?reset&"))
    expect(pupil.page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()


def run_cell(pupil, number):
    cell = pupil.page.locator(".jp-CodeCell").nth(number)
    cell.locator(".cm-content").click()
    pupil.page.keyboard.press("Control+Enter")


def menu(pupil, top, *items):
    pupil.page.get_by_role("menuitem", name=top, exact=True).click()
    for item in items:
        pupil.page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def assert_keeps_the_keys(pupil, *keys):
    """JupyterLab's own shortcuts would add a cell, cut one, or go to the next."""
    where = (
        """() => [document.querySelectorAll(".jp-Cell").length, !!document.activeElement.closest(".ikyd")]"""
    )
    cells, _is_inside = pupil.page.evaluate(where)
    for key in keys:
        pupil.page.keyboard.press(key)
        assert (key, pupil.page.evaluate(where)) == (key, [cells, True])


def notebook_of(path, *sources):
    cells = [*map(nbformat.v4.new_code_cell, sources)]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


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


def test_the_tour_shows_its_pictures_without_being_run(student, lab):
    reader = student()
    open_notebook(reader, lab[0], "tour")
    expect(reader.page.get_by_alt_text("pink taco 1").first).to_be_visible()
