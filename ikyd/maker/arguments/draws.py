"""A problem set's draws name steps by their numbers, so they must follow those steps when any move."""

from collections.abc import Sequence

from ikyd.teaching.lessons.lesson_form import Draw
from ikyd.teaching.steps.step import Step


def followed(draws: Sequence[Draw], before: Sequence[Step], after: Sequence[Step]) -> list[Draw]:
    """Returns the draws with the numbers that the very same steps have afterward, less any that are gone."""
    numbers = {id(step): number for number, step in enumerate(after, 1)}
    kept = []
    for draw in draws:
        drawn = [step for number, step in enumerate(before, 1) if number in draw.steps]
        if steps := sorted(numbers[id(step)] for step in drawn if id(step) in numbers):
            kept.append(Draw(steps, min(draw.take, len(steps))))
    return kept
