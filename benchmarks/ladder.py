"""This measures how each rung of the ladder fares against the one below, and how long a person's race is."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import median
from typing import Any

import ikyd
from ikyd.common.chance import Dice
from ikyd.games.match import Match
from ikyd.games.seats import GENTLE, LADDER, PLAYER_KINDS, Strength
from ikyd.screens.registry import GAMES

TABLES: dict[str, tuple[str, dict[str, Any], int | None]] = {
    "Line, basic": ("line", {}, 1),
    "Line, any rule": ("line", {}, None),
    "2 rings, easy": ("rings", {"rings": 2}, 1),
    "2 rings, any rule": ("rings", {"rings": 2}, None),
    "1 ring, easy": ("rings", {"rings": 1}, 1),
    "3 rings, easy": ("rings", {"rings": 3}, 1),
}
deck_called = cache(ikyd.load_deck)


def duels(table: str, one: Strength, other: Strength, games: int) -> Iterator[tuple[Match[Any, Any], int]]:
    """Yields played-out games with the first player's seat, which is first in every other game."""
    name, own, difficulty = TABLES[table]
    game = GAMES[name]
    options = replace(game.first_options(deck_called(game.deck), **own), difficulty=difficulty)
    for number in range(games):
        players = (other, one) if number % 2 else (one, other)
        match = game.match(replace(options, players=players), (), Dice(f"ladder/{number}"))
        while match.winners is None:
            match.step()
        yield match, number % 2


def win_share(table: str, one: Strength, other: Strength, games: int) -> float:
    return sum(seat in (match.winners or ()) for match, seat in duels(table, one, other, games)) / games


def median_turns(table: str, person: Strength, games: int) -> float:
    """Returns a person's median turns against the usual opponent. A turn ends with a miss or a win."""
    turns = []
    for match, seat in duels(table, person, GENTLE, games):
        misses = sum(one.seat == seat and not one.went_well for one in match.state.board.placements)
        turns.append(misses + 1 if seat in (match.winners or ()) else misses)
    return median(turns)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(games: int) -> None:
    steps = [*pairwise(LADDER)]
    row("Game", *(f"{PLAYER_KINDS[high]} beats {PLAYER_KINDS[low]}" for low, high in steps))
    for table in TABLES:
        row(table, *(f"{win_share(table, high, low, games):.0%}" for low, high in steps))
    row("Turns of a person who plays like", *(PLAYER_KINDS[rung] for rung in LADDER))
    for table in (table for table in TABLES if "ring" in table and "easy" in table):
        row(table, *(f"{median_turns(table, rung, games):g}" for rung in LADDER))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
