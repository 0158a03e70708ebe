"""A hint mends a wrong mark first, then a clash, and otherwise gives the easiest step that is open."""

import random

import pytest

from ikyd.common.errors import IkydError
from ikyd.inference.deduction.grids.explaining.hints import broken_clue
from tests.grids import random_world, sample_grid
from tests.inference.deduction.explaining import by_hand
from tests.inference.deduction.explaining.by_hand import box, magazine_puzzle, odd_puzzle, told

PETS = sample_grid(2, 4)


def marks_in(*texts):
    return {box(PETS, *text.replace(" not ", " ").split()): " not " not in text for text in texts}


def test_hints_from_an_empty_grid_are_the_walk_until_the_answer_can_be_given():
    left = magazine_puzzle(3, 4, 1)
    hints = [left.hint(step.marks_before) for step in left.explain()]
    steps = [one for one in hints if one.about == "step"]
    assert [one.makes for one in steps] == [step.makes for step in left.explain()[: len(steps)]]
    assert {one.about for one in hints[len(steps) :]} == {"ready"}
    assert all(len(one.stages) == 3 for one in steps)


@pytest.mark.parametrize("crosses_lines", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_a_student_who_follows_hints_gets_there_from_any_marks(seed, crosses_lines):
    chance = random.Random(seed)
    left = odd_puzzle(seed) if seed > 5 else magazine_puzzle(2, 4, seed)
    left = left.after(len(left.clues) - seed % 3)
    grid, settled = left.grid, left.marks
    marks = {one: chance.random() < 0.3 for one in chance.sample(grid.boxes, 12)}
    while (hint := left.hint(marks, crosses_lines=crosses_lines)).about in ("wrong", "clash", "step"):
        shown = dict(marks)
        if crosses_lines:
            ticked = [line for line in by_hand.lines(grid) if any(map(marks.get, line))]
            shown = {one: False for line in ticked for one in line} | marks
        assert hint.rests_on.items() <= shown.items() or hint.about != "step"
        wrong = [one for one, holds in marks.items() if settled.get(one) == (not holds)]
        if wrong:
            assert (hint.about, hint.erases) == ("wrong", wrong[0])
        else:
            clashes = by_hand.follows(grid, left.clues, marks.items(), [])
            assert hint.about == ("clash" if clashes else "step")
        assert by_hand.follows(grid, hint.clues, hint.rests_on.items(), hint.makes.items())
        if hint.erases:
            assert hint.rests_on.items() <= shown.items()
            del marks[hint.erases]
        else:
            assert hint.makes.keys().isdisjoint(marks)
            assert hint.makes.items() <= settled.items()
            assert not (crosses_lines and hint.step.kind == 2)
            marks |= hint.makes
    assert hint.about == ("ready" if by_hand.has_one_world(left) else "no more")


def test_a_wrong_mark_is_explained_by_the_clue_that_it_breaks():
    left = told(PETS, "pet(Cy) = hen", "age(Ann) > age(Bo)")
    hint = left.hint(marks_in("Cy hen", "Ann 7", "Di hen"))
    assert (hint.clues, hint.rests_on) == (left.clues[1:], marks_in("Ann 7"))
    assert hint.look == "You have a mark that can’t be right. Look at the “age” boxes for Ann."
    assert hint.lines[-1] == "But that breaks clue 2."
    assert hint.mark == "Take away the tick for Ann and age 7."


def test_an_either_names_the_two_that_it_keeps_apart():
    assert (
        told(PETS, "pet(Ann) = cat xor age(Ann) = 7")
        .hint()
        .why.endswith(
            "The two sides of the “either” are about different people: "
            "the 7-year-old and the person with the cat. "
            "If those were the same, both sides would be true or both false. But just one is true."
        )
    )


def test_a_supposition_names_its_one_box():
    left = told(PETS, "if pet(Ann) = cat then age(Bo) = 7", "if pet(Ann) = cat then age(Bo) = 8")
    hint = left.hint()
    assert hint.look == "This one is harder. Suppose that Ann’s pet is the cat. What goes wrong?"
    assert hint.makes == marks_in("Ann not cat")


def test_marks_that_could_each_be_right_may_clash():
    hint = told(PETS, "age(Ann) > age(Bo)").hint(marks_in("Ann 8", "Cy cat", "Bo 9", "Di cat"))
    assert (hint.about, hint.erases, hint.rests_on) == (
        "clash",
        box(PETS, "Bo", 9),
        marks_in("Ann 8", "Bo 9"),
    )


def test_no_step_is_built_on_a_guess():
    hint = told(PETS, "pet(Ann) != cat").hint(marks_in("Bo dog", "Ann not cat"))
    assert (hint.about, hint.rests_on) == ("no more", marks_in("Bo dog"))
    assert "1 of your marks is a guess" in str(hint)


def test_a_student_with_just_the_ticks_that_give_the_answer_is_not_nagged():
    left = magazine_puzzle(2, 4, 0)
    ticks = {one: True for one in left.example().ticks if one.other >= 8}
    assert left.hint(ticks).stages == ("Your ticks give a whole answer. You can check it now.",)
    ticks.popitem()
    assert left.hint(ticks).about == "step"


@pytest.mark.parametrize("key", [(0, 1), (0, 99), "Ann", 3])
def test_what_is_not_a_box_is_refused(key):
    with pytest.raises(IkydError, match="is not a box of this grid"):
        told(PETS).hint({key: True})


def test_a_wrong_answer_is_explained_by_the_first_clue_that_it_breaks():
    chance = random.Random(0)
    for left in [*map(odd_puzzle, range(6)), magazine_puzzle(2, 4, 0)]:
        assert broken_clue(left.clues, left.example()) is None
        for _ in range(10):
            answer = random_world(left.grid, chance)
            clues = chance.sample(left.clues, len(left.clues))
            if broken := broken_clue(clues, answer):
                assert broken.clue is next(clue for clue in clues if not clue.allows(answer))
                assert broken.clue.reason(answer) in broken.why
                assert all(answer.has(one) == holds for one, holds in broken.rests_on.items())
                assert by_hand.follows(left.grid, [broken.clue], broken.rests_on.items(), [])
            else:
                assert left.why_not(answer) is None
