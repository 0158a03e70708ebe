"""A grade is one cell of the gradebook. All of a student's attempts at one lesson make one grade."""

import time
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Meta

from ikyd.classroom.store.database import Time
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.marks import MarkedWork, Paper, StoredMark
from ikyd.common.translation import _
from ikyd.teaching.lessons.scoring import points_for


class TeachersMark(NamedTuple):
    work_id: int
    step: int
    # The answer that the teacher was looking at, or None if the step had none.
    seen: str | None
    points: Annotated[float, Meta(ge=0, le=1)]
    given: Time


class GradedAttempt(NamedTuple):
    """This is a work that has answers. A student's attempts at a lesson are numbered from 1."""

    number: int
    work: Work
    marked: MarkedWork
    teachers_marks: Sequence[TeachersMark]
    # When the teacher chose to count it alone, or 0.
    chosen: float

    @property
    def first_answered(self) -> float:
        return self.time_of(self.marked.marks[0])

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.first_answered))

    def time_of(self, mark: StoredMark) -> float:
        return mark.made or self.work.begun


class StepGrade(NamedTuple):
    """This is what one step earned. With no answer, its `attempt` is the first of those that count."""

    number: int
    attempt: GradedAttempt
    first: StoredMark | None
    last: StoredMark | None
    teachers_mark: TeachersMark | None

    @property
    def is_written(self) -> bool:
        return self.first is not None and self.first.mark == "written"

    @property
    def is_unmarked(self) -> bool:
        return self.is_written and self.teachers_mark is None

    @property
    def points(self) -> float:
        if self.teachers_mark:
            return self.teachers_mark.points
        return points_for(self.first.mark) if self.first else 0.0

    @property
    def key(self) -> str:
        """Returns a key that changes with the answer, so that a press marks only what was on the screen."""
        answer = f"{self.attempt.work.id} {self.first.answer if self.first else None!r}"
        return sha256(answer.encode()).hexdigest()[:12]


class Grade(NamedTuple):
    """A grade has all a student's `attempts` at a lesson, those that are `counted`, and what they earned."""

    attempts: Sequence[GradedAttempt]
    counted: Sequence[GradedAttempt]
    steps: Sequence[StepGrade]
    points: float
    unmarked: int

    @property
    def paper(self) -> Paper:
        return self.counted[0].marked.paper

    @property
    def out_of(self) -> int:
        return len(self.steps)

    @property
    def is_chosen(self) -> bool:
        return bool(self.counted[0].chosen)

    @property
    def is_overruled(self) -> bool:
        return any(step.teachers_mark and not step.is_written for step in self.steps)

    def step(self, number: int) -> StepGrade | None:
        return next((step for step in self.steps if step.number == number), None)

    @property
    def counted_in_words(self) -> str:
        """Says which attempts count."""
        if len(self.attempts) == 1:
            return _("First answers")
        if len(self.counted) > 1:
            text = _("Earliest answers in attempts {numbers}")
        elif self.is_chosen:
            text = _("Attempt {numbers} of {all}, as you chose")
        else:
            text = _("Attempt {numbers} of {all}, as the others had other questions")
        numbers = ", ".join(str(attempt.number) for attempt in self.counted)
        return text.format(numbers=numbers, all=len(self.attempts))


def _counted(attempts: Sequence[GradedAttempt]) -> list[GradedAttempt]:
    """Returns the attempt that the teacher chose, or else all that ask the questions answered first.

    Answers to different questions can't be added up, and a later version was met after seeing answers.
    """
    chosen = max(attempts, key=lambda attempt: attempt.chosen)
    if chosen.chosen:
        return [chosen]
    outline = min(attempts, key=lambda attempt: attempt.first_answered).marked.paper.outline
    return [attempt for attempt in attempts if attempt.marked.paper.outline == outline]


def _stands_for(mark: TeachersMark, answer: StoredMark | None) -> bool:
    """Says whether a teacher's mark is for this answer. One given for no answer never covers writing."""
    if mark.seen is None:
        return answer is None or answer.mark != "written"
    return answer is not None and answer.answer == mark.seen


def grade_of(attempts: Sequence[GradedAttempt]) -> Grade:
    counted = _counted(attempts)
    # By each step's number, these are its earliest answer, after the attempt that has it, and its latest.
    firsts: dict[int, tuple[GradedAttempt, StoredMark]] = {}
    lasts: dict[int, StoredMark] = {}
    for attempt in counted:
        # Within one log its order decides, whatever a device's clock did.
        own_firsts = {mark.step: mark for mark in reversed(attempt.marked.marks)}
        for number, mark in own_firsts.items():
            rival = firsts.get(number)
            if rival is None or attempt.time_of(mark) < rival[0].time_of(rival[1]):
                firsts[number] = attempt, mark
        for mark in attempt.marked.marks:
            latest = lasts.get(mark.step)
            if mark.mark != "shown" and (latest is None or mark.made >= latest.made):
                lasts[mark.step] = mark
    given = sorted((mark for one in counted for mark in one.teachers_marks), key=lambda mark: mark.given)
    steps = []
    # Attempts at a problem set may have drawn different problems. Those that were met first count.
    earliest = min(counted, key=lambda attempt: attempt.first_answered)
    on_its_steps = next(one for one in counted if one.marked.paper.steps == earliest.marked.paper.steps)
    for number in earliest.marked.paper.steps:
        attempt, first = firsts.get(number) or (on_its_steps, None)
        standing = [mark for mark in given if mark.step == number and _stands_for(mark, first)]
        steps.append(StepGrade(number, attempt, first, lasts.get(number), standing[-1] if standing else None))
    points = sum((step.points for step in steps), 0.0)
    return Grade(attempts, counted, steps, points, sum(step.is_unmarked for step in steps))
