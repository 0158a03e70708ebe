"""What every activity has: its entry in the registry, what it is opened with, and a screen for its log."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from ikyd.classroom.session import Session
from ikyd.common.activity import Move, Running, State
from ikyd.common.chance import Dice
from ikyd.common.translation import _
from ikyd.files.library import Library
from ikyd.rules.cards import Card
from ikyd.screens.screen import DisplayOptions, Screen


class Context(NamedTuple):
    session: Session
    library: Library
    display: DisplayOptions


class Exhibit(NamedTuple):
    """An activity in a kiosk: some cards to invite with, and how each visit begins."""

    title: str
    cards: tuple[Card, ...]
    begin: Callable[[Dice, DisplayOptions], Screen]


class ActivitySpec(NamedTuple):
    # Its work is stored under this. A file's name has no slash, so no lesson can take another's key.
    key: str
    title: str
    picture: str
    idea: str
    facts: str
    open: Callable[[Context], Screen]
    # What its button says. It has none if its work is in a notebook.
    verb: str = _("Open")
    ages: tuple[int, int] | None = None
    exhibit: Callable[[Library], Exhibit] | None = None


class ActivityScreen(Screen, Generic[State, Move]):
    """Shows a log of moves, to which other devices may add."""

    def __init__(self, running: Running[State, Move], display: DisplayOptions) -> None:
        super().__init__(display)
        self.running, self._moves = running, len(running.activity.log)

    def play(self, move: Move) -> None:
        self.running.play(move)
        self._moves = len(self.running.activity.log)

    def refresh(self) -> bool:
        self.running.catch_up()
        before, self._moves = self._moves, len(self.running.activity.log)
        if before != self._moves:
            self.moved_elsewhere()
        return before != self._moves

    def moved_elsewhere(self) -> None:
        self.new_turn("")
