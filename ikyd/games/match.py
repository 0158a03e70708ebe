"""A match is a game in progress, with its log, its seats and its seeded chance."""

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
    """After each move, a match makes the moves of chance and of a computer Keeper that follow from it."""

    def __init__(self, game: Setup[State, Move], options: Options, dice: Dice) -> None:
        self.options = options
        self.dice = dice
        super().__init__(game)

    @property
    def seats(self) -> tuple[Player, ...]:
        return self.options.seats

    @property
    def deal(self) -> Deal:
        raise NotImplementedError

    @property
    def mover(self) -> Mover:
        """Returns who is to move, or None if that is no single player or Keeper."""
        raise NotImplementedError

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Returns the seats that have won, or None until the game has ended."""
        raise NotImplementedError

    @property
    def awaits_computer(self) -> bool:
        """Says whether the next move is a computer's, which `step` will make."""
        raise NotImplementedError

    def step(self) -> None:
        """Makes the move of the computer whose turn it is."""
        self.play(self.computer_move())

    def computer_move(self) -> Move:
        """Returns the move of the computer whose turn it is, which may be a student's bot."""
        seat = self.mover
        if not isinstance(seat, int) or seat not in self.options.bots:
            return self._built_in_move()
        bot = self.options.bots[seat]
        number = self.moves_of(seat) + 1
        move: Move = bot.move(self.player_view(seat), number, str(self.dice.seed), self.activity.play)
        return move

    def _built_in_move(self) -> Move:
        """Returns the move of one of our own computer players."""
        raise NotImplementedError

    def belief(self, seat: int) -> str:
        """Returns what the learner in a seat says that it thinks, or "" for any other kind of player."""
        raise NotImplementedError

    def moves_of(self, seat: int | None = None) -> int:
        """Returns how many moves a seat has made or, with no seat, all the players together."""
        seats = [getattr(move, "seat", None) for move in self.activity.log]
        if seat is None:
            return len(seats) - seats.count(None)
        return seats.count(seat)

    def player_view(self, seat: int) -> PlayerView:
        """Returns a seat's view as a student's code gets it."""
        raise NotImplementedError

    def choices(self) -> Iterator[PlayerChoice]:
        """Replays the log, and yields each card that a player tested and each rule that a player stated."""
        state = self.activity.setup.start()
        for move in self.activity.log:
            choice = self._choice(state, move)
            if choice is not None:
                yield choice
            state = self.activity.setup.apply(state, move)

    def _choice(self, state: State, move: Move) -> PlayerChoice | None:
        """Returns the test or the rule that a move chose, or None if it chose neither."""
        raise NotImplementedError

    def finish(self) -> None:
        """Skips whatever is played just for fun once the game has ended."""

    def review(self) -> Review:
        raise NotImplementedError

    def rulings(self) -> dict[str, dict[str, tuple[str, Move]]]:
        """Returns the moves by which a teacher may overrule, as {heading: {key: (words, move)}}."""
        return {}
