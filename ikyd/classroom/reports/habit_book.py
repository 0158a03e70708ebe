"""The habit book counts each student's signs of each habit, in every kind of work."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from ikyd.classroom.kinds.kind import Kinds, Sighting
from ikyd.classroom.people.roster import Class, Roster
from ikyd.classroom.reports.class_works import works_of_class
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.works import Works
from ikyd.teaching.habits import (
    HABITS,
    Habit,
)


class HabitCount(NamedTuple):
    habit: Habit
    chances: list[Sighting]

    @property
    def shown(self) -> int:
        return sum(one.sign.is_shown for one in self.chances)

    @property
    def finding(self) -> str:
        return self.habit.finding(len(self.chances), self.shown)


class HabitRow(NamedTuple):
    class_name: str
    nickname: str
    label: str
    habit: str
    chances: int
    shown: int
    finding: str


class HabitBook:
    """The book works out each work's signs once for each length of its log."""

    def __init__(self, works: Works, kinds: Kinds) -> None:
        self._works, self._kinds = works, kinds
        # By each work's id: how many moves it had, and what they showed.
        self._known: dict[int, tuple[int, list[tuple[int, Sighting]]]] = {}

    def counts(self, class_id: int) -> dict[int, list[HabitCount]]:
        """Returns a count of every habit for each student, by the student's id."""
        students = Roster(self._works.store).students(class_id)
        found: dict[int, dict[Habit, list[Sighting]]] = {
            one.id: {habit: [] for habit in HABITS} for one in students
        }
        for student_id, seen in self._sightings(class_id, found.keys()):
            if student_id in found:
                found[student_id][seen.sign.habit].append(seen)
        return {student: [HabitCount(*pair) for pair in habits.items()] for student, habits in found.items()}

    def rows(self, of: Class) -> list[HabitRow]:
        counts = self.counts(of.id)
        return [
            HabitRow(
                of.title,
                student.nickname,
                student.label,
                one.habit.name,
                len(one.chances),
                one.shown,
                one.finding,
            )
            for student in Roster(self._works.store).students(of.id)
            for one in counts.get(student.id, ())
        ]

    def _sightings(self, class_id: int, student_ids: Collection[int]) -> Iterator[tuple[int, Sighting]]:
        sql = "SELECT id, count(*) FROM moves JOIN works ON id = work_id WHERE class_id = ? GROUP BY id"
        lengths = dict(self._works.store.rows(sql, class_id))
        for work, kind in works_of_class(self._works, class_id, student_ids, self._kinds):
            if work.id not in lengths:
                continue
            with suppress(Damaged):
                if work.id not in self._known or self._known[work.id][0] != lengths[work.id]:
                    self._known[work.id] = lengths[work.id], [*kind.sightings(self._works, work)]
                yield from self._known[work.id][1]
