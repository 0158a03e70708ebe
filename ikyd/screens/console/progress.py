"""The console's main tab: the pace, the live grid of students by steps, and how the class answered a step."""

import time
from collections import Counter
from functools import partial
from typing import NamedTuple

from ikyd.classroom.kinds.marking import STUCK_MISSES, STUCK_SECONDS, Attempt
from ikyd.classroom.people.roster import Student
from ikyd.classroom.store.digests import exact_content
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.screens.console.class_state import Taught, class_rules, report
from ikyd.screens.console.tab import Tab
from ikyd.screens.practice import ENDLESS_PRACTICE
from ikyd.screens.screen import Confirm, whole_number
from ikyd.teaching.lessons.loading import PRACTICE


class Line(NamedTuple):
    student: Student
    attempt: Attempt | None
    status: str
    is_stuck: bool = False


class ProgressTab(Tab):
    title, template = _("Class"), "progress"
    _name = ""
    _at: int | None = None
    # Time spent paused or held is not time spent stuck.
    _pace: object = None
    _pace_changed = 0.0

    def _chosen(self) -> Taught | None:
        """Until the teacher chooses, it is the lesson that most are in."""
        room, titles = self.room, self.room.titles()
        busiest = Counter(one.activity for one in room.students.values() if one.activity in titles)
        begun = room.attempts.lessons_begun(room.current.id)
        names = (self._name, room.current.plan.lesson, *dict(busiest.most_common()), *begun, *titles)
        return next((room.taught(name) for name in names if name in titles), None)

    def _step(self, taught: Taught) -> int:
        """Until the teacher chooses, it is the step at which they hold the class, or that most got wrong."""
        plan = self.room.current.plan
        held = plan.step if plan.lesson == taught.lesson.name else None
        answers = (pair for one in taught.alike for pair in one.answered.items())
        misses = Counter(at for at, answer in answers if answer.mark in ("wrong", "partly"))
        choices = (self._at, held, *(at for at, _count in misses.most_common(1)), 0)
        at = next(at for at in choices if at is not None)
        return min(at, len(taught.lesson.steps) - 1)

    def names(self) -> dict[str, object]:
        room, taught, plan = self.room, self._chosen(), self.room.current.plan
        if self._pace != (pace := (plan.lesson, plan.step, plan.is_paused)):
            self._pace, self._pace_changed = pace, time.time() if self._pace else 0.0
        students = sorted(room.students.values(), key=lambda one: (one.label or one.nickname).casefold())
        return {
            "titles": room.titles(),
            "taught": taught,
            "lines": [self._line(one, taught) for one in students] if taught else [],
            "report": taught and report(taught, self._step(taught)),
            "pool": taught and class_rules(taught, self._step(taught)),
        }

    def _line(self, student: Student, taught: Taught) -> Line:
        attempt, plan, now = taught.attempts.get(student.id), self.room.current.plan, time.time()
        name = taught.lesson.name
        if not student.is_here:
            return Line(student, attempt, _("Away"))
        if attempt and attempt.has_finished and (plan.step is None or attempt.is_at_the_end):
            return Line(student, attempt, _("Finished"))
        is_in_it = student.activity in (name, ENDLESS_PRACTICE.key if name.startswith(PRACTICE) else name)
        if attempt is None or not is_in_it or plan.tables_from:
            is_busy = student.activity or plan.tables_from
            return Line(student, attempt, _("Elsewhere") if is_busy else _("Choosing"))
        if attempt.keeps_missing:
            return Line(student, attempt, _("Stuck: {n}+ misses").format(n=STUCK_MISSES), is_stuck=True)
        has_had_time = not plan.is_paused and now - self._pace_changed >= STUCK_SECONDS
        if has_had_time and attempt.is_stalled(now, is_held=plan.step is not None):
            minutes = int(now - attempt.last_moved) // 60
            return Line(student, attempt, _("Stuck: {n} min").format(n=minutes), is_stuck=True)
        return Line(student, attempt, "" if attempt.lesson is taught.lesson else _("Other version"))

    def _taught(self) -> Taught:
        if taught := self._chosen():
            return taught
        raise IllegalMove(_("Choose a lesson first."))

    def on_lesson(self, name: str) -> None:
        self._name, self._at = name, None

    def on_step(self, value: str) -> None:
        self._name, self._at = self._taught().lesson.name, max(0, whole_number(value))

    def on_free(self, _value: str) -> Confirm | None:
        return self._replan(lesson="", step=None, projected=None, quoted=())

    def on_set(self, _value: str) -> Confirm | None:
        return self._set(self._taught(), step=None)

    def on_hold(self, value: str) -> Confirm | None:
        taught, step = self._taught(), whole_number(value)
        if step not in range(len(taught.lesson.steps)):
            return None
        self._name, self._at = taught.lesson.name, None
        return self._set(taught, step=step, projected=(self._name, step), quoted=())

    def _set(self, taught: Taught, **changes: object) -> Confirm | None:
        lesson = taught.lesson
        return self._replan(lesson=lesson.name, material=exact_content(lesson).digest, **changes)

    def _replan(self, **changes: object) -> Confirm | None:
        replan = partial(self.room.roster.replan, tables_from=None, **changes)
        if not self.room.current.plan.tables_from:
            return replan()
        text = _("The class is at its tables. Any game that is not finished will end where it is.")
        return Confirm(_("End the games?"), text, _("Yes, end them"), replan)

    def _pin(self) -> tuple[str, int]:
        """The lesson and step on show, which stay so from now on."""
        taught = self._taught()
        self._name, self._at = taught.lesson.name, self._step(taught)
        return self._name, self._at

    def on_project(self, _value: str) -> None:
        shown = self._pin()
        is_on = self.room.current.plan.projected == shown
        self.room.roster.replan(projected=None if is_on else shown, quoted=())

    def on_quote(self, key: str) -> None:
        plan, shown = self.room.current.plan, self._pin()
        keys = set(plan.quoted if plan.projected == shown else ()) ^ {key[:40]}
        self.room.roster.replan(projected=shown, quoted=tuple(sorted(keys)))
