"""A match is a game in progress, with its log, its seats and its seeded chance."""

from collections.abc import Collection, Iterator
from typing import Literal

from ikyd.common.activity import Move, Running, Setup, State
from ikyd.common.chance import Dice
from ikyd.common.feedback import Feedback
from ikyd.games.bots import PlayerView
from ikyd.games.choices import PlayerChoice, StandingMove
from ikyd.games.dealing import Deal
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.games.seats import Earner, Player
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
        # The numbers in the log of the moves that no person made. Only a table of several devices has any.
        self.unattended: Collection[int] = ()
        self._standing: tuple[object, list[StandingMove]] = (None, [])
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

    @property
    def awaits_advice(self) -> bool:
        """Says whether a computer is about to begin its turn, and a person may advise it first."""
        return False

    def is_advice(self, move: object) -> bool:
        """Says whether a move is advice, which any person who plays may give, whoever's turn it is."""
        return False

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

    def _turns_in(self, state: State) -> int:
        """Returns how many entries the list of moves has in a state, counting the Keeper's clues."""
        raise NotImplementedError

    def standing_moves(self) -> list[StandingMove]:
        """Replays the log, and returns its moves without any that an undo has since taken back."""
        activity, moves = self._standing
        if activity is not self.activity:
            moves = []
            state = self.activity.setup.start()
            for number, move in enumerate(self.activity.log):
                moves.append(StandingMove(number, move, state))
                state = self.activity.setup.apply(state, move)
                while moves and self._is_taken_back(moves[-1].before, state):
                    moves.pop()
            self._standing = self.activity, moves
        return moves

    def _is_taken_back(self, before: State, now: State) -> bool:
        """Says whether the game has gone back past the state in which some move was made."""
        return self._turns_in(before) > self._turns_in(now)

    def _moves_in_seat(self, seat: int) -> list[StandingMove]:
        return [one for one in self.standing_moves() if getattr(one.move, "seat", None) == seat]

    def player_of(self, turn: int, seat: int) -> Player:
        """Returns who made an entry in the list of moves: the seat's own player, or their stand-in."""
        player = self.seats[seat]
        if self.unattended:
            made = [one.number for one in self._moves_in_seat(seat) if self._turns_in(one.before) == turn]
            if made and made[-1] in self.unattended:
                return player.stand_in if player.number < len(self.options.names) else player
        return player.in_person

    def earner(self, seat: int) -> Earner:
        """Says who earned a seat's win. It is a person's if they made its last move, and half of them all."""
        if seat >= len(self.options.names):
            return "player"
        by_computer = [one.number in self.unattended for one in self._moves_in_seat(seat)]
        if by_computer and by_computer[-1]:
            return "computer"
        return "both" if 2 * sum(by_computer) > len(by_computer) else "player"

    def win_in_words(self, seat: int) -> Feedback:
        return self.seats[seat].wins(self.earner(seat))

    def choices(self) -> Iterator[tuple[int, PlayerChoice]]:
        """Yields each card that a player tested and each rule that they stated, after its move's number."""
        for number, move, before in self.standing_moves():
            choice = self._choice(before, move)
            if choice is not None:
                yield number, choice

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
