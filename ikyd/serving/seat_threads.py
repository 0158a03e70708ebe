"""Light seats run in these threads. At its exit, Python waits for its own pool's, but not for these."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Any, TypeVar

from ikyd.common.giving_way import pressing

Result = TypeVar("Result")
_LAST_SECONDS = 1


class SeatThreads:
    """This pool starts a thread whenever a job finds none idle, up to `most` of them."""

    def __init__(self, most: int) -> None:
        # How many more threads may be started, and how many are waiting for a job.
        self._room = most
        self._idle = Semaphore(0)
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._unfinished: set[Future[Any]] = set()

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        """Starts the job, in a new thread only if none is idle. One thread alone may call this."""
        future: Future[Result] = Future()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        self._jobs.put((job, future))
        if not self._idle.acquire(blocking=False) and self._room:
            self._room -= 1
            Thread(target=self._work, name="seat", daemon=True).start()
        return future

    def _work(self) -> None:
        while True:
            _run(*self._jobs.get())
            self._idle.release()

    def close(self) -> None:
        """Gives the presses that are under way a moment to end. A move is stored whole or not at all."""
        wait(self._unfinished.copy(), _LAST_SECONDS)


def _run(job: Callable[[], Result], future: Future[Result]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        with pressing():
            result = job()
    except BaseException as error:
        future.set_exception(error)
    else:
        future.set_result(result)
