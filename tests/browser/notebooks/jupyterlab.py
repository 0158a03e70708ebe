"""These helpers write a notebook, and open and run it in JupyterLab."""

import nbformat
from playwright.sync_api import expect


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
