"""This measures the figures in docs/benchmarks.md: python benchmarks/rings_games.py"""

from collections.abc import Sequence
from typing import Any

import ikyd
from ikyd.games.results import rotated, summary
from ikyd.games.rings.kinds import USUAL
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.simulation import matches, result
from ikyd.games.seats import USUAL_STRENGTHS, Strength

RULES = ikyd.hypotheses(ikyd.load_deck("things"))
GAMES, SEED = 1000, 0


def played(rings: int, finders: int, strengths: Sequence[Strength], *, coop: bool) -> dict[str, Any]:
    seats = rotated(strengths, 0, finders)
    options = RingsOptions(RULES, seats, difficulty=None, rings=tuple(USUAL)[:rings], coop=coop)
    figures = summary(map(result, matches(options, GAMES, SEED, strengths)))
    assert figures["finished"] == GAMES
    return figures


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    row("Rings", "Mean turns", *USUAL_STRENGTHS)
    for rings in (1, 2, 3):
        figures = played(rings, 3, USUAL_STRENGTHS, coop=False)
        shares = (f"{one['wins'] / one['seats']:.1%}" for one in figures["strengths"].values())
        row(rings, f"{figures['mean_turns']:.1f}", *shares)
    row("Rings", "Finders", *USUAL_STRENGTHS)
    for rings in (1, 2, 3):
        for finders in (1, 2, 3):
            row(
                rings,
                finders,
                *(
                    f"{played(rings, finders, [one], coop=True)['won'] / GAMES:.1%}"
                    for one in USUAL_STRENGTHS
                ),
            )
