"""A class without a server: each device has its own window and its own connection to one store."""

from bs4 import BeautifulSoup

from ikyd.classroom.roll import Roll
from ikyd.classroom.store import FILE_NAME, Store
from ikyd.files.shelf import Shelf
from ikyd.widgets.console.projector import ProjectorScreen
from ikyd.widgets.console.room import Room
from ikyd.widgets.console.screen import ConsoleScreen
from ikyd.widgets.home_screen import HomeScreen
from ikyd.widgets.live import LiveWindow
from ikyd.widgets.seat_screen import SeatScreen


class _Unwatched(LiveWindow):
    async def _watch(self):
        """A test says when a device looks. This would run on any event loop that Playwright has left
        about."""


class Device:
    def __init__(self, screen, student=None, store=None):
        self.student, self.store, self.saved = student, store, {}
        self.window = _Unwatched(screen)
        self.window.send = lambda message, buffers=(): self.saved.update(
            zip([message.get("save")], buffers, strict=False)
        )
        self.look()

    def request(self, do, value=""):
        self.window._on_request(None, {"do": do, "value": value, "turn": self.window.frame["turn"]}, [])

    def look(self):
        self.request("pulse", self.student.token if self.student else "")
        return BeautifulSoup(self.window.frame["html"], "html.parser")

    @property
    def text(self):
        return " ".join(self.look().get_text(" ").split())

    def press(self, *requests):
        for request in requests:
            self.look()
            self.request(*request.split(":", 1))
        return self


class School:
    def __init__(self, folder):
        self.path = folder / FILE_NAME
        self.roll, self.shelf = Roll(Store(self.path)), Shelf()
        self.teacher = Device(ConsoleScreen(Room(Store(self.path), is_open=True)))

    def projector(self):
        return Device(ProjectorScreen(Room(Store(self.path), is_open=True)))

    def join(self):
        student = self.roll.join()
        here = {one.id for one in self.roll.students(student.class_id) if one.is_here}
        self.roll.note_who_is_here({student.id, *here})
        return self.device(student)

    def device(self, student):
        """A new page for a student, as after a reload."""
        store = Store(self.path)
        return Device(SeatScreen("Home", store, lambda desk: HomeScreen(desk, self.shelf)), student, store)
