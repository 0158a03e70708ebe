"""This module makes a fresh puzzle that is like one of a lesson's: on the same grid, and about as hard."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import structs

from ikyd.common.translation import _
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.grids.explaining.walking import grade
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.deck import Deck
from ikyd.rules.grids.grid import grid_of
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.grids.levels import GRID_LEVELS, themed_puzzle
from ikyd.teaching.puzzles.grids.setting import set_clues
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.step import Step, Walked
from ikyd.teaching.steps.tell import NewSecret, Tell

# A larger grid gets fewer tries at its grade, since each takes longer.
_MOST_TRIES = 40
_BOXES_TO_TRY = 4000


class FreshGrid(NamedTuple):
    """It has the scene before any clue, and the steps that tell its story and ask for its solution."""

    scene: GridScene
    steps: tuple[Step, ...]
    # Whether those steps are the lesson's own, so that they can stand in place of the puzzle as written.
    has_its_story: bool = False


def puzzles_of(lesson: LessonSetup) -> list[list[Walked]]:
    """Returns the steps of each of a lesson's puzzles, as its key goes through them."""
    puzzles: list[list[Walked]] = [[]]
    for walked in walk(lesson):
        if walked.step.begins_puzzle:
            puzzles.append([])
        puzzles[-1].append(walked)
    return puzzles


def grid_like(written: Sequence[Walked], chance: Random) -> FreshGrid:
    """Returns other clues with another solution, or raises an IkydError if they are too slow to count."""
    left = written[-1].after.remaining
    assert isinstance(left, GridSuspects)
    grid = left.grid
    hardest = grade(grid, left.clues)
    tries = min(_BOXES_TO_TRY // len(grid.boxes), _MOST_TRIES)
    scene = GridScene(GridSuspects(grid))
    # A small grid has few solutions, and neighbors should not get the same one.
    written_solution = left.example() if left.count == 1 else None
    solve = Solve([*set_clues(grid, hardest, chance, tries, unlike=written_solution)])
    solve.check(scene)
    story = _story(written)
    if not story:
        return FreshGrid(scene, (solve,))
    *telling, asking = story
    # The teacher's notes are about the clues as written, so only what the student reads is kept.
    steps = [structs.replace(step, talk="", say="", do="", watch="") for step in telling]
    return FreshGrid(scene, (*steps, structs.replace(solve, prompt=asking.own_prompt)), has_its_story=True)


def _story(written: Sequence[Walked]) -> list[Step]:
    """Returns a puzzle's steps up to its solving, if they only tell a story and give no clue before that."""
    steps: list[Step] = []
    for walked in written:
        step = walked.step
        if isinstance(step, Solve):
            return [*steps, step]
        if not isinstance(step, Tell | NewSecret) or walked.after.clue_count:
            break
        steps.append(structs.replace(step, secret="") if isinstance(step, NewSecret) else step)
    return []


def grid_for_worlds(deck: Deck, chance: Random) -> FreshGrid | None:
    """Returns a themed puzzle for a deck of worlds that is a logic grid, or None for any other deck."""
    if not (deck.worlds and deck.worlds.distinct):
        return None
    level = GRID_LEVELS[1]
    if len(deck) >= 100:
        # Such a lesson has taught no comparisons.
        level = level._replace(size=4, hardest=StepKind.EITHER)
    story, form, clues = themed_puzzle(level, chance)
    return FreshGrid(GridScene(GridSuspects(grid_of(form))), (Solve([*clues], prompt=_(story)),))
