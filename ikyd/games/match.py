"""A game in progress: its log, its seats, and its seeded chance."""

from collections.abc import Iterator
from typing import Literal

from ikyd.common.activity import Move, Running, Setup, State
from ikyd.common.chance import Dice
from ikyd.games.bots import PlayerView
from ikyd.games.choices import PlayerChoice
from ikyd.games.dealing import Deal
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.games.seats import Player
from ikyd.rules.rule import Rule

# A player's seat, the Rule Keeper or Knower, or None for an onlooker.
Mover = int | Literal["keeper"] | None
# The secrets that were chosen, or none to have them drawn, or else a whole earlier deal.
Secrets = tuple[Rule, ...] | Deal


class Match(Running[State, Move]):
    """After each move it makes those of chance, and of a computer Keeper."""

    def __init__(self, game: Setup[State, Move], options: Options, dice: Dice) -> None:
        self.options, self.dice = options, dice
        super().__init__(game)

    @property
    def seats(self) -> tuple[Player, ...]:
        return self.options.seats

    @property
    def deal(self) -> Deal:
        raise NotImplementedError

    @property
    def mover(self) -> Mover:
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
        seat = self.mover
        if not isinstance(seat, int) or seat not in self.options.bots:
            return self._built_in_move()
        bot, number = self.options.bots[seat], self.moves_of(seat) + 1
        move: Move = bot.move(self.player_view(seat), number, str(self.dice.seed), self.activity.play)
        return move

    def _built_in_move(self) -> Move:
        raise NotImplementedError

    def belief(self, seat: int) -> str:
        """What a learner says that it thinks. Empty for anyone else."""
        raise NotImplementedError

    def moves_of(self, seat: int | None = None) -> int:
        """How many moves a seat has made, or all the players together."""
        seats = [getattr(move, "seat", None) for move in self.activity.log]
        return len(seats) - seats.count(None) if seat is None else seats.count(seat)

    def player_view(self, seat: int) -> PlayerView:
        raise NotImplementedError

    def choices(self) -> Iterator[PlayerChoice]:
        state = self.activity.setup.start()
        for move in self.activity.log:
            yield from filter(None, [self._choice(state, move)])
            state = self.activity.setup.apply(state, move)

    def _choice(self, state: State, move: Move) -> PlayerChoice | None:
        raise NotImplementedError

    def finish(self) -> None:
        """Passes over whatever follows the end just for fun."""

    def review(self) -> Review:
        raise NotImplementedError

    def rulings(self) -> dict[str, dict[str, tuple[str, Move]]]:
        """The moves by which a teacher may overrule: under each heading, by a key, each with its words."""
        return {}
