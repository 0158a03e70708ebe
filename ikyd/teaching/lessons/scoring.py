"""This is the rule by which a lesson is worth points.

Each step that takes an answer is worth 1 point, for the first answer to it. A lesson is out of all those
steps, whether or not the student reached them. Only a teacher can mark writing.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.scenes.moves import Answer
from ikyd.teaching.scenes.questions import Mark
from ikyd.teaching.steps.step import Step, Task

_POINTS = {"right": 1.0, "partly": 0.5}


class Score(NamedTuple):
    points: float
    out_of: int


def points_for(mark: Mark) -> float:
    """Returns what a first answer with this mark earns, unless the teacher says otherwise."""
    return _POINTS.get(mark, 0.0)


def hint_note(kind: str, mark: str) -> str:
    """Returns what to call a mark that only hints kept from being right, or "" for any other mark.

    It needs no more than a stored mark has, so it serves for marks of any age.
    """
    return _("right, with hints") if (kind, mark) == ("solve", "partly") else ""


def mark_of(answer: Answer, after: Progress) -> Mark:
    """Returns an answer's mark. Asking to be shown earns nothing, whatever tests were made first."""
    outcome = after.here.outcome
    return "shown" if answer.choices is None or outcome is None else outcome.mark


def scored_steps(lesson: LessonSetup) -> tuple[int, ...]:
    """Returns the numbers of the steps that are worth a point, counted from 1 as the author has them.

    A set as it was written has more problems than any student gets, so its spares are left out.
    """
    places = lesson.places or {*range(len(lesson.steps))} - lesson.problem_set.spares
    return tuple(at + 1 for at in sorted(places) if isinstance(lesson.as_written.steps[at], Task))


def score_without_writing(
    steps: Sequence[Step], first_marks: Mapping[int, Mark], spares: Collection[int] = ()
) -> Score:
    """Returns the score where there is no teacher, so written steps are left out of both its parts.

    `first_marks` has the mark of each step's first answer, by the step's place from 0. A set is out of
    no more than a student gets, which is all but as many as its `spares`.
    """
    scored = [at for at, step in enumerate(steps) if isinstance(step, Task) and not step.answer_type.is_prose]
    out_of = sum(at not in spares for at in scored)
    return Score(min(out_of, sum(points_for(first_marks[at]) for at in scored if at in first_marks)), out_of)
