"""The console's main tab sets the pace, and shows each student's steps and how the class answered one."""

import time
from collections import Counter
from typing import NamedTuple

from ikyd.classroom.kinds.marking import STUCK_MISSES, STUCK_SECONDS, Attempt
from ikyd.classroom.people.roster import Student
from ikyd.classroom.places import BROWSING
from ikyd.classroom.reports import grading
from ikyd.classroom.reports.gradebook import Gradebooks
from ikyd.classroom.store.digests import exact_content
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.screens.console.class_state import ClassState, Taught, class_rules, report
from ikyd.screens.console.tab import Tab
from ikyd.screens.practice import ENDLESS_PRACTICE
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import Confirm, whole_number
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.lessons.scoring import hint_note
from ikyd.teaching.lessons.setup import LessonSetup


class Line(NamedTuple):
    """A line is one student's row in the grid."""

    student: Student
    attempt: Attempt | None
    status: str
    is_stuck: bool = False


def _most_missed_step(taught: Taught) -> int:
    """Returns the step that most students got wrong or only partly right, or 0 if nobody missed any."""
    misses: Counter[int] = Counter()
    for attempt in taught.alike:
        misses.update(at for at, answer in attempt.answered.items() if answer.mark in ("wrong", "partly"))
    return max(misses, key=lambda at: misses[at], default=0)


class ProgressTab(Tab):
    title = _("Class")
    template = "progress"
    # The lesson and the step that the teacher has chosen to look at, if they have.
    _name = ""
    _at: int | None = None
    # Time spent paused or held is not time spent stuck.
    _pace: object = None
    _pace_changed = 0.0

    def __init__(self, room: ClassState) -> None:
        super().__init__(room)
        self._gradebooks = Gradebooks(room.works, KINDS, room.library)

    def _chosen(self) -> Taught | None:
        """Returns the lesson on show.

        Until the teacher chooses one, it is the lesson that is set, or else the one that most students are
        in.
        """
        room = self.room
        titles = self.room.titles()
        busiest = Counter(
            student.activity for student in room.students.values() if student.activity in titles
        )
        begun = room.attempts.lessons_begun(room.current.id)
        busiest_first = [name for name, _count in busiest.most_common()]
        names = (self._name, room.current.plan.lesson, *busiest_first, *begun, *titles)
        return next((room.taught(name) for name in names if name in titles), None)

    def _step(self, taught: Taught) -> int:
        """Returns the step on show.

        Until the teacher chooses one, it is the step at which they hold the class, or else the one most
        missed.
        """
        plan = self.room.current.plan
        if self._at is not None:
            at = self._at
        elif plan.lesson == taught.lesson.name and plan.step is not None:
            at = plan.step
        else:
            at = _most_missed_step(taught)
        return min(at, len(taught.lesson.steps) - 1)

    def names(self) -> dict[str, object]:
        room = self.room
        taught = self._chosen()
        plan = self.room.current.plan
        pace = (plan.lesson, plan.step, plan.is_paused)
        if pace != self._pace:
            if self._pace is not None:  # The pace that the tab first sees is no change.
                self._pace_changed = time.time()
            self._pace = pace
        students = room.sorted_students()
        return {
            "titles": room.titles(),
            "taught": taught,
            "hint_note": hint_note,
            "lines": [self._line(student, taught) for student in students] if taught else [],
            "graded_otherwise": self._graded_otherwise(taught) if taught else set(),
            "report": report(taught, self._step(taught)) if taught else None,
            "pool": class_rules(taught, self._step(taught)) if taught else None,
        }

    def _graded_otherwise(self, taught: Taught) -> set[int]:
        """Returns the ids of the students whose marks in the gradebook are not just those on show here."""
        grades = self._gradebooks.grades_in(self.room.current.id, taught.lesson)
        student_ids = set()
        for student_id, grade in grades.items():
            attempt = taught.attempts.get(student_id)
            shown = attempt.answered if attempt else {}
            is_marked_alike = all(
                step.first.mark == shown[step.number - 1].mark
                for step in grade.steps
                if step.first and step.number - 1 in shown
            )
            is_shown_attempt = all(attempt and one.work.id == attempt.work.id for one in grade.counted)
            if not (is_shown_attempt and is_marked_alike) or grade.is_overruled:
                student_ids.add(student_id)
        return student_ids

    def _line(self, student: Student, taught: Taught) -> Line:
        attempt = taught.attempts.get(student.id)
        plan = self.room.current.plan
        now = time.time()
        name = taught.lesson.name
        if not student.is_here:
            return Line(student, attempt, _("Away"))
        if attempt and attempt.has_finished and (plan.step is None or attempt.is_at_the_end):
            return Line(student, attempt, _("Finished"))
        is_practising = name.startswith(PRACTICE) and student.activity == ENDLESS_PRACTICE.key
        is_in_lesson = student.activity == name or is_practising
        if attempt is None or not is_in_lesson or plan.tables_from:
            is_choosing = not student.activity or student.activity.startswith(BROWSING)
            is_busy = plan.tables_from or not is_choosing
            return Line(student, attempt, _("Elsewhere") if is_busy else _("Choosing"))
        if attempt.keeps_missing:
            return Line(student, attempt, _("Stuck: {n}+ misses").format(n=STUCK_MISSES), is_stuck=True)
        has_had_time = not plan.is_paused and now - self._pace_changed >= STUCK_SECONDS
        if has_had_time and attempt.is_stalled(now, is_held=plan.step is not None):
            minutes = int(now - attempt.last_moved) // 60
            return Line(student, attempt, _("Stuck: {n} min").format(n=minutes), is_stuck=True)
        return Line(
            student, attempt, "" if attempt.lesson.as_written is taught.lesson else _("Other version")
        )

    def _taught(self) -> Taught:
        if taught := self._chosen():
            return taught
        raise IllegalMove(_("Choose a lesson first."))

    def on_lesson(self, name: str) -> None:
        self._name = name
        self._at = None

    def on_step(self, value: str) -> None:
        self._name = self._taught().lesson.name
        self._at = max(0, whole_number(value))

    def on_free(self, _value: str) -> Confirm | None:
        """Lets each student choose their own activity."""
        return self._replan(lesson="", step=None, projected=None, quoted=())

    def on_set(self, _value: str) -> Confirm | None:
        """Sets the lesson on show for everyone, to be done at their own pace."""
        return self._set(self._taught(), step=None)

    def on_hold(self, value: str) -> Confirm | None:
        """Holds the whole class at this step, and shows the step on the projector."""
        taught = self._taught()
        step = whole_number(value)
        if step not in range(len(taught.lesson.steps)):
            return None
        self._name = taught.lesson.name
        self._at = None
        return self._set(taught, step=step, projected=(self._name, step), quoted=())

    def _set(self, taught: Taught, **changes: object) -> Confirm | None:
        lesson = taught.lesson
        return self._replan(
            taught.lesson, lesson=lesson.name, material=exact_content(lesson).digest, **changes
        )

    def _replan(self, set_lesson: LessonSetup | None = None, **changes: object) -> Confirm | None:
        """Changes the class's plan. That ends any games at tables, so it asks first if there are some."""
        room = self.room

        def replan() -> None:
            with room.store.changing():
                room.roster.replan(tables_from=None, **changes)
                if set_lesson:
                    grading.note_as_set(room.store, room.current.id, set_lesson)

        if not self.room.current.plan.tables_from:
            replan()
            return None
        text = _("The class is at its tables. Any game that is not finished will end where it is.")
        return Confirm(_("End the games?"), text, _("Yes, end them"), replan)

    def _pin(self) -> tuple[str, int]:
        """Returns the lesson and step on show, and keeps them there as if the teacher had chosen them."""
        taught = self._taught()
        self._at = self._step(taught)
        self._name = taught.lesson.name
        return self._name, self._at

    def on_project(self, _value: str) -> None:
        """Puts the step on show on the projector, or takes it off if it is there."""
        shown = self._pin()
        is_on = self.room.current.plan.projected == shown
        self.room.roster.replan(projected=None if is_on else shown, quoted=())

    def on_quote(self, key: str) -> None:
        """Puts a written answer on the projector, or takes it off if it is there."""
        plan = self.room.current.plan
        shown = self._pin()
        keys = set(plan.quoted if plan.projected == shown else ()) ^ {key[:40]}
        self.room.roster.replan(projected=shown, quoted=tuple(sorted(keys)))
