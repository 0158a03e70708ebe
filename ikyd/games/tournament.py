"""A tournament plays many seeded games between bots and computer players, and estimates their win rates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, permutations
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from ikyd.common.chance import Dice
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.games.arguments import with_players
from ikyd.games.bots import Bot
from ikyd.games.notebook_game import play_computers
from ikyd.games.options import Options
from ikyd.games.seats import STRENGTHS
from ikyd.games.spec import GameSpec
from ikyd.games.trials import check_games, named

if TYPE_CHECKING:
    import pandas as pd

# A 95% interval reaches this many standard deviations to each side.
_Z = NormalDist().inv_cdf(0.975)


class Played(NamedTuple):
    """This row says how one player did in one game."""

    game: int
    player: str
    won: bool
    seat: int
    moves: int
    finished: bool
    secret: str


class WinRate(NamedTuple):
    player: str
    won: int
    games: int

    @property
    def interval(self) -> tuple[float, float]:
        """Returns Wilson's 95% interval. Unlike the textbook's, it stays honest with no wins or no losses."""
        middle = self.won + _Z**2 / 2
        total = self.games + _Z**2
        reach = _Z * sqrt(self.won * (self.games - self.won) / self.games + _Z**2 / 4)
        return max(0, (middle - reach) / total), min(1, (middle + reach) / total)

    def __str__(self) -> str:
        text = _("{player}: won {won} of {games} (95% interval {low:.0%} to {high:.0%})")
        return text.format(**self._asdict(), low=self.interval[0], high=self.interval[1])


@dataclass(frozen=True, repr=False)
class Tournament(Displayable):
    """A tournament holds the results of many games. It displays as a plot."""

    results: tuple[Played, ...]

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each player in each game."""
        return frame_of(self.results, Played._fields)

    @property
    def rates(self) -> list[WinRate]:
        wins: dict[str, list[bool]] = {}
        for result in self.results:
            wins.setdefault(result.player, []).append(result.won)
        return [WinRate(player, sum(games), len(games)) for player, games in wins.items()]

    def __repr__(self) -> str:
        lines = [str(rate) for rate in self.rates]
        stopped = len({result.game for result in self.results if not result.finished})
        if stopped:
            lines.append(_("Games that were stopped because they went on too long: {n}").format(n=stopped))
        return "\n".join(lines)


def run_tournament(
    spec: GameSpec, options: Options, given: object, games: int, dice: Dice, progress: Callable[[str], None]
) -> Tournament:
    """Seats all the `given` players at one table, and plays that many games."""
    check_games(games)
    twice = _("Two players are called {name}. Give a dict from name to player.")
    players = {
        name: Bot(name, player) if callable(player) else one_of("players", player, STRENGTHS)
        for name, player in named(given, twice, _("Bot {number}")).items()
    }
    if not 1 <= len(players) <= options.most_players:
        cause = _("players: they all sit at one table, so give 1 to {most}, not {n}.")
        raise IkydError(cause.format(most=options.most_players, n=len(players)))
    results = []
    # It pays to go first, and to sit after a weak player, so they go through every order.
    for game, order in zip(range(1, games + 1), cycle(_orders([*players])), strict=False):
        progress(_("Playing game {game} of {games}").format(game=game, games=games))
        seated = with_players(options, [players[name] for name in order])
        match = spec.match(seated, (), Dice(f"{dice.seed}/{game}"))
        with within(_("In game {game}").format(game=game)):
            play_computers(match)
        finished = match.winners is not None
        winners = match.winners or ()
        secret = "; ".join(match.deal.secrets)
        for name in players:
            seat = order.index(name)
            results.append(Played(game, name, seat in winners, seat, match.moves_of(seat), finished, secret))
    return Tournament(tuple(results))


def _orders(names: list[str]) -> list[tuple[str, ...]]:
    """Returns every seating. Rotations come together, so even a few games share the first seat fairly."""
    orders = []
    for rest in permutations(names[1:]):
        order = (names[0], *rest)
        orders += [order[shift:] + order[:shift] for shift in range(len(names))]
    return orders
