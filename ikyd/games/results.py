"""This module records how simulated games went, and sums them up."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice, permutations
from statistics import fmean
from typing import Any, NamedTuple

from ikyd.games.seats import STRENGTHS, PlayerKind, Strength
from ikyd.rules.rule import Rule

# A game that is still going after this many turns is counted as unfinished.
MOST_TURNS = 2000


class Result(NamedTuple):
    """A result says how one simulated game went."""

    finished: bool
    turns: int
    kinds: tuple[PlayerKind, ...]
    winners: tuple[int, ...]
    secrets: tuple[Rule, ...]


def rotated(strengths: Sequence[Strength], by: int, seats: int) -> tuple[Strength, ...]:
    """Returns the `by`th seating. Seatings go through every order, as it pays to sit after a weak player."""
    orders = list(permutations(strengths))
    return tuple(islice(cycle(orders[by % len(orders)]), seats))


def summary(results: Iterable[Result]) -> dict[str, Any]:
    """Returns the figures that `ikyd simulate` prints."""
    games = list(results)
    strengths = {}
    for strength in STRENGTHS:
        seats: list[tuple[Result, int]] = []
        for game in games:
            seats += [(game, seat) for seat, kind in enumerate(game.kinds) if kind == strength]
        if seats:
            strengths[strength] = {
                "seats": len(seats),
                "wins": sum(seat in game.winners for game, seat in seats),
                "mean_turns": round(fmean(game.turns for game, _seat in seats), 2),
            }
    return {
        "games": len(games),
        "finished": sum(game.finished for game in games),
        "won": sum(bool(game.winners) for game in games),
        "mean_turns": round(fmean(game.turns for game in games), 2),
        "secrets": len({secret for game in games for secret in game.secrets}),
        "strengths": strengths,
    }


def report(figures: dict[str, Any]) -> str:
    """Puts the figures of a `summary` into words."""
    lines = ["{finished} of {games} games finished, in {mean_turns} turns on average.".format(**figures)]
    for strength, tally in figures["strengths"].items():
        wins, seats = tally["wins"], tally["seats"]
        lines.append(f"{strength}: won {wins} times in {seats} seats ({wins / seats:.1%})")
    return "\n".join(lines)
