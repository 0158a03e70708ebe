"""Many seeded games between computer players."""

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
    """Played-out games. The rule cards take turns as the secret, and the strengths in each seat."""
    players, secrets = len(options.players), playable(options.rules, None)
    check_table(options.rules, players)
    for number in range(games):
        # One more turn of the seats with each pass through the rules, so that no rule is tied to one seating.
        kinds = rotated(strengths, number % len(secrets) + number // len(secrets), players)
        secret = secrets[number % len(secrets)]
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
