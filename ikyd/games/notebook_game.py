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


def play_computers(match: Match[Any, Any]) -> None:
    """Plays the computers' moves until a person is to move or the game ends.

    Bots may repeat themselves for ever, so it stops after `MOST_TURNS`.
    """
    for _turn in range(MOST_TURNS):
        if match.winners is not None or not match.awaits_computer:
            break
        match.step()
    match.finish()


class Game(Displayable):
    """This is a game at one moment. It never changes: `play` gives the next.

    The computer keeps the secret.
    """

    def __init__(self, name: str, match: Match[Any, Any]) -> None:
        play_computers(match)
        self._name = name
        self._match = match

    def view(self, seat: int | None = None) -> PlayerView:
        """Returns what a seat knows. Seats count from 0, and the default is the seat that is to move."""
        if seat is None:
            seat = self._match.state.turn
        seats = len(self._match.seats)
        if seat not in range(seats):
            cause = _("seat: give a number from 0 to {last}, not {value}.")
            raise IkydError(cause.format(last=seats - 1, value=quoted(repr(seat))))
        return self._match.player_view(int(seat))

    def play(self, move: PlayerMove) -> Game:
        """Returns the game after this move, the answer to it, and any computer players' moves that follow."""
        if self.is_over:
            raise IllegalMove(_("The game is over."))
        match = self.copy_of_match()
        match.play(checked(move, match.activity.play))
        return Game(self._name, match)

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
        stage = f"over, winner {self.winner}" if self.is_over else f"seat {self.view().seat} to move"
        return f"<Game {self._name}: turn {self.turn}, {stage}>"
