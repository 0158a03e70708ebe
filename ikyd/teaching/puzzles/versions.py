"""Other versions of a lesson, for worksheets: each closes with a different secret."""

from dataclasses import replace
from functools import singledispatch
from typing import cast

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _
from ikyd.inference.induction.twins import can_refute
from ikyd.teaching.lessons.setup import LessonSetup, with_panels
from ikyd.teaching.puzzles.logic_puzzles import puzzle_like, solving_step
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.clue_choice import first_clues, teaching_clues
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import CardName, Step
from ikyd.teaching.steps.tell import NewSecret, Tell

_MOST_TO_CROSS_OUT = 26


def version(lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    """Version 1 is the lesson itself. Once the rules have each been the secret, they come round again."""
    if number == 1:
        return lesson
    return _version(lesson.puzzles[-1], lesson, number, dice)


def _last_start(lesson: LessonSetup) -> int:
    """Returns where the closing puzzle begins. If there is only one puzzle, a new one goes after it."""
    return max((at for at, step in enumerate(lesson.steps) if step.begins_puzzle), default=len(lesson.steps))


@singledispatch
def _version(last: Scene, lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    """Returns the lesson with another closing puzzle. A kind that can't make one gives it unchanged."""
    return lesson


@_version.register
def _with_a_new_card(last: CardScene, lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    card, left = puzzle_like(last.remaining, dice("secrets", number))
    names: list[str | int] | None = None if left.deck.worlds else [one.name for one in left.after(0)]
    fresh = NewSecret(card.name, suspects=names, worlds=left.deck.worlds)
    why = Explain(_("How do you know that no other answer fits the clues?"))
    return replace(lesson, steps=(*lesson.steps[: _last_start(lesson)], fresh, solving_step(left), why))


@_version.register
def _with_a_new_rule(last: RuleScene, lesson: LessonSetup, number: int, dice: Dice) -> LessonSetup:
    at = _last_start(lesson)
    rules = list(last.remaining.space.rules[: 4 * _MOST_TO_CROSS_OUT])
    fair = [
        rule
        for rule in rules
        if rule != last.secret
        and (rule.looks_back or all(rule.answers(None)))
        and all(can_refute(rule, other, None) for other in rules if other != rule)
    ]
    solved = {puzzle.secret for puzzle in lesson.puzzles}
    fair = [rule for rule in fair if rule not in solved] or fair
    if not fair:
        return lesson
    secret, old = shuffled(fair, dice("secrets"))[(number - 2) % len(fair)], lesson.steps[at:]
    clues: list[CardName] = [card.name for card in teaching_clues(RuleScene(secret, last.remaining))]
    steps: list[Step] = [NewSecret(secret.text, rules=cast(NewSecret, old[0]).rules if old else None)]
    steps += [step for step in old if step.in_versions == "first"]
    if own := next((step for step in old if isinstance(step, Conjecture)), None):
        scene = RuleScene(secret, last.remaining)
        skill = None if own.skill == "start-small" else own.skill
        steps += [Conjecture([*first_clues(scene)], None, own.columns, skill)]
        ending = [step for step in old if step.in_versions == "last"]
        return replace(lesson, steps=(*lesson.steps[:at], *with_panels([*steps, *ending], None)))
    if len(rules) > _MOST_TO_CROSS_OUT or any(step.answer_type.takes_tests for step in old):
        steps += [Tell(_("Here is a clue to start you off."), clues=clues[:1]), Investigate()]
    else:
        steps += map(CrossOut, clues)
    steps += [StateRule(), *(step for step in old if step.in_versions == "last")]
    return replace(lesson, steps=(*lesson.steps[:at], *steps))
