"""This module plots strategies and tournaments. It is imported only on demand, as Matplotlib is heavy."""

import io
from collections.abc import Callable
from itertools import cycle

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ikyd.common.translation import _
from ikyd.drawing.pictures import svg_address
from ikyd.games.tournament import Tournament
from ikyd.games.trials import Trials


def _image(height: float, draw: Callable[[Axes], None]) -> str:
    """Returns the address of a plot of this height in inches, on whose axes `draw` has drawn."""
    # A player's name is text, never mathematics, and the same games give the same picture.
    with rc_context({"text.parse_math": False, "svg.hashsalt": "ikyd", "svg.fonttype": "none"}):
        figure = Figure(figsize=(7, height), layout="constrained")
        axes = figure.subplots()
        draw(axes)
        axes.spines[["top", "right"]].set_visible(False)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return svg_address(svg.getvalue())


def trials_image(trials: Trials) -> str:
    """Plots, for each strategy, the share of games that were solved within each number of tests."""
    tests = range(max(1, *(trial.tests for trial in trials.results)) + 1)

    def draw(axes: Axes) -> None:
        strategies = trials.by_strategy()
        lines = []
        for games, dashes in zip(strategies.values(), cycle(["-", "--", ":", "-."]), strict=False):
            shares = [
                sum(game.solved and game.tests <= most for game in games) / len(games) for most in tests
            ]
            lines += axes.step(tests, shares, dashes, where="post", linewidth=2.2)
        axes.set(xlabel=_("Tests made"), ylabel=_("Games solved"), ylim=(0, 1.03), xlim=(0, tests[-1]))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(lines, list(strategies), loc="lower right")

    return _image(3.4, draw)


def tournament_image(tournament: Tournament) -> str:
    """Plots each player's share of wins, on its 95% interval."""
    rates = tournament.rates

    def draw(axes: Axes) -> None:
        for row, rate in enumerate(rates):
            axes.plot(
                rate.interval, [row, row], "|-", color="#3346c8", linewidth=2.2, markersize=12, clip_on=False
            )
            axes.plot(rate.won / rate.games, row, "o", color="#1f2333", markersize=9, clip_on=False)
        axes.set_yticks(range(len(rates)), [rate.player[:30] for rate in rates])
        axes.set(xlabel=_("Games won, with a 95% interval"), xlim=(0, 1), ylim=(len(rates) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x", alpha=0.3)

    return _image(0.8 + 0.5 * len(rates), draw)
