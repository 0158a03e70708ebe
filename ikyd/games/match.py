"""A game in progress: its log, its seats, and its seeded chance."""

from typing import Literal

from ikyd.common.activity import Move, Running, Setup, State
from ikyd.common.chance import Dice
from ikyd.games.dealing import Deal
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.games.seats import Seat
from ikyd.rules.rule import Rule

# A player's seat, the Rule Keeper or Knower, or None for an onlooker.
Who = int | Literal["keeper"] | None
# The secrets that were chosen, or none to have them drawn, or else a whole earlier deal.
Secrets = tuple[Rule, ...] | Deal


class Match(Running[State, Move]):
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
        self.play(self.computer_move())

    def computer_move(self) -> Move:
        """The move of the computer whose turn it is."""
        raise NotImplementedError

    def review(self) -> Review:
        raise NotImplementedError

    def rulings(self) -> dict[str, dict[str, tuple[str, Move]]]:
        """The moves by which a teacher may overrule: under each heading, by a key, each with its words."""
        return {}
