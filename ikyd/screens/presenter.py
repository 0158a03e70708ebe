"""The protocol between a screen and a browser. Whatever carries it passes requests in, and messages out."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple

from ikyd.classroom.store import StoreError
from ikyd.common.translation import _
from ikyd.files.text import MAX_MEGABYTES
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.screens.screen import Page, Screen

log = logging.getLogger("ikyd")
_PICTURE = re.compile(r'<img ([^>]*?)src="(data:[^"]+)"')
_WORDS = {
    "busy": _("Python is busy with another cell. This will go on when that is done."),
    "mending": _("The connection is lost. This page will come back by itself. If not, ask your teacher."),
    "elsewhere": _("Your work is open in another tab."),
    "here": _("Use this tab"),
    "close": _("OK"),
}


class Message(NamedTuple):
    """It holds a "frame" to draw, a file to "save", or the reply to a "pulse"."""

    content: dict[str, Any]
    buffers: Sequence[bytes] = ()


class Presenter:
    # For tests, from which a bug must not be hidden.
    raise_errors: ClassVar[bool] = False

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._sent: set[str] = set()
        self._serial, self._upload = 0, b""
        # The browser's name for its latest request, by which it tells a reply from other news.
        self._answered = ""
        self._draw(screen.page())

    def handle(self, request: object, buffers: Sequence[bytes | memoryview] = ()) -> list[Message]:
        """The replies to a request, which may be anything at all."""
        replies: list[Message] = []
        match request:
            case {"do": str(do), "value": str(value), "turn": str(turn), **rest}:
                self._answered = str(rest.get("id", self._answered))[:20]
                # One character too many is kept, so that a rule is refused rather than cut short. JSON can
                # spell half of a character, which could be neither stored nor sent back.
                value = value[: MAX_LENGTH + 1].encode(errors="replace").decode()
                with self._guarded(replies):
                    for reply in self._replies(do, value, turn, b"".join(buffers)):
                        replies.append(reply)
        return replies

    def poll(self) -> list[Message]:
        """A new frame, if something that happened elsewhere has changed the page."""
        replies: list[Message] = []
        with self._guarded(replies):
            if self.screen.refresh() and (page := self.screen.page()) != self.page:
                replies.append(self._draw(page))
        return replies

    def redraw(self) -> Message:
        """For a screen that Python has changed."""
        return self._draw(self.screen.page())

    def _replies(self, do: str, value: str, turn: str, data: bytes) -> Iterator[Message]:
        screen = self.screen
        if do == "pulse":
            yield Message({"pulse": True})
            screen.heartbeat(value)
            yield from self.poll()
            return
        if do in ("upload-part", "upload-end"):
            yield from self._take_part(value, data, is_last=do == "upload-end")
            return
        screen.refresh()  # A press counts only if the page that it was made on is still the right one.
        trouble = ""
        if do == "redraw":
            self._sent.clear()
        elif turn == screen.turn and not screen.knows(do):
            trouble = _("That does nothing here.")
        elif turn == screen.turn and (file := screen.act(do, value)):
            yield Message({"save": file.name}, [file.content])
        yield self._draw(screen.page(), trouble)

    def _take_part(self, value: str, part: bytes, *, is_last: bool) -> Iterator[Message]:
        (at, _colon, name), screen = value.partition(":"), self.screen.innermost
        if not screen.takes_files:
            return
        if at != "0" and (at != str(len(self._upload)) or len(self._upload) > MAX_MEGABYTES * 10**6):
            raise ConnectionError("A part of an upload went missing.")
        self._upload = part if at == "0" else self._upload + part
        if is_last:
            data, self._upload = self._upload, b""
            screen.receive(name, data)
            yield self.redraw()

    def _draw(self, page: Page, trouble: str = "") -> Message:
        pictures = {}

        def by_key(image: re.Match[str]) -> str:
            """Each picture crosses the network once."""
            key = blake2b(image[2].encode(), digest_size=8).hexdigest()
            if key not in self._sent:
                pictures[key] = image[2]
            return f'<img {image[1]}data-picture="{key}"'

        html = _PICTURE.sub(by_key, page.html)
        self._sent |= pictures.keys()
        self.page = page
        return self._stamped(page._asdict() | {"html": html, "pictures": pictures, "words": _WORDS}, trouble)

    def _stamped(self, frame: dict[str, Any], trouble: str) -> Message:
        self._serial += 1
        self.frame = frame | {"serial": self._serial, "answered": self._answered, "trouble": trouble}
        return Message({"frame": self.frame})

    @contextmanager
    def _guarded(self, replies: list[Message]) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.raise_errors:
                raise
            log.exception("A screen failed.")  # A traceback may hold the secret, so the browser gets none.
            usual = _("Something went wrong. Please try that again.")
            trouble = str(error) if isinstance(error, StoreError) else usual
            replies.append(self._stamped(self.frame, trouble))
