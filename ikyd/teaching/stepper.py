"""The stepper is an activity that walks through some clues, and keeps what the student expects of each."""

from collections.abc import Mapping
from typing import NamedTuple

from ikyd.common.errors import IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _
from ikyd.inference.remaining import Remaining
from ikyd.teaching.steps.predict import OPTIONS


class Show(Record):
    """This move shows what is left after `step` clues."""

    step: int


class Expect(Record):
    """This move predicts the first clue that has not been seen, and then shows it."""

    says: str


Move = Show | Expect


class StepperState(NamedTuple):
    step: int
    # How many clues have been seen.
    reached: int
    # What the student expected of each clue, by the clue's number.
    expected: Mapping[int, str]


class Slides:
    """This activity goes forward and back between step 0 and a `last` step."""

    moves = Move
    # The step at which it begins. Nothing is asked of that one, or of those before it.
    first = 0

    def __init__(self, last: int) -> None:
        self.last = last

    def start(self) -> StepperState:
        return StepperState(self.first, self.first, {})

    def options(self, step: int) -> Mapping[str, str]:
        """Returns what a student may expect of a step, by the name under which each answer is stored."""
        return OPTIONS

    def apply(self, state: StepperState, move: Move) -> StepperState:
        step = move.step if isinstance(move, Show) else state.reached + 1
        if step not in range(self.last + 1):
            raise IllegalMove(_("There is no such clue."))
        if isinstance(move, Show):
            return StepperState(step, max(step, state.reached), state.expected)
        if move.says not in self.options(step):
            raise IllegalMove(_("Choose one of the answers on offer."))
        return StepperState(step, step, {**state.expected, step: move.says})


class Stepper(Slides):
    def __init__(self, remaining: Remaining) -> None:
        super().__init__(len(remaining.clues))
        # What remains at the start, and after each clue.
        self.stages = [remaining.after(count) for count in range(self.last + 1)]
