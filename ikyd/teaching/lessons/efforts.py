"""This module follows what a student did at each step of a lesson, whether or not they finished it.

A lesson's progress forgets tests and rules at Start again, and whenever an earlier step changes the clues.
Habits and the class's rules must not.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.scenes.moves import Answer, Choices, Do, Move, Try
from ikyd.teaching.scenes.scene import Scene

# The outcome of each of these kinds of step shows the secret, unless it offers another try.
_REVEALING = ("conjecture", "state-rule")


class Effort(NamedTuple):
    """An effort is one go at a step: an answer, or the tests and rules that were leading up to one."""

    scene: Scene
    choices: Choices
    is_finished: bool
    # When it was begun.
    made: float


class Efforts:
    """This takes in a lesson's moves one by one, and keeps each step's efforts by the step's place."""

    def __init__(self, lesson: LessonSetup) -> None:
        self.lesson = lesson
        # These were made before the student had seen the step's outcome, or the secret.
        self.unaided: dict[int, list[Effort]] = {}
        # These are the acts of a conjecture that came after that.
        self.later_acts: dict[int, list[str]] = {}
        self._answered: set[int] = set()
        self._given_away: set[int] = set()

    def add(self, move: Move, state: Progress, made: float = 0) -> None:
        """Takes in the next move, with the progress that it led to."""
        at = state.at
        is_answer = isinstance(move, Answer) and move.choices is not None
        if is_answer:
            self._answered.add(at)
        if at not in self._given_away:
            if is_answer or isinstance(move, Try | Do):
                self._extend(state, made, is_finished=is_answer)
        elif isinstance(move, Do):
            self.later_acts.setdefault(at, []).append(state.answers[at][-1])
        self._note_what_is_shown(state)

    def _extend(self, state: Progress, made: float, *, is_finished: bool) -> None:
        """Lengthens the current step's last effort, or begins another if the lesson has forgotten that."""
        efforts = self.unaided.setdefault(state.at, [])
        choices = state.answers.get(state.at, ())
        so_far = choices if is_finished else choices[:-1]
        if efforts and efforts[-1].choices == so_far:
            made = efforts.pop().made
        efforts.append(Effort(state.here.scene, choices, is_finished, made))

    def _note_what_is_shown(self, state: Progress) -> None:
        step = self.lesson.step(state)
        outcome = state.here.outcome
        if outcome:
            self._given_away.add(state.at)
        # The summary shows every secret, and a new puzzle begins by telling the last one.
        if step is None:
            self._given_away.update(range(state.at))
        elif step.begins_puzzle:
            self._give_away_puzzle(state.at - 1)
        # A grid offers another try, and its solution too.
        elif outcome and (step.kind == "solve" or (step.kind in _REVEALING and not outcome.retry)):
            self._give_away_puzzle(state.at)

    def _give_away_puzzle(self, last: int) -> None:
        """Notes that the secret is known to the step at this place, and to those before it in its puzzle."""
        for at in range(last, -1, -1):
            self._given_away.add(at)
            if self.lesson.steps[at].begins_puzzle:
                break

    def unfinished(self) -> Iterator[tuple[int, list[Effort]]]:
        """Yields the place and the efforts of each step that was begun and never answered."""
        for at, efforts in sorted(self.unaided.items()):
            if at not in self._answered:
                yield at, efforts
