"""A notebook that is served alone fits the screen, and its kernel ends with its page."""

import nbformat
import pytest
from playwright.sync_api import expect

from ikyd.files.paths import BUILT_IN
from tests.browser.notebooks.jupyterlab import notebook_of
from tests.servers import running, wait_for


@pytest.mark.slow
def test_a_lessons_notebook_fits_the_screen_when_served_alone(student):
    with running("serve", BUILT_IN / "notebooks" / "cross-it-out.ipynb") as server:
        pupil = student().visit(server.url)
        pupil.press("Next")
        assert pupil.layout_faults() == []
        assert pupil.window.get_attribute("data-among-others") is None
        pupil.leave()


def test_a_closed_page_ends_its_kernel(student):
    with running("serve") as server:
        pupil = student().visit(server.url)
        (kernel,) = server.kernels()
        pupil.visit(server.url)
        wait_for(lambda: not kernel.is_running(), "the first page's kernel to end")
        pupil.leave()


@pytest.mark.slow
def test_a_served_notebook_opens_at_its_heading_and_a_dialog_stays_in_its_widget(student, tmp_path):
    path = notebook_of(tmp_path / "mine.ipynb", "import ikyd; ikyd.play('line', seed=1)")
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("# Week one" + "\n\nRead this first." * 15))
    nbformat.write(notebook, path)
    with running("serve", path) as server:
        pupil = student("laptop").visit(server.url)
        pupil.sees("How to play")
        assert pupil.window.locator(".veil").bounding_box() == pupil.window.bounding_box()
        assert pupil.page.evaluate("scrollY") == 0
        expect(pupil.page.get_by_role("heading", name="Week one")).to_be_in_viewport()
        pupil.page.get_by_role("heading", name="Week one").click()
        pupil.press("Let’s play")
        pupil.leave()
