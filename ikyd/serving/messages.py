"""Limits on what a browser may send to its kernel."""

import time

from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

# A longer message closes the connection.
MOST_BYTES, MOST_FROM_A_TEACHER = 64_000, 2_000_000
# A burst of this many messages is allowed, and then this many a second. The rest are dropped.
BURST, A_SECOND = 200, 50


class LimitedSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    _allowance, _counted_at = float(BURST), 0.0

    def on_message(self, message: str | bytes) -> object:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * A_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            return None
        self._allowance -= 1
        return super().on_message(message)
