"""An argument's stepper holds still, and its wide table scrolls in a box of its own."""

import nbformat
import pytest

from tests.browser.restless import RestlessStudent
from tests.servers import running

pytestmark = pytest.mark.slow
STEPPER = """import ikyd
key = {"p": "It rains", "q": "The street is wet", "r": "Ann takes the bus"}
ikyd.stepper(ikyd.argument(["p → q", "q ∨ ¬r"], "r → p", key=key), predict=True)"""


def test_an_argument_is_guessed_at_on_a_phone(student, tmp_path):
    cell = nbformat.v4.new_code_cell(STEPPER)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "argument.ipynb")
    with running("serve", tmp_path / "argument.ipynb") as server:
        pupil = student("phone", kind=RestlessStudent).visit(server.url)
        for answer in ("Fewer than half", "All", "Valid"):
            pupil.press("Next", answer)
            assert pupil.layout_faults() == []
        pupil.sees("The argument is invalid.")
        assert pupil.window.locator(".truth-scroll").evaluate("box => box.scrollWidth > box.clientWidth")
        assert pupil.serious_findings() == []
        pupil.leave()
