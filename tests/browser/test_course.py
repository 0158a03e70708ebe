"""Every classroom lesson, played to its end in a real browser."""

import re

import pytest

from ikyd.files.shelf import Shelf

COVERS = {name: cover for name, cover in Shelf().covers.items() if not cover.lab_only}


@pytest.mark.parametrize("name", COVERS)
def test_a_lesson_is_played_well_on_a_laptop_and_badly_on_a_phone(student, classroom, name):
    pupil, scores = student(reduced_motion="reduce").visit(classroom.url), []
    pupil.press(f"Start: {COVERS[name].title}")
    for well in (True, False):
        for screen in pupil.play(name, well=well):
            assert pupil.layout_faults() == [], screen
            assert "{{" not in pupil.stage.inner_text()
        scores.append([*map(int, re.search(r"first try: (\d+) of (\d+)", pupil.stage.inner_text()).groups())])
        pupil.press("Start again", "Yes, start again")
        pupil.page.set_viewport_size({"width": 360, "height": 740})
    (best, asked), (worst, _asked) = scores
    assert best == asked >= 5
    assert worst <= asked // 3
