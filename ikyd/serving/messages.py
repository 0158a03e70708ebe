"""This module limits what a browser may send to its seat."""

import time

from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

# A longer message closes the connection.
MOST_BYTES = 64_000
MOST_FROM_A_TEACHER = 2_000_000
# A burst of this many messages is allowed, and then this many a second. The rest are dropped.
BURST = 200
A_SECOND = 50


class Allowance:
    """An allowance is how many messages a connection may still send. It grows back with time."""

    _allowance = float(BURST)
    _counted_at = 0.0

    def take(self) -> bool:
        """Uses up one message of the allowance, and says whether there was one."""
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * A_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


class LimitedSocket(Allowance, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """This is Voila's socket to a kernel, which drops the messages that are beyond its allowance."""

    def on_message(self, message: str | bytes) -> object:
        return super().on_message(message) if self.take() else None
