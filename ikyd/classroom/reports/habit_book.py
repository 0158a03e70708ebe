"""The habit book counts each student's signs of each habit, in every kind of work."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from ikyd.classroom.kinds.kind import Kinds, Sighting
from ikyd.classroom.people.roster import Class, Roster
from ikyd.classroom.reports.class_works import works_of_class
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.works import Works
from ikyd.teaching.habits import HABITS, Habit


class HabitCount(NamedTuple):
    """A count holds every chance that one student had to show one habit."""

    habit: Habit
    chances: list[Sighting]

    @property
    def shown(self) -> int:
        """Returns how many of the chances showed the habit."""
        return sum(chance.sign.is_shown for chance in self.chances)

    @property
    def finding(self) -> str:
        return self.habit.finding(len(self.chances), self.shown)


class HabitRow(NamedTuple):
    """A row has one student's count of one habit, for a spreadsheet or a DataFrame."""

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
        chances: dict[int, dict[Habit, list[Sighting]]] = {}
        for student in Roster(self._works.store).students(class_id):
            chances[student.id] = {habit: [] for habit in HABITS}
        for student_id, sighting in self._sightings(class_id, chances.keys()):
            if student_id in chances:
                chances[student_id][sighting.sign.habit].append(sighting)
        counts = {}
        for student_id, by_habit in chances.items():
            counts[student_id] = [HabitCount(habit, sightings) for habit, sightings in by_habit.items()]
        return counts

    def rows(self, of: Class) -> list[HabitRow]:
        """Returns a row for each student of a class and each habit."""
        counts = self.counts(of.id)
        rows = []
        for student in Roster(self._works.store).students(of.id):
            for count in counts.get(student.id, ()):
                row = HabitRow(
                    class_name=of.title,
                    nickname=student.nickname,
                    label=student.label,
                    habit=count.habit.name,
                    chances=len(count.chances),
                    shown=count.shown,
                    finding=count.finding,
                )
                rows.append(row)
        return rows

    def _sightings(self, class_id: int, student_ids: Collection[int]) -> Iterator[tuple[int, Sighting]]:
        """Yields each sighting in a class's works, after the id of its student."""
        sql = "SELECT id, count(*) FROM moves JOIN works ON id = work_id WHERE class_id = ? GROUP BY id"
        lengths = dict(self._works.store.rows(sql, class_id))
        for work, kind in works_of_class(self._works, class_id, student_ids, self._kinds):
            if work.id not in lengths:
                continue
            with suppress(Damaged):
                known_length, sightings = self._known.get(work.id, (None, []))
                if known_length != lengths[work.id]:
                    sightings = list(kind.sightings(self._works, work))
                    self._known[work.id] = lengths[work.id], sightings
                yield from sightings
