"""Both tabletop games hold still, show their replies and keep the focus, on a phone, a tablet and a laptop.

Each press is watched. At each screen, `table_faults` also asks that nothing has moved since the turn before,
that the page needn't be scrolled, and that a projector's names are large.
"""

import pytest

from tests.browser.student import STILL_SIZES, QuickStudent
from tests.browser.walks import line_walks, rings_walks
from tests.browser.walks.tables import table_faults

WALKS = {"line": line_walks.WALKS, "rings": rings_walks.WALKS}
AT_EVERY_SIZE = [
    ("line", "alone"),
    ("line", "keeper"),
    ("line", "companion"),
    ("rings", "alone"),
    ("rings", "computer"),
    ("rings", "knower"),
    ("rings", "companion"),
]
CASES = [
    *((*walk, size) for walk in AT_EVERY_SIZE for size in STILL_SIZES),
    ("line", "computer", "phone"),
    ("line", "keeper-trade", "phone"),
    ("line", "keeper-trade", "360"),
    ("rings", "advised", "phone"),
    ("rings", "race", "phone"),
    ("line", "computer-class", "laptop"),
    ("line", "keeper-class", "laptop"),
    ("rings", "computer-class", "laptop"),
    ("rings", "race-class", "laptop"),
    ("rings", "companion-class", "laptop"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "walk", "size"), CASES)
def test_a_table_holds_still(student, classroom, address, game, walk, size):
    if (game, walk) == ("rings", "alone"):
        address = classroom.url  # It is played in whole-class mode, which a student's seat doesn't offer.
    player = student(size, kind=QuickStudent, reduced_motion="reduce").visit(address)
    faults = [
        (screen, fault)
        for screen in WALKS[game][walk](player)
        for fault in player.layout_faults() + table_faults(player)
    ]
    assert faults == []
