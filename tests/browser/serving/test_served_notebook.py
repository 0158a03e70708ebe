"""A notebook that is served alone fits the screen, and its kernel ends with its page."""

import pytest

from ikyd.files.paths import BUILT_IN
from tests.servers import running, wait_for


@pytest.mark.slow
def test_a_lessons_notebook_fits_the_screen_when_served_alone(student):
    with running("serve", BUILT_IN / "notebooks" / "cross-it-out.ipynb") as server:
        pupil = student().visit(server.url)
        pupil.press("Next")
        assert pupil.layout_faults() == []
        pupil.leave()


def test_a_closed_page_ends_its_kernel(student):
    with running("serve") as server:
        pupil = student().visit(server.url)
        (kernel,) = server.kernels()
        pupil.visit(server.url)
        wait_for(lambda: not kernel.is_running(), "the first page's kernel to end")
        pupil.leave()
