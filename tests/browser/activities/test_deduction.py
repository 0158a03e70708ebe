"""The game and the puzzles of deduction fit the screen and can be played in a real browser."""

import pytest

from tests.browser.student import SIZES, QuickStudent
from tests.browser.walks.deduction_walks import WALKS


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
def test_the_game_and_the_hardest_puzzles_fit_and_can_be_used(student, classroom, size):
    pupil = student(size, kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    for screen in (screen for one in WALKS.values() for screen in one(pupil)):
        assert pupil.layout_faults() == [], screen
        assert size != "1280x720" or pupil.serious_findings() == [], screen
