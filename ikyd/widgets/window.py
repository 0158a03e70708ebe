"""The one widget: it sends a screen's page to the browser, and passes back what the user asks for."""

import re
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, ClassVar

from anywidget import AnyWidget
from traitlets import Dict

from ikyd.classroom.store import StoreTrouble
from ikyd.drawing.templating import styles
from ikyd.files.text import MAX_MEGABYTES
from ikyd.logic.translation import _
from ikyd.widgets.screen import Page, Receiving, Screen, log_trouble

_HERE = Path(__file__).parent
_PICTURE = re.compile(r'<img ([^>]*?)src="(data:[^"]+)"')
STYLES = (
    *("base", "pieces", "panel", "controls", "frame", "lesson", "stage", "outcomes", "figures", "home"),
    *("game", "lobby", "line", "venn", "rings", "review", "explorer", "seat"),
)
_WORDS = {
    "lost": _("The connection is lost. Ask your teacher."),
    "mending": _("The connection is lost. This page will come back by itself."),
    "elsewhere": _("Your work is open in another tab."),
    "here": _("Use this tab"),
    "close": _("OK"),
}


class Window(AnyWidget):
    """Shows an ikyd screen in JupyterLab or Voila."""

    # anywidget takes one module, so ours are joined. Each file declares its own top-level names.
    _esm = "\n".join(
        (_HERE / name).read_text(encoding="utf-8")
        for name in (
            "patch.js",
            "speech.js",
            "holding.js",
            "fitting.js",
            "venn.js",
            "unattended.js",
            "pulse.js",
            "saving.js",
            "uploading.js",
            "magnifying.js",
            "window.js",
        )
    )
    _css = styles(*STYLES)

    frame = Dict().tag(sync=True)
    # ipywidgets swallows a handler's errors, which would hide them from tests.
    raise_errors: ClassVar[bool] = False

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._sent: set[str] = set()
        self._serial = 0
        # The browser's name for its latest request, by which it tells a reply from other news.
        self._answered = ""
        self._upload = b""
        super().__init__(frame=self._frame(screen.page()))
        self.on_msg(self._on_request)

    def _frame(self, page: Page) -> dict[str, Any]:
        pictures = {}

        def by_key(image: re.Match[str]) -> str:
            """Each picture crosses the network once."""
            key = blake2b(image[2].encode(), digest_size=8).hexdigest()
            if key not in self._sent:
                pictures[key] = image[2]
            return f'<img {image[1]}data-picture="{key}"'

        html = _PICTURE.sub(by_key, page.html)
        self._sent |= pictures.keys()
        self._shown, self._turn = page, page.turn
        extras = {"html": html, "pictures": pictures, "words": _WORDS}
        return page._asdict() | extras | self._stamp()

    def _stamp(self) -> dict[str, Any]:
        self._serial += 1
        return {"serial": self._serial, "answered": self._answered}

    def _draw(self, *, only_if_changed: bool = False) -> None:
        page = self._screen.page()
        if page != self._shown or not only_if_changed:
            self.frame = self._frame(page)

    def _on_request(self, _widget: object, request: object, buffers: Sequence[memoryview]) -> None:
        match request:
            case {"do": str(do), "value": str(value), "turn": str(turn), **rest}:
                self._answered = str(rest.get("id", self._answered))[:20]
                # JSON can spell half of a character, which could be neither stored nor sent back.
                value = value.encode(errors="replace").decode()
                with self._guarded():
                    if do in ("upload-part", "upload-end"):
                        self._take_part(value, b"".join(buffers), is_last=do == "upload-end")
                    else:
                        self._handle(do, value, turn)

    def _take_part(self, value: str, part: bytes, *, is_last: bool) -> None:
        at, _colon, name = value.partition(":")
        if not isinstance(self._screen, Receiving):
            return
        if at != "0" and (at != str(len(self._upload)) or len(self._upload) > MAX_MEGABYTES * 10**6):
            raise ConnectionError("A part of an upload went missing.")
        self._upload = part if at == "0" else self._upload + part
        if is_last:
            data, self._upload = self._upload, b""
            self._screen.receive(name, data)
            self._draw()

    def _handle(self, do: str, value: str, turn: str) -> None:
        if do == "pulse":
            self.send({"pulse": True})
            return
        if do == "redraw":
            self._sent.clear()
        elif turn == self._turn and (file := self._screen.act(do, value)):
            self.send({"save": file.name}, [file.content])
        self._draw()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.raise_errors:
                raise
            # Anything printed would be sent to the browser, and a traceback may hold the secret.
            log_trouble(traceback.format_exc())
            trouble = (
                str(error)
                if isinstance(error, StoreTrouble)
                else _("Something went wrong. Please try that again.")
            )
            self.frame = self.frame | self._stamp() | {"trouble": trouble}

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Traits are output only, so whatever a browser writes to them is ignored."""

    def __repr__(self) -> str:
        return f"<ikyd: {self._screen.title}>"
