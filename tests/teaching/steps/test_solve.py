"""The step Solve counts the worlds that a grid's marks leave, gives hints and refutes mistakes."""

from tests.deductions import SOLVE, WORLDS, on_worlds, words
from tests.presses import send, solving_presses


def test_a_grid_counts_the_worlds_that_the_marks_leave_and_a_hint_names_its_clues():
    shown = on_worlds(SOLVE)
    assert "Clue 1 tells you: Ann does not have the cat." in words(send(shown, "hint"))
    assert words(send(shown, "mark:0.0"), ".panel h3") == "4 of 6 worlds left by your marks"
    assert "It goes against the clues." in words(page := send(shown, "mark:0.0", "hint"))
    assert ([one["data-value"] for one in page.select(".mark.glows")], len(page.select(".mark.no"))) == (
        ["0.0"],
        4,
    )
    assert "Keep going" in words(send(shown, "mark:0.0", "check"))
    assert "with a hint" in words(send(shown, "mark:0.0", "mark:1.2", "mark:1.2", "check"))
    assert [*shown.answers.mark] == ["partly"]


def test_a_wrong_solution_is_shown_the_clue_that_it_breaks():
    page = send(on_worlds(SOLVE), *solving_presses(WORLDS, WORLDS.deck.cards[2]), "check")
    assert "That goes against clue 2." in words(page)
    assert "Your answer. Bo has the cat." in words(page)
