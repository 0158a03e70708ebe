"""The one widget: it carries a Presenter's messages to the browser, and requests back."""

from __future__ import annotations

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from traitlets import Dict

from ikyd.drawing.templating import STUDENT_STYLES, TEACHER_STYLES, script, styles
from ikyd.screens.presenter import Message, Presenter, log
from ikyd.screens.screen import Screen

if TYPE_CHECKING:
    import pandas as pd

    from ikyd.screens.games.lobby import Lobby

_POLL_SECONDS = 0.25
# A kernel that went on sending to a page that has gone would never be culled.
_QUIET_SECONDS = 90


class _Terminal(logging.Handler):
    """Writes to the terminal that started the server, past the streams that a kernel sends to its browser."""

    def emit(self, record: logging.LogRecord) -> None:
        original = getattr(sys.stderr, "_original_stdstream_copy", 2)
        with open(original, "w", encoding="utf-8", closefd=False) as terminal:
            print(self.format(record), file=terminal)


log.addHandler(_Terminal())
log.propagate = False


class Window(AnyWidget):
    """Shows an ikyd screen in JupyterLab or Voila."""

    _esm, _css = script("widget.js"), styles(*STUDENT_STYLES)
    frame = Dict().tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        self._presenter, self._last_heard = Presenter(screen), 0.0
        self._watching: asyncio.Task[None] | None = None
        super().__init__(frame=self._presenter.frame)
        self.on_msg(self._on_request)

    def _on_request(self, _widget: object, request: object, buffers: Sequence[memoryview]) -> None:
        self._last_heard = time.monotonic()
        if self._presenter.screen.is_live and (self._watching is None or self._watching.done()):
            with suppress(RuntimeError):  # Outside a kernel there is no event loop.
                self._watching = asyncio.get_running_loop().create_task(self._watch())
        self._deliver(self._presenter.handle(request, buffers))

    async def _watch(self) -> None:
        while time.monotonic() - self._last_heard < _QUIET_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            self._deliver(self._presenter.poll())

    def _deliver(self, messages: list[Message]) -> None:
        for content, buffers in messages:
            if "frame" in content:
                self.frame = content["frame"]
            else:
                self.send(content, list(buffers))

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Traits are output only, so whatever a browser writes to them is ignored."""

    def __repr__(self) -> str:
        return f"<ikyd: {self._presenter.screen.title}>"


class TeacherWindow(Window):
    _css = styles(*STUDENT_STYLES, *TEACHER_STYLES)


class GameWindow(Window):
    def __init__(self, screen: Screen, lobby: Callable[[], Lobby]) -> None:
        super().__init__(screen)
        self._lobby = lobby

    def review(self) -> pd.DataFrame:
        """The latest game's moves so far: the rules before and after each, its skill and its luck."""
        from ikyd.games.frames import review_frame

        game = self._lobby().game
        return review_frame(game.review() if game else None)
