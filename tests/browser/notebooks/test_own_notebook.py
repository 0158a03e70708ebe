"""A lecturer's own notebook works in JupyterLab, and when it is reopened, served or exported."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

import ikyd
from ikyd.classroom.homework.handed_in import read_file
from tests.browser.notebooks.jupyterlab import (
    assert_keeps_the_keys,
    menu,
    notebook_of,
    open_notebook,
    run_cell,
)
from tests.browser.notebooks.own_notebook import CELLS, open_in_lab, slide_and_answer
from tests.servers import running, stock_voila, wait_for


@pytest.mark.slow
def test_in_jupyterlab_the_answers_outlast_the_kernel_and_are_handed_in(student, lab, tmp_path):
    (server, folder), pupil = lab, student()
    notebook_of(folder / "mine.ipynb", *CELLS)
    open_in_lab(pupil, server, "mine")
    slide_and_answer(pupil)
    picture = pupil.page.locator(".still", has_text="Pink or cat?")
    expect(picture).to_be_hidden()

    menu(pupil, "Kernel", "Restart Kernel…")
    pupil.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(picture.get_by_text("You finished the lesson!")).to_be_visible()
    expect(pupil.window).to_be_hidden()
    expect(pupil.page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    menu(pupil, "Run", "Run All Cells")
    expect(pupil.page.locator("table.dataframe")).to_contain_text("Three is not a crowd.")
    pupil.sees("Is this you?")
    expect(picture).to_contain_text("The work is hidden")
    assert pupil.serious_findings(".ikyd .owner") == []
    pupil.press("Yes, it’s me", "Hand in")
    pupil.fill("Your name", "Ada")
    assert_keeps_the_keys(pupil, "Tab", "b", "c", "d", "f", "x")
    assert pupil.serious_findings(".ikyd .owner") == []
    with pupil.page.expect_download() as download:
        pupil.key("Enter")
    download.value.save_as(tmp_path / "ada.json")
    file = read_file((tmp_path / "ada.json").read_bytes())
    assert (file.name, file.code) == ("Ada", "BCDFX")
    exec(CELLS[0], names := {})
    assert ikyd.read_answers(tmp_path, names["mine"]).mark.tolist() == ["right", "written", "right"]

    pupil.press("Not me")
    pupil.sees("Step 1 of 3")
    expect(picture).to_contain_text("Step 1 of 3")
    pupil.press("Get my work back")
    pupil.use(pupil.window.get_by_role("button", name="Ada"))
    pupil.sees("You finished the lesson!")


@pytest.mark.slow
def test_a_busy_kernel_is_waited_for_and_a_saved_widget_is_a_picture(student, lab):
    (server, folder), pupil = lab, student()
    wait = "import os, time\nwhile os.path.exists('busy'): time.sleep(0.05)"
    path = notebook_of(folder / "saved.ipynb", "import ikyd; ikyd.explore()", wait)
    open_in_lab(pupil, server, "saved")
    menu(pupil, "Settings", "Save Widget State Automatically")
    pupil.window.get_by_role("combobox").first.focus()
    assert_keeps_the_keys(pupil, "a", "b", "x")
    pupil.choose("pink cat 3")

    (folder / "busy").touch()
    run_cell(pupil, 1)
    expect(pupil.page.get_by_text("Python 3 (ipykernel) | Busy")).to_be_visible()
    pupil.window.locator("[data-do=yes]").click()
    pupil.sees("may be busy with another cell")
    (folder / "busy").unlink()
    expect(pupil.window.locator(".banner")).to_have_count(0)
    expect(pupil.page.locator(".still")).to_contain_text("41 of these 60 rules")

    pupil.window.get_by_role("combobox").first.press("Control+s")
    wait_for(lambda: "widget-state+json" in path.read_text(encoding="utf-8"), "the notebook to be saved")
    (folder / "reopened.ipynb").write_bytes(path.read_bytes())
    open_notebook(reader := student(), server, "reopened")
    expect(reader.window).to_be_attached()
    expect(reader.page.locator(".still").get_by_text("This is a saved picture.")).to_be_visible()
    expect(reader.window).to_be_hidden()


def test_served_its_answers_reach_the_console(student, tmp_path):
    with running("serve", notebook_of(tmp_path / "mine.ipynb", *CELLS[:3])) as server:
        slide_and_answer(student().visit(server.url))
        teacher = student().visit(server.console)
        teacher.sees("Pink or cat?")
        teacher.sees("Finished")


COUNT_GOING_BACK = "window.wentBack = 0; addEventListener('popstate', () => (window.wentBack += 1))"


@pytest.mark.slow
def test_two_widgets_on_a_served_page_leave_its_history_and_its_scrolling_alone(student, tmp_path):
    """The stepper comes second here, while the lesson is still asking whose it is."""
    with running("serve", notebook_of(tmp_path / "mine.ipynb", CELLS[0], CELLS[2], CELLS[1])) as server:
        pupil = student()
        pupil.page.add_init_script(COUNT_GOING_BACK)
        slide_and_answer(pupil.visit(server.url))
        assert pupil.page.evaluate("wentBack") == 0
        pupil.leave()


@pytest.mark.slow
def test_under_plain_voila_each_visitor_starts_afresh(student, tmp_path):
    with stock_voila(notebook_of(tmp_path / "mine.ipynb", *CELLS[:3])) as server:
        for _visitor in range(2):
            pupil = student()
            # Voila's own page asks a CDN for icons.
            pupil.context.route(lambda url: "127.0.0.1" not in url, lambda route: route.fulfill(body=""))
            slide_and_answer(pupil.visit(server.url))
            assert pupil.page.locator(".still").count() == 0
            pupil.page.goto("about:blank")
            pupil.requests.clear()
            pupil.errors.clear()


@pytest.mark.slow
def test_its_export_shows_each_widget_offline(student, tmp_path):
    path = notebook_of(tmp_path / "mine.ipynb", *CELLS, "walk.step = 1")
    subprocess.run([sys.executable, "-m", "nbconvert", "--execute", "--to", "html", path], check=True)
    reader = student(offline=True, java_script_enabled=False)
    reader.page.goto(path.with_suffix(".html").as_uri())
    expect(reader.page.get_by_text("This clue crosses out 1 rule.")).to_be_visible()
    expect(reader.page.get_by_text("Which rules must go?")).to_be_visible()
    assert 50 < reader.page.locator(".still .exhibit img").last.bounding_box()["height"] < 250
