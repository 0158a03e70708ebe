"""These two tabs show who is in the class, and what they may open."""

from functools import partial

from ikyd.classroom.people.roster import Student
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.screens.console.tab import Tab
from ikyd.screens.registry import activities
from ikyd.screens.screen import Confirm, whole_number


class StudentsTab(Tab):
    title = _("Students")
    template = "students"
    # The id of the student whose device the teacher is dealing with, or -1.
    _moving = -1

    def names(self) -> dict[str, object]:
        return {"moving": self.room.students.get(self._moving)}

    def _student(self, number: str) -> Student:
        if student := self.room.students.get(whole_number(number)):
            return student
        raise IllegalMove(_("That student is no longer in this class."))

    def on_address(self, value: str) -> None:
        if value in self.room.joining.others:
            self.room.store.remember("address", value)

    def on_label(self, value: str) -> None:
        number, _colon, label = value.partition(":")
        self.room.roster.label(self._student(number).id, label)

    def on_device(self, number: str) -> None:
        self._moving = whole_number(number)

    def on_sign_out(self, number: str) -> Confirm:
        student = self._student(number)
        self._moving = -1
        title = _("Sign out the device of {who}?").format(who=student.nickname)
        text = _("Their work is kept. The device can join again as someone new.")
        return Confirm(title, text, _("Yes, sign it out"), partial(self.room.roster.free_device, student.id))

    def on_remove(self, number: str) -> Confirm:
        student = self._student(number)
        self._moving = -1
        title = _("Remove {who}?").format(who=student.nickname)
        text = _("Their answers and writing will be gone for good.")
        return Confirm(title, text, _("Yes, remove them"), partial(self.room.roster.remove, student.id))

    def on_move(self, value: str) -> Confirm:
        """Asks whether to move a student to another's device. The value is their two ids, as in "4:31"."""
        number, _colon, other_number = value.partition(":")
        student = self._student(number)
        other = self._student(other_number)
        self._moving = -1
        title = _("Move {who} to another device?").format(who=student.nickname)
        text = _(
            "The device that shows {other} will show {who}, with all of their work. "
            "Any work by {other} is kept."
        ).format(who=student.nickname, other=other.nickname)
        move = partial(self.room.roster.move_seat, student.id, other.id)
        return Confirm(title, text, _("Yes, move the seat"), move)


class ActivitiesTab(Tab):
    title = _("Activities")
    template = "activities"

    def names(self) -> dict[str, object]:
        return {"activities": activities(self.room.library.listings), "faults": self.room.library.faults}

    def on_offer(self, key: str) -> None:
        """Hides an activity from the students, or offers a hidden one again."""
        if key in activities(self.room.library.listings):
            self.room.roster.replan(hidden=tuple(sorted({*self.room.current.plan.hidden} ^ {key})))

    def on_offer_all(self, value: str) -> None:
        hidden = () if value == "yes" else tuple(activities(self.room.library.listings))
        self.room.roster.replan(hidden=hidden)
