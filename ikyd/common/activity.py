"""An activity is its set-up and a log of moves. Its state is a pure function of the two."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")
Move_contra = TypeVar("Move_contra", contravariant=True)
# What is ticked or typed but not yet a move, as the actions and values that would bring it back.
Presses = Sequence[tuple[str, str]]


class Setup(Protocol[State, Move_contra]):
    """A set-up is a lesson or a game as it was dealt, before any move."""

    @property
    def moves(self) -> object:
        """Returns the union of its moves' classes, each of which is a Record."""

    def start(self) -> State: ...

    def apply(self, state: State, move: Move_contra) -> State:
        """Returns the state after a move. It raises an IkydError if the move is not allowed."""


@dataclass(frozen=True)
class Activity(Generic[State, Move]):
    """An activity is immutable, so a refused move changes nothing."""

    setup: Setup[State, Move]
    log: tuple[Move, ...]
    state: State

    @classmethod
    def replay(cls, setup: Setup[State, Move], log: Iterable[Move] = ()) -> Activity[State, Move]:
        activity = cls(setup, (), setup.start())
        for move in log:
            activity = activity.play(move)
        return activity

    def play(self, move: Move) -> Activity[State, Move]:
        return Activity(self.setup, (*self.log, move), self.setup.apply(self.state, move))


class Journal(Protocol[Move]):
    """A journal is where a log is kept. Other devices may add to it too."""

    # The drafts, by the place in the activity where each was made.
    drafts: Mapping[int, Presses]
    # Whether reading stopped at a move that can't be played.
    is_cut_short: bool

    def caught_up(self, activity: Activity[State, Move]) -> Activity[State, Move]:
        """Returns the activity after any moves in the journal that it has not yet played."""

    def add(self, count: int, moves: Sequence[Move]) -> None:
        """Keeps all the moves, right after the log's first `count`, or keeps none and raises an IkydError."""


class Running(Generic[State, Move]):
    """This is an activity in progress. With a journal, a move counts only once it is kept there."""

    def __init__(self, setup: Setup[State, Move]) -> None:
        self.activity: Activity[State, Move] = Activity.replay(setup)
        self.journal: Journal[Move] | None = None
        self.settle()

    @property
    def state(self) -> State:
        return self.activity.state

    def play(self, move: Move) -> None:
        """Makes a move, and then those that follow from it."""
        self._advance(self.activity.play(move))

    def settle(self) -> None:
        """Makes the moves that are due."""
        self._advance(self.activity)

    def follow(self, journal: Journal[Move]) -> None:
        """Replays the activity from the journal's log, and keeps every later move in that journal."""
        self.activity = journal.caught_up(Activity.replay(self.activity.setup))
        self.journal = journal

    def catch_up(self) -> bool:
        """Takes in the moves that were made elsewhere, and says whether there were any."""
        before = self.activity
        if self.journal:
            self.activity = self.journal.caught_up(before)
        return self.activity is not before

    def _advance(self, activity: Activity[State, Move]) -> None:
        """Plays the moves that are due, stores all that are new, and only then adopts the activity."""
        while move := self._due(activity.state):
            activity = activity.play(move)
        count = len(self.activity.log)
        new_moves = activity.log[count:]
        if self.journal and new_moves:
            self.journal.add(count, new_moves)
        self.activity = activity

    def _due(self, state: State) -> Move | None:
        """Returns the move that follows at once, if there is one."""
        return None
