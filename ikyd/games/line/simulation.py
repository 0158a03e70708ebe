"""Many seeded games between computer players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ikyd.games.dealing import Dice
from ikyd.games.line.keeper import check_table, playable
from ikyd.games.line.table import Table
from ikyd.games.options import Options
from ikyd.games.results import MOST_TURNS, Result, rotated
from ikyd.games.seats import Strength
from ikyd.logic.hypotheses import Hypotheses


def tables(
    rules: Hypotheses, games: int, seed: int, players: int, strengths: Sequence[Strength]
) -> Iterator[Table]:
    """Played-out games. The rule cards take turns as the secret, and the strengths in each seat."""
    check_table(rules, players)
    options, secrets = Options(rules), playable(rules, None)
    for number in range(games):
        # One more turn of the seats with each pass through the rules, so that no rule is tied to one seating.
        sitters = rotated(strengths, number % len(secrets) + number // len(secrets), players)
        table = Table(
            replace(options, players=sitters), secrets[number % len(secrets)], Dice(f"{seed}/{number}")
        )
        while table.awaits_computer and len(table.state.exchanges) <= MOST_TURNS:
            table.step()
        yield table


def result(table: Table) -> Result:
    state = table.state
    return Result(
        finished=state.phase == "over",
        turns=len(state.exchanges) - 1,
        sitters=table.options.players,
        winners=() if state.winner is None else (state.winner,),
        secrets=(table.game.secret,),
    )
