"""How much room this process has for a generated space, and how it shows a long job."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ikyd.common.settings import Settings
from ikyd.common.translation import _
from ikyd.inference.enumeration import ROOMY, SEAT, Limits, Progress

_FIRST_AFTER_SECONDS, _THEN_EVERY_SECONDS = 1.0, 0.25


def limits(settings: Settings) -> Limits:
    return SEAT if settings.is_served else ROOMY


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


@contextmanager
def progress_shown() -> Iterator[Progress]:
    text = _("Building rules of {size} tests: {share:.0%} done, {found:,} rules so far")
    with status_line() as show:
        yield lambda size, share, found: show(text.format(size=size, share=share, found=found))
