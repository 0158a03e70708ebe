"""A seat is a page with its kernel. Seats are capped, and can be warmed for a class that comes at once."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from tornado.ioloop import IOLoop

from ikyd.classroom.people.roster import Student
from ikyd.common.translation import _

USUAL_SEATS = 40
# This many kernels are warmed beyond the seats, so that a reload in a full room is quick too.
_SPARES = 2
_WARMED_AT_ONCE = 2
# A page that has had no connection for this long gives up its seat, if someone needs it.
GRACE_SECONDS = 30.0
# A kernel gets this long to tell its page that the class is over.
_FAREWELL_SECONDS = 2.0


@dataclass(eq=False)
class Seat:
    student: Student | None
    kernel_id: str = ""
    # When its page was drawn or last connected. It is None while the page is still being drawn.
    last_seen: float | None = None


class Seats:
    """This keeps track of one app's seats, and of the pool of kernels that wait for them.

    `manager` is Voila's kernel manager. Its own pool starts every kernel at once, and refills to twice the
    class, so here it is told to grow by a few at a time.
    """

    def __init__(self, manager: Any, count: int, warm_notebooks: Sequence[str]) -> None:
        self._manager, self.count, self._notebooks = manager, count, warm_notebooks
        self._seats: list[Seat] = []
        self._pids: dict[str, int] = {}
        self._has_warmed = False

    @property
    def _pool(self) -> list["asyncio.Task[dict[str, Any]]"]:
        """Returns the task of each kernel that is being warmed, or is ready and has no seat yet."""
        tasks = []
        for name in self._notebooks:
            tasks += self._manager._pools.get(name, [])
        return tasks

    @property
    def taken(self) -> list[Seat]:
        """Returns the seats in use, and forgets any whose kernel has gone."""
        self._seats = [
            seat for seat in self._seats if seat.last_seen is None or seat.kernel_id in self._manager
        ]
        return self._seats

    def find(self, kernel_id: str) -> Seat | None:
        return next((seat for seat in self.taken if seat.kernel_id == kernel_id), None)

    def of(self, student: Student | None) -> list[Seat]:
        return [seat for seat in self.taken if student and seat.student and seat.student.id == student.id]

    def is_connected(self, seat: Seat) -> bool:
        return bool(self._manager._kernel_connections.get(seat.kernel_id))

    @property
    def here(self) -> set[int]:
        """Returns the ids of the students whose pages are connected."""
        return {seat.student.id for seat in self.taken if seat.student and self.is_connected(seat)}

    def take(self, student: Student | None) -> Seat:
        self._seats.append(Seat(student))
        return self._seats[-1]

    def drawn(self, seat: Seat) -> None:
        """Notes that a seat's page has been drawn. If the seat was freed meanwhile, its kernel is ended."""
        seat.last_seen = time.monotonic()
        if seat not in self._seats:
            self.end(seat)
        elif seat.kernel_id in self._manager:
            # A kernel that waited long in the pool would be culled as idle before its page connects.
            self._manager.get_kernel(seat.kernel_id).last_activity = datetime.now(UTC)

    def make_room(self, student: Student | None) -> bool:
        """Says whether there is a seat for a student.

        If all are taken, it frees one that the student has lost, or else the longest abandoned.
        """
        if len(self.taken) < self.count:
            return True
        self._note_connections()
        students_seats = self.of(student)
        now = time.monotonic()
        abandoned = []
        for seat in self.taken:
            if not seat.last_seen or self.is_connected(seat):
                continue
            if seat in students_seats or now - seat.last_seen > GRACE_SECONDS:
                abandoned.append(seat)
        if not abandoned:
            return False
        self.end(min(abandoned, key=lambda seat: (seat not in students_seats, seat.last_seen)))
        return True

    def end(self, seat: Seat, *, after: float = 0, gently: bool = False) -> None:
        """Frees the seat at once. A page that is still being drawn loses its kernel when that is done."""
        self._seats = [other for other in self._seats if other is not seat]
        if seat.last_seen is not None:
            IOLoop.current().call_later(after, self._shut_down, seat.kernel_id, gently)

    def dismiss(self, is_gone: Callable[[Student], bool]) -> None:
        for seat in self.taken:
            if seat.student and is_gone(seat.student):
                self.end(seat, after=_FAREWELL_SECONDS)

    async def _shut_down(self, kernel_id: str, gently: bool = False) -> None:
        with suppress(Exception):  # It may have been culled, or be ending already.
            await self._manager.shutdown_kernel(kernel_id, now=not gently)

    def _note_connections(self) -> None:
        for seat in self.taken:
            if seat.last_seen and self.is_connected(seat):
                seat.last_seen = time.monotonic()

    def _has_died(self, kernel_id: str) -> bool:
        """Says whether a kernel's process has changed. Jupyter restarts a dead kernel, but empty."""
        pid = self._manager.get_kernel(kernel_id).provisioner.pid
        return bool(self._pids.setdefault(kernel_id, pid) != pid)

    def tend(self) -> None:
        """Ends the seats whose kernels died, and warms more. It must be called a few times a second."""
        self._note_connections()
        self._pids = {kernel_id: pid for kernel_id, pid in self._pids.items() if kernel_id in self._manager}
        for seat in self.taken:
            if seat.last_seen and self._has_died(seat.kernel_id):
                self.end(seat)
        if self._notebooks:
            self._warm()

    def _warm(self) -> None:
        """Drops a waiting kernel that has died, or else starts one more if the pool needs it."""
        ready = [task for task in self._pool if _is_ready(task)]
        for task in ready:
            kernel_id = task.result()["kernel_id"]
            if self._has_died(kernel_id):
                self._manager.log.warning(_("A waiting seat's Python had stopped, and was replaced."))
                its_pool = next(pool for pool in self._manager._pools.values() if task in pool)
                its_pool.remove(task)
                IOLoop.current().spawn_callback(self._shut_down, kernel_id)
                return
        wanted = self.count + _SPARES - len(self.taken)
        warming = len(self._pool) - len(ready)
        if len(self._pool) < wanted and warming < _WARMED_AT_ONCE:
            # A class tends to open one notebook together, but nothing says which, so they share the pool.
            size, name = min((len(self._manager._pools.get(name, [])), name) for name in self._notebooks)
            self._manager.kernel_pools_config = {"default": {"pool_size": size + 1}}
            self._manager.fill_if_needed(delay=0, notebook_name=name)
            self._manager.kernel_pools_config = {"default": {"pool_size": 0}}
        if len(ready) >= wanted and not self._has_warmed:
            self._has_warmed = True
            print(_("All {count} seats are ready.").format(count=self.count), flush=True)

    async def close(self) -> None:
        """Ends every kernel. Jupyter's own way trips over one that is starting, and leaves it running."""
        manager = self._manager
        await asyncio.gather(*self._pool, return_exceptions=True)
        while pending := [task for task in manager._pending_kernels.values() if not task.done()]:
            await asyncio.gather(*pending, return_exceptions=True)
        await asyncio.gather(*map(self._shut_down, manager.list_kernel_ids()))


def _is_ready(task: "asyncio.Task[dict[str, Any]]") -> bool:
    """Says whether a kernel in the pool has started, and has run its whole notebook."""
    return task.done() and not task.cancelled() and not task.exception() and task.result()["task"].done()
