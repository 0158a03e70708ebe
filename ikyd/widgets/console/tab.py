"""What every tab of the console has in common."""

from typing import ClassVar, NamedTuple

from ikyd.classroom.roll import Student
from ikyd.logic.errors import IllegalMove
from ikyd.logic.translation import _
from ikyd.widgets.console.room import Room
from ikyd.widgets.screen import Download


class Confirm(NamedTuple):
    """A question that must be answered with a yes before `do` is carried out, with "confirmed " in front."""

    title: str
    text: str
    yes: str
    do: str
    value: str = ""


class Tab:
    title: ClassVar[str]
    template: ClassVar[str]

    def __init__(self, room: Room) -> None:
        self.room = room

    def names(self) -> dict[str, object]:
        """What its template needs."""
        return {}

    def act(self, do: str, value: str) -> Download | Confirm | None:
        raise NotImplementedError

    def student(self, number: str) -> Student:
        student = self.room.students.get(whole_number(number))
        if student is None:
            raise IllegalMove(_("That student is no longer in this class."))
        return student


def whole_number(text: str) -> int:
    """-1 for anything else."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1
