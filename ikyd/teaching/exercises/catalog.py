"""The catalog says which lessons have exercises, and sets them from a seed."""

from collections.abc import Callable

from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.rules.deck import Deck
from ikyd.teaching.exercises import learner, size_principle, version_spaces
from ikyd.teaching.exercises.exercise import Exercise

SETS = {"version-spaces": version_spaces, "size-principle": size_principle, "write-a-learner": learner}


def exercises_of(lesson: str, seed: int | str, built_in_deck: Callable[[str], Deck]) -> tuple[Exercise, ...]:
    if not isinstance(seed, int | str):
        raise IkydError(_("The seed must be a whole number or a text, such as your name."))
    module = SETS[one_of("lesson", lesson, SETS)]
    exercises: tuple[Exercise, ...] = module.exercises(built_in_deck(module.DECK), Dice(seed))
    return exercises
