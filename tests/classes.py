"""These helpers make a class with no server, whose devices each have a presenter and a store connection."""

from ikyd.classroom.people.roster import Roster
from ikyd.classroom.store.database import Store
from ikyd.common.settings import Settings
from ikyd.publishing.publish import publisher
from ikyd.screens.activity import Context
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.projector import ProjectorScreen
from ikyd.screens.console.screen import ConsoleScreen
from ikyd.screens.home import HomeScreen
from ikyd.screens.presenter import Presenter
from ikyd.screens.screen import DisplayOptions
from ikyd.screens.seat import SeatScreen
from ikyd.teaching.library import Library
from tests.presses import check_controls, shown

TO_THE_END = (
    *("open:every", "next", "cross:color = blue", "check", "next", "pick:can't tell", "check", "next"),
    *("pick:green cat 2", "check", "next", "chip:0.0", "chip:1.0", "chip:2.0", "test", "check", "next"),
    *("pick:character = cat", "check", "next", "type:Cats fit.", "check", "next"),
)


class Device:
    def __init__(self, screen, student=None, store=None):
        self.student, self.store, self.saved = student, store, {}
        self.presenter = Presenter(screen)
        self.catch_up()

    @property
    def frame(self):
        return self.presenter.frame

    def request(self, do, value=""):
        for content, buffers in self.presenter.handle({"do": do, "value": value, "turn": self.frame["turn"]}):
            self.saved.update(zip([content.get("save")], buffers, strict=False))

    def catch_up(self):
        """Parsing a page takes longer than drawing it, so that waits until a test looks."""
        self.request("pulse", self.student.token if self.student else "")
        check_controls(self.presenter)

    def look(self):
        self.catch_up()
        return shown(self.presenter)

    @property
    def text(self):
        return " ".join(self.look().get_text(" ").split())

    def press(self, *requests):
        for request in requests:
            self.catch_up()
            self.request(*request.split(":", 1))
        return self


class School:
    def __init__(self, folder):
        self.settings = Settings(folder, is_served=True, is_class=True)
        self.path = self.settings.store
        self.roster, self.library = Roster(Store(self.path)), Library(folder)
        self.teacher = Device(ConsoleScreen(ClassState(self.settings), publisher(self.settings)))

    def serve(self, monkeypatch):
        """From now on, this process is a kernel of the class's server."""
        for name, value in self.settings.for_kernels().items():
            monkeypatch.setenv(name, value)

    def projector(self):
        return Device(ProjectorScreen(ClassState(self.settings)))

    def join(self):
        student = self.roster.join()
        here = {one.id for one in self.roster.students(student.class_id) if one.is_here}
        self.roster.note_who_is_here({student.id, *here})
        return self.device(student)

    def _home(self, session):
        return HomeScreen(Context(session, self.library, DisplayOptions(may_project=False)))

    def device(self, student):
        """Opens a new page for a student, as after a reload."""
        store = Store(self.path)
        return Device(SeatScreen("Home", store, self._home), student, store)
