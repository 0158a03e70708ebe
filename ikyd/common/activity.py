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
    """A lesson or a game, as it was dealt."""

    @property
    def moves(self) -> object:
        """The union of its moves' classes, each a Record."""

    def start(self) -> State: ...

    def apply(self, state: State, move: Move_contra) -> State:
        """The state after a move. Raises an IkydError if the move is not allowed."""


@dataclass(frozen=True)
class Activity(Generic[State, Move]):
    """Immutable, so a refused move changes nothing."""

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
    """Where a log is kept. Other devices may add to it too."""

    # By the place in the activity where each was made.
    drafts: Mapping[int, Presses]
    # Whether reading stopped at a move that can't be played.
    is_cut_short: bool

    def caught_up(self, activity: Activity[State, Move]) -> Activity[State, Move]:
        """With the moves that follow those it has."""

    def add(self, count: int, moves: Sequence[Move]) -> None:
        """Keeps all of them, right after the first `count`, or else none and raises an IkydError."""


class Running(Generic[State, Move]):
    """An activity in progress. With a journal, a move counts only once it is kept there."""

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
        """From now on, the log is the journal's."""
        self.activity, self.journal = journal.caught_up(Activity.replay(self.activity.setup)), journal

    def catch_up(self) -> bool:
        """Takes in the moves that were made elsewhere, and says whether there were any."""
        before = self.activity
        self.activity = self.journal.caught_up(before) if self.journal else before
        return self.activity is not before

    def _advance(self, activity: Activity[State, Move]) -> None:
        while move := self._due(activity.state):
            activity = activity.play(move)
        count = len(self.activity.log)
        if self.journal and activity.log[count:]:
            self.journal.add(count, activity.log[count:])
        self.activity = activity

    def _due(self, state: State) -> Move | None:
        """The move that follows at once, if there is one."""
        return None
