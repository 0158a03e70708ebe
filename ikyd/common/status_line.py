"""A status line shows how a long job is going, in a terminal or a notebook."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_FIRST_AFTER_SECONDS, _THEN_EVERY_SECONDS = 1.0, 0.25


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """One line that rewrites itself, in a terminal or a notebook, and is wiped at the end."""
    due, width = time.monotonic() + _FIRST_AFTER_SECONDS, 0

    def show(line: str) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            print(f"\r{line.ljust(width)}", end="", file=sys.stderr, flush=True)
            due, width = time.monotonic() + _THEN_EVERY_SECONDS, max(width, len(line))

    try:
        yield show
    finally:
        if width:
            print("\r" + " " * width + "\r", end="", file=sys.stderr, flush=True)
