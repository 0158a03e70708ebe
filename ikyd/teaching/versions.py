"""Other versions of a lesson, for worksheets: each closes with a different secret."""

from dataclasses import replace

from ikyd.games.dealing import Dice, shuffled
from ikyd.logic.translation import _
from ikyd.logic.twins import can_refute
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.making import teaching_clues
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.count import Count
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell

_MOST_TO_CROSS_OUT = 26


def version(lesson: Lesson, number: int, dice: Dice) -> Lesson:
    """Version 1 is the lesson itself. Once the rules have each been the secret, they come round again."""
    puzzles = [(at, step.puzzle) for at, step in enumerate(lesson.steps) if isinstance(step, NewSecret)]
    at, last = puzzles[-1] if puzzles else (len(lesson.steps), lesson.puzzle)
    rules = list(last.seen.space.rules[: 4 * _MOST_TO_CROSS_OUT])
    fair = [
        rule
        for rule in rules
        if rule != last.secret
        and (rule.looks_back or all(rule.answers(None)))
        and all(can_refute(rule, other, None) for other in rules if other != rule)
    ]
    solved = {lesson.puzzle.secret, *(puzzle.secret for _at, puzzle in puzzles)}
    fair = [rule for rule in fair if rule not in solved] or fair
    if number == 1 or not fair:
        return lesson
    scene, old = (
        Scene(shuffled(fair, dice("secrets"))[(number - 2) % len(fair)], last.seen),
        lesson.steps[at:],
    )
    clues = teaching_clues(scene)
    steps: list[Step] = [NewSecret(puzzle=scene), *(step for step in old if isinstance(step, Count))]
    if len(rules) > _MOST_TO_CROSS_OUT or any(isinstance(step, Investigate) for step in old):
        steps += [Tell(prompt=_("Here is a clue to start you off."), clues=tuple(clues[:1])), Investigate()]
    else:
        steps += [CrossOut(cards=(card,)) for card in clues]
    steps += [StateRule(), *(step for step in old if isinstance(step, Explain))]
    return replace(lesson, steps=(*lesson.steps[:at], *steps))
