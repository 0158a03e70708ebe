"""A walk takes the easiest step each time, skips no link, and ends with all that the clues settle."""

from itertools import islice

import pytest

from ikyd.common.errors import IkydError
from ikyd.inference.deduction.grids.explaining import supposing, words
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.grids.explaining.walking import explain, grade
from tests.grids import sample_grid, street
from tests.inference.deduction.explaining import by_hand
from tests.inference.deduction.explaining.by_hand import box, magazine_puzzle, odd_puzzle, told

PETS = sample_grid(2, 4)
PAIRS = "(pet(Bo) = dog and age(Cy) = 9) xor (pet(Cy) = dog and age(Bo) = 9)"


def crowded(size, among):
    """Returns a puzzle in which some people share out as many ages, so that nobody else can have one."""
    grid = sample_grid(1, size)
    return told(grid, *(f"age({one.name}) < {7 + among}" for one in grid.items[:among]))


def checked_walk(left, *, is_a_magazines=False):
    grid, walk = left.grid, explain(left.grid, left.clues)
    marks = {}
    for step in walk:
        assert step.marks_before == marks
        assert step.makes
        by_hand.check_link(grid, step.link, {*marks.items()})
        if is_a_magazines:
            assert not any(islice(by_hand.open_kinds(grid, left.clues, marks), step.kind - 1)), step
            assert step.kind == StepKind.SUPPOSING or not by_hand.needless_marks(grid, step.link), step
        assert len(step.clues) == (step.kind in (1, 5, 6)) or step.kind == StepKind.SUPPOSING
        marks |= step.makes
    assert marks == left.marks == walk.marks
    assert grade(grid, left.clues) == walk.grade
    check_short_walk(left, walk)
    return walk


def check_short_walk(left, walk):
    """Each link follows from what it names, and the only other marks are in the lines of a step's ticks."""
    marks, lines = {}, [*by_hand.lines(left.grid)]
    for step in walk.shortened():
        assert step.marks_before == marks
        assert step.rests_on.items() <= marks.items()
        for link in step.links:
            assert link.kind != StepKind.REST_OF_LINE
            by_hand.check_link(left.grid, link, {*marks.items()})
            marks |= dict(link.makes)
            marks = {one: False for line in lines if any(map(marks.get, line)) for one in line} | marks
        assert step.marks == marks
    assert marks == walk.marks


def test_each_step_of_a_magazines_puzzle_is_the_easiest_and_needs_just_what_it_names():
    puzzles = [magazine_puzzle(2, 4, seed) for seed in range(12)]
    puzzles += [left.after(len(left.clues) - 2) for left in puzzles[:4]]
    walks = [checked_walk(left, is_a_magazines=True) for left in puzzles]
    assert {step.kind for walk in walks for step in walk} == {*StepKind}


def test_a_puzzle_as_large_as_the_zebras_is_walked_in_short_steps():
    walk = checked_walk(street())
    assert len(walk) < 170
    assert len(walk.shortened()) < 45
    assert 0 < max(len(step.link.chain) for step in walk) <= 6


@pytest.mark.parametrize("seed", range(6))
def test_any_clue_that_the_language_can_say_is_explained(seed):
    checked_walk(odd_puzzle(seed))


@pytest.mark.slow
def test_many_more_puzzles_of_every_size():
    for seed in range(6, 30):
        checked_walk(odd_puzzle(seed))
    for categories, size, seed in [(3, 4, 0), (3, 4, 1), (3, 5, 2), (5, 5, 3), (2, 7, 4), (1, 10, 5)]:
        checked_walk(magazine_puzzle(categories, size, seed), is_a_magazines=True)
    checked_walk(magazine_puzzle(6, 6, 0))


@pytest.mark.parametrize("clue", ["age(Ann) > age(Bo)", "pet(Ann) = cat xor age(Bo) = 7", "any card"])
def test_the_smallest_grid_is_walked(clue):
    checked_walk(told(sample_grid(2, 2), clue, "pet(7) = cat"))


@pytest.mark.parametrize(
    ("clue", "crosses"),
    [
        ("age(cat) > age(Bo)", ["Bo cat"]),
        ("age(cat) >= age(Bo)", []),
        ("pet(Ann) = cat or pet(Ann) = dog", ["Ann fish", "Ann hen"]),
        ("pet(Ann) = cat xor age(Ann) = 7", ["cat 7"]),
        ("pet(Ann) = cat or age(Ann) = 7", []),
        ("not (pet(Ann) = cat or age(Ann) = 7)", ["Ann cat", "Ann 7"]),
        ("different(Ann, cat, 7)", ["Ann cat", "Ann 7", "cat 7"]),
        ("age(Ann) = 7 or age(Ann) > 9", ["Ann 8", "Ann 9"]),
        ("age(Ann) < age(Bo) and age(Bo) < age(cat)", ["Ann cat", "Bo cat"]),
        (PAIRS, ["dog 9", "Ann dog", "Di dog", "Ann 9", "Di 9"]),
    ],
)
def test_what_a_solver_knows_at_once_is_one_step(clue, crosses):
    left = told(PETS, clue)
    outright = [step.makes for step in explain(PETS, left.clues) if step.kind == StepKind.OUTRIGHT]
    assert outright == ([{box(PETS, *names.split()): False for names in crosses}] if crosses else [])


def test_a_long_either_in_one_line_rules_out_the_rest_at_once():
    left = told(sample_grid(1, 8), " or ".join(f"age(Ann) = {age}" for age in range(7, 13)))
    (step,) = checked_walk(left)
    assert (step.kind, len(step.makes)) == (StepKind.OUTRIGHT, 2)


def test_a_comparison_rules_out_both_ends_in_one_step():
    (step,) = explain(PETS, told(PETS, "age(Ann) > age(Bo)").clues)
    assert step.makes == {box(PETS, "Ann", 7): False, box(PETS, "Bo", 10): False}
    assert step.look == "Look at clue 1."
    assert str(step) == (
        "Clue 1: Ann is older than Bo. That means Ann can’t be the youngest, and Bo can’t be the oldest. "
        "So Ann is not 7 years old, and Bo is not 10 years old."
    )
    assert str(step) == f"{step.why} {step.conclusion}"


def test_ticks_come_before_crosses_and_work_goes_on_near_the_last_step():
    walk = explain(PETS, told(PETS, "pet(Cy) != hen", "pet(Ann) = cat", "age(Di) = 7").clues)
    assert [[clue.number for clue in step.clues] for step in walk[:3]] == [[2], [3], [1]]
    walk = explain(PETS, told(PETS, "age(Ann) = 7", "pet(Di) = hen").clues)
    assert walk[2].rests_on == walk[1].makes


def test_of_two_comparisons_the_one_that_leads_to_a_tick_comes_first():
    left = told(PETS, "age(cat) > age(dog)", "age(Ann) > age(Bo)", "age(Cy) != 7", "age(Di) != 7")
    first = next(step for step in explain(PETS, left.clues) if step.kind == StepKind.COMPARISON)
    assert first.clues == left.clues[1:2]


def test_one_supposition_is_put_within_another_where_one_is_not_enough():
    step = next(step for step in checked_walk(crowded(7, 3)) if step.kind == StepKind.SUPPOSING)
    assert any(link.chain for link in step.link.chain)
    assert "suppose also" in step.why


def test_the_last_resort_names_just_the_clues_that_it_needs():
    left = crowded(10, 5).told("age(Hal) != 14")
    step = next(step for step in checked_walk(left) if step.kind == StepKind.SUPPOSING)
    assert (step.clues, step.rests_on) == (left.clues[:5], {})
    assert "none fits clues 1, 2, 3, 4 and 5." in step.why


def test_the_last_resort_stays_true_when_there_is_no_time_to_drop_clues(monkeypatch):
    monkeypatch.setattr(supposing, "_STEPS_TO_NAME_FEWER", 0)
    left = crowded(10, 5).told("age(Hal) != 14")
    assert next(step for step in checked_walk(left) if step.kind == StepKind.SUPPOSING).clues == left.clues


@pytest.mark.parametrize(
    "clues",
    [
        ["pet(Ann) = cat", "pet(Ann) != cat"],
        ["no card"],
        [
            "age(Ann) = 7",
            "age(Bo) = 8",
            "age(Cy) = 9",
            "pet(7) = cat",
            "pet(8) = dog",
            "pet(9) = hen",
            PAIRS,
            "age(Ann) > age(Bo)",
        ],
    ],
)
def test_clues_that_clash_have_no_walk_and_no_grade(clues):
    left = told(PETS, *clues)
    for work in (explain, grade):
        with pytest.raises(IkydError, match="can’t all be true"):
            work(PETS, left.clues)
    with pytest.raises(IkydError, match="Nothing is left: clue"):
        left.explain()


def test_words_are_made_only_when_they_are_asked_for(monkeypatch):
    for name in ("where_to_look", "why", "what_to_mark", "conclusion"):
        monkeypatch.delattr(words, name)
    assert magazine_puzzle(2, 4, 0).explain().grade


def test_all_that_linked_items_share_is_one_step():
    left = told(
        sample_grid(3, 4), "pet(Ann) = cat", "age(cat) = 7", "day(Ann) != Monday", "day(7) != Tuesday"
    )
    (step,) = [step for step in checked_walk(left) if step.kind == StepKind.SHARED]
    assert step.look == "Compare the marks for Ann, age 7 and the cat."
    assert step.conclusion == "So they all go together. None of them goes with Monday or Tuesday."
    assert step.mark.startswith("Put in a tick: Ann is 7 years old. Put in 4 crosses: ")
    assert len(step.makes) == 5


def test_a_short_walk_leaves_out_what_the_answer_does_not_rest_on():
    left = told(sample_grid(1, 3), "age(Cy) != 7", "age(Ann) = 7", "age(Bo) != 9")
    short = left.explain().shortened()
    assert [*map(str, short)] == [
        "Clue 2: Ann is 7 years old. That gives a tick.",
        "Clue 3: Bo is not 9 years old. That gives a cross. That leaves only age 8 for Bo. "
        "Then we are left with age 9 for Cy.",
    ]
    assert short.shortened() == short


def test_a_walk_is_a_list_and_a_table():
    walk = told(PETS, "pet(Ann) = cat").explain()
    frame = walk.to_frame()
    assert (frame.index.tolist(), frame["clues"].tolist()) == ([1, 2], ["1", ""])
    assert frame["kind"][1] == "Straight from a clue"
    assert repr(walk).splitlines() == [f"1. {walk[0]}", f"2. {walk[1]}"]
    assert repr(told(PETS).explain()) == "The clues settle nothing yet."
