"""This module lets a long press wait for the short ones, where a class's seats share one Python.

Python shares its time evenly among threads, and a press hands it back at every call to the store. So one
thread that only computes slows each other press tenfold. The clocks here decide who goes first, and never
what comes of a press.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A press is long once it has computed for this many seconds.
_LONG_SECONDS = 0.02
# From then on, it pauses after each slice of this length.
_SLICE_SECONDS = 0.002
# A pause is no longer than this, so a long press gets a tenth of the time, however busy the class is.
_PAUSE_SECONDS = 0.02
# A press that has taken this long is waiting for something else, such as a locked store.
_STUCK_SECONDS = 0.25

_changed = threading.Condition()
# When each short press began, by its thread.
_short_presses: dict[int, float] = {}


class _Press(threading.local):
    # The thread's own time at which it should next pause. It is None outside a press.
    pause_at: float | None = None


_press = _Press()


@contextmanager
def pressing() -> Iterator[None]:
    """Marks this thread as one that a student is waiting for."""
    with _changed:
        _short_presses[threading.get_ident()] = time.monotonic()
    _press.pause_at = time.thread_time() + _LONG_SECONDS
    try:
        yield
    finally:
        _press.pause_at = None
        step_aside()


def step_aside() -> None:
    """Says that this press will be a while, so that nobody waits for it."""
    with _changed:
        _short_presses.pop(threading.get_ident(), None)
        _changed.notify_all()


def give_way() -> None:
    """Pauses a long press while short ones are under way. A loop that may run long calls it at every turn."""
    if _press.pause_at is None or time.thread_time() < _press.pause_at:
        return
    step_aside()
    with _changed:
        _changed.wait_for(_is_clear, _PAUSE_SECONDS)
    _press.pause_at = time.thread_time() + _SLICE_SECONDS


def _is_clear() -> bool:
    """Says whether no short press is under way, apart from any that are stuck."""
    now = time.monotonic()
    return all(now - began > _STUCK_SECONDS for began in _short_presses.values())
