"""An argument that a teacher types becomes a lesson that a student answers."""

import pytest
from playwright.sync_api import expect

from tests.servers import running


@pytest.mark.slow
def test_a_typed_argument_reaches_a_student(student, tmp_path):
    with running("serve", "--data", tmp_path) as server:
        teacher = student().visit(server.console)
        teacher.press("Make", "Enter an argument")
        box = teacher.window.get_by_label("Premises and conclusion")
        expect(box).to_be_focused()
        box.press_sequentially("p")
        teacher.press("implies")
        teacher.sees("Something is missing after “→”.")
        box.press_sequentially("q\nq")
        teacher.press("therefore")
        box.press_sequentially("p")
        teacher.sees("Row 3 is a counterexample")
        teacher.answered(lambda: teacher.window.get_by_label("p", exact=True).fill("It rains"))
        teacher.select("Students first", "Just read it")
        assert (teacher.layout_faults(), teacher.serious_findings()) == ([], [])

        teacher.page.reload()
        teacher.sees("Row 3 is a counterexample")
        expect(box).to_have_value("p → q\nq\n∴ p")
        teacher.press("Make the lesson")
        teacher.sees("is now on the home page")
        assert teacher.layout_faults() == []
        teacher.leave()

        pupil = student().visit(server.url)
        pupil.press("Start: A lesson in logic")
        pupil.sees("It rains")
        pupil.choose("invalid")
        pupil.go()
        pupil.sees("The argument is invalid.")
        pupil.leave()
