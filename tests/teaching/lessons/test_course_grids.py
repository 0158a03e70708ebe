"""The grids in the course and in its notebooks are fair, and what their prose says of them is true."""

import json

import pytest

import ikyd
from ikyd.files.paths import BUILT_IN
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.teaching.lessons.checking import advice, walk
from tests.samples import library

WALKED = walk(library().lesson("whoever-is-older"))


def test_each_puzzle_needs_every_clue_and_an_either_but_no_supposition():
    puzzles = [one.after.remaining for one in WALKED if one.step.kind == "solve"]
    assert [left.grid.world_count for left in puzzles] == [36, 120**3]
    assert [(left.remarks(), left.explain().grade) for left in puzzles] == [([], StepKind.EITHER)] * 2


def test_the_claims_meet_the_mistakes_and_no_panel_answers_them():
    asked = [one for one in WALKED if one.step.kind in ("follows", "multiple-choice")]
    assert all(one.step.hides_the_list for one in asked)
    assert [one.answer for one in asked] == [
        "Can’t tell yet",
        "✗ for Ava and 11, and ✗ for Ben and 13",
        "Can’t be true",
        "Can’t tell yet",
        "Must be true",
    ]
    older = asked[1].before.remaining
    assert [older.follows(f"age({name}) = {age}") for name in ("Ava", "Ben") for age in (11, 12, 13)] == [
        *(False, None, None),
        *(None, None, False),
    ]


def test_the_sample_explanation_rests_on_the_clues_that_it_names():
    left = WALKED[-1].after.remaining
    assert [clue.number for clue in left.because("age(Hana) = 11")] == [8, 9]


@pytest.mark.parametrize(("number", "is_noted"), [(12, False), (14, True)])
def test_a_number_in_prose_needs_no_blank_if_it_is_an_item_of_the_grid(number, is_noted):
    start = ikyd.suspects(ikyd.grid({"name": ["Ava", "Ben"], "age": [11, 12]}))
    lesson = ikyd.Lesson(start, steps=[ikyd.steps.Tell(f"Is it {number}?")])
    assert bool(advice(lesson._lesson)) == is_noted


def test_the_canal_needs_all_fifteen_clues_and_no_supposition():
    notebook = json.loads((BUILT_IN / "notebooks" / "the-midnight-trombone.ipynb").read_text("utf-8"))
    code = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    names = {}
    exec("\n".join(code[:2]), names)
    left = names["left"]
    assert (left.counts[0], len(left.clues), left.remarks()) == (24_883_200_000, 15, [])
    assert left.explain().grade == StepKind.EITHER
    assert not any("trombone" in f"{clue} {clue.rule.text}" for clue in left.clues)
