"""The teacher's console: its tabs, and what is always at hand above them."""

import shutil

from ikyd.drawing.pages import page
from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _
from ikyd.widgets.console.guides import GuidesTab
from ikyd.widgets.console.progress import ProgressTab
from ikyd.widgets.console.records import ResultsTab
from ikyd.widgets.console.room import Room, TeacherWindow
from ikyd.widgets.console.seating import TablesTab
from ikyd.widgets.console.students import ActivitiesTab, StudentsTab
from ikyd.widgets.console.tab import Confirm, Tab
from ikyd.widgets.maker.screen import MakerScreen
from ikyd.widgets.screen import Download, Page

_LOW_DISK_BYTES = 50 * 10**6


class ConsoleScreen:
    title = _("Teacher’s console")

    def __init__(self, room: Room) -> None:
        self._room = room
        kinds = (ProgressTab, StudentsTab, ActivitiesTab, TablesTab, ResultsTab, GuidesTab)
        self._tabs: dict[str, Tab] = {kind.template: kind(room) for kind in kinds}
        self._tab = self._tabs["progress"]
        self._confirm: Confirm | None = None
        self._notice = ""
        self._has_heard = False
        self._maker, self._is_making = MakerScreen(home=_("Console")), False

    def greet(self, cookie: str) -> None:
        """Time has passed, in which a student may have got stuck, or a file have changed."""
        self._room.shelf.refresh()
        self._has_heard = True

    def refresh(self) -> bool:
        has_heard, self._has_heard = self._has_heard, False
        return (self._room.refresh() or has_heard) and not self._is_making

    def _warnings(self) -> list[str]:
        room, found = self._room, []
        if room.store.path and shutil.disk_usage(room.store.path.parent).free < _LOW_DISK_BYTES:
            found.append(
                _("This computer’s disk is full, or nearly. Make room, or students’ moves will be refused.")
            )
        if room.attempts.unreadable:
            found.append(_("Some saved work is damaged, and is left out here. The rest is sound."))
        return found

    def receive(self, name: str, data: bytes) -> None:
        self._maker.receive(name, data)

    def page(self) -> Page:
        if self._is_making:
            return self._maker.page()
        room = self._room
        room.refresh()
        try:
            body = page(
                f"console/{self._tab.template}", room=room, plan=room.current.plan, **self._tab.names()
            )
            notices = [self._notice]
        except IkydError as error:
            body, notices = None, [str(error)]
        html = page(
            "console/frame",
            room=room,
            tabs=self._tabs,
            tab=self._tab,
            body=body,
            confirm=self._confirm,
            notices=[*filter(None, notices), *self._warnings()],
        )
        turn = f"{room.current.id}/{self._tab.template}/{bool(self._confirm)}"
        return Page(html, turn, "stay" if self._confirm else f"tab-{self._tab.template}", self._notice)

    def act(self, do: str, value: str) -> Download | None:
        if self._is_making and (do != "home" or self._maker.is_previewing):
            return self._maker.act(do, value)
        self._notice, asked, self._confirm = "", self._confirm, None
        try:
            if asked:
                result = self._act(f"confirmed {asked.do}", asked.value) if do == "confirm" else None
            else:
                result = None if do.startswith("confirmed") else self._act(do, value)
        except IkydError as error:
            self._notice = str(error)
            return None
        if isinstance(result, Confirm):
            self._confirm = result
            return None
        return result

    def _act(self, do: str, value: str) -> Download | Confirm | None:
        room = self._room
        match do:
            case "tab":
                self._tab = self._tabs.get(value, self._tab)
            case "make" | "home":
                self._is_making = do == "make"
                room.shelf.refresh()
            case "pause":
                room.roll.replan(is_paused=not room.current.plan.is_paused)
            case "new-class":
                # It asks nothing, as nothing is lost: the last class can be reopened.
                ended = room.current
                room.roll.begin_class()
                self._tabs["progress"] = self._tab = ProgressTab(room)
                if room.students:
                    self._notice = _("{name} is saved. To go back to it, see Results.").format(
                        name=ended.title
                    )
            case _:
                return self._tab.act(do, value)
        return None


def window() -> TeacherWindow:
    return TeacherWindow(ConsoleScreen(Room.of_this_server()))
