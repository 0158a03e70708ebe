"""An activity is its set-up and a log of moves. Its state is a pure function of the two."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")
Move_contra = TypeVar("Move_contra", contravariant=True)


class Setup(Protocol[State, Move_contra]):
    """A lesson or a game, as it was dealt."""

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
