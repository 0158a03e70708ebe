"""The contract of every screen: its turn, its notice, its child, and its actions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.drawing.pages import page
from ikyd.inference.panel import PanelMode
from ikyd.inference.remaining import Remaining

if TYPE_CHECKING:
    import pandas as pd


class Page(NamedTuple):
    html: str
    turn: str
    # The data-focus or data-key of the element that takes the keyboard when the turn changes, if one does.
    focus: str
    # For a screen reader.
    announcement: str


class Standing(NamedTuple):
    """Where an activity stands, for its widget's traits. It tells no more than its page does."""

    step: int
    hypotheses: Remaining | tuple[Remaining, ...] | None
    # Whatever is a new object after each move.
    version: object
    answers: Callable[[], pd.DataFrame]
    # If its step can be set: the last one that it can be set to, and how.
    last: int = 0
    go_to: Callable[[int], None] | None = None


class Download(NamedTuple):
    """A file for the browser to save."""

    name: str
    content: bytes


class Confirm(NamedTuple):
    """A question that must be answered before anything else. A yes calls `then`."""

    title: str
    text: str
    yes: str
    then: Callable[[], object]
    no: str = _("No, go back")
    icon: str = ""


@dataclass
class DisplayOptions:
    """How this device shows an activity. It outlasts any one game."""

    whole_class: bool = False
    may_project: bool = True
    # What the way out is called, if there is one.
    home: str = ""
    # What it is called at the end of a lesson, if that differs.
    home_at_the_end: str = ""
    panel: PanelMode = "count"
    has_lobby: bool = True
    # Where work can be handed in, the random text that tells this student's files from the others'.
    hands_in_as: str = ""
    knows_how: bool = False
    shows_bits: bool = False


Handler = Callable[[str], Download | Confirm | None]


class Screen:
    """The action "start-line" calls `on_start_line` with the request's value, which may be any text.

    An IkydError in a handler becomes the notice. A child is drawn in its parent's place, and acts first.
    """

    title = ""
    # These actions serve while there is a child, and the others while there is none.
    child_actions: ClassVar[tuple[str, ...]] = ()
    # Whether the template is drawn round the child, which it gets as `inner`.
    wraps_child: ClassVar[bool] = False
    # Whether it can change with no press, as when a teacher or another player does something.
    is_live: ClassVar[bool] = False

    def __init__(self, display: DisplayOptions | None = None) -> None:
        self.display = display or DisplayOptions()
        self.child: Screen | None = None
        self.confirm: Confirm | None = None
        self.notice = self.announcement = ""
        self.focus, self._turn = "heading", 0

    @property
    def turn(self) -> str:
        """It changes when the screen moves on. A request that was made before that is too late."""
        return f"{self._turn}/{self.child.turn}" if self.child else str(self._turn)

    def new_turn(self, focus: str = "heading") -> None:
        self._turn, self.focus = self._turn + 1, focus

    def show(self, child: Screen | None, focus: str = "heading") -> None:
        if child is not self.child:
            self.child = child
            self.new_turn(focus)

    @property
    def innermost(self) -> Screen:
        return self.child.innermost if self.child else self

    @property
    def template(self) -> str:
        raise NotImplementedError

    def names(self) -> dict[str, object]:
        """What its template needs, besides the title, display, turn, notice, confirm and inner."""
        return {}

    def page(self) -> Page:
        inner = self.child and self.child.page()
        if inner and not self.wraps_child:
            return inner._replace(turn=self.turn)
        usual = {"title": self.title, "display": self.display, "turn": self._turn, "notice": self.notice}
        html = page(self.template, confirm=self.confirm, inner=inner and inner.html, **usual | self.names())
        if inner and not self.confirm:
            return inner._replace(html=html, turn=self.turn)
        return Page(html, self.turn, "stay" if self.confirm else self.focus, self.notice or self.announcement)

    @property
    def parts(self) -> Sequence[object]:
        """Whatever has handlers just now, such as a draft or a tab."""
        return (self,)

    def _handler(self, do: str) -> Handler | None:
        if self.confirm and do in ("confirm", "stay"):
            return lambda _value: self._answer(yes=do == "confirm")
        name = f"on_{do.replace('-', '_')}"
        parts = self.parts if bool(self.child) == (do in self.child_actions) else ()
        return next((getattr(part, name) for part in parts if hasattr(part, name)), None)

    def knows(self, do: str) -> bool:
        return bool(self._handler(do) or (self.child and self.child.knows(do)))

    def allows(self, do: str) -> bool:
        """Whether one of its own actions does anything just now."""
        return True

    def act(self, do: str, value: str) -> Download | None:
        self.notice = self.announcement = self.innermost.notice = ""
        if self.child and not self.confirm and self.child.knows(do):
            return self.child.act(do, value)
        handler = self._handler(do)
        if handler is None or not (do in ("confirm", "stay") if self.confirm else self.allows(do)):
            return None
        try:
            result = handler(value)
        except IkydError as error:
            self.innermost.notice = str(error)
            return None
        if isinstance(result, Download):
            return result
        self.ask(result)
        return None

    def ask(self, question: Confirm | None) -> None:
        if question:
            self.confirm = question
            self.new_turn(self.focus)

    def _answer(self, *, yes: bool) -> None:
        asked, self.confirm = self.confirm, None
        self.new_turn(self.focus or "heading")
        if asked and yes:
            asked.then()

    def refresh(self) -> bool:
        """Takes in what has happened elsewhere, and says whether the page may have changed."""
        return bool(self.child and self.child.refresh())

    def standing(self) -> Standing | None:
        return self.child.standing() if self.child else None

    def heartbeat(self, cookie: str) -> None:
        """Hears that a served page is still open, with the cookie that holds its seat."""

    def enter(self, *, whole_class: bool) -> None:
        """Comes in from the home page."""
        self.display.whole_class = whole_class

    @property
    def is_under_way(self) -> bool:
        return False

    def wants_file(self, name: str, size: int, count: int) -> bool:
        """Asked before a file is sent. It is one of `count` that were chosen together."""
        return False

    def receive(self, name: str, data: bytes) -> None:
        """Takes a file that was uploaded or pasted."""


def whole_number(text: str) -> int:
    """-1 for anything else."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1
