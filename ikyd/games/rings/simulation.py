"""This module plays many seeded games of rings between computer players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ikyd.common.chance import Dice
from ikyd.games.results import Result, rotated
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.options import RingsOptions
from ikyd.games.seats import Strength


def matches(
    options: RingsOptions, games: int, seed: int, strengths: Sequence[Strength]
) -> Iterator[RingsMatch]:
    """Yields games that were played out, with the strengths taking turns in each of the table's seats."""
    for number in range(games):
        kinds = rotated(strengths, number, len(options.players))
        match = RingsMatch(replace(options, players=kinds), (), Dice(f"{seed}/{number}"))
        # Each step takes a thing out of play or makes a guess, so this ends.
        while match.awaits_computer:
            match.step()
        yield match


def result(match: RingsMatch) -> Result:
    state = match.state
    # A turn ends with a wrong placement, or with an empty hand.
    turns = sum(not placement.went_well for placement in state.board.placements)
    if state.ending != "out of things":
        turns += sum(not hand for hand in state.hands)
    is_over = state.phase == "over"
    return Result(is_over, turns, match.options.players, state.winners, match.game.secrets)
