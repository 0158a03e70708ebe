"""Voila as a classroom server: only the chosen notebooks, no outside request, and no kernel left behind."""

import logging
import os
import re
import secrets
import shutil
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from nbclient.exceptions import CellExecutionError
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from traitlets.config import Config
from voila.app import Voila
from voila.request_info_handler import RequestInfoSocketHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ikyd.drawing.pages import page
from ikyd.drawing.templating import styles
from ikyd.files.places import BUILT_IN, OWN_FOLDER
from ikyd.files.room import ON_A_SEAT
from ikyd.logic.errors import IkydError, within
from ikyd.logic.translation import _
from ikyd.serving import messages, network
from ikyd.serving.notebooks import Offered, offered
from ikyd.serving.seats import USUAL_SEATS, SeatHandler, Seats

# The browser itself refuses any outside request, even from a teacher's own notebook.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


class OurPython(KernelSpecManager):
    """Offers only the Python that runs ikyd. A kernel installed elsewhere would not have it."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class NotebookList(JupyterHandler):
    def initialize(self, html: str) -> None:
        self._html = html

    @web.authenticated
    def get(self) -> None:
        self.finish(self._html)


class NoEntry(web.RequestHandler):
    """Where Jupyter would ask a child for a password."""

    def get(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(_("This address is not complete. Ask your teacher for all of it."))


class Classroom(Voila):  # type: ignore[misc]
    notebooks: Offered
    sockets: list[socket.socket]
    lan: bool
    opens_browser: bool
    seat_count: int

    def load_config_file(self, filename: str, path: object = None) -> None:
        """A voila.json that happens to lie about must not undo the settings below."""

    def init_settings(self) -> dict[str, Any]:
        # Tornado reads these as it builds the application, which is before `tornado_settings` apply.
        ours: dict[str, Any] = {"compress_response": True, "allow_remote_access": self.lan}
        ours |= {"headers": {"Content-Security-Policy": POLICY}}
        ours |= {"websocket_max_message_size": messages.MOST_BYTES}
        return {**super().init_settings(), **ours}

    def init_handlers(self) -> list[Any]:
        """Voila's own routes, with a route for each notebook in place of those that serve any file."""
        stock = super().init_handlers()
        options = next(route[2] for route in stock if route[1] is TornadoVoilaHandler)
        routes = [
            (route[0], messages.LimitedSocket) if route[1] is VoilaKernelWebsocketHandler else route
            for route in stock
            if route[1] not in (TornadoVoilaHandler, AllowListFileHandler, RequestInfoSocketHandler)
        ]
        css = Markup(styles("base", "pieces", "controls", "lesson", "home"))
        warm = next(iter(self.notebooks.titles)) if self.voila_configuration.preheat_kernel else None
        self.seats = Seats(self.kernel_manager, self.seat_count, warm)
        options |= {"seats": self.seats, "full_page": page("full", css=css)}
        links = []
        for path, title in self.notebooks.titles.items():
            address = "/" if len(self.notebooks.titles) == 1 else f"/voila/render/{quote(path)}"
            routes.append((re.escape(address), SeatHandler, options | {"notebook_path": path}))
            links.append((title, address))
        return [
            ("/login", NoEntry),
            *routes,
            ("/", NotebookList, {"html": page("notebooks", links=links, css=css)}),
        ]

    def listen(self) -> None:
        door = HTTPServer(self.app)
        door.add_sockets(self.sockets)
        self._closing = False
        self.ioloop = IOLoop.current()
        # SIGHUP is a closed terminal. With these handled, a second Ctrl-C can't cut the clean-up short.
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._on_signal)
        self.ioloop.add_callback(self._announce)
        tending = PeriodicCallback(self.seats.tend, 100)
        tending.start()
        try:
            self.ioloop.start()
        finally:
            tending.stop()
            door.stop()
            self.stop()

    def _on_signal(self, _number: int, _frame: object) -> None:
        if not self._closing:
            self._closing = True
            self.ioloop.asyncio_loop.call_soon_threadsafe(self.ioloop.stop)  # type: ignore[attr-defined]

    def _announce(self) -> None:
        rest = f":{self.sockets[0].getsockname()[1]}/" + (f"?token={self.token}" if self.lan else "")
        here = f"http://{network.LOOPBACK}{rest}"
        first, *others = [f"http://{host}{rest}" for host in network.own_addresses()] if self.lan else [here]
        print(_("The classroom is open at {address}").format(address=first))
        for other in others:
            print(_("If that can't be reached, try {address}").format(address=other))
        if self.lan:
            print(_("Anyone on this network who has that whole address can come in."))
        print(_("Press Ctrl-C to close it."), flush=True)
        if self.opens_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()

    def stop(self) -> None:
        # Pages that are still being drawn are about to fail, which is no news.
        logging.disable()
        # Voila removes the folder first, and with it the sockets by which the kernels are told to end.
        self.ioloop.run_sync(self.seats.close)
        shutil.rmtree(self.connection_dir, ignore_errors=True)


def _for_a_teacher(record: logging.LogRecord) -> bool:
    """Cuts Voila's log down to what a teacher can act on."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, CellExecutionError) and error.ename == IkydError.__name__:
        record.msg, record.args, record.exc_info = error.evalue, (), None
    # Every notebook is run afresh, so whether its saved outputs are trusted is beside the point.
    return "is not trusted" not in str(record.msg)


def _settings(*, lan: bool, warm: bool) -> Config:
    config = Config()
    config.Voila.log_level = logging.WARNING
    config.Voila.token = secrets.token_urlsafe(9) if lan else ""
    voila = config.VoilaConfiguration
    voila.template = "ikyd"
    voila.preheat_kernel, voila.default_pool_size = warm, 0  # Seats fills the pool.
    voila.allow_template_override = voila.allow_theme_override = "NO"
    voila.kernel_spec_manager_class = OurPython
    voila.resources = {"getting_ready": _("Getting ready…")}
    # The cause may quote a secret, so the page only says where to find it.
    config.VoilaExecutor.cell_error_instruction = _("Ask your teacher: the window that runs ikyd says why.")
    config.TagRemovePreprocessor.remove_cell_tags = {"lab-only"}
    config.ContentsManager.allow_hidden = True
    # For a page that went without a goodbye. A kernel whose page is connected is never culled.
    config.MappingKernelManager.cull_idle_timeout = 1800
    config.MappingKernelManager.cull_interval = 60
    if os.name == "posix":
        # Kernels that start together can race for a TCP port. A socket's path must be short.
        config.KernelManager.transport = "ipc"
        config.Voila.connection_dir_root = "/tmp"
    return config


def _kiosk_notebook(activity: str) -> Path:
    from ikyd.widgets import kiosk_screen

    with within("--kiosk"):
        kiosk_screen.exhibit(activity)  # So that a mistake is named now, and not to the first visitor.
    os.environ[kiosk_screen.ACTIVITY] = (
        str(Path(activity).absolute()) if Path(activity).is_file() else activity
    )
    return Path(__file__).with_name("kiosk.ipynb")


def serve(
    paths: Sequence[Path],
    *,
    port: int,
    data: Path,
    lan: bool,
    open_browser: bool,
    seats: int | None,
    kiosk: str | None,
) -> None:
    """Serves the notebooks, or with none the home page or a kiosk, until Ctrl-C."""
    os.environ[OWN_FOLDER] = str(data.absolute())
    ours = BUILT_IN / "notebooks" / "home.ipynb" if kiosk is None else _kiosk_notebook(kiosk)
    notebooks = offered(paths or [ours])
    sockets = network.listening(network.EVERY_ADDRESS if lan else network.LOOPBACK, port)
    os.environ[ON_A_SEAT] = "1"
    # Voila finds templates only on Jupyter's search path.
    share = str(Path(__file__).parent / "share")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [share, os.environ.get("JUPYTER_PATH")]))

    # Parts of Voila log through the one application instance, and would otherwise be silent.
    # Only our own notebooks are run ahead of time, and only when a class is expected.
    server = Classroom.instance(config=_settings(lan=lan, warm=not paths and (lan or seats is not None)))
    server.seat_count = seats or USUAL_SEATS
    server.notebooks, server.sockets, server.lan, server.opens_browser = notebooks, sockets, lan, open_browser
    server.root_dir = str(notebooks.root)
    # With one notebook named, Voila adds none of the routes that list a folder.
    server.notebook_path = str(notebooks.root / next(iter(notebooks.titles)))
    server.initialize([])
    for handler in server.log.handlers:
        handler.addFilter(_for_a_teacher)
    # Tornado misreads Jupyter's ping timeout and warns of it. Shortening it to suit would make Jupyter drop
    # every connection at its first ping.
    logging.getLogger("tornado.general").addFilter(lambda record: "ping_timeout" not in record.getMessage())
    server.start()
