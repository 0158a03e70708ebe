"""This measures the figures for the line game in docs/benchmarks.md: python benchmarks/line_games.py"""

from collections import defaultdict
from statistics import fmean

import pandas as pd

import ikyd
from ikyd.games.line.options import LineOptions
from ikyd.games.line.simulation import matches, result
from ikyd.games.results import summary
from ikyd.games.seats import USUAL_STRENGTHS

RULES = ikyd.hypotheses(ikyd.load_deck("characters"))
GAMES, SEED, GAMES_A_RULE = 1000, 0, 100


def strengths() -> None:
    print("| Players | Finished | Secrets | Mean turns | " + " | ".join(USUAL_STRENGTHS) + " |")
    for players in range(1, 7):
        figures = summary(
            map(result, matches(LineOptions(RULES, ("random",) * players), GAMES, SEED, USUAL_STRENGTHS))
        )
        shares = [f"{one['wins'] / one['seats']:.1%}" for one in figures["strengths"].values()]
        cells = [players, figures["finished"], figures["secrets"], f"{figures['mean_turns']:.1f}", *shares]
        print("| " + " | ".join(map(str, cells)) + " |")


def difficulty() -> None:
    """Prints how long a player alone takes on each rule card, and how often the Keeper says no."""
    found: dict[tuple[int | None, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for strength in ("cautious", "reasoner"):
        for match in matches(LineOptions(RULES), GAMES_A_RULE * len(RULES), SEED, [strength]):
            row = found[match.game.secret.difficulty, match.game.secret.label]
            row[f"{strength} turns"].append(result(match).turns)
            row[f"{strength} misses"].append(sum(not one.went_well for one in match.state.exchanges))
    frame = pd.DataFrame(
        {rule: {name: fmean(all) for name, all in row.items()} for rule, row in found.items()}
    ).T
    print(frame.round(1).to_string())
    print(frame.groupby(level=0).agg(["mean", "min", "max"]).round(1).to_string())
    marks = frame.index.get_level_values(0).to_series(index=frame.index)
    print("Rank correlation with the marks:", frame.rank().corrwith(marks.rank()).round(2).to_dict())


if __name__ == "__main__":
    strengths()
    difficulty()
