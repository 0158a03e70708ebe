"""A fresh puzzle is a short one on a lesson's rules, suspects or grid, with a secret that is drawn anew."""

from dataclasses import replace
from functools import singledispatch
from random import Random

from msgspec import structs

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _
from ikyd.teaching.lessons.dealing import new_version
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.grids.like_a_lesson import (
    FreshGrid,
    grid_for_worlds,
    grid_like,
    on_a_grid,
    puzzles_of,
)
from ikyd.teaching.puzzles.logic_puzzles import puzzle_like, solving_step
from ikyd.teaching.puzzles.open_clues import is_open, open_clue
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell


def fresh_puzzle(lesson: LessonSetup, dice: Dice) -> LessonSetup:
    if lesson.problem_set.pools:
        return replace(new_version(lesson, dice("deal")), is_puzzle=True)
    puzzle: Scene
    if grid := _fresh_grid(lesson, dice("puzzle")):
        puzzle, steps = grid.scene, grid.steps
    else:
        puzzle, steps = _fresh(lesson.puzzle, lesson, dice("puzzle"))
    return replace(lesson, puzzle=puzzle, steps=steps, is_puzzle=True)


def _fresh_grid(lesson: LessonSetup, chance: Random) -> FreshGrid | None:
    """Returns a puzzle like the first that a lesson on grids has a student solve, or else like its first."""
    if on_a_grid(lesson.puzzle) is None:
        return None
    puzzles = puzzles_of(lesson)
    solved = (steps for steps in puzzles if any(isinstance(walked.step, Solve) for walked in steps))
    written = next(solved, puzzles[0])
    fresh = grid_like(written, chance)
    if fresh and written is not puzzles[0]:
        # A later puzzle's story may lean on the earlier ones, which a visitor has not seen.
        return FreshGrid(fresh.scene, (structs.replace(fresh.steps[-1], prompt=""),))
    return fresh


@singledispatch
def _fresh(scene: Scene, lesson: LessonSetup, chance: Random) -> tuple[Scene, tuple[Step, ...]]:
    """Returns a new puzzle's scene and steps. A kind that can't make one plays the lesson as written."""
    return scene, lesson.steps


@_fresh.register
def _with_a_new_rule(scene: RuleScene, lesson: LessonSetup, chance: Random) -> tuple[Scene, tuple[Step, ...]]:
    """Returns a puzzle that shows one card. The student then tests cards, and picks.

    The card fits, unless each that does would give the secret away.
    """
    puzzles = [RuleScene(secret, scene.remaining) for secret in shuffled(scene.remaining.space.rules, chance)]
    puzzle = next(filter(is_open, puzzles), puzzles[0])
    clue = open_clue(puzzle, chance, fits=True) or open_clue(puzzle, chance, fits=False)
    opening = Tell(
        text=_("One of these rules is the **secret**. Can you find it?"),
        picture="🔍",
        clues=[clue.name] if clue else [],
    )
    return puzzle, (opening, Investigate(), StateRule(ways=["pick"]))


@_fresh.register
def _with_a_new_card(scene: CardScene, lesson: LessonSetup, chance: Random) -> tuple[Scene, tuple[Step, ...]]:
    """Returns a puzzle of the same kind as the lesson's, which the student solves in one step."""
    if fresh := grid_for_worlds(scene, chance):
        return fresh.scene, fresh.steps
    card, left = puzzle_like(scene.remaining, chance)
    return CardScene.of_card(card, left.after(0)), (solving_step(left),)
