"""A fresh grid has one solution and no needless clue, and needs just the kind of step that its level says."""

from collections import Counter
from random import Random

import pytest

import ikyd
from ikyd import steps
from ikyd.classroom.store.digests import outline
from ikyd.common.chance import Dice
from ikyd.drawing.pictures import emoji_shapes
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.grids.explaining.supposing import length
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.grid import grid_of
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.puzzles.fresh import fresh_puzzle
from ikyd.teaching.puzzles.grids.levels import GRID_LEVELS
from ikyd.teaching.puzzles.grids.setting import LONGEST_SUPPOSITION, MOST_SUPPOSITIONS, set_clues
from ikyd.teaching.puzzles.grids.themes import THEMES
from ikyd.teaching.puzzles.practice import fresh_code, puzzle
from ikyd.teaching.puzzles.versions import version
from tests.grids import all_worlds, sample_grid
from tests.samples import library

PINNED = [
    ("G1KXM", "2f899ba99fcc553e"),
    ("G2KXM", "beda5666c7bad8ed"),
    ("G3KXM", "3718bd3cb8dfce02"),
    ("G3BCD", "b1b1180c1d684455"),
    ("G4KXM", "88dec6db563ffc76"),
    ("G5KXM", "94ed115062c13a84"),
]
STORY = "Three friends each have a pet."
CLUES = ["age(cat) = age(dog) + 2", "age(Ann) = 7", "pet(Bo) != cat"]


def told(grid, rules):
    left = GridSuspects(grid)
    for rule in rules:
        left = left.told(rule)
    return left


def check(code):
    lesson, level = puzzle(code, None), GRID_LEVELS[int(code[1])]
    left = told(lesson.puzzle.remaining.grid, lesson.steps[0].told)
    assert (left.grid.size, len(left.grid.categories) - 1) == (level.size, level.categories)
    assert (len(left.worlds()), left.needless()) == (1, []), code
    explained = left.explain()
    assert explained.grade == level.hardest, code
    suppositions = [length(step.link) for step in explained if step.kind == StepKind.SUPPOSING]
    assert len(suppositions) <= MOST_SUPPOSITIONS
    assert max(suppositions, default=0) <= LONGEST_SUPPOSITION
    return left


@pytest.mark.parametrize(("code", "digest"), PINNED)
def test_a_code_gives_the_same_sound_puzzle_everywhere(code, digest):
    """Handed-in files hold only the code and this digest, so a release that changes it needs a migration."""
    check(code)
    assert outline(puzzle(code, None)) == digest


@pytest.mark.slow
def test_many_codes_give_sound_puzzles_with_a_mix_of_clues():
    sentences = []
    for level, count in {1: 30, 2: 30, 3: 30, 4: 8, 5: 8}.items():
        for seed in range(count):
            left = check(fresh_code(f"G{level}", Dice(seed)))
            if level > 2:
                sentences += map(str, left.clues)
    signs = (
        "neither ",
        " either ",
        "Of ",
        " different ",
        " than ",
        " next to ",
        " between ",
        " one end ",
        " not ",
    )
    counts = Counter(
        sign for sign in signs for sentence in sentences if sign in sentence.replace("not both", "")
    )
    assert set(counts) == set(signs)
    assert max(counts.values()) < len(sentences) / 4


@pytest.mark.parametrize("code", ["G1BCD", "G2BCD"])
def test_trying_every_world_agrees_that_each_clue_is_needed(code):
    left = check(code)
    broken = [[clue for clue in left.clues if not clue.allows(world)] for world in all_worlds(left.grid)]
    assert broken.count([]) == 1
    assert all([clue] in broken for clue in left.clues)


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.things[0].name)
def test_a_theme_fills_the_largest_grid_with_pictures_that_we_have(theme):
    grid = grid_of(theme.form(5, 4, Random(0), has_an_order=True))
    assert len({item.name for item in grid.items}) == 25, "A word in two categories would be a riddle."
    assert len({item.name[0] for item in grid.categories[0].items}) == 5
    assert all(emoji_shapes(picture) for things in theme.things for picture in things.pictures.values())


@pytest.mark.parametrize(("categories", "size"), [(1, 2), (1, 6), (3, 2), (2, 3)])
@pytest.mark.parametrize("hardest", [StepKind.OUTRIGHT, StepKind.SUPPOSING])
def test_a_grid_that_cant_have_a_grade_still_gets_a_sound_puzzle(categories, size, hardest):
    grid = sample_grid(categories, size)
    left = told(grid, set_clues(grid, hardest, Random(0), tries=3))
    assert (left.count, left.needless()) == (1, [])


def lesson_with(*lesson_steps, **more):
    form = LessonForm(title="Pets", grid=sample_grid(2, 3).form, steps=[*lesson_steps], **more)
    return lesson_of("pets", form)


def solved(lesson):
    return [walked.after.remaining for walked in walk(lesson) if walked.step.kind == "solve"][-1]


@pytest.mark.parametrize(
    "make", [lambda lesson, n: version(lesson, n, Dice(0)), lambda lesson, n: fresh_puzzle(lesson, Dice(n))]
)
def test_a_teachers_puzzle_keeps_its_story_grid_and_grade_but_not_its_answer(make):
    lesson = lesson_with(
        steps.Tell(STORY, say="Ann is the youngest."),
        steps.Solve(CLUES, prompt="Who has which?", watch="Clue 3 comes last."),
        steps.Tell("So Cy has the cat."),
        secret="pet(Cy) = cat",
    )
    written = solved(lesson)
    others = [make(lesson, number) for number in range(2, 8)]
    for other in others:
        assert [(step.own_prompt, step.say, step.watch) for step in other.steps] == [
            (STORY, "", ""),
            ("Who has which?", "", ""),
        ]
        left = solved(other)
        assert (left.grid, left.needless()) == (written.grid, [])
        assert left.worlds() != written.worlds()
        assert left.explain().grade == written.explain().grade
    assert len({solved(other).clues for other in others}) == len(others)


def test_steps_that_lean_on_the_written_clues_stay_with_them():
    lesson = lesson_with(steps.Tell(STORY, told=CLUES[:2]), steps.Solve(CLUES[2:], prompt="One more clue."))
    other = version(lesson, 2, Dice(0))
    assert other.steps[:2] == lesson.steps
    assert [step.kind for step in other.steps[2:]] == ["new-secret", "solve", "explain"]
    (only_step,) = fresh_puzzle(lesson, Dice(0)).steps
    assert only_step.prompt == ""
    assert solved(other).count == 1


def test_a_lesson_on_worlds_gets_a_fresh_puzzle_on_their_grid():
    lesson = library().lesson("fill-the-grid")
    for other, size in ((version(lesson, 2, Dice(0)), 4), (fresh_puzzle(lesson, Dice(0)), 3)):
        left = solved(other)
        assert (left.grid.size, len(left.grid.categories), left.count) == (size, 3, 1)
        assert all("Ann" in str(world) for world in left.worlds())


def test_worlds_that_make_no_grid_get_one_of_ours():
    pets = ["cat", "dog", "fish"]
    worlds = ikyd.combinations({"ann": pets, "bo": pets}, distinct=[["ann", "bo"]]).worlds
    form = LessonForm(
        title="Two",
        worlds=worlds,
        secret="ann = cat and bo = dog",
        steps=[steps.Solve(["ann = cat", "bo = dog"])],
    )
    lesson = lesson_of("two", form)
    for other in (version(lesson, 2, Dice(0)), fresh_puzzle(lesson, Dice(0))):
        assert solved(other).grid.world_count == 36
