"""A notebook holds a game as an immutable value."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Any

from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.games.bots import PlayerMove, PlayerView, checked
from ikyd.games.frames import review_frame
from ikyd.games.match import Match
from ikyd.games.results import MOST_TURNS

if TYPE_CHECKING:
    import pandas as pd


def play_computers(match: Match[Any, Any], *, pause: bool = False) -> None:
    """Plays the computers' moves until a person is to move or the game ends.

    With `pause`, it stops before a turn in which a computer can be advised.
    Bots may repeat themselves for ever, so it stops after `MOST_TURNS`.
    """
    for _turn in range(MOST_TURNS):
        if match.winners is not None or not match.awaits_computer or (pause and match.awaits_advice):
            break
        match.step()
    match.finish()


class Game(Displayable):
    """This is a game at one moment. It never changes: `play` gives the next.

    The computer keeps the secret.
    """

    def __init__(self, name: str, match: Match[Any, Any], *, pause: bool = False) -> None:
        play_computers(match, pause=pause)
        self._name = name
        self._match = match

    def view(self, seat: int | None = None) -> PlayerView:
        """Returns what a seat knows. Seats count from 0, and the default is the seat that is to move.

        While the game is paused, the default is the first person's seat, since the computer hides its hand.
        """
        if seat is None and self.is_paused:
            seat = self._match.options.players.index("person")
        elif seat is None:
            seat = self._match.state.turn
        seats = len(self._match.seats)
        if seat not in range(seats):
            cause = _("seat: give a number from 0 to {last}, not {value}.")
            raise IkydError(cause.format(last=seats - 1, value=quoted(repr(seat))))
        return self._match.player_view(int(seat))

    def play(self, move: PlayerMove, *, pause: bool = False) -> Game:
        """Returns the game after this move, the answer to it, and any computer players' moves that follow.

        With `pause`, it stops before a computer that takes advice begins its turn. Advice ends no pause.
        """
        if self.is_over:
            raise IllegalMove(_("The game is over."))
        match = self.copy_of_match()
        record = checked(move, match.activity.play)
        match.play(record)
        return Game(self._name, match, pause=pause or match.is_advice(record))

    def go_on(self, *, pause: bool = False) -> Game:
        """Returns the game after the computers' moves that a pause held up. It can `pause` again."""
        if not self.is_paused:
            raise IllegalMove(_("The game is not paused."))
        match = self.copy_of_match()
        match.step()
        return Game(self._name, match, pause=pause)

    @property
    def is_paused(self) -> bool:
        return self._match.awaits_advice

    def copy_of_match(self) -> Match[Any, Any]:
        return copy(self._match)

    @property
    def name(self) -> str:
        return self._name

    @property
    def turn(self) -> int:
        """Returns how many moves the players have made."""
        return self._match.moves_of()

    @property
    def is_over(self) -> bool:
        return self._match.winners is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """Returns the seats that have won. In co-op, that is all or none."""
        return self._match.winners or ()

    @property
    def winner(self) -> int | None:
        """Returns the seat that has won, counted from 0, or None if none has."""
        return next(iter(self.winners), None)

    def review(self) -> pd.DataFrame:
        """Returns a row for each move so far: the rules before and after it, its skill and its luck."""
        return review_frame(self._match.review())

    def __repr__(self) -> str:
        stage = f"over, winner {self.winner}" if self.is_over else f"seat {self._match.state.turn} to move"
        return f"<Game {self._name}: turn {self.turn}, {stage}>"
