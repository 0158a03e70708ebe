"""The step Solve counts the worlds that a grid's marks leave, gives hints and refutes mistakes."""

import pytest

import ikyd
from ikyd import steps
from ikyd.inference.deduction.suspects import Suspects
from ikyd.teaching.lessons.checking import walk
from tests.deductions import MONSTERS, NO_GRID, SOLVE, WORLDS, on_worlds, practice, words
from tests.presses import send, solving_presses, wrong_answer
from tests.samples import library


def test_a_grid_counts_the_worlds_that_the_marks_leave_and_a_hint_names_its_clues():
    shown = on_worlds(SOLVE, worlds=NO_GRID)
    assert words(send(shown, "hint"), ".hinting") == "Clue 1 tells you: Ann does not have the cat."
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
    assert "You used the Hint button." in words(send(shown, "mark:0.0", "mark:1.2", "mark:1.2", "check"))
    assert [*shown.answers.mark] == ["partly"]


def test_a_wrong_solution_is_shown_the_clue_that_it_breaks():
    page = send(on_worlds(SOLVE), *solving_presses(WORLDS, WORLDS.deck.cards[2]), "check")
    assert "That goes against clue 2." in words(page)
    assert "Your answer says: Bo has the cat." in words(page)
    assert words(page, "[data-do=back]") == "Try again"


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
    shown = on_worlds(SOLVE, worlds=NO_GRID)
    assert not send(shown, "mark:0.0", "mark:0.1", "mark:0.2").select(".notice")
    assert words(send(shown, "mark:1.0"), ".hinting") == "These marks can’t all be true."


def test_a_hint_that_asks_for_a_tick_stays_until_the_second_tap():
    shown = on_worlds(steps.Solve(["bo = fish", "ann != cat"]), worlds=NO_GRID)
    assert "Bo has the fish" in words(send(shown, "hint", "mark:1.2"), ".hinting")
    assert not send(shown, "mark:1.2").select(".notice, .mark.glows")


def test_an_islander_who_says_nothing_is_drawn_and_is_named_on_paper():
    page = send(practice("K2BCD"))
    assert "Exactly 2 of us" in words(page, ".statements")
    assert [one.text.strip() for one in page.select(".speaker")] == ["1. Ann", "2. Cy", "Bo"]
    (walked,) = walk(library().lesson("practice/K2BCD"))
    assert walked.question.in_full.startswith("You meet Ann, Bo and Cy.")


def lit_clues(page):
    return [int(one["value"]) for one in page.select(".statements > .glows")]


def at_step(name, number):
    shown = ikyd.lesson(name)
    shown.step = number - 1
    return shown


@pytest.mark.parametrize(
    ("answer", "facts"),
    [
        (
            "ann_pet = dog and ann_snack = cookie and bo_pet = fish and bo_snack = apple",
            "Ann has the dog and Ann has the cookie.",
        ),
        (
            "ann_pet = cat and ann_snack = pretzel and bo_pet = dog and bo_snack = apple",
            "Bo has the dog and Bo has the apple.",
        ),
    ],
)
def test_a_wrong_grid_is_shown_the_one_person_who_breaks_a_clue_and_only_that_clue_is_lit(answer, facts):
    shown = at_step("fill-the-grid", 11)
    worlds = shown._presenter.screen._view.known.after(0)
    page = send(shown, *solving_presses(worlds, *worlds.told(answer)), "check")
    assert "That goes against clue 1. Clue 1: Whoever has the dog also has the pretzel." in words(page)
    assert f"Your answer says: {facts}" in words(page)
    assert lit_clues(page) == [1]


def test_a_hint_about_an_islanders_words_begins_with_that_islander():
    page = send(at_step("knights-and-knaves", 13), "hint")
    assert words(page, ".hinting").startswith("Clue 4 tells you: Di is a knight.")
    assert "Ann is a knave. Suppose not, and see" in words(send(practice("K2BCD"), "hint"), ".hinting")


def test_a_puzzle_that_hid_its_panel_shows_it_once_it_is_solved():
    shown = on_worlds(SOLVE, worlds=NO_GRID, panel="count")
    assert (
        len(
            send(shown, *solving_presses(NO_GRID, *NO_GRID.told("ann = dog and bo = fish")), "check").select(
                ".flip.down"
            )
        )
        == 5
    )


def test_a_hints_clues_go_dark_at_the_outcome():
    shown = at_step("knights-and-knaves", 13)
    page = send(shown, "mark:0.1", "mark:1.1", "mark:2.0", "mark:3.0", "hint")
    assert lit_clues(page) != [2]
    assert lit_clues(send(shown, "check")) == [2]


def test_a_hint_names_and_lights_the_clues_against_a_mark_when_they_are_too_many_to_quote():
    chain = [f"if {one} = yes then {other} = yes" for one, other in ("ab", "bc", "cd")]
    worlds = ikyd.suspects(ikyd.combinations({letter: [True, False] for letter in "abcd"}))
    lesson = ikyd.Lesson(worlds, "not (a or b or c or d)", steps=[steps.Solve([*chain, "not d"])])
    page = send(ikyd.lesson(lesson), "mark:0.0", "hint")
    assert words(page, ".hinting") == (
        "Look again at your ✓ for “A is true”. It goes against clues 1, 2, 3 and 4 together."
    )
    assert lit_clues(page) == [1, 2, 3, 4]


def test_an_answer_that_was_copied_after_going_back_is_not_called_solved():
    shown = on_worlds(steps.Solve(["ann = dog", "bo = fish"]), worlds=NO_GRID)
    shown._presenter.screen.display.whole_class = True
    assert "Here is the answer." in words(send(shown, "check"))
    page = send(shown, "back", "mark:0.1", "mark:0.1", "mark:1.2", "mark:1.2", "check")
    assert words(page, ".headline") == "Right! That fits every clue."


@pytest.mark.parametrize("code", ["K2BCD", "G1BCD", "W1BCD"])
def test_after_a_reload_going_back_brings_back_the_answer(school, code):
    (walked,) = walk(library().lesson(f"practice/{code}"))
    left = walked.after.remaining
    wrong = wrong_answer(walked)
    pupil = school.join().press("open:tool/practice", f"type:{code}", "coded", *solving_presses(left, wrong))
    marks = pupil.look().select(".groups button, .stair-yes")
    pupil = school.device(pupil.press("check").student)
    pupil.press("home", f"type:{code}", "coded", "back")
    assert pupil.look().select(".groups button, .stair-yes") == marks


def test_flipping_every_suspect_is_no_find():
    shown = at_step("who-is-it", 2)
    flips = [f"cross:{one['data-value']}" for one in send(shown).select("button.flip")]
    page = send(shown, *flips, "check")
    assert words(page, ".headline") == "You flipped every one. Look again: 6 can stay."
    assert ([*shown.answers.mark], page.select(".tone-found")) == (["wrong"], [])


@pytest.mark.parametrize("code", ["K2BCD", "G1BCD", "W1BCD"])
def test_an_answer_that_is_right_with_hints_is_called_so_wherever_it_is_seen(school, code):
    name = f"practice/{code}"
    (walked,) = walk(school.library.lesson(name))
    solving = solving_presses(walked.after.remaining, walked.after.solution)
    helped, alone = (school.join().press("open:tool/practice", f"type:{code}", "coded") for _pupil in "ab")
    assert "right, with hints" in helped.press("hint", *solving, "check", "next").text
    assert "with hints" not in alone.press(*solving, "check", "next").text
    teacher = school.teacher.press(f"lesson:{name}", "set")
    assert "✓ 1 right ~ 1 right, with hints" in words(teacher.look(), ".report")
    assert [cell["aria-label"] for cell in teacher.look().select("td.partly span[role]")] == [
        "right, with hints"
    ]
    cells = teacher.press("tab:gradebook").look().select("td button")
    seen = [
        teacher.press(f"{cell['data-do']}:{cell['data-value']}").text + teacher.press("grid").text
        for cell in cells
    ]
    assert sorted("Right, with hints" in text for text in seen) == [False, True]
    results = ikyd.results(school.roster.store.path.parent)
    assert results[["mark", "note"]].to_numpy().tolist() == [["partly", "right, with hints"], ["right", ""]]
