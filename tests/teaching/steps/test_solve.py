"""The step Solve counts the worlds that a grid's marks leave, gives hints and refutes mistakes."""

import ikyd
from ikyd import steps
from ikyd.inference.deduction.suspects import Suspects
from ikyd.teaching.lessons.checking import walk
from tests.deductions import MONSTERS, SOLVE, WORLDS, on_worlds, practice, words
from tests.presses import send, solving_presses
from tests.samples import library


def test_a_grid_counts_the_worlds_that_the_marks_leave_and_a_hint_names_its_clues():
    shown = on_worlds(SOLVE)
    assert "Clue 1 tells you: Ann does not have the cat." in words(send(shown, "hint"), ".hinting")
    assert words(send(shown, "mark:0.0"), ".panel h3") == "4 of 6 worlds left by your marks"
    assert words(page := send(shown, "mark:0.0", "hint"), ".hinting") == (
        "Look again at your ✓ for “Ann has the cat”. It goes against clue 1. "
        "Clue 1: Ann does not have the cat."
    )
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


def test_a_hint_tells_a_student_who_flipped_the_thief_that_no_clue_rules_it_out():
    shown = ikyd.lesson("who-is-it")
    shown.step = 10
    page = send(shown, "mark:Pip", "hint")
    assert words(page, ".hinting") == "You flipped down Pip, but no clue rules Pip out."


def test_a_hint_never_says_that_it_cant_be_the_one_that_a_clue_leaves():
    two = Suspects.of(MONSTERS.deck, [MONSTERS.deck.card(name) for name in ("Bix", "Zug")])
    shown = ikyd.lesson(ikyd.Lesson(two, "Bix", steps=[steps.Solve(["eyes = 3 and not horns"])]))
    assert words(send(shown, "hint"), ".hinting").startswith("Clue 1 tells you: It can’t be Zug.")
    assert words(send(shown, "mark:Zug", "mark:Bix"), ".hinting") == "You flipped down every one."
    assert "Keep going" not in send(shown, "check").text


def test_the_first_half_of_a_tick_gets_no_warning_until_it_is_left_as_a_cross():
    shown = on_worlds(SOLVE)
    assert not send(shown, "mark:0.0", "mark:0.1", "mark:0.2").select(".notice")
    assert words(send(shown, "mark:1.0"), ".hinting") == "These marks can’t all be true."


def test_a_hint_that_asks_for_a_tick_stays_until_the_second_tap():
    shown = on_worlds(steps.Solve(["bo = fish", "ann != cat"]))
    assert "Bo has the fish" in words(send(shown, "hint", "mark:1.2"), ".hinting")
    assert not send(shown, "mark:1.2").select(".notice, .mark.glows")


def test_an_islander_who_says_nothing_is_drawn_and_is_named_on_paper():
    page = send(practice("K2BCD"))
    assert "Exactly 2 of us" in words(page, ".statements")
    assert [one.text.strip() for one in page.select(".speaker")] == ["1. Ann", "2. Cy", "Bo"]
    (walked,) = walk(library().lesson("practice/K2BCD"))
    assert walked.question.in_full.startswith("You meet Ann, Bo and Cy.")
