"""One widget serves every screen. It carries a Presenter's messages to the browser, and requests back."""

from __future__ import annotations

import asyncio
import json
import logging
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any
from uuid import uuid4

import msgspec
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display, update_display
from ipywidgets.widgets.widget import Widget
from ipywidgets.widgets.widget_box import Box
from traitlets import Dict, Unicode

from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings
from ikyd.common.translation import _
from ikyd.drawing.stills import still
from ikyd.drawing.templating import STUDENT_STYLES, TEACHER_STYLES, script, styles
from ikyd.screens.presenter import Message, Presenter, log
from ikyd.screens.screen import Screen

_POLL_SECONDS = 0.25
# A kernel that went on sending to a page that has gone would never be culled.
_QUIET_SECONDS = 90
_COUNT = count(1)
_UNKEPT = _(
    "This work will be lost when the kernel stops. To keep it, save the notebook, and open it in JupyterLab "
    "or VS Code."
)


class _Terminal(logging.Handler):
    """This handler writes to the server's terminal, past the streams that a kernel sends to its browser."""

    def emit(self, record: logging.LogRecord) -> None:
        original = getattr(sys.stderr, "_original_stdstream_copy", 2)
        with open(original, "w", encoding="utf-8", closefd=False) as terminal:
            print(self.format(record), file=terminal)


log.addHandler(_Terminal())
log.propagate = False


class Window(AnyWidget):
    """A window shows an ikyd screen in JupyterLab or Voila."""

    _esm = script("widget/widget.js")
    _css = styles(*STUDENT_STYLES)
    frame = Dict().tag(sync=True)
    own_id = Unicode().tag(sync=True)
    picture_id = Unicode().tag(sync=True)
    # The widget that a cell displayed, which is this one or a box that holds it.
    outer_id = Unicode().tag(sync=True)
    # What is said above the screen, where its work can't be kept.
    warning = Unicode().tag(sync=True)

    def __init__(self, screen: Screen, *, has_work: bool = True) -> None:
        """`has_work` is False for a screen with nothing that a notebook would keep."""
        self._presenter = Presenter(screen)
        self._last_heard = 0.0
        self._watching: asyncio.Task[None] | None = None
        # The moment that the window's still picture shows, once it has left one.
        self._pictured: object = None
        own_id = uuid4().hex
        self._settings = Settings.from_environment()
        # JupyterLab has many notebooks on one page. Elsewhere a count will do, and keeps outputs repeatable.
        picture_id = own_id if self._settings.notebook else str(next(_COUNT))
        will_lose_work = has_work and not (self._settings.notebook or self._settings.is_app)
        super().__init__(
            frame=self._presenter.frame,
            model_id=own_id,
            own_id=own_id,
            picture_id=picture_id,
            warning=_UNKEPT if will_lose_work and not screen.display.whole_class else "",
        )
        self.on_msg(self._on_request)
        screen.watch(self._poll)
        if self._settings.is_for_booklet:
            # A trait reaches whoever runs the notebook from inside any box, and has the window's last state.
            self.add_traits(for_booklet=Dict().tag(sync=True))
            self._offer_recipe()

    def _offer_recipe(self) -> None:
        """Gives a booklet the window's recipe, or else its still picture and why it has no recipe."""
        from ikyd.screens.booklets.recipes import RECIPE_TYPE
        from ikyd.screens.launch import recipe_of

        self._pictured = self._moment()
        screen = self._presenter.screen
        offer: dict[str, object]
        try:
            offer = {"data": {RECIPE_TYPE: json.loads(msgspec.json.encode(recipe_of(screen)))}}
        except IkydError as error:
            offer = {"data": {"text/html": still(screen.saved_html())}, "why": str(error)}
        self.set_trait("for_booklet", offer)

    def _on_request(self, _widget: object, request: object, buffers: Sequence[memoryview]) -> None:
        if isinstance(request, dict) and "has" in request:
            # A browser says which frame it has once it can hear us. It may have missed some before that.
            if request["has"] != self.frame["serial"]:
                self.send_state()
            return
        self._last_heard = time.monotonic()
        if self._presenter.screen.is_live and (self._watching is None or self._watching.done()):
            with suppress(RuntimeError):  # Outside a kernel there is no event loop.
                self._watching = asyncio.get_running_loop().create_task(self._watch())
        self._deliver(self._presenter.handle(request, buffers))

    async def _watch(self) -> None:
        """Sends the browser any change that was made elsewhere, until the browser has gone quiet."""
        while time.monotonic() - self._last_heard < _QUIET_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            self._poll()

    def _poll(self) -> None:
        self._deliver(self._presenter.poll())

    def _deliver(self, messages: list[Message]) -> None:
        for content, buffers in messages:
            if "frame" in content:
                self.frame = content["frame"]
            else:
                self.send(content, list(buffers))
        if any("frame" in message.content for message in messages):
            self._drawn()

    def _drawn(self) -> None:
        """Updates the still picture after a new frame, if the screen has moved on since it was taken."""
        if self._pictured is None or self._pictured == self._moment():
            return
        if self._settings.is_for_booklet:
            self._offer_recipe()
        else:
            self._pictured = self._moment()
            update_display(self._picture(), raw=True, display_id=self.own_id)

    def _moment(self) -> object:
        """Returns a value that changes with a move, but not with each tick or key."""
        return self.frame["turn"]

    def _picture(self) -> dict[str, str]:
        """Returns a still picture of the screen, which is shown wherever the widget can't be."""
        html = self._presenter.screen.saved_html()
        return {"text/html": still(html, self.picture_id), "text/plain": repr(self)}

    def leave_picture(self, outer: Widget) -> None:
        """Displays the window's still picture. `outer` is the widget that the cell displayed.

        The picture has an output of its own, since updating the widget's output would rebuild the view and
        lose the focus.
        """
        self.outer_id = outer.model_id
        if self._settings.is_app:
            # An app needs no picture, but web/widget/recovering.js finds the widget's output by this mark.
            display({"text/html": f'<span class="picture-of-{self.picture_id}"></span>'}, raw=True)
        elif not self._settings.is_for_booklet:
            self._pictured = self._moment()
            display(self._picture(), raw=True, display_id=self.own_id)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        return data | self._picture(), metadata

    def _ipython_display_(self) -> None:
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        show_with_pictures(self, data, metadata)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignores whatever a browser writes to the traits, since they are output only."""

    def __repr__(self) -> str:
        return f"<ikyd: {self._presenter.screen.title}>"


class TeacherWindow(Window):
    """This window also has the styles of the teacher's screens."""

    _css = styles(*STUDENT_STYLES, *TEACHER_STYLES)


def _windows_in(widget: Widget) -> list[Window]:
    if isinstance(widget, Window):
        return [widget]
    return [window for child in getattr(widget, "children", ()) for window in _windows_in(child)]


def show_with_pictures(widget: Widget, data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Displays a widget, and then a still picture of each window in it."""
    # Where the widget can't be shown, its pictures stand for it, and not its repr.
    display(data | {"text/html": "<span></span>"}, raw=True, metadata=metadata)
    for window in _windows_in(widget):
        window.leave_picture(widget)


def _show_layout(box: Box) -> None:
    """Displays a box that holds windows, so that each of them leaves its picture."""
    if not _windows_in(box):
        raise NotImplementedError  # IPython then displays it as usual.
    show_with_pictures(box, box._repr_mimebundle_() | {"text/plain": f"<{type(box).__name__}>"}, {})


# A widget inside a layout is never displayed itself.
if (shell := get_ipython()) and shell.display_formatter:
    shell.display_formatter.ipython_display_formatter.for_type(Box, _show_layout)
