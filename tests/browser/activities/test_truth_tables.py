"""A truth table holds still in the stepper, fits a phone, and takes a press on any cell."""

import nbformat
import pytest

import ikyd
from tests.browser.restless import RestlessStudent
from tests.servers import running

pytestmark = pytest.mark.slow
STEPPER = """import ikyd
key = {"p": "It rains", "q": "The street is wet", "r": "Ann takes the bus"}
ikyd.stepper(ikyd.argument(["p → q", "q ∨ ¬r", "(p ∧ q) → r"], "r → p", key=key), predict=True)"""


def test_an_argument_is_guessed_at_on_a_phone(student, tmp_path):
    cell = nbformat.v4.new_code_cell(STEPPER)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "argument.ipynb")
    with running("serve", tmp_path / "argument.ipynb") as server:
        pupil = student("phone", kind=RestlessStudent).visit(server.url)
        for answer in ("Fewer than half", "All", "None", "Valid"):
            pupil.press("Next", answer)
            assert pupil.layout_faults() == []
        pupil.sees("The argument is invalid.")
        assert pupil.window.locator(".truth-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
        assert pupil.serious_findings() == []
        pupil.leave()


def test_a_row_takes_a_press_on_any_of_its_cells(student, own_classroom):
    server, data = own_classroom
    steps = [ikyd.steps.RuleOut("p → q")]
    ikyd.Lesson(ikyd.argument(["p ∨ q"], "q"), title="Rows", steps=steps).save(data / "lessons/rows.toml")
    pupil = student().visit(server.url)
    pupil.press("Start: Rows")
    cell = pupil.window.locator("[data-key=row-1] td").nth(2).bounding_box()
    pupil.answered(lambda: pupil.page.mouse.click(cell["x"] + 9, cell["y"] + 9))
    pupil.press("Check")
    pupil.sees("Right! This premise rules out 1 row.")
