"""These handlers serve whole pages: a notebook, the list of notebooks, or the reason for getting neither."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado import web
from voila.tornado.handler import TornadoVoilaHandler

from ikyd.classroom.people.roster import Student
from ikyd.common.errors import IkydError
from ikyd.drawing.pages import page
from ikyd.drawing.templating import script, styles
from ikyd.serving.gates import AskedAtTheDoor, Gate, NotLetIn, SentOn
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
        *("shared/base", "shared/pieces", "shared/controls", "lessons/lesson"),
        *("students/home", "students/invitation", "students/who"),
    )
    return page(name, css=Markup(css), **names)


def turn_away(handler: web.RequestHandler, why: NotLetIn | IkydError) -> None:
    """Ends a request with the page that says why it was refused, or that asks who is there."""
    refusal = why if isinstance(why, NotLetIn) else NotLetIn(503, str(why))
    handler.set_status(refusal.status)
    handler.set_header("Cache-Control", "no-store")
    if refusal.status == 503:
        handler.set_header("Retry-After", "5")
    question = None
    if isinstance(refusal, AskedAtTheDoor):
        question = refusal.question
        handler.set_header("Ikyd-Door", refusal.mark)
    if isinstance(refusal, SentOn):
        handler.redirect(refusal.address, status=refusal.status)
    elif handler.request.method == "HEAD":
        handler.finish()
    else:
        handler.finish(
            plain_page("door", refusal=refusal, question=question, script=Markup(script("door.js")))
        )


class NotebookList(JupyterHandler):
    """This serves the front page that lists several notebooks."""

    def initialize(self, gate: Gate, links: Sequence[tuple[str, str]]) -> None:
        self._gate, self._links = gate, links

    async def get(self) -> None:
        try:
            student = await self._gate.let_in(self, has_room=lambda: True)
        except (NotLetIn, IkydError) as why:
            turn_away(self, why)
            return
        # The links carry the sitting along, so that nobody is asked again at each notebook.
        query = "?" + urlencode({"sitting": self.get_query_argument("sitting", "")}) if student else ""
        links = [(title, address + query) for title, address in self._links]
        self.set_header("Cache-Control", "no-store")
        await self.finish(plain_page("notebooks", links=links))

    head = get


class SeatHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """This serves a notebook if there is a seat for it, and otherwise a page that tries again by itself."""

    _seat: Seat | None = None

    def initialize(self, gate: Gate, seats: Seats, **options: Any) -> None:
        super().initialize(**options)
        self._gate, self._seats = gate, seats

    async def head(self) -> None:
        """Says whether there is a seat, without taking it."""
        try:
            await self._find_room()
        except (NotLetIn, IkydError) as why:
            turn_away(self, why)

    async def _find_room(self) -> Student | None:
        """Returns the visitor's student, or raises NotLetIn unless there is a seat for them.

        At a strict gate, a student's new page ends the old.
        """
        student = await self._gate.let_in(self, has_room=lambda: self._seats.make_room(None))
        earlier = self._seats.of(student) if self._gate.is_strict else []
        if earlier:
            if self.request.method == "GET":
                for seat in earlier:
                    self._seats.end(seat)
        elif not self._seats.make_room(student):
            raise NotLetIn(503)
        return student

    async def get(self) -> None:
        try:
            self._seat = self._seats.take(await self._find_room())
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
