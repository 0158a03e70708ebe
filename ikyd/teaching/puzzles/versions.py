"""This module makes other versions of a lesson for worksheets. Each closes with a different secret."""

from dataclasses import replace
from functools import singledispatch
from random import Random
from typing import cast

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _
from ikyd.inference.induction.twins import can_refute
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.dealing import first_version, new_version
from ikyd.teaching.lessons.setup import LessonSetup, with_panels
from ikyd.teaching.puzzles.grids.like_a_lesson import grid_for_worlds, grid_like, on_a_grid, puzzles_of
from ikyd.teaching.puzzles.logic_puzzles import puzzle_like, solving_step
from ikyd.teaching.puzzles.open_clues import kept_open
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.clue_choice import first_clues, teaching_clues
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell

_MOST_TO_CROSS_OUT = 26


def version(lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    """Returns the version of a lesson that has this number. Version 1 is the lesson itself.

    Once the rules have each been the secret, they come round again. A problem set is dealt as to a student.
    """
    if lesson.problem_set.pools:
        return first_version(lesson) if number == 1 else new_version(lesson, dice("deal", number))
    if number == 1:
        return lesson
    last = lesson.puzzles[-1]
    if on_a_grid(last) is not None:
        return _with_new_clues(lesson, dice("secrets", number))
    return _version(last, lesson, number, dice)


def _with_new_clues(lesson: LessonSetup, chance: Random) -> LessonSetup:
    """Returns the lesson with other clues on its last grid. A story and its clues are swapped in place."""
    written = puzzles_of(lesson)[-1]
    fresh = grid_like(written, chance)
    if fresh is None:
        return lesson
    if not fresh.has_its_story:
        return _closing_with(lesson, NewSecret(grid=fresh.scene.remaining.grid.form), *fresh.steps)
    earlier = lesson.steps[: -len(written)]
    steps = [*earlier, *fresh.steps]
    if any(isinstance(walked.step, Explain) for walked in written):
        steps.append(_why())
    return replace(lesson, puzzle=lesson.puzzle if earlier else fresh.scene, steps=tuple(steps))


def _last_start(lesson: LessonSetup) -> int:
    """Returns where the closing puzzle begins. If there is only one puzzle, a new one goes after it."""
    return max((at for at, step in enumerate(lesson.steps) if step.begins_puzzle), default=len(lesson.steps))


@singledispatch
def _version(last: Scene, lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    """Returns the lesson with another closing puzzle. A kind that can't make one gives it unchanged."""
    return lesson


def _why() -> Explain:
    return Explain(_("How do you know that no other answer fits the clues?"))


def _closing_with(lesson: LessonSetup, *steps: Step) -> LessonSetup:
    return replace(lesson, steps=(*lesson.steps[: _last_start(lesson)], *steps, _why()))


@_version.register
def _with_a_new_card(last: CardScene, lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    chance = dice("secrets", number)
    if fresh := grid_for_worlds(last, chance):
        return _closing_with(lesson, NewSecret(grid=fresh.scene.remaining.grid.form), *fresh.steps)
    card, left = puzzle_like(last.remaining, chance)
    names: list[str | int] | None = None if left.deck.worlds else [suspect.name for suspect in left.after(0)]
    return _closing_with(
        lesson, NewSecret(card.name, suspects=names, worlds=left.deck.worlds), solving_step(left)
    )


@_version.register
def _with_a_new_rule(last: RuleScene, lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    at = _last_start(lesson)
    earlier_steps, old_steps = lesson.steps[:at], lesson.steps[at:]
    rules = list(last.remaining.space.rules[: 4 * _MOST_TO_CROSS_OUT])
    secrets = _fair_secrets(rules, last.secret, lesson)
    if not secrets:
        return lesson
    secret = shuffled(secrets, dice("secrets"))[(number - 2) % len(secrets)]
    scene = RuleScene(secret, last.remaining)
    chance = dice("clues", number)

    steps: list[Step] = [
        NewSecret(secret.text, rules=cast(NewSecret, old_steps[0]).rules if old_steps else None)
    ]
    steps += [step for step in old_steps if step.in_versions == "first"]
    ending = [step for step in old_steps if step.in_versions == "last"]
    conjecture = next((step for step in old_steps if isinstance(step, Conjecture)), None)
    if conjecture:
        skill = None if conjecture.skill == "start-small" else conjecture.skill
        opening = kept_open(scene, first_clues(scene), chance)
        steps.append(Conjecture(clues=[*opening], columns=conjecture.columns, skill=skill))
        return replace(lesson, steps=(*earlier_steps, *with_panels([*steps, *ending], None)))
    clues = [card.name for card in teaching_clues(scene)]
    if len(rules) > _MOST_TO_CROSS_OUT or any(step.answer_type.takes_tests for step in old_steps):
        for clue in kept_open(scene, clues[:1], chance):
            steps.append(Tell(_("Here is a clue to start you off."), clues=[clue]))
        steps.append(Investigate())
    else:
        steps += map(CrossOut, clues)
    return replace(lesson, steps=(*earlier_steps, *steps, StateRule(), *ending))


def _fair_secrets(rules: list[Rule], last_secret: Rule, lesson: LessonSetup) -> list[Rule]:
    """Returns the rules that clues could tell from all the others, and that are new secrets if any are."""

    def is_fair(rule: Rule) -> bool:
        splits_the_deck = rule.looks_back or all(rule.answers(None))
        return splits_the_deck and all(can_refute(rule, other, None) for other in rules if other != rule)

    fair = [rule for rule in rules if rule != last_secret and is_fair(rule)]
    solved = {secret for puzzle in lesson.puzzles for secret in puzzle.secrets}
    return [rule for rule in fair if rule not in solved] or fair
