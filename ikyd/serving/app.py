"""Our Voila serves only the chosen notebooks, behind a gate, and makes no outside request."""

import logging
import os
import re
import shutil
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.request_info_handler import RequestInfoSocketHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.serving import messages
from ikyd.serving.gate_router import GateRouter
from ikyd.serving.gates import Gate
from ikyd.serving.kernels import KEPT_SIGNATURES, OurPython
from ikyd.serving.pages import POLICY, SHARE, NotebookList, SeatHandler
from ikyd.serving.seats import Seats


@dataclass(frozen=True)
class Site:
    """A site says what one app serves, where, and to whom."""

    root: Path
    # Each notebook's path from the root, by its address.
    notebooks: dict[str, str]
    sockets: list[socket.socket]
    gate: Gate
    seats: int
    # Whether a kernel is started for each seat before anyone comes.
    is_warmed: bool = False
    is_on_the_network: bool = False
    most_bytes: int = messages.MOST_BYTES
    # Each notebook's title and address, for a front page that lists them.
    links: Sequence[tuple[str, str]] = ()

    @property
    def port(self) -> int:
        return int(self.sockets[0].getsockname()[1])


class App(Voila):  # type: ignore[misc]
    """An app serves one site. The caller runs the event loop, since it may have two apps."""

    site: Site
    seats: Seats

    @classmethod
    def opened(cls, site: Site) -> "App":
        """Returns an app that listens on the site's sockets, and will answer once the event loop runs."""
        # Voila finds templates only on Jupyter's search path.
        search_path = [str(SHARE)]
        if earlier_path := os.environ.get("JUPYTER_PATH"):
            search_path.append(earlier_path)
        os.environ["JUPYTER_PATH"] = os.pathsep.join(search_path)
        # Parts of Voila log through the one application instance, and would otherwise be silent.
        config = _settings(warm=site.is_warmed)
        app: App = cls(config=config) if cls.initialized() else cls.instance(config=config)
        app.site = site
        app.root_dir = str(site.root)
        # With one notebook named, Voila adds none of the routes that list a folder.
        app.notebook_path = str(site.root / next(iter(site.notebooks.values())))
        app.initialize([])
        for handler in app.log.handlers:
            handler.addFilter(_for_a_teacher)
        # Tornado misreads Jupyter's ping timeout and warns of it. Shortening it to suit would make Jupyter
        # drop every connection at its first ping. A kernel that is ending may also leave a last event behind.
        logging.getLogger("tornado.general").addFilter(
            lambda record: not re.search("ping_timeout|events for closed stream", record.getMessage())
        )
        app.start()
        return app

    def load_config_file(self, filename: str, path: object = None) -> None:
        """Loads nothing, so that a voila.json that happens to lie about can't undo our settings."""

    def init_settings(self) -> dict[str, Any]:
        # Tornado reads these as it builds the application, which is before `tornado_settings` apply.
        return {
            **super().init_settings(),
            "compress_response": True,
            "allow_remote_access": self.site.is_on_the_network,
            "headers": {"Content-Security-Policy": POLICY},
            "log_function": lambda handler: None,
            "websocket_max_message_size": self.site.most_bytes,
        }

    def init_handlers(self) -> list[Any]:
        """Returns Voila's routes, with a route for each notebook in place of those that serve any file."""
        site = self.site
        # A route is a pattern, a handler and perhaps the handler's options.
        voila_routes = super().init_handlers()
        warmed = [*site.notebooks.values()] if site.is_warmed else []
        self.seats = Seats(self.kernel_manager, site.seats, warmed)
        options = next(route[2] for route in voila_routes if route[1] is TornadoVoilaHandler)
        options |= {"gate": site.gate, "seats": self.seats}
        routes: list[Any] = []
        for address, path in site.notebooks.items():
            routes.append((re.escape(address), SeatHandler, options | {"notebook_path": path}))
        routes.append(("/", NotebookList, {"gate": site.gate, "links": site.links}))
        for route in voila_routes:
            pattern, handler = route[:2]
            if handler is VoilaKernelWebsocketHandler:
                routes.append((pattern, messages.LimitedSocket))
            elif handler not in (TornadoVoilaHandler, AllowListFileHandler, RequestInfoSocketHandler):
                routes.append(route)
        return routes

    def listen(self) -> None:
        router = GateRouter(self.app, self.site.gate, self.seats, {"/", *self.site.notebooks})
        # A browser keeps six connections, and Windows allows 512 in all.
        self._server = HTTPServer(router, max_body_size=messages.MOST_BYTES, idle_connection_timeout=5)
        self._server.add_sockets(self.site.sockets)

    def tend(self) -> None:
        self.seats.tend()

    async def close(self) -> None:
        self._server.stop()
        # Voila removes the folder first, and with it the sockets by which the kernels are told to end.
        await self.seats.close()
        shutil.rmtree(self.connection_dir, ignore_errors=True)


def _for_a_teacher(record: logging.LogRecord) -> bool:
    """Cuts Voila's log down to what a teacher can act on."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, CellExecutionError) and error.ename == IkydError.__name__:
        # Our own error is already in plain words, and needs no traceback.
        record.msg = error.evalue
        record.args = ()
        record.exc_info = None
    # Every notebook is run afresh, so whether its saved outputs are trusted is beside the point.
    return "is not trusted" not in str(record.msg)


def _settings(*, warm: bool) -> Config:
    config = Config()
    config.Voila.log_level = logging.WARNING
    config.Voila.token = ""  # The gate decides who comes in.
    voila = config.VoilaConfiguration
    voila.template = "ikyd"
    voila.preheat_kernel = warm
    voila.default_pool_size = 0  # Seats fills the pool.
    voila.allow_template_override = voila.allow_theme_override = "NO"
    # JupyterLab's extensions would be sent to every device, and these fail in Voila.
    voila.extension_denylist = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"]
    voila.kernel_spec_manager_class = OurPython
    voila.resources = {"getting_ready": _("Getting ready…")}
    # The cause may quote a secret, so the page only says where to find it.
    config.VoilaExecutor.cell_error_instruction = _("Ask your teacher: the window that runs ikyd says why.")
    config.TagRemovePreprocessor.remove_cell_tags = {"lab-only"}
    config.Session.digest_history_size = KEPT_SIGNATURES
    config.ContentsManager.allow_hidden = True
    # This ends the kernel of a page that went without a goodbye. One whose page is connected is never culled.
    config.MappingKernelManager.cull_idle_timeout = 1800
    config.MappingKernelManager.cull_interval = 60
    if os.name == "posix":
        # Kernels that start together can race for a TCP port. A socket's path must be short.
        config.KernelManager.transport = "ipc"
        config.Voila.connection_dir_root = "/tmp"
    return config
