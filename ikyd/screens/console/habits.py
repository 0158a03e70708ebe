"""The tab of habits: the class by habit, and a page for each student with the moves behind each count."""

from ikyd.common.translation import _
from ikyd.screens.console.tab import Tab
from ikyd.screens.screen import whole_number
from ikyd.teaching.habits import HABITS


class HabitsTab(Tab):
    title, template = _("Habits"), "habits"
    _student = -1

    def names(self) -> dict[str, object]:
        room = self.room
        counts = room.habits.counts(room.current.id)
        students = sorted(room.students.values(), key=lambda one: (one.label or one.nickname).casefold())
        return {
            "habits": HABITS,
            "lines": [(student, counts[student.id]) for student in students if student.id in counts],
            "flagged": [
                sum(own[at].finding == "often" for own in counts.values()) for at in range(len(HABITS))
            ],
            "chosen": room.students.get(self._student),
            "counts": counts.get(self._student),
            "titles": {name: cover.title for name, cover in room.library.listings.items()},
        }

    def on_student(self, number: str) -> None:
        self._student = whole_number(number)
