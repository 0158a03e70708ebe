"""Every classroom lesson can be played to its end in a real browser, and holds still at each press."""

import re

import pytest

from tests.browser.restless import RestlessStudent
from tests.browser.student import STILL_SIZES
from tests.samples import LOGIC, library

COVERS = {name: cover for name, cover in library().listings.items() if not cover.lab_only}
WALKS = [
    (ages, size, well)
    for ages in sorted({cover.ages for cover in COVERS.values()})
    for size, well in [("laptop", True), ("360", False), *((size, False) for size in STILL_SIZES)]
    # The tests of logic make this very walk, and read its feedback too.
    if (ages, size) != (COVERS[LOGIC[0]].ages, "phone")
]


def play_through(pupil, name, *, well):
    """Plays an open lesson, and returns the faults of its screens."""
    faults = []
    for screen in pupil.play(name, well=well):
        faults += [(name, screen, fault) for fault in pupil.layout_faults()]
        assert "{{" not in pupil.stage.inner_text()
    return faults


@pytest.mark.slow
@pytest.mark.parametrize(("ages", "size", "well"), WALKS, ids=str)
def test_each_lesson_is_played_well_and_badly(student, request, ages, size, well):
    """It is played well at the teacher's own laptop, and badly at light seats, as a class's devices are."""
    if well:
        address = request.getfixturevalue("classroom").url
    else:
        address = request.getfixturevalue("class_on_the_network").here
    pupil = student(size, kind=RestlessStudent).visit(address)
    pupil.is_restless = size in STILL_SIZES
    faults = []
    for name in (name for name, cover in COVERS.items() if cover.ages == ages):
        pupil.press(f"Start: {COVERS[name].title}")
        faults += play_through(pupil, name, well=well)
        right, asked = map(int, re.search(r"first try: (\d+) of (\d+)", pupil.stage.inner_text()).groups())
        if well:
            assert right == asked >= 4, name
        else:
            assert right <= asked // 3, name
        pupil.press("Start again", "Yes, start again", "Home")
    assert faults == []


@pytest.mark.slow
def test_each_lesson_fits_a_projector_in_large_type(student, classroom):
    teacher = student(kind=RestlessStudent).visit(classroom.url)
    faults = []
    for name, cover in COVERS.items():
        teacher.press(f"Whole class: {cover.title}")
        faults += play_through(teacher, name, well=True)
        teacher.press("Home")
    assert faults == []
