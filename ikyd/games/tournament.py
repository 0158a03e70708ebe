"""Many seeded games between bots and computer players, and how sure their win rates are."""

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

_Z = NormalDist().inv_cdf(0.975)


class Played(NamedTuple):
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
        """Wilson's, at 95%. Unlike the textbook's, it stays honest at no wins and at all."""
        middle, total = self.won + _Z**2 / 2, self.games + _Z**2
        reach = _Z * sqrt(self.won * (self.games - self.won) / self.games + _Z**2 / 4)
        return max(0, (middle - reach) / total), min(1, (middle + reach) / total)

    def __str__(self) -> str:
        text = _("{player}: won {won} of {games} (95% interval {low:.0%} to {high:.0%})")
        return text.format(**self._asdict(), low=self.interval[0], high=self.interval[1])


@dataclass(frozen=True, repr=False)
class Tournament(Displayable):
    """It displays as a plot."""

    results: tuple[Played, ...]

    def to_frame(self) -> pd.DataFrame:
        """A row for each player in each game."""
        return frame_of(self.results, Played._fields)

    @property
    def rates(self) -> list[WinRate]:
        wins: dict[str, list[bool]] = {}
        for one in self.results:
            wins.setdefault(one.player, []).append(one.won)
        return [WinRate(player, sum(games), len(games)) for player, games in wins.items()]

    def __repr__(self) -> str:
        stopped = len({one.game for one in self.results if not one.finished})
        remark = _("Games that were stopped because they went on too long: {n}").format(n=stopped)
        return "\n".join([*map(str, self.rates), *[remark] * bool(stopped)])


def run_tournament(
    spec: GameSpec, options: Options, given: object, games: int, dice: Dice, progress: Callable[[str], None]
) -> Tournament:
    check_games(games)
    twice = _("Two players are called {name}. Give a dict from name to player.")
    players = {
        name: Bot(name, one) if callable(one) else one_of("players", one, STRENGTHS)
        for name, one in named(given, twice).items()
    }
    if not 1 <= len(players) <= options.most_players:
        cause = _("players: they all sit at one table, so give 1 to {most}, not {n}.")
        raise IkydError(cause.format(most=options.most_players, n=len(players)))
    results = []
    # It pays to go first, and to sit after a weak player, so they go through every order.
    for game, order in zip(range(1, games + 1), cycle(_orders([*players])), strict=False):
        progress(_("Playing game {game} of {games}").format(game=game, games=games))
        match = spec.match(
            with_players(options, [players[name] for name in order]), (), Dice(f"{dice.seed}/{game}")
        )
        with within(_("In game {game}").format(game=game)):
            play_computers(match)
        winners, secret = match.winners, "; ".join(match.deal.secrets)
        results += [
            Played(
                game, name, seat in (winners or ()), seat, match.moves_of(seat), winners is not None, secret
            )
            for name, seat in zip(players, map(order.index, players), strict=True)
        ]
    return Tournament(tuple(results))


def _orders(names: list[str]) -> list[tuple[str, ...]]:
    """Each order and then its rotations, so that even a few games share the first seat fairly."""
    rounds = [(names[0], *rest) for rest in permutations(names[1:])]
    return [order[by:] + order[:by] for order in rounds for by in range(len(names))]
