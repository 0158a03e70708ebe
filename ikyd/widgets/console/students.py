"""The tabs for who is in the class, and for what they may open."""

from ikyd.logic.translation import _
from ikyd.widgets.console.tab import Confirm, Tab, whole_number
from ikyd.widgets.home_screen import GAME_KEYS, TOOLS


class StudentsTab(Tab):
    title = _("Students")
    template = "students"

    _moving = -1

    def names(self) -> dict[str, object]:
        return {"moving": self.room.students.get(self._moving)}

    def act(self, do: str, value: str) -> Confirm | None:
        roll, (number, _colon, rest) = self.room.roll, value.partition(":")
        self._moving = whole_number(value) if do == "device" else -1
        match do:
            case "address" if value in self.room.joining.others:
                roll.store.remember("address", value)
            case "label":
                roll.label(self.student(number).id, rest)
            case "move" if rest == "none":
                title = _("Sign out the device of {who}?").format(who=self.student(number).nickname)
                text = _("Their work is kept. The device can join again as someone new.")
                return Confirm(title, text, _("Yes, sign it out"), "free", number)
            case "move" if rest:
                who, other = self.student(number).nickname, self.student(rest).nickname
                text = _(
                    "The device that shows {other} will show {who}, with all of their work. Any work by "
                    "{other} is kept."
                )
                title = _("Move {who} to another device?").format(who=who)
                return Confirm(
                    title, text.format(who=who, other=other), _("Yes, move the seat"), "move", value
                )
            case "confirmed move":
                roll.move_seat(self.student(number).id, self.student(rest).id)
            case "confirmed free":
                roll.free_device(self.student(number).id)
        return None


class ActivitiesTab(Tab):
    title = _("Activities")
    template = "activities"

    def _all(self) -> dict[str, object]:
        return {**self.room.shelf.covers, **GAME_KEYS, **TOOLS}

    def names(self) -> dict[str, object]:
        return {
            "activities": self._all(),
            "lessons": self.room.shelf.covers,
            "faults": self.room.shelf.faults,
        }

    def act(self, do: str, value: str) -> None:
        roll, hidden = self.room.roll, set(self.room.current.plan.hidden)
        if do == "offer" and value in self._all():
            roll.replan(hidden=tuple(sorted(hidden ^ {value})))
        elif do == "offer-all":
            roll.replan(hidden=() if value == "yes" else tuple(self._all()))
