"""The Presenter speaks for a screen to a browser. Its carrier passes requests in, and messages out."""

import gc
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple

from ikyd.classroom.store.database import StoreError
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.drawing.formulas import has_a_formula, spoken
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
    """A message holds a "frame" to draw, a file to "save", a "pulse", or whether an upload was "taken".

    One for an inset holds that "inset"'s name, and the inset's own "message".
    """

    content: dict[str, Any]
    buffers: Sequence[bytes] = ()


class _UnopenedScreen(Screen):
    """This stands in for an inset that could not be opened."""

    template = "unopened"


def _from_inset(name: str, messages: list[Message]) -> list[Message]:
    return [Message({"inset": name, "message": content}, buffers) for content, buffers in messages]


class Presenter:
    """A presenter checks each request, passes it to its screen, and draws the screen again as a frame."""

    # Tests turn this on, since a bug must not be hidden from them.
    raise_errors: ClassVar[bool] = False

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        # The keys of the pictures that the browser already has.
        self._sent: set[str] = set()
        # The number of the latest frame.
        self._serial = 0
        # The parts that have arrived of the file that is being uploaded.
        self._upload = bytearray()
        # The browser's name for its latest request, by which it tells a reply from other news.
        self._answered = ""
        # An inset is opened when the browser first asks for it, so that the page round it comes at once.
        self._insets: dict[str, Presenter] = {}
        self._draw(screen.page())

    def handle(self, request: object, buffers: Sequence[bytes | memoryview] = ()) -> list[Message]:
        """Returns the replies to a request, which may be anything at all. A malformed request gets none."""
        replies: list[Message] = []
        match request:
            case {"inset": str(name), **rest}:
                with self._guarded(replies):
                    replies += self._pass_to_inset(name, rest, buffers)
                replies += self.poll()
            case {"do": str(do), "value": str(value), "turn": str(turn), **rest}:
                self._answered = str(rest.get("id", self._answered))[:20]
                # One character too many is kept, so that a rule is refused rather than cut short. JSON can
                # spell half of a character, which could be neither stored nor sent back.
                value = (
                    value[: self.screen.innermost.most_characters(do) + 1].encode(errors="replace").decode()
                )
                with self._guarded(replies):
                    for reply in self._replies(do, value, turn, b"".join(buffers)):
                        replies.append(reply)
        return replies

    def poll(self) -> list[Message]:
        """Returns a new frame if something that happened elsewhere has changed the page, or else nothing."""
        replies: list[Message] = []
        with self._guarded(replies):
            if self.screen.refresh():
                replies += self._draw_if_changed()
        for name, inset in self._insets.items():
            replies += _from_inset(name, inset.poll())
        return replies

    def _draw_if_changed(self) -> list[Message]:
        page = self.screen.page()
        return [] if page == self.page else [self._draw(page)]

    def _pass_to_inset(
        self, name: str, request: dict[Any, Any], buffers: Sequence[bytes | memoryview]
    ) -> list[Message]:
        """Returns an inset's replies to a request, and any that it leads to in the rest of the page."""
        screen = self.screen
        if name not in screen.insets:
            return self._draw_if_changed()
        if name not in self._insets:
            self._insets[name] = self._opened(screen.insets[name])
        inset = self._insets[name]
        if screen.is_covered:
            request = request | {"turn": ""}
        replies = _from_inset(name, inset.handle(request, buffers))
        for other_name, other in self._insets.items():
            if other is not inset and other.screen is inset.screen:
                replies += _from_inset(other_name, other._draw_if_changed())
        if request.get("do") in screen.hears_from_insets and not screen.is_covered:
            replies += self.handle({"do": request["do"], "value": "", "turn": screen.turn})
        return replies

    def _opened(self, open_screen: Callable[[], Screen]) -> "Presenter":
        """Returns an inset's presenter. An inset that fails says so in its place, and spoils no other."""
        try:
            return Presenter(open_screen())
        except Exception as error:
            if self.raise_errors and not isinstance(error, IkydError):
                raise
            log.exception("An inset could not be opened.")
            return Presenter(_UnopenedScreen())

    def redraw(self) -> Message:
        """Returns a new frame, for use after Python code has changed the screen."""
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
        elif turn == screen.turn:
            if not screen.knows(do):
                trouble = _("That does nothing here.")
            elif file := screen.act(do, value):
                yield Message({"save": file.name}, [file.content])
        yield self._draw(screen.page(), trouble)

    def _take_part(self, value: str, part: bytes) -> Iterator[Message]:
        """Takes one part of an upload, and gives the file to the screen once it is whole.

        The value is "offset:size:count:name". It has where the part begins, the size of its file, how many
        files were chosen together, and the file's name.
        """
        fields = [*value.split(":", 3), "", "", ""]  # Any field that is missing is empty.
        offset, size, count = map(whole_number, fields[:3])
        name = fields[3]
        screen = self.screen.innermost
        if offset == 0:
            self._upload = bytearray()
        is_next_part = offset == len(self._upload) and offset + len(part) <= size
        is_wanted = is_next_part and screen.wants_file(name, size, count)
        if is_wanted:
            self._upload += part
            if len(self._upload) == size:
                data = bytes(self._upload)
                self._upload = bytearray()
                screen.receive(name, data)
                yield self.redraw()
        else:
            self._upload = bytearray()
            yield self.redraw()
        yield Message({"taken": is_wanted})

    def _draw(self, page: Page, trouble: str = "") -> Message:
        """Returns a page as a frame, which names its pictures by keys and carries only the new ones.

        So each picture crosses the network once, and so does a photo that is a part of several.
        """
        pictures = {}
        if self.screen.is_wiped:  # A picture may show what someone typed.
            self._sent.clear()

        def key_of(part: str) -> str:
            key = sha256(part.encode()).hexdigest()[:16]
            if key not in self._sent:
                pictures[key] = part
            return key

        def by_key(image: re.Match[str]) -> str:
            attributes, address = image.groups()
            keys = " ".join(key_of(part) for part in _PHOTO.split(address) if part)
            return f'<img {attributes}data-picture="{keys}"'

        html = _PICTURE.sub(by_key, page.html)
        self._sent |= pictures.keys()
        self.page = page
        had_insets = bool(self._insets)
        self._insets = {name: one for name, one in self._insets.items() if name in self.screen.insets}
        if had_insets and self.screen.is_wiped:
            gc.collect()  # A screen and its draft hold each other, and with them what was typed.
        frame = page._asdict() | {"html": html, "pictures": pictures, "words": _WORDS}
        if self.screen.is_wiped:
            frame["is_wiped"] = True
        # The announcement stays as it is written, since the view looks for the page's replies in it.
        if (said := spoken(page.announcement, is_logic=has_a_formula(html))) != page.announcement:
            frame["spoken"] = said
        return self._stamped(frame, trouble)

    def _stamped(self, frame: dict[str, Any], trouble: str) -> Message:
        """Makes this the latest frame, with the next serial number and any trouble to report."""
        self._serial += 1
        self.frame = frame | {"serial": self._serial, "answered": self._answered, "trouble": trouble}
        return Message({"frame": self.frame})

    @contextmanager
    def _guarded(self, replies: list[Message]) -> Iterator[None]:
        """Logs any error, and adds a reply that shows the last frame again with a word of the trouble."""
        try:
            yield
        except Exception as error:
            if self.raise_errors:
                raise
            log.exception("A screen failed.")  # A traceback may hold the secret, so the browser gets none.
            usual = _("Something went wrong. Please try that again.")
            trouble = str(error) if isinstance(error, StoreError) else usual
            replies.append(self._stamped(self.frame, trouble))
