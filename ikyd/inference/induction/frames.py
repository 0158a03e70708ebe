"""This module turns the engine's tables into DataFrames.

It is imported only on demand, as pandas is heavy for a student's kernel.
"""

from __future__ import annotations

from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from pandas.api.internals import create_dataframe_from_blocks

from ikyd.common.bit_arrays import flags
from ikyd.common.readable_frame import ReadableFrame
from ikyd.inference.induction.belief import bits_of_each_card, posterior
from ikyd.inference.induction.survivors import Survivors
from ikyd.rules.deck import Deck


def hypotheses_frame(seen: Survivors) -> pd.DataFrame:
    space = seen.space
    removed_by = np.full(len(space.rules), None)
    for clue, (before, after) in zip(seen.clues, pairwise(seen.history), strict=True):
        removed_by[flags(before ^ after, len(removed_by))] = str(clue)
    return ReadableFrame(
        {
            "sentence": [str(rule) for rule in space.rules],
            "possible": flags(seen.alive, len(removed_by)),
            "removed_by": pd.array(removed_by, dtype="string"),
        },
        index=pd.Index(space.texts(space.everything), name="rule"),
    )


def probability_series(seen: Survivors, sampling: str, error: float) -> pd.Series[float]:
    chances = posterior(seen, sampling, error)
    shown = seen.space.everything if error else seen.alive
    index = pd.Index(seen.space.texts(shown), name="rule")
    series = pd.Series(chances[flags(shown, len(chances))], index, name="probability")
    return series.sort_values(ascending=False, kind="stable")


_TEST_COLUMNS = pd.Index(["yes", "no", "unknown", "bits"])
_COUNT_PLACES, _BITS_PLACE = np.arange(3), np.array([3])
_card_names: WeakKeyDictionary[Deck, pd.Index] = WeakKeyDictionary()


def tests_frame(seen: Survivors) -> pd.DataFrame:
    """Returns the table for `best_tests`.

    It is built from blocks, because the usual DataFrame constructor would take longer than the sums.
    """
    tallies = seen.space.tallies(seen.alive, seen.last)
    bits = bits_of_each_card(tallies)
    order = (-bits).argsort(kind="stable")
    yes, no, total = tallies.yes[0], tallies.no[0], tallies.total[0]
    counts = np.array([yes, no, total - yes - no], np.int64).take(order, axis=1)
    names = _card_names.get(seen.deck)
    if names is None:
        names = _card_names[seen.deck] = pd.Index([card.name for card in seen.deck], name="card")
    blocks = [(counts, _COUNT_PLACES), (bits.take(order)[None], _BITS_PLACE)]
    frame: pd.DataFrame = create_dataframe_from_blocks(blocks, names[order], _TEST_COLUMNS.view())
    return frame
