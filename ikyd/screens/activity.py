"""Every activity has an entry in the registry, a context to be opened with, and a screen for its log."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, NamedTuple

from ikyd.classroom.kinds.kind import WorkKind
from ikyd.classroom.session import Session
from ikyd.common.activity import Move, Presses, Running, State
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules.deck import Deck
from ikyd.screens.screen import DisplayOptions, Download, Screen
from ikyd.teaching.answers.rule_box import RefusedInBox
from ikyd.teaching.library import Library


class Context(NamedTuple):
    """An activity is opened with a context: whose work it is, what it can use, and how it is shown."""

    session: Session
    library: Library
    display: DisplayOptions


class SoloGame(NamedTuple):
    """A solo game has no seats or options, so `ikyd.play` gives it only a deck and a seed."""

    usual_deck: str
    # Its arguments are the context, the key of the work, the deck and the dice.
    open: Callable[[Context, str, Deck, Dice], Screen]


class ActivitySpec(NamedTuple):
    """This is an activity's entry in the registry, which says how to list it and how to open it."""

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
    # The key of its strand on the home page. See shelves.py.
    strand: str = "games"
    # The key of a second shelf that lists it, so long as that has anything else.
    also_on: str = ""
    # The kinds of work that it stores, apart from lessons.
    kinds: tuple[WorkKind, ...] = ()
    # With this, `ikyd.play` opens it by the last part of its key.
    solo_game: SoloGame | None = None
    # A published page holds NumPy only if something in it needs that.
    needs_numpy: bool = False
    # The keys under which the activities inside it store their work. They get no tiles of their own.
    holds: tuple[str, ...] = ()


class ActivityScreen(Screen, Generic[State, Move]):
    """This kind of screen shows a log of moves, to which other devices may add."""

    def __init__(self, running: Running[State, Move], display: DisplayOptions) -> None:
        super().__init__(display)
        self.running = running
        self._unread = ""
        # The length of the log when this screen last looked at it.
        self._moves = len(running.activity.log)
        if running.journal and running.journal.is_cut_short:
            self.notice = _(
                "One of your saved moves was damaged. Your work before it is here. Go on from there."
            )

    @property
    def presses(self) -> Presses:
        """Returns the presses that would bring back whatever is ticked or typed toward the next move."""
        return ()

    @property
    def drafts(self) -> Mapping[int, Presses]:
        """Returns the presses to save, by the place in the activity where they were made."""
        presses = self.presses
        return {len(self.running.activity.log): presses} if presses else {}

    @property
    def saved_drafts(self) -> Mapping[int, Presses]:
        return self.running.journal.drafts if self.running.journal else {}

    def take_up_draft(self) -> None:
        """Brings back whatever was ticked or typed toward the next move, before the page was reloaded."""
        self.press_again(self.saved_drafts.get(len(self.running.activity.log), ()))

    def press_again(self, presses: Presses) -> None:
        """Repeats saved presses, and skips any that no longer work."""
        for do, value in presses:
            with suppress(IkydError):
                if handler := self._handler(do):
                    handler(value)

    def act(self, do: str, value: str) -> Download | None:
        file = super().act(do, value)
        if self.running.journal:
            self.running.journal.drafts = self.drafts
        return file

    def refused_in_box(self, error: RefusedInBox) -> None:
        super().refused_in_box(error)
        self._unread = error.unread

    def take_unread(self) -> str:
        text, self._unread = self._unread, ""
        return text

    def play(self, move: Move) -> None:
        self.running.play(move)
        self._moves = len(self.running.activity.log)

    def refresh(self) -> bool:
        has_news = self.running.catch_up()
        moves_before = self._moves
        self._moves = len(self.running.activity.log)
        # After damage, another device may have replaced the last moves with as many others.
        has_moved = has_news or moves_before != self._moves
        if has_moved:
            self.moved_elsewhere()
        return has_moved

    def moved_elsewhere(self) -> None:
        """Brings the screen up to date with moves that it did not make itself."""
        self.new_turn("")
