"""Limits on what a browser may send to its seat."""

import time

from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

# A longer message closes the connection.
MOST_BYTES, MOST_FROM_A_TEACHER = 64_000, 2_000_000
# A burst of this many messages is allowed, and then this many a second. The rest are dropped.
BURST, A_SECOND = 200, 50


class Allowance:
    _allowance, _counted_at = float(BURST), 0.0

    def take(self) -> bool:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * A_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


class LimitedSocket(Allowance, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    def on_message(self, message: str | bytes) -> object:
        return super().on_message(message) if self.take() else None
