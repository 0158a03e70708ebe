"""Every screen keeps this contract, which covers its turn, its notice, its child and its actions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.tex.typesetting import aloud
from ikyd.common.translation import _
from ikyd.drawing.pages import page
from ikyd.inference.panel import PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.teaching.answers.rule_box import RefusedInBox

if TYPE_CHECKING:
    import pandas as pd

    from ikyd.classroom.homework.signing import Signer


class Page(NamedTuple):
    """A page is a screen as it was drawn at one moment."""

    html: str
    turn: str
    # The data-focus or data-key of the element that takes the keyboard when the turn changes, if one does.
    focus: str
    # What a screen reader says when the page arrives.
    announcement: str


class Standing(NamedTuple):
    """A standing tells a widget's traits where an activity stands. It tells no more than the page does."""

    step: int
    hypotheses: Remaining | tuple[Remaining, ...] | None
    # This is a new object after each move, so a widget can tell when the answers may have changed.
    version: object
    answers: Callable[[], pd.DataFrame]
    # Where Python may set the step, these are the last step allowed and the function that goes to a step.
    last: int = 0
    go_to: Callable[[int], None] | None = None


class Download(NamedTuple):
    """A handler returns a download to make the browser save a file."""

    name: str
    content: bytes


class Confirm(NamedTuple):
    """This is a question that must be answered before anything else is done. A yes calls `then`."""

    title: str
    text: str
    yes: str
    then: Callable[[], object]
    no: str = _("No, go back")
    icon: str = ""


@dataclass
class DisplayOptions:
    """These options say how this device shows an activity. They outlast any one game."""

    whole_class: bool = False
    may_project: bool = True
    # The label of the button that leaves the activity, if there is such a button.
    home: str = ""
    # That button's label at the end of a lesson, if it differs.
    home_at_the_end: str = ""
    panel: PanelMode = "count"
    has_lobby: bool = True
    # Whether a step's answer is shown on request, since a kiosk has no teacher to help whoever is stuck.
    may_give_up: bool = False
    # On a published page, whose frame answers the Hand in button, the student's token.
    hands_in_as: str = ""
    # In a notebook, what makes the files that a lesson hands in.
    signer: Signer | None = None
    # Whether the player has already seen how to play.
    knows_how: bool = False
    shows_bits: bool = False


Handler = Callable[[str], Download | Confirm | None]
# The actions that say yes and no to a Confirm.
_YES_OR_NO = ("confirm", "stay")


class Screen:
    """A screen draws a page, and has a handler for each action that the page offers.

    The action "start-line" calls `on_start_line` with the request's value, which may be any text. An
    IkydError in a handler becomes the notice. A child is drawn in its parent's place, and acts first.
    """

    title = ""
    # These actions serve while there is a child, and the others while there is none.
    child_actions: ClassVar[tuple[str, ...]] = ()
    # Whether the template is drawn round the child, which it gets as `inner`.
    wraps_child: ClassVar[bool] = False
    # Whether it can change with no press, as when a teacher or another player does something.
    is_live: ClassVar[bool] = False
    # If this is the outermost screen, it also gets these actions when they are made in an inset.
    hears_from_insets: ClassVar[tuple[str, ...]] = ()

    def __init__(self, display: DisplayOptions | None = None) -> None:
        self.display = display or DisplayOptions()
        self.child: Screen | None = None
        self.confirm: Confirm | None = None
        self.notice = self.announcement = ""
        self.focus = "heading"
        self._turn = 0

    @property
    def turn(self) -> str:
        """Returns a mark that changes when the screen moves on. A request with an older mark is too late."""
        return f"{self._turn}/{self.child.turn}" if self.child else str(self._turn)

    def new_turn(self, focus: str = "heading") -> None:
        """Moves the screen on, so that presses on the old page are dropped. `focus` takes the keyboard."""
        self._turn = self._turn + 1
        self.focus = focus

    def show(self, child: Screen | None, focus: str = "heading") -> None:
        """Shows a child in this screen's place. With None, this screen shows itself again."""
        if child is not self.child:
            self.child = child
            self.new_turn(focus)

    @property
    def innermost(self) -> Screen:
        """Returns the screen at the end of the chain of children, which may be this screen."""
        return self.child.innermost if self.child else self

    @property
    def insets(self) -> Mapping[str, Callable[[], Screen]]:
        """Returns what opens each screen that is live within the page, by the `data-inset` of its slot.

        An inset has its own turn and dialogs, and is drawn by itself. No name is used for a second screen.
        """
        return self.child.insets if self.child else {}

    @property
    def is_covered(self) -> bool:
        """Says whether a dialog lies over the page, so that its insets take no presses."""
        return bool(self.confirm or (self.child and self.child.is_covered))

    @property
    def template(self) -> str:
        raise NotImplementedError

    def names(self) -> dict[str, object]:
        """Returns what the template needs, besides the title, display, turn, notice, confirm and inner."""
        return {}

    def page(self) -> Page:
        """Draws this screen, or its child, or this screen round its child."""
        inner = self.child.page() if self.child else None
        if inner and not self.wraps_child:
            return inner._replace(turn=self.turn)
        html = self._html(inner.html if inner else None)
        if inner and not self.confirm:
            return inner._replace(html=html, turn=self.turn)
        focus = "stay" if self.confirm else self.focus
        return Page(html, self.turn, focus, aloud(self.notice or self.announcement))

    def _html(self, inner: str | None = None, **changes: object) -> str:
        usual = {"title": self.title, "display": self.display, "turn": self._turn, "notice": self.notice}
        return page(self.template, confirm=self.confirm, inner=inner, **(usual | self.names() | changes))

    def saved_html(self) -> str:
        """Returns the page for a notebook's saved picture, which must not have a name or code on it."""
        return self.page().html

    @property
    def parts(self) -> Sequence[object]:
        """Returns the objects whose handlers serve just now, such as this screen, a draft or a tab."""
        return (self,)

    def _handler(self, do: str) -> Handler | None:
        """Returns this screen's own handler for an action, if one serves just now."""
        if self.confirm and do in _YES_OR_NO:
            return lambda _value: self._answer(yes=do == "confirm")
        if self.child and do not in self.child_actions:
            return None
        if not self.child and do in self.child_actions:
            return None
        name = f"on_{do.replace('-', '_')}"
        return next((getattr(part, name) for part in self.parts if hasattr(part, name)), None)

    def knows(self, do: str) -> bool:
        """Says whether this screen, or any screen inside it, has a handler for an action."""
        return bool(self._handler(do) or (self.child and self.child.knows(do)))

    def allows(self, do: str) -> bool:
        """Says whether one of this screen's own actions may do anything just now."""
        return True

    def most_characters(self, do: str) -> int:
        """Returns how long an action's value may be."""
        return MAX_LENGTH

    def act(self, do: str, value: str) -> Download | None:
        """Carries out an action, here or in the child, and returns any file for the browser to save."""
        self.notice = self.announcement = self.innermost.notice = ""
        if self.child and not self.confirm and self.child.knows(do):
            return self.child.act(do, value)
        handler = self._handler(do)
        if handler is None:
            return None
        is_allowed = (do in _YES_OR_NO) if self.confirm else self.allows(do)
        if not is_allowed:
            return None
        try:
            result = handler(value)
        except RefusedInBox as error:
            self.refused_in_box(error)
            return None
        except IkydError as error:
            self.innermost.notice = str(error)
            return None
        if isinstance(result, Download):
            return result
        self.ask(result)
        return None

    def refused_in_box(self, error: RefusedInBox) -> None:
        """Announces why a typed rule was refused. Its box shows the reason, so there is no notice."""
        self.announcement = str(error)
        if error.is_handed_over:
            # The second half of a double press must not commit to a part of the rule.
            self.new_turn()

    def take_unread(self) -> str:
        """Returns any text that the last press could not read and a teacher may see, and forgets it."""
        return ""

    def ask(self, question: Confirm | None) -> None:
        if question:
            self.confirm = question
            self.new_turn(self.focus)

    def _answer(self, *, yes: bool) -> None:
        question = self.confirm
        self.confirm = None
        self.new_turn(self.focus or "heading")
        if question and yes:
            question.then()

    def refresh(self) -> bool:
        """Takes in what has happened elsewhere, and says whether the page may have changed."""
        return bool(self.child and self.child.refresh())

    def watch(self, redraw: Callable[[], None]) -> None:
        """Takes a function to call whenever another widget of the same kernel changes this screen."""

    def standing(self) -> Standing | None:
        """Returns where the activity on show stands, or None if no activity is on show."""
        return self.child.standing() if self.child else None

    def heartbeat(self, cookie: str) -> None:
        """Hears that a served page is still open, with the cookie that holds its seat."""

    def enter(self, *, whole_class: bool) -> None:
        """Gets ready to be shown, when someone opens this activity from the home page."""
        self.display.whole_class = whole_class

    @property
    def is_under_way(self) -> bool:
        """Says whether the activity has been begun and not finished."""
        return False

    @property
    def is_wiped(self) -> bool:
        """Says whether nothing that was shown before may be kept, as between a kiosk's visitors."""
        return bool(self.child and self.child.is_wiped)

    def wants_file(self, name: str, size: int, count: int) -> bool:
        """Says whether the browser should send a file, which is one of `count` that were chosen together."""
        return False

    def receive(self, name: str, data: bytes) -> None:
        """Takes a file that was uploaded or pasted."""


def whole_number(text: str) -> int:
    """Returns the number that up to nine plain digits spell, or -1 for any other text."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1
