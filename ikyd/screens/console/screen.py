"""The teacher's console has tabs, and above them the controls and notices that are always at hand."""

import shutil
from functools import cached_property, partialmethod

from ikyd.classroom.homework import tray
from ikyd.classroom.people import nickname_requests
from ikyd.classroom.reports.results import damage_report
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.drawing.pages import page
from ikyd.screens.console.class_list import ClassListScreen
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.game_tables import TablesTab
from ikyd.screens.console.gradebook import GradebookTab
from ikyd.screens.console.guides import GuidesTab
from ikyd.screens.console.habits import HabitsTab
from ikyd.screens.console.homework import HomeworkScreen
from ikyd.screens.console.progress import ProgressTab
from ikyd.screens.console.publishing import Publisher
from ikyd.screens.console.results import ResultsTab
from ikyd.screens.console.students import ActivitiesTab, StudentsTab
from ikyd.screens.console.tab import Tab
from ikyd.screens.console.words import WordsTab
from ikyd.screens.maker.screen import MakerScreen
from ikyd.screens.screen import DisplayOptions, Download, Screen, whole_number

_LOW_DISK_BYTES = 50 * 10**6


class ConsoleScreen(Screen):
    title = _("Teacher’s console")
    template = "console/frame"
    child_actions = ("home",)
    is_live = True

    def __init__(self, room: ClassState, publish: Publisher) -> None:
        super().__init__()
        self._homework = HomeworkScreen(room, publish)
        self._room = room
        self._publish = publish
        self._class = room.current.id
        # Whether a heartbeat has come since the last refresh.
        self._has_heard = False
        kinds = (
            ProgressTab,
            GradebookTab,
            HabitsTab,
            WordsTab,
            StudentsTab,
            ActivitiesTab,
            TablesTab,
            ResultsTab,
            GuidesTab,
        )
        self._tabs: dict[str, Tab] = {kind.template: kind(room) for kind in kinds}
        self.on_tab("progress")

    @cached_property
    def _maker(self) -> MakerScreen:
        return MakerScreen(self._room.library, DisplayOptions(home=_("Console")))

    @cached_property
    def _kiosks(self) -> Screen:
        from ikyd.screens.console.kiosks.screen import KiosksScreen  # A class in session has no need of it.

        return KiosksScreen(self._room.library, self._publish)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._tab

    def heartbeat(self, cookie: str) -> None:
        """Notes that time has passed, in which a student may have got stuck or a file may have changed."""
        self._room.library.refresh()
        self._has_heard = True

    def refresh(self) -> bool:
        has_changed = self._room.refresh() or self._has_heard
        self._has_heard = False
        if self._class != self._room.current.id:
            self._class = self._room.current.id
            self.new_turn(self.focus)
        if self.child is self._homework:
            return self._homework.refresh()
        if self.child and self.child is vars(self).get("_kiosks"):
            return self.child.refresh()
        if isinstance(self.child, ClassListScreen):
            return has_changed
        return has_changed and not self.child

    def act(self, do: str, value: str) -> Download | None:
        tab, place = self._tab, self._tab.place
        file = super().act(do, value)
        if tab.place != place:
            _page, focus = tab.place
            self.new_turn(focus)
        self.refresh()
        return file

    def names(self) -> dict[str, object]:
        room = self._room
        tab = self._tab
        notices = [self.notice] if self.notice else []
        try:
            body = page(f"console/{tab.template}", room=room, plan=room.current.plan, **tab.names())
        except IkydError as error:
            body = None
            notices = [str(error)]
        return {
            "room": room,
            "tabs": self._tabs,
            "tab": tab,
            "body": body,
            "notices": notices + self._warnings(),
            "waiting_files": tray.waiting_count(room.store),
            "requests": nickname_requests.waiting(room.roster),
        }

    def _warnings(self) -> list[str]:
        """Returns what the teacher must know on any tab: trouble with the store, or where new browsers go."""
        store = self._room.store
        warnings = []
        if store.path and not store.path.exists():
            text = _("Nothing can be saved: {folder} was moved or deleted. Put it back, or restart ikyd.")
            warnings.append(text.format(folder=store.path.parent))
        elif store.path and shutil.disk_usage(store.path.parent).free < _LOW_DISK_BYTES:
            text = _(
                "This computer’s disk is full, or nearly. Make room, or students’ moves will be refused."
            )
            warnings.append(text)
        if store.damage:
            warnings.append(damage_report(store))
        if apart := self._room.roster.apart:
            text = _(
                "New browsers join {name}, not this class. To try the console with one, press New class."
            )
            warnings.append(text.format(name=quoted(apart.title)))
        return warnings

    def _settle(self, value: str, *, is_granted: bool) -> None:
        """Grants or refuses requests for nicknames.

        The value is such as "31:4 32:7". Each pair has a newcomer's id, and then the id that they ask for.
        """
        pairs = [pair.partition(":") for pair in value.split()]
        requests = [(whole_number(newcomer), whole_number(wanted)) for newcomer, _colon, wanted in pairs]
        nickname_requests.settle(self._room.roster, requests, is_granted=is_granted)

    on_grant = partialmethod(_settle, is_granted=True)
    on_refuse = partialmethod(_settle, is_granted=False)

    def on_tab(self, name: str) -> None:
        if name in self._tabs and self.focus != f"tab-{name}":
            self._tab = self._tabs[name]
            self.new_turn(f"tab-{name}")

    def on_make(self, _value: str) -> None:
        self.show(self._maker, self.focus)

    def on_homework(self, _value: str) -> None:
        self.show(self._homework, self.focus)

    def on_kiosks(self, _value: str) -> None:
        self.show(self._kiosks, self.focus)

    def on_class_list(self, number: str) -> None:
        """Shows the list of the class with this id, or of the open class if there is no id."""
        class_id = whole_number(number) if number else self._room.current.id
        if not self._room.roster.class_with(class_id):
            raise IkydError(_("That class has been deleted."))
        self.show(ClassListScreen(self._room, class_id), self.focus)

    def on_home(self, _value: str) -> None:
        self._room.library.refresh()
        self.show(None, self.focus)

    def on_pause(self, _value: str) -> None:
        self._room.roster.replan(is_paused=not self._room.current.plan.is_paused)

    def on_new_class(self, _value: str) -> None:
        """Begins a new class. It asks nothing first, since the last class is kept and can be reopened."""
        room = self._room
        room.roster.begin_class()
        self._tabs["progress"] = self._tab = ProgressTab(room)
        self.new_turn("tab-progress")
        if room.students:
            self.notice = _("{name} is saved. To go back to it, see Results.").format(name=room.current.title)
