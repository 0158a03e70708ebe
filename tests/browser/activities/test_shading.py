"""The rings of all, some and none are drawn on by touch on a narrow phone, and by keyboard alone."""

import pytest

from tests.browser.student import KeyboardStudent, TouchStudent
from tests.rings import LESSON, drawing_presses
from tests.servers import running

pytestmark = pytest.mark.slow


def test_a_syllogism_is_drawn_on_the_rings(student, write):
    path = write("lessons/on-the-rings.toml", LESSON)
    with running("serve", "--data", path.parent.parent) as server:
        pupil = student("360", kind=TouchStudent).visit(server.url)
        pupil.press("Start: On the rings")
        pupil.do("region:0")
        assert "Shaded: there is nothing" in pupil.window.locator(".terms-image").get_attribute("alt")
        pupil.do("undo", *drawing_presses(["shade TTF", "mark TTT+TFT"]))
        assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
        pupil.do("tool:shade")
        KeyboardStudent.use(pupil, pupil.window.locator("[data-do=region][data-value='2']"))
        pupil.go()
        pupil.sees("Your diagram says just what the premises say.")
        pupil.leave()
