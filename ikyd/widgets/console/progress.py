"""The console's main tab: the pace, the live grid of students by steps, and how the class answered a step."""

import time
from collections import Counter
from typing import NamedTuple

from ikyd.classroom.attempts import STUCK_MISSES, STUCK_SECONDS, Attempt
from ikyd.classroom.roll import Student
from ikyd.classroom.works import material
from ikyd.files.practice import PRACTICE
from ikyd.logic.errors import IllegalMove
from ikyd.logic.translation import _
from ikyd.widgets.console.room import Room, Taught, report
from ikyd.widgets.console.tab import Confirm, Tab, whole_number
from ikyd.widgets.practice_screen import PRACTICE_KEY


class Line(NamedTuple):
    student: Student
    attempt: Attempt | None
    status: str
    is_stuck: bool = False


class ProgressTab(Tab):
    title = _("Class")
    template = "progress"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._name = ""
        self._at: int | None = None
        # Time spent paused or held is not time spent stuck.
        self._pace: object = None
        self._pace_changed = 0.0

    def _chosen(self) -> Taught | None:
        """Until the teacher chooses, it is the lesson that most are in."""
        room, titles = self.room, self.room.titles()
        busiest = Counter(one.activity for one in room.students.values() if one.activity in titles)
        worked_on = [work.activity for work in room.works.where("class_id = ?", room.current.id)][::-1]
        names = (
            self._name,
            room.current.plan.lesson,
            *(name for name, _count in busiest.most_common()),
            *worked_on,
            *titles,
        )
        return next((room.taught(name) for name in names if name in titles), None)

    def _step(self, taught: Taught) -> int:
        """Until the teacher chooses, it is the step at which they hold the class, or that most got wrong."""
        plan = self.room.current.plan
        held = plan.step if plan.lesson == taught.lesson.name else None
        misses = Counter(
            at
            for one in taught.alike
            for at, answer in one.answered.items()
            if answer.mark in ("wrong", "partly")
        )
        at = next(
            at for at in (self._at, held, *(at for at, _count in misses.most_common(1)), 0) if at is not None
        )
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
        }

    def _line(self, student: Student, taught: Taught) -> Line:
        attempt, plan, now = taught.attempts.get(student.id), self.room.current.plan, time.time()
        name = taught.lesson.name
        if not student.is_here:
            return Line(student, attempt, _("Away"))
        if attempt and attempt.has_finished and (plan.step is None or attempt.is_at_the_end):
            return Line(student, attempt, _("Finished"))
        if (
            attempt is None
            or student.activity not in (name, PRACTICE_KEY if name.startswith(PRACTICE) else name)
            or plan.tables_from
        ):
            return Line(
                student, attempt, _("Elsewhere") if student.activity or plan.tables_from else _("Choosing")
            )
        if attempt.keeps_missing:
            return Line(student, attempt, _("Stuck: {n}+ misses").format(n=STUCK_MISSES), is_stuck=True)
        has_had_time = not plan.is_paused and now - self._pace_changed >= STUCK_SECONDS
        if has_had_time and attempt.is_stalled(now, is_held=plan.step is not None):
            minutes = int(now - attempt.last_moved) // 60
            return Line(student, attempt, _("Stuck: {n} min").format(n=minutes), is_stuck=True)
        return Line(student, attempt, "" if attempt.lesson is taught.lesson else _("Other version"))

    def act(self, do: str, value: str) -> Confirm | None:
        taught, roll, plan = self._chosen(), self.room.roll, self.room.current.plan
        if do == "lesson" or taught is None:
            self._name, self._at = value, None
            return None
        if do in ("free", "set", "hold") and plan.tables_from:
            text = _("The class is at its tables. Any game that is not finished will end where it is.")
            return Confirm(_("End the games?"), text, _("Yes, end them"), do, value)
        do = do.removeprefix("confirmed ")
        name, at, steps = taught.lesson.name, self._step(taught), range(len(taught.lesson.steps))
        if (
            do in ("set", "hold")
            and self.room.shelf.lesson(name) is None
            and len(taught.attempts) < len(self.room.students)
        ):
            raise IllegalMove(_("That lesson’s file is gone, so only those who began it can go on with it."))
        everyone = {"lesson": name, "material": material(taught.lesson).digest, "tables_from": None}
        match do:
            case "step" if whole_number(value) in steps:
                self._name, self._at = name, int(value)
            case "free":
                roll.replan(lesson="", step=None, tables_from=None, projected=None, quoted=())
            case "set":
                roll.replan(**everyone, step=None)
            case "hold" if whole_number(value) in steps:
                self._name, self._at = name, None
                roll.replan(**everyone, step=int(value), projected=(name, int(value)), quoted=())
            case "project":
                self._name, self._at = name, at
                roll.replan(projected=None if plan.projected == (name, at) else (name, at), quoted=())
            case "quote":
                self._name, self._at = name, at
                quoted = set(plan.quoted if plan.projected == (name, at) else ()) ^ {value[:40]}
                roll.replan(projected=(name, at), quoted=tuple(sorted(quoted)))
        return None
