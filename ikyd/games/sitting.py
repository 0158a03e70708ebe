"""What a game in progress is, in either game: its log, its seats, and its seeded chance."""

from typing import Literal

from ikyd.games.dealing import Deal, Dice
from ikyd.games.options import Options
from ikyd.games.seats import Seat
from ikyd.logic.activity import Move, Running, Setup, State

# A player's seat, the Rule Keeper or Knower, or None for an onlooker.
Who = int | Literal["keeper"] | None


class Sitting(Running[State, Move]):
    """After each move it makes those of chance, and of a computer Keeper."""

    def __init__(self, game: Setup[State, Move], options: Options, dice: Dice) -> None:
        self.options, self.dice = options, dice
        super().__init__(game)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.options.seats

    @property
    def deal(self) -> Deal:
        raise NotImplementedError

    @property
    def mover(self) -> Who:
        """Who is to move, where that is one seat."""
        raise NotImplementedError

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None until the game has ended."""
        raise NotImplementedError

    @property
    def awaits_computer(self) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        """Makes the move of the computer whose turn it is."""
        raise NotImplementedError
