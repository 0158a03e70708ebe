"""A status line shows how a long job is going, in a terminal or a notebook."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_FIRST_AFTER_SECONDS = 1.0
_THEN_EVERY_SECONDS = 0.25


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Yields a function that shows a line in place of the one before. The line is wiped at the end."""
    due = time.monotonic() + _FIRST_AFTER_SECONDS
    width = 0

    def show(line: str) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            print(f"\r{line.ljust(width)}", end="", file=sys.stderr, flush=True)
            due = time.monotonic() + _THEN_EVERY_SECONDS
            width = max(width, len(line))

    try:
        yield show
    finally:
        if width:
            print("\r" + " " * width + "\r", end="", file=sys.stderr, flush=True)
