"""The projector: how to join, and the class's tally. It gets no answer or nickname until asked."""

from ikyd.drawing.pages import page
from ikyd.logic.translation import _
from ikyd.widgets.console.room import Room, TeacherWindow, report
from ikyd.widgets.screen import Page


class ProjectorScreen:
    title = _("Projector")

    def __init__(self, room: Room) -> None:
        self._room = room
        self._shown: set[str] = set()
        self._subject: object = None

    def greet(self, cookie: str) -> None:
        self._room.shelf.refresh()

    def refresh(self) -> bool:
        return self._room.refresh()

    def page(self) -> Page:
        room, projected = self._room, self._room.current.plan.projected
        if self._subject != (subject := (room.current.id, projected)):
            self._subject, self._shown = subject, set()
        taught = room.taught(projected[0]) if projected else None
        html = page(
            "console/projector",
            room=room,
            taught=taught,
            report=report(taught, projected[1]) if taught and projected else None,
            shown=self._shown,
        )
        return Page(html, str(self._subject))

    def act(self, do: str, value: str) -> None:
        if do == "show" and value in ("answer", "names", "code"):
            self._shown ^= {value}


def window() -> TeacherWindow:
    return TeacherWindow(ProjectorScreen(Room.of_this_server()))
