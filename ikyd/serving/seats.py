"""A seat is a page with its kernel. This caps them, and warms kernels for a class that comes at once."""

import asyncio
import time
from datetime import UTC, datetime
from typing import Any

from tornado import web
from tornado.ioloop import IOLoop
from voila.tornado.handler import TornadoVoilaHandler

from ikyd.logic.translation import _

USUAL_SEATS = 40
# Beyond the seats, so that a reload in a full room is quick too.
_SPARES = 2
_WARMED_AT_ONCE = 2
# A page that has had no connection for this long gives up its seat, if someone needs it.
GRACE_SECONDS = 30.0


class Seats:
    """`manager` is Voila's kernel manager. Its own pool starts every kernel at once, and refills to twice the
    class, so here it is told to grow by a few at a time."""

    def __init__(self, manager: Any, count: int, warm_notebook: str | None) -> None:
        self._manager, self.count, self._notebook = manager, count, warm_notebook
        self.arriving = 0
        self._last_seen: dict[str, float] = {}
        self._warm_pids: dict[str, int] = {}
        self._has_warmed = False

    @property
    def _pool(self) -> list["asyncio.Task[dict[str, Any]]"]:
        return self._manager._pools.get(self._notebook, []) if self._notebook else []

    @property
    def taken(self) -> int:
        self._last_seen = {
            kernel: when for kernel, when in self._last_seen.items() if kernel in self._manager
        }
        return len(self._last_seen) + self.arriving

    def seat(self, kernel_id: str) -> None:
        self._last_seen[kernel_id] = time.monotonic()
        self._warm_pids.pop(kernel_id, None)
        # A kernel that waited long in the pool would be culled as idle before its page connects.
        self._manager.get_kernel(kernel_id).last_activity = datetime.now(UTC)

    def make_room(self) -> bool:
        """Whether there is a seat, once the one that has been abandoned for longest is freed if need be."""
        if self.taken < self.count:
            return True
        self._note_connections()
        kernel_id = min(self._last_seen, key=self._last_seen.__getitem__, default=None)
        if kernel_id is None or time.monotonic() - self._last_seen[kernel_id] <= GRACE_SECONDS:
            return False
        self._end(kernel_id)
        return True

    def _end(self, kernel_id: str) -> None:
        self._last_seen.pop(kernel_id, None)
        self._warm_pids.pop(kernel_id, None)
        IOLoop.current().spawn_callback(self._manager.shutdown_kernel, kernel_id, now=True)

    def _note_connections(self) -> None:
        for kernel_id in self._last_seen:
            if self._manager._kernel_connections.get(kernel_id):
                self._last_seen[kernel_id] = time.monotonic()

    def tend(self) -> None:
        """To be called a few times a second."""
        self._note_connections()
        if self._notebook is None:
            return
        ready = [task.result()["kernel_id"] for task in self._pool if _is_ready(task)]
        for kernel_id in ready:
            # A kernel that died has been restarted empty, under the page that was drawn for it.
            pid = self._manager.get_kernel(kernel_id).provisioner.pid
            if self._warm_pids.setdefault(kernel_id, pid) != pid:
                self._manager.log.warning(_("A waiting seat's Python had stopped, and was replaced."))
                self._end(kernel_id)
        wanted = self.count + _SPARES - self.taken
        if len(self._pool) < wanted and len(self._pool) - len(ready) < _WARMED_AT_ONCE:
            self._manager.kernel_pools_config = {"default": {"pool_size": len(self._pool) + 1}}
            self._manager.fill_if_needed(delay=0, notebook_name=self._notebook)
            self._manager.kernel_pools_config = {"default": {"pool_size": 0}}
        if len(ready) >= wanted and not self._has_warmed:
            self._has_warmed = True
            print(_("All {count} seats are ready.").format(count=self.count), flush=True)

    async def close(self) -> None:
        """Ends every kernel. Jupyter's own way trips over one that is starting, and leaves it running."""
        manager = self._manager
        await asyncio.gather(*self._pool, return_exceptions=True)
        while changing := [one for one in manager._pending_kernels.values() if not one.done()]:
            await asyncio.gather(*changing, return_exceptions=True)
        ending = [manager.shutdown_kernel(kernel_id, now=True) for kernel_id in manager.list_kernel_ids()]
        await asyncio.gather(*ending, return_exceptions=True)


def _is_ready(task: "asyncio.Task[dict[str, Any]]") -> bool:
    return task.done() and not task.cancelled() and not task.exception() and task.result()["task"].done()


class SeatHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """Serves a notebook if there is a seat for it, and otherwise a page that tries again by itself."""

    def initialize(self, seats: Seats, full_page: str, **options: Any) -> None:
        super().initialize(**options)
        self._seats, self._full_page = seats, full_page

    @web.authenticated
    def head(self, path: str | None = None) -> None:
        """Says whether there is a seat, without taking it."""
        self.set_status(200 if self._seats.make_room() else 503)

    @web.authenticated
    async def get(self, path: str | None = None) -> None:
        if not self._seats.make_room():
            self.set_status(503)
            self.set_header("Retry-After", "5")
            await self.finish(self._full_page)
            return
        self._seats.arriving += 1
        try:
            await super().get(path)
        finally:
            self._seats.arriving -= 1
            if self._kernel_id in self.settings["kernel_manager"]:
                self._seats.seat(self._kernel_id)

    _kernel_id = ""

    @property
    def kernel_manager(self) -> Any:
        return _Noting(self.settings["kernel_manager"], self)


class _Noting:
    """The kernel manager, noting which kernel Voila takes for a page, as Voila keeps that to itself."""

    def __init__(self, manager: Any, handler: SeatHandler) -> None:
        self._manager, self._handler = manager, handler

    def __getattr__(self, name: str) -> Any:
        return getattr(self._manager, name)

    async def start_kernel(self, **options: Any) -> str:
        self._handler._kernel_id = str(await self._manager.start_kernel(**options))
        return self._handler._kernel_id

    async def get_rendered_notebook(self, **options: Any) -> Any:
        taken = await self._manager.get_rendered_notebook(**options)
        self._handler._kernel_id = taken[2]
        return taken
