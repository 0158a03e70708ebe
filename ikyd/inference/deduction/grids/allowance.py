"""This module bounds the work on a grid by a count of steps, so that a refusal is the same on any machine."""

from ikyd.common.errors import IkydError
from ikyd.common.giving_way import give_way
from ikyd.common.translation import _

# One question about a grid may take this many steps. A step takes a laptop about a microsecond.
MOST_STEPS = 2_400_000


class TooMuchWork(IkydError):
    """This error refuses a question about a grid that would take too long to answer."""


def too_much_work() -> TooMuchWork:
    return TooMuchWork(
        _(
            "These clues would take too long to work through. "
            "Add a clue that settles a box, or use fewer or simpler clues, or a smaller grid."
        )
    )


class Allowance:
    """An allowance has the steps that are `left` for one question."""

    def __init__(self, steps: int | None = None) -> None:
        self.left = MOST_STEPS if steps is None else steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise too_much_work()
        give_way()
