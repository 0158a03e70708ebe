"""The habits tab shows the class by habit, and for each student the moves behind each count."""

from ikyd.common.translation import _
from ikyd.screens.console.tab import Tab
from ikyd.screens.screen import whole_number
from ikyd.teaching.habits import HABITS


class HabitsTab(Tab):
    title = _("Habits")
    template = "habits"
    # The id of the student whose own page is open, or -1.
    _student = -1

    def names(self) -> dict[str, object]:
        room = self.room
        counts = room.habits.counts(room.current.id)
        students = room.sorted_students()
        return {
            "habits": HABITS,
            "lines": [(student, counts[student.id]) for student in students if student.id in counts],
            "flagged": [
                sum(student_counts[at].finding == "often" for student_counts in counts.values())
                for at in range(len(HABITS))
            ],
            "chosen": room.students.get(self._student),
            "counts": counts.get(self._student),
            "titles": {name: cover.title for name, cover in room.library.listings.items()},
        }

    def on_student(self, number: str) -> None:
        self._student = whole_number(number)
