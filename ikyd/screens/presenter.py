"""The protocol between a screen and a browser. Whatever carries it passes requests in, and messages out."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple

from ikyd.classroom.store.database import StoreError
from ikyd.common.translation import _
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.screens.screen import Page, Screen, whole_number

log = logging.getLogger("ikyd")
_PICTURE = re.compile(r'<img ([^>]*?)src="(data:[^"]+)"')
_PHOTO = re.compile(r"(data:image/jpeg;base64,[^%]+)")
_WORDS = {
    "busy": _("Waiting for Python, which may be busy with another cell. This will go on by itself."),
    "mending": _("The connection is lost. This page will come back by itself. If not, ask your teacher."),
    "elsewhere": _("Your work is open in another tab."),
    "here": _("Use this tab"),
    "close": _("OK"),
}


class Message(NamedTuple):
    """It holds a "frame" to draw, a file to "save", a "pulse", or whether an upload was "taken"."""

    content: dict[str, Any]
    buffers: Sequence[bytes] = ()


class Presenter:
    # For tests, from which a bug must not be hidden.
    raise_errors: ClassVar[bool] = False

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._sent: set[str] = set()
        self._serial, self._upload = 0, bytearray()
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
        if do == "upload":
            yield from self._take_part(value, data)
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

    def _take_part(self, value: str, part: bytes) -> Iterator[Message]:
        """The value has where the part begins, its file's size, how many files were chosen, and the name."""
        *numbers, name = [*value.split(":", 3), "", "", ""][:4]
        (at, size, count), screen = map(whole_number, numbers), self.screen.innermost
        if at == 0:
            self._upload = bytearray()
        is_next = at == len(self._upload) and at + len(part) <= size
        if is_wanted := is_next and screen.wants_file(name, size, count):
            self._upload += part
        if not is_wanted or len(self._upload) == size:
            data, self._upload = bytes(self._upload), bytearray()
            if is_wanted:
                screen.receive(name, data)
            yield self.redraw()
        yield Message({"taken": is_wanted})

    def _draw(self, page: Page, trouble: str = "") -> Message:
        pictures = {}

        def key_of(part: str) -> str:
            key = sha256(part.encode()).hexdigest()[:16]
            if key not in self._sent:
                pictures[key] = part
            return key

        def by_key(image: re.Match[str]) -> str:
            """Each picture crosses the network once, and so does a photo that is a part of several."""
            keys = " ".join(map(key_of, filter(None, _PHOTO.split(image[2]))))
            return f'<img {image[1]}data-picture="{keys}"'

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
