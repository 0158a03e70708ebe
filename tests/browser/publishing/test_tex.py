"""A published page shows a lesson's TeX, though it carries no library for it."""

import pytest

from tests.browser.publishing.pages import ready
from tests.servers import publish
from tests.teaching.lessons.test_tex import SIGNS

pytestmark = pytest.mark.slow


def test_on_a_phone_with_no_network_a_wide_formula_scrolls_in_its_own_box(student, tmp_path):
    publish(SIGNS, "--out", tmp_path / "signs.html", "--data", tmp_path)
    pupil = ready(student("phone", offline=True), (tmp_path / "signs.html").as_uri())
    boxes = pupil.stage.locator(".tex-display")
    assert boxes.evaluate_all("all => all.map(box => box.scrollWidth > box.clientWidth)") == [False, True]
    # This is what the button reads aloud.
    assert "it that A is a subset of A union B?" in pupil.stage.locator(".talk").inner_text()
    assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
