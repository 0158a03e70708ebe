"""The one widget: it sends a screen's page to the browser, and passes back what the user asks for."""

import re
import traceback
from hashlib import blake2b
from pathlib import Path
from typing import Any, ClassVar

from anywidget import AnyWidget
from traitlets import Dict

from ikyd.drawing.templating import styles
from ikyd.logic.translation import _
from ikyd.widgets.screen import Screen, log_trouble

_HERE = Path(__file__).parent
_PICTURE = re.compile(r'<img ([^>]*?)src="(data:[^"]+)"')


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
            "window.js",
        )
    )
    _css = styles(
        *("base", "pieces", "panel", "controls", "frame", "lesson", "stage", "home"),
        *("game", "lobby", "line", "venn", "rings", "review", "explorer"),
    )

    frame = Dict().tag(sync=True)
    # ipywidgets swallows a handler's errors, which would hide them from tests.
    raise_errors: ClassVar[bool] = False

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._sent: set[str] = set()
        self._serial = 0
        super().__init__(frame=self._frame())
        self.on_msg(self._on_request)

    def _frame(self) -> dict[str, Any]:
        page, pictures = self._screen.page(), {}

        def by_key(image: re.Match[str]) -> str:
            """Each picture crosses the network once."""
            key = blake2b(image[2].encode(), digest_size=8).hexdigest()
            if key not in self._sent:
                pictures[key] = image[2]
            return f'<img {image[1]}data-picture="{key}"'

        html = _PICTURE.sub(by_key, page.html)
        self._sent |= pictures.keys()
        self._serial += 1
        words = {
            "lost": _("The connection is lost. Ask your teacher."),
            "reload": _("Reload"),
            "close": _("OK"),
        }
        extras = {"html": html, "pictures": pictures, "serial": self._serial, "words": words}
        self._turn = page.turn
        return page._asdict() | extras

    def _on_request(self, _widget: object, request: object, _buffers: object) -> None:
        match request:
            case {"do": str(do), "value": str(value), "turn": str(turn)}:
                pass
            case _:
                return
        try:
            if do == "redraw":
                self._sent.clear()
            elif turn == self._turn:
                self._screen.act(do, value)
            self.frame = self._frame()
        except Exception:
            if self.raise_errors:
                raise
            # Anything printed would be sent to the browser, and a traceback may hold the secret.
            log_trouble(traceback.format_exc())
            self._serial += 1
            trouble = _("Something went wrong. Please try that again.")
            self.frame = self.frame | {"serial": self._serial, "trouble": trouble}

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Traits are output only, so whatever a browser writes to them is ignored."""

    def __repr__(self) -> str:
        return f"<ikyd: {self._screen.title}>"
