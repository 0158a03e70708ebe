"""Every classroom lesson can be played to its end in a real browser."""

import re

import pytest

from tests.browser.student import SIZES, QuickStudent
from tests.samples import library

COVERS = {name: cover for name, cover in library().listings.items() if not cover.lab_only}


def play_twice(pupil, name):
    """Returns the scores, on a laptop and then on a phone."""
    pupil.press(f"Start: {COVERS[name].title}")
    for well, size in ((True, "1280x720"), (False, "360")):
        pupil.page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        for screen in pupil.play(name, well=well):
            assert pupil.layout_faults() == [], (name, screen)
            assert "{{" not in pupil.stage.inner_text()
        yield [*map(int, re.search(r"first try: (\d+) of (\d+)", pupil.stage.inner_text()).groups())]
        pupil.press("Start again", "Yes, start again")
    pupil.press("Home")


@pytest.mark.slow
@pytest.mark.parametrize("ages", sorted({cover.ages for cover in COVERS.values()}), ids=str)
def test_each_lesson_is_played_well_and_badly(student, classroom, ages):
    pupil = student(kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    for name in (name for name, cover in COVERS.items() if cover.ages == ages):
        (best, asked), (worst, _asked) = play_twice(pupil, name)
        assert best == asked >= 4, name
        assert worst <= asked // 3, name


@pytest.mark.slow
def test_each_lesson_fits_a_projector_in_large_type(student, classroom):
    teacher = student(kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    for name, cover in COVERS.items():
        teacher.press(f"Whole class: {cover.title}")
        for screen in teacher.play(name, well=True):
            assert teacher.layout_faults() == [], (name, screen)
        teacher.press("Home")
