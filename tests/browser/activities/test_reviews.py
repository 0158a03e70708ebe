"""The line's table companion and the reviews hold still, and keep their replies and buttons in view."""

import pytest

from tests.browser.student import STILL_SIZES, QuickStudent
from tests.browser.walks.line_walks import TITLE


@pytest.mark.parametrize("size", STILL_SIZES)
@pytest.mark.slow
def test_a_slip_is_entered_mended_and_reviewed_and_nothing_moves(student, classroom, size):
    player = student(size, kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    player.press(f"Play: {TITLE}", "Table companion", "Start", "Let’s play")
    player.press("pink", "cat", "3", "Start the line", "blue", "taco", "2", "Returned")
    player.press("green", "goat", "5", "Returned", "A trade", "A card or a run")
    player.press("blue", "pizza", "1", "Another card", "pink", "taco", "5", "All fit")
    player.sees("No rule is left. If the answer to clue 3 (green goat 5) was wrong")
    player.press("pink", "cat", "3", "It fits")
    player.sees("is in the line already")
    assert player.layout_faults() == []
    player.press("Clear", "Entries", "Change answer: clue 3", "Close", "Review", "Show bits")
    assert player.layout_faults() == []
    player.press("Back to the table", "Home", "Play: Who is it? The game")
    # The game's own tests watch its table. This one is only on its way to the review.
    player.do("part:1.0", "ask", "part:2.0", "ask", "part:3.0", "ask")
    while (cards := player.window.locator("[data-do=name]")).count():
        player.use(cards.first)
        player.do("announce")
    player.do("review", "bits")
    player.sees("You found it!")
    assert player.layout_faults() == []
