"""These helpers make a class with no server, whose devices each have a presenter and a store connection."""

from ikyd.classroom.people import sittings
from ikyd.classroom.people.door import Door, DoorQuestion, DoorVisit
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
    def __init__(self, screen, student=None, store=None, *, says_yes=True):
        """Opens a page. With `says_yes`, a student whom the door would ask has said that it is them."""
        if says_yes and student and isinstance(screen, SeatScreen):
            seats = screen._store
            if Roster(seats).holder_of([student.token or ""]) and not sittings.under_way(
                seats, student.token
            ):
                sittings.begin(seats, student.token)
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


class InsetDevice(Device):
    """This presses within one of the insets of a device's page, which are counted from 0."""

    def __init__(self, device, place):
        self._device, self.student = device, None
        self._name = device.look().select("[data-inset]")[place]["data-inset"]
        self._frame = {"turn": ""}
        self.request("redraw")

    @property
    def presenter(self):
        return self._device.presenter._insets[self._name]

    def request(self, do, value=""):
        """Sends a request from the inset's latest frame, and notes what the browser was sent."""
        inset = self._device.presenter._insets.get(self._name)
        self._frame = inset.frame if inset else self._frame
        request = {"inset": self._name, "do": do, "value": value, "turn": self._frame["turn"]}
        self.replies = [content for content, _buffers in self._device.presenter.handle(request)]


class SharedDevice:
    """This browser changes hands, and comes in by the door as a real one does.

    After each step it shows either the door's `question` or a `seat`, which is a Device. The other is None.
    """

    def __init__(self, school, *, is_class=True):
        self._school, self._door = school, Door(school.roster, is_class=is_class)
        self.tokens, self.key, self.question, self.seat = (), "", None, None

    @property
    def asks(self):
        return self.question.asks if self.question else None

    def _visit(self, **given):
        visit = DoorVisit(self.tokens, **given)
        self.question = self.seat = None
        student = self._door.seated(visit)
        if student is None:
            outcome = self._door.knock(visit)
            if isinstance(outcome, DoorQuestion):
                self.question = outcome
                return self
            student, self.key, self.tokens = outcome
        self.seat = self._school.device(student, says_yes=False)
        return self

    def open(self, code=""):
        """Opens the address afresh, or scans a QR code."""
        self.key = ""
        return self._visit(code=code)

    def reload(self):
        return self._visit(sitting=self.key)

    def type(self, code):
        return self._visit(code=code, answer=self.question.answer if self.asks == "class code" else "")

    def answer(self, answer):
        """Presses a button at the door: "yes", "no", "new", "returning", or "" for Back."""
        holder = self.question.holder
        return self._visit(code=self.question.class_code, answer=answer, who=str(holder.id) if holder else "")

    def not_me(self):
        """Presses "Not me" on the seat's screen, and confirms it."""
        assert self.seat.press("not-me", "confirm").look().select("[data-reload]")
        return self.reload()

    def sign_in(self, student):
        """Scans a listed student's card, and returns their seat."""
        return self.open(student.code).seat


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

    def listed(self, name, class_id=None):
        """Puts a student on a class's list, with a personal code and no device."""
        return self.roster.give_new_code(self.roster.add_student(class_id or self.roster.current.id, name).id)

    def shared_device(self, *, is_class=True):
        return SharedDevice(self, is_class=is_class)

    def device(self, student, *, says_yes=True):
        """Opens a new page for a student, as after a reload."""
        store = Store(self.path)
        return Device(SeatScreen("Home", store, self._home), student, store, says_yes=says_yes)
