"""A fault in a student's bot is named, and is not tried again by itself."""

import pytest

import ikyd
from tests.games.bots import broken, stubborn
from tests.presses import send


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (
            broken,
            r"“broken”, at its move 1: AttributeError: A card has no “colour”.*line: return view.hand\[0\]",
        ),
        (lambda view: None, "“Bot 1”, at its move 1: “None” is not a move"),
        (
            stubborn,
            "“stubborn”, at its move 2: “put .* in both rings” is not allowed: .* is not in your hand",
        ),
    ],
)
def test_a_bots_fault_names_it_and_the_move(bot, cause):
    with pytest.raises(ikyd.IkydError, match=f"In game 1: The bot {cause}"):
        ikyd.tournament("rings", [bot, "random"], games=2)


def test_at_the_table_a_bots_fault_is_shown_and_not_tried_again_by_itself():
    page = send(window := ikyd.play("line", players=[broken, "person"]), "close", "step")
    assert "The bot “broken”, at its move 1" in page.select_one(".notice").text
    assert (page.select("[data-auto]"), window.turn) == ([], 0)
