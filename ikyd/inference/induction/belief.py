"""This module works out how likely each rule is, given its prior weight and the clues."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ikyd.common.bit_arrays import flags
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import NO_RULE_LEFT, Clue
from ikyd.inference.induction.spaces import Tallies
from ikyd.inference.induction.survivors import Survivors
from ikyd.rules.rule import Rule

MOST_BARS = 8
Probabilities = NDArray[np.float64]


def probabilities_by_clue(seen: Survivors, sampling: str, error: float) -> Iterator[Probabilities]:
    """Yields every rule's probability at the start, and after each clue."""
    is_strong = one_of("sampling", sampling, ("weak", "strong")) == "strong"
    if not isinstance(error, Real) or not 0 <= error < 1:
        cause = _("error is the chance that a clue is wrong, from 0 to just under 1, not {value}.")
        raise IkydError(cause.format(value=quoted(repr(error))))
    space = seen.space
    error = float(error)
    if not space.rules:
        raise IkydError(_("The list has no rules."))
    # It works in logarithms, so that a hundred unlikely clues don't round every rule to 0.
    with np.errstate(divide="ignore"):
        logs = np.log(space.prior())
    yield _normalized(logs, seen)
    sizes_after = lru_cache(maxsize=8)(space.sizes)
    for clue in seen.clues:
        refuted = flags(space.refuted_by(clue), len(logs))
        if is_strong and clue.fits:
            # A wrong example is drawn from the whole deck.
            sizes = np.maximum(sizes_after(clue.previous if space.looks_back else None), 1)
            likelihood = ~refuted * (1 - error) / sizes + error / len(seen.deck)
        else:
            likelihood = np.where(refuted, error, 1 - error)
        with np.errstate(divide="ignore"):
            logs = logs + np.log(likelihood)
        yield _normalized(logs, seen)


def _normalized(logs: Probabilities, seen: Survivors) -> Probabilities:
    """Turns the logarithms of weights into probabilities, and raises an error if every weight is 0."""
    top = logs.max(initial=-np.inf)
    if top == -np.inf:
        cause = _("Every rule that is left has a weight of 0.") if seen.alive else NO_RULE_LEFT
        raise IkydError(f"{cause} {_('To allow for a wrong clue, give an error above 0.')}")
    chances: Probabilities = np.exp(logs - top)
    chances /= chances.sum()
    return chances


def bits_of_each_card(tallies: Tallies) -> Probabilities:
    """Returns the information to expect from each card of a deck, as `advice.split` does for one card."""
    # A tally has the counts first, and then the weights.
    yes, no, total = tallies.yes[1], tallies.no[1], tallies.total[1]
    if not total:
        return np.zeros(len(yes))
    unsure = (total - yes - no) / total
    chances = np.array([yes, no]) / total + unsure / 2
    entropy = -(chances * np.log2(np.maximum(chances, 1e-300))).sum(axis=0)
    # They are rounded, so that equal splits tie whatever order their weights were added in.
    # Adding 0 clears a -0.
    bits: Probabilities = np.maximum((entropy - unsure).round(12), 0) + 0.0
    return bits


def likeliest(chances: Probabilities, most: int) -> list[int]:
    """Returns the places of the `most` likeliest rules that have any chance. Ties keep their order."""
    unpicked = chances.copy()
    places: list[int] = []
    while len(places) < most:
        place = int(unpicked.argmax())
        if not unpicked[place]:
            break
        places.append(place)
        unpicked[place] = 0
    return places


def posterior(seen: Survivors, sampling: str, error: float) -> Probabilities:
    """Returns every rule's probability after the last clue."""
    return deque(probabilities_by_clue(seen, sampling, error), maxlen=1)[0]


@dataclass(frozen=True, repr=False)
class Beliefs(Displayable):
    """Beliefs follow some rules' probabilities from the start through each clue.

    `rest` has those of all the other rules together, and `others` says how many they are.
    """

    clues: tuple[Clue, ...]
    rows: tuple[tuple[Rule, tuple[float, ...]], ...]
    others: int
    rest: tuple[float, ...]

    def __repr__(self) -> str:
        leader, chances = self.rows[0]
        return f"<Beliefs: {leader.shown_text} leads with {chances[-1]:.1%}>"


def beliefs(seen: Survivors, sampling: str, error: float) -> Beliefs:
    """Returns the beliefs in the rules that lead at the end, and in those that were ever likeliest."""
    peak = np.zeros(len(seen.space.rules))
    # The loop leaves `latest` with the probabilities after the last clue.
    for latest in probabilities_by_clue(seen, sampling, error):
        peak = np.maximum(peak, latest)
    leaders = likeliest(latest, MOST_BARS // 2)
    highest_peaks = np.argsort(-peak, kind="stable")[:MOST_BARS]
    places = list(dict.fromkeys([*leaders, *highest_peaks]))[:MOST_BARS]
    places.sort(key=lambda place: -latest[place])
    table = np.array([chances[places] for chances in probabilities_by_clue(seen, sampling, error)])
    rows = tuple(
        (seen.space.rules[int(place)], tuple(column.tolist()))
        for place, column in zip(places, table.T, strict=True)
    )
    rest = tuple(np.maximum(0, 1 - table.sum(axis=1)).tolist())
    return Beliefs(seen.clues, rows, len(peak) - len(places), rest)
