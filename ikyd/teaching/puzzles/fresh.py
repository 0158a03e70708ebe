"""A short puzzle on a lesson's rules, with a secret that is drawn afresh."""

from dataclasses import replace

from ikyd.common.chance import Dice
from ikyd.common.translation import _
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.logic_puzzles import puzzle_like, solving_step
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.tell import Tell


def fresh_puzzle(lesson: LessonSetup, dice: Dice) -> LessonSetup:
    """One card that fits, if any does. Then the student tests cards, and picks the rule."""
    seen, chance = lesson.puzzle.seen, dice("puzzle")
    if lesson.puzzle.left is not None:
        card, left = puzzle_like(lesson.puzzle.left, chance)
        return replace(
            lesson, puzzle=Scene.of_card(card, left.after(0)), steps=(solving_step(left),), is_puzzle=True
        )
    secret = chance.choice(seen.space.rules)
    fitting = [card for card in seen.deck if secret.verdict(card, None)]
    opening = Tell(
        text=_("One of these rules is the **secret**. Can you find it?"),
        picture="🔍",
        clues=[card.name for card in chance.sample(fitting, min(1, len(fitting)))],
    )
    steps = (opening, Investigate(), StateRule(ways=["pick"]))
    return replace(lesson, puzzle=Scene(secret, seen), steps=steps, is_puzzle=True)
