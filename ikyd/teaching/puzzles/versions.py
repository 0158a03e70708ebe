"""Other versions of a lesson, for worksheets: each closes with a different secret."""

from dataclasses import replace
from typing import cast

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _
from ikyd.inference.induction.twins import can_refute
from ikyd.teaching.lessons.setup import LessonSetup, with_panels
from ikyd.teaching.puzzles.logic_puzzles import puzzle_like, solving_step
from ikyd.teaching.scenes.clue_choice import first_clues, teaching_clues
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
    puzzles, starts = lesson.puzzles, [at for at, step in enumerate(lesson.steps) if step.begins_puzzle]
    at, last = max(starts, default=len(lesson.steps)), puzzles[-1]
    if last.left is not None and number > 1:
        card, left = puzzle_like(last.left, dice("secrets", number))
        names: list[str | int] | None = None if left.deck.worlds else [one.name for one in left.after(0)]
        fresh = NewSecret(card.name, suspects=names, worlds=left.deck.worlds)
        why = Explain(_("How do you know that no other answer fits the clues?"))
        return replace(lesson, steps=(*lesson.steps[:at], fresh, solving_step(left), why))
    rules = list(last.seen.space.rules[: 4 * _MOST_TO_CROSS_OUT])
    fair = [
        rule
        for rule in rules
        if rule != last.secret
        and (rule.looks_back or all(rule.answers(None)))
        and all(can_refute(rule, other, None) for other in rules if other != rule)
    ]
    solved = {puzzle.secret for puzzle in puzzles}
    fair = [rule for rule in fair if rule not in solved] or fair
    if number == 1 or not fair:
        return lesson
    secret, old = shuffled(fair, dice("secrets"))[(number - 2) % len(fair)], lesson.steps[at:]
    clues: list[CardName] = [card.name for card in teaching_clues(Scene(secret, last.seen))]
    steps: list[Step] = [NewSecret(secret.text, rules=cast(NewSecret, old[0]).rules if old else None)]
    steps += [step for step in old if step.in_versions == "first"]
    if own := next((step for step in old if isinstance(step, Conjecture)), None):
        scene = Scene(secret, last.seen)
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
