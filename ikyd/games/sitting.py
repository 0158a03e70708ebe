"""What a game in progress is, in either game: its log, its seats, and its seeded chance."""

from typing import Generic

from ikyd.games.dealing import Dice
from ikyd.games.options import Options
from ikyd.logic.activity import Activity, Move, Setup, State


class Sitting(Generic[State, Move]):
    def __init__(self, game: Setup[State, Move], options: Options, dice: Dice) -> None:
        self.options, self.seats, self._dice = options, options.seats, dice
        self.activity: Activity[State, Move] = Activity.replay(game)
        self._settle()

    @property
    def state(self) -> State:
        return self.activity.state

    def play(self, move: Move) -> None:
        """Makes a move, and then those of chance and of a computer Keeper that follow from it."""
        self.activity = self.activity.play(move)
        self._settle()

    def _settle(self) -> None:
        while move := self._due(self.state):
            self.activity = self.activity.play(move)

    def _due(self, state: State) -> Move | None:
        """The move that follows at once, if there is one."""
        raise NotImplementedError
