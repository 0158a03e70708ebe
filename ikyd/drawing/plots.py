"""The plot of strategies' games. Imported only on demand, as Matplotlib is heavy."""

import io
from itertools import cycle

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ikyd.common.translation import _
from ikyd.drawing.pictures import svg_address
from ikyd.games.trials import Trials


def trials_image(trials: Trials) -> str:
    """For each strategy, the share of games that were solved within each number of tests."""
    tests = range(max(1, *(trial.tests for trial in trials.results)) + 1)
    # A strategy's name is text, never mathematics, and the same games give the same picture.
    with rc_context({"text.parse_math": False, "svg.hashsalt": "ikyd", "svg.fonttype": "none"}):
        figure = Figure(figsize=(7, 3.4), layout="constrained")
        axes, strategies, lines = figure.subplots(), trials.by_strategy(), []
        for games, dashes in zip(strategies.values(), cycle(["-", "--", ":", "-."]), strict=False):
            shares = [sum(one.solved and one.tests <= most for one in games) / len(games) for most in tests]
            lines += axes.step(tests, shares, dashes, where="post", linewidth=2.2)
        axes.set(xlabel=_("Tests made"), ylabel=_("Games solved"), ylim=(0, 1.03), xlim=(0, tests[-1]))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(lines, list(strategies), loc="lower right")
        figure.savefig(
            svg := io.StringIO(), format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return svg_address(svg.getvalue())
