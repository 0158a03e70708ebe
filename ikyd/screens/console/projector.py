"""The projector: how to join, and the class's tally. It gets no answer or nickname until asked."""

from ikyd.common.translation import _
from ikyd.screens.console.class_state import ClassState, report
from ikyd.screens.screen import Screen


class ProjectorScreen(Screen):
    title, template, is_live = _("Projector"), "console/projector", True

    def __init__(self, room: ClassState) -> None:
        super().__init__()
        self._room, self._subject = room, (room.current.id, room.current.plan.projected)
        self._shown: set[str] = set()

    def heartbeat(self, cookie: str) -> None:
        self._room.library.refresh()

    def refresh(self) -> bool:
        has_changed, current = self._room.refresh(), self._room.current
        if self._subject != (current.id, current.plan.projected):
            self._subject, self._shown = (current.id, current.plan.projected), set()
            self.new_turn()
        return has_changed

    def names(self) -> dict[str, object]:
        name, at = self._room.current.plan.projected or ("", 0)
        taught = self._room.taught(name) if name else None
        step = taught and report(taught, at)
        return {"room": self._room, "taught": taught, "report": step, "shown": self._shown}

    def on_show(self, value: str) -> None:
        self._shown ^= {value} & {"answer", "names", "code"}
