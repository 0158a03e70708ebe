"""A window whose screen can change by itself, as when a teacher or another player does something."""

import asyncio
import time
from contextlib import suppress

from ikyd.widgets.screen import LiveScreen
from ikyd.widgets.window import Window

_POLL_SECONDS = 0.25
# A kernel that went on sending to a page that has gone would never be culled.
_QUIET_SECONDS = 90


class LiveWindow(Window):
    """The page sends a pulse every few seconds, which says whose it is. A reply tells it that all is well."""

    def __init__(self, screen: LiveScreen) -> None:
        self._live = screen
        self._last_heard = 0.0
        self._watching: asyncio.Task[None] | None = None
        super().__init__(screen)

    def _handle(self, do: str, value: str, turn: str) -> None:
        self._last_heard = time.monotonic()
        if self._watching is None or self._watching.done():
            with suppress(RuntimeError):  # Outside a kernel there is no event loop.
                self._watching = asyncio.get_running_loop().create_task(self._watch())
        if do == "pulse":
            super()._handle(do, value, turn)
            self._live.greet(value)
            self._push()
            return
        # A press counts only if the page that it was made on is still the right one.
        if self._live.refresh():
            self._turn = self._live.page().turn
        super()._handle(do, value, turn)

    def _push(self) -> None:
        if self._live.refresh():
            self._draw(only_if_changed=True)

    async def _watch(self) -> None:
        while time.monotonic() - self._last_heard < _QUIET_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            with self._guarded():
                self._push()
