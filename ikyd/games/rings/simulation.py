"""Many seeded games between computer players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ikyd.games.dealing import Dice
from ikyd.games.options import Options
from ikyd.games.results import Result, rotated
from ikyd.games.rings.table import Table
from ikyd.games.seats import Strength


def tables(options: Options, games: int, seed: int, strengths: Sequence[Strength]) -> Iterator[Table]:
    """Played-out games, with the strengths taking turns in each of the table's seats."""
    for number in range(games):
        sitters = rotated(strengths, number, len(options.players))
        table = Table(replace(options, players=sitters), (), Dice(f"{seed}/{number}"))
        # Each step takes a thing out of play or makes a guess, so this ends.
        while table.awaits_computer:
            table.step()
        yield table


def result(table: Table) -> Result:
    state = table.state
    # A turn ends with a wrong placement, or with an empty hand.
    wrong = sum(not placement.went_well for placement in state.board.placements)
    emptied = sum(not hand for hand in state.hands) if state.ending != "out of things" else 0
    return Result(
        state.phase == "over", wrong + emptied, table.options.players, state.winners, table.game.secrets
    )
