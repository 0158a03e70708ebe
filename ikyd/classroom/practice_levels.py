"""A student's level in each kind of practice puzzle follows from their stored marks, and is never stored.

A right first answer lifts the level to one above the puzzle's. A wrong one lowers it by one, but only if the
puzzle was at their level. Nothing else changes it. A puzzle of several questions is right only if all of them
are, and is wrong once two are missed.
"""

from contextlib import suppress
from typing import NamedTuple

from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.marks import MarkedWork, StoredMark
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.puzzles.practice import PUZZLE_KINDS, SET, is_a_code, kind_and_level
from ikyd.teaching.scenes.questions import Mark

# The second release had this many levels of grids, so none of its grids lifts a student higher.
_RELEASED_GRID_LEVELS = 3
_MISSES_TO_FALL = 2


class PuzzleResult(NamedTuple):
    """This is the mark of a student's first try at a puzzle."""

    code: str
    mark: Mark
    made: float
    work: Work
    # Whether it was on a grid of the second release, and so not on the puzzle that its code gives today.
    is_released_grid: bool


class LevelHistory(NamedTuple):
    """A history has the level before any puzzle of one kind and after each, and those puzzles' results."""

    levels: list[int]
    results: list[PuzzleResult]

    @property
    def level(self) -> int:
        return self.levels[-1]

    @property
    def deciding_works(self) -> list[Work]:
        """Returns puzzles that would give the same level by themselves.

        They are the last rise to above the first level, and each change since.
        """
        works: list[Work] = []
        for result, before, after in zip(self.results, self.levels, self.levels[1:], strict=False):
            if after > max(before, self.levels[0]):
                works = [result.work]
            elif after != before:
                works.append(result.work)
        return works


def level_histories(session: Session) -> dict[str, LevelHistory]:
    """Returns the student's history in each kind of puzzle, by the kind's letter."""
    all_results = _results(session)
    histories = {}
    for letter, kind in PUZZLE_KINDS.items():
        results = [result for result in all_results if kind_and_level(result.code)[0] == letter]
        levels = [1 if letter else _first_level(session, results)]
        for result in results:
            levels.append(_level_after(levels[-1], result, top=len(kind.levels)))
        histories[letter] = LevelHistory(levels, results)
    return histories


def _level_after(level: int, result: PuzzleResult, top: int) -> int:
    _kind, puzzle_level = kind_and_level(result.code)
    if result.mark == "right":
        return max(level, min(puzzle_level + 1, _RELEASED_GRID_LEVELS if result.is_released_grid else top))
    if result.mark == "wrong" and puzzle_level == level:
        return max(level - 1, 1)
    return level


def _results(session: Session) -> list[PuzzleResult]:
    """Returns the result of each puzzle that the student has answered, with the earliest first.

    A classmate's puzzle is left out, since it has no level.
    """
    results = []
    for work in session.works.where(
        "student_id = ? AND kind = ? AND activity LIKE ?", session.student.id, LESSON.name, f"{PRACTICE}%"
    ):
        code = work.activity.removeprefix(PRACTICE)
        if not is_a_code(code) or code.startswith(SET):
            continue
        with suppress(Damaged):
            marked = LESSON.marks(session.works, work)
            if marked and (first := _first_try(marked)):
                results.append(PuzzleResult(code, *first, work, LESSON.is_superseded(session.works, work)))
    first_results: dict[tuple[str, bool], PuzzleResult] = {}
    for result in sorted(results, key=lambda result: result.made):
        first_results.setdefault((result.code, result.is_released_grid), result)
    return [*first_results.values()]


def _first_try(marked: MarkedWork) -> tuple[Mark, float] | None:
    """Returns the mark of a whole puzzle and when that was settled, or None if it is still open."""
    by_step: dict[int, StoredMark] = {}
    for answer in marked.marks:
        by_step.setdefault(answer.step, answer)
    firsts = [*by_step.values()]
    misses = [answer for answer in firsts if answer.mark in ("wrong", "partly")]
    if len(misses) >= _MISSES_TO_FALL:
        return "wrong", misses[_MISSES_TO_FALL - 1].made
    if not firsts or len(firsts) < len(marked.paper.steps):
        return None
    if len(firsts) == 1:
        return firsts[0].mark, firsts[0].made
    return "right" if all(answer.mark == "right" for answer in firsts) else "partly", firsts[-1].made


def _first_level(session: Session, results: list[PuzzleResult]) -> int:
    """Returns the level to begin secret rules at, from the lessons that were done before the first result."""
    youngest_ages = []
    for attempt in session.attempts.of_student(session.student.id):
        is_later = results and any(answer.made > results[0].made for answer in attempt.answered.values())
        if attempt.has_finished and attempt.lesson.ages and not is_later:
            youngest_ages.append(attempt.lesson.ages[0])
    if not youngest_ages:
        return 1
    return 2 if max(youngest_ages) <= 10 else 3
