"""The rings of all, some and none are drawn on by touch on a narrow phone, and by keyboard alone."""

import pytest

from tests.browser.student import KeyboardStudent, TouchStudent
from tests.rings import LESSON, drawing_presses
from tests.servers import running

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("size", "kind"), [("360", TouchStudent), ("laptop", KeyboardStudent)])
def test_a_syllogism_is_drawn_on_the_rings(student, write, size, kind):
    path = write("lessons/on-the-rings.toml", LESSON)
    with running("serve", "--data", path.parent.parent) as server:
        pupil = student(size, kind=kind).visit(server.url)
        pupil.press("Start: On the rings")
        pupil.do("region:0")
        assert "Shaded: there is nothing" in pupil.window.locator(".terms-image").get_attribute("alt")
        pupil.do("undo", *drawing_presses(["shade TTF", "shade FTF", "mark TTT+TFT"]))
        assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
        pupil.go()
        pupil.sees("Your diagram says just what the premises say.")
        pupil.leave()
