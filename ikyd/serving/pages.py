"""These handlers serve whole pages: a notebook, the list of notebooks, or the reason for getting neither."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado import web
from voila.tornado.handler import TornadoVoilaHandler

from ikyd.common.errors import IkydError
from ikyd.drawing.pages import page
from ikyd.drawing.templating import styles
from ikyd.serving.gates import Gate, NotLetIn
from ikyd.serving.seats import Seat, Seats

# The browser itself refuses any outside request, even from a teacher's own notebook.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
SHARE = Path(__file__).with_name("share")


def start_script() -> str:
    """Returns what every page runs first. It lies beside Voila's template, which reaches no other folder."""
    return (SHARE / "voila/templates/ikyd/start.js").read_text(encoding="utf-8")


def plain_page(name: str, **names: object) -> str:
    """Returns a page that has our styles, and no screen behind it."""
    css = styles(
        "shared/base", "shared/pieces", "shared/controls", "lessons/lesson", "students/home", "students/seat"
    )
    return page(name, css=Markup(css), **names)


def turn_away(handler: web.RequestHandler, why: NotLetIn | IkydError) -> None:
    """Ends a request with the page that says why it was refused, and perhaps asks for the code."""
    refusal = why if isinstance(why, NotLetIn) else NotLetIn(503, str(why))
    handler.set_status(refusal.status)
    handler.set_header("Cache-Control", "no-store")
    if refusal.status == 503:
        handler.set_header("Retry-After", "5")
    handler.finish(None if handler.request.method == "HEAD" else plain_page("door", refusal=refusal))


class NotebookList(JupyterHandler):
    def initialize(self, gate: Gate, html: str) -> None:
        self._gate, self._html = gate, html

    async def get(self) -> None:
        try:
            await self._gate.check(self)
            self._gate.enroll(self)
            await self.finish(self._html)
        except (NotLetIn, IkydError) as why:
            turn_away(self, why)


class SeatHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """This serves a notebook if there is a seat for it, and otherwise a page that tries again by itself."""

    _seat: Seat | None = None

    def initialize(self, gate: Gate, seats: Seats, **options: Any) -> None:
        super().initialize(**options)
        self._gate, self._seats = gate, seats

    async def head(self) -> None:
        """Says whether there is a seat, without taking it."""
        try:
            await self._gate.check(self)
            self._find_room()
        except (NotLetIn, IkydError) as why:
            turn_away(self, why)

    def _find_room(self) -> None:
        """Raises NotLetIn unless there is a seat. At a strict gate, a student's new page ends the old."""
        student = self._gate.student(self.request)
        earlier = self._seats.of(student) if self._gate.is_strict else []
        if earlier:
            if self.request.method == "GET":
                for seat in earlier:
                    self._seats.end(seat)
        elif not self._seats.make_room(student):
            raise NotLetIn(503)

    async def get(self) -> None:
        try:
            await self._gate.check(self)
            self._find_room()
            self._seat = self._seats.take(self._gate.enroll(self))
        except (NotLetIn, IkydError) as why:
            turn_away(self, why)
            return
        try:
            await super().get()
        finally:
            self._seats.drawn(self._seat)

    @property
    def kernel_manager(self) -> Any:
        return _NotingManager(self.settings["kernel_manager"], self._seat or Seat(None))


class _NotingManager:
    """This wraps the kernel manager to note which kernel a seat gets, as Voila keeps that to itself."""

    def __init__(self, manager: Any, seat: Seat) -> None:
        self._manager, self._seat = manager, seat

    def __getattr__(self, name: str) -> Any:
        return getattr(self._manager, name)

    async def start_kernel(self, **options: Any) -> str:
        self._seat.kernel_id = str(await self._manager.start_kernel(**options))
        return self._seat.kernel_id

    async def get_rendered_notebook(self, **options: Any) -> Any:
        taken = await self._manager.get_rendered_notebook(**options)
        self._seat.kernel_id = taken[2]  # Voila returns a task, the pages drawn so far, and the kernel's id.
        return taken
