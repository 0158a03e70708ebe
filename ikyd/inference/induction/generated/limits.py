"""This module says how much room this process has for a generated space, and shows a build's progress."""

from collections.abc import Iterator
from contextlib import contextmanager

from ikyd.common.settings import Settings
from ikyd.common.status_line import status_line
from ikyd.common.translation import _
from ikyd.inference.induction.generated.enumeration import ROOMY, SEAT, Limits, ProgressReport


def limits(settings: Settings) -> Limits:
    return SEAT if settings.is_served else ROOMY


@contextmanager
def progress_shown() -> Iterator[ProgressReport]:
    text = _("Building rules of {size} tests: {share:.0%} done, {found:,} rules so far")
    with status_line() as show:
        yield lambda size, share, found: show(text.format(size=size, share=share, found=found))
