"""This module makes a fresh puzzle that is like one of a lesson's: on the same grid, and about as hard."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import structs

from ikyd.common.translation import _
from ikyd.inference.deduction.grids.allowance import TooMuchWork
from ikyd.inference.deduction.grids.explaining.walking import grade
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import grid_of
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.grids.levels import GRID_LEVELS, themed_puzzle
from ikyd.teaching.puzzles.grids.setting import set_clues
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.scene import Scene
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
    puzzles: list[list[Walked]] = []
    for walked in walk(lesson):
        if walked.step.begins_puzzle or not puzzles:
            puzzles.append([])
        puzzles[-1].append(walked)
    return puzzles


def on_a_grid(scene: Scene) -> GridSuspects | None:
    """Returns what is left in a scene as a logic grid's worlds, if it is a grid or its worlds make one."""
    if isinstance(scene, CardScene):
        return scene.remaining.as_a_grid
    return scene.remaining if isinstance(scene, GridScene) else None


def grid_like(written: Sequence[Walked], chance: Random) -> FreshGrid | None:
    """Returns other clues with another solution, or None if it is no grid or they are too slow to count."""
    left = on_a_grid(written[-1].after)
    if left is None:
        return None
    try:
        return _with_other_clues(left, written, chance)
    except TooMuchWork:
        return None


def _with_other_clues(left: GridSuspects, written: Sequence[Walked], chance: Random) -> FreshGrid:
    grid = left.grid
    hardest = grade(grid, left.clues)
    tries = min(_BOXES_TO_TRY // len(grid.boxes), _MOST_TRIES)
    scene = GridScene(GridSuspects(grid))
    # A small grid has few solutions, and neighbors should not get the same one.
    written_solution = left.example() if left.count == 1 else None
    solve = Solve([*set_clues(grid, hardest, chance, tries, unlike=written_solution)])
    solve.check(scene)
    story = _story(written, grid.form)
    if not story:
        return FreshGrid(scene, (solve,))
    *telling, asking = story
    # The teacher's notes are about the clues as written, so only what the student reads is kept.
    steps = [structs.replace(step, talk="", say="", do="", watch="") for step in telling]
    return FreshGrid(scene, (*steps, structs.replace(solve, prompt=asking.own_prompt)), has_its_story=True)


def _story(written: Sequence[Walked], form: GridForm) -> list[Step]:
    """Returns a puzzle's steps up to its solving, if they only tell a story and give no clue before that."""
    steps: list[Step] = []
    for walked in written:
        step = walked.step
        if isinstance(step, Solve):
            return [*steps, step]
        if not isinstance(step, Tell | NewSecret) or walked.after.clue_count:
            break
        if isinstance(step, NewSecret):
            step = NewSecret(text=step.text, grid=form, panel=step.panel)
        steps.append(step)
    return []


def grid_for_worlds(scene: CardScene, chance: Random) -> FreshGrid | None:
    """Returns a themed puzzle for worlds that share things out but make no grid, or None for any others."""
    worlds = scene.deck.worlds
    if not (worlds and worlds.distinct):
        return None
    story, form, clues = themed_puzzle(GRID_LEVELS[1 if len(scene.deck) < 100 else 2], chance)
    return FreshGrid(GridScene(GridSuspects(grid_of(form))), (Solve([*clues], prompt=_(story)),))
