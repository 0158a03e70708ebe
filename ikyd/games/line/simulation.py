"""This module plays many seeded line games between computer players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ikyd.common.chance import Dice
from ikyd.games.line.keeper import check_table, playable
from ikyd.games.line.match import LineMatch
from ikyd.games.line.options import LineOptions
from ikyd.games.results import MOST_TURNS, Result, rotated
from ikyd.games.seats import Strength


def matches(
    options: LineOptions, games: int, seed: int, strengths: Sequence[Strength]
) -> Iterator[LineMatch]:
    """Yields played-out games. The rule cards take turns as the secret, and the strengths in each seat."""
    players = len(options.players)
    secrets = playable(options.rules, None)
    check_table(options.rules, players)
    for number in range(games):
        passes, place = divmod(number, len(secrets))
        # The seats turn once more with each pass through the rules, so that no rule is tied to one seating.
        kinds = rotated(strengths, place + passes, players)
        secret = secrets[place]
        match = LineMatch(replace(options, players=kinds), (secret,), Dice(f"{seed}/{number}"))
        while match.awaits_computer and len(match.state.exchanges) <= MOST_TURNS:
            match.step()
        yield match


def result(match: LineMatch) -> Result:
    state = match.state
    return Result(
        finished=state.phase == "over",
        turns=len(state.exchanges) - 1,
        kinds=match.options.players,
        winners=() if state.winner is None else (state.winner,),
        secrets=(match.game.secret,),
    )
