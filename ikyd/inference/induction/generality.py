"""This module orders rules from general to specific.

A rule is more general than another if it answers no lower anywhere, with unknown between no and yes.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ikyd.common.bit_arrays import flags
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.induction.clues import NO_RULE_LEFT
from ikyd.inference.induction.survivors import Survivors
from ikyd.rules.rule import Rule

MOST_IN_A_DIAGRAM = 40


def boundary(seen: Survivors, *, general: bool) -> list[Rule]:
    """Returns the most general of the survivors, or else the most specific."""
    if not seen.alive:
        return []
    rows = seen.space.meanings(seen.alive)
    if general:
        # The most general rules are the most specific among the opposites.
        rows = ~rows
    # Each row is padded to whole words of 64 bits, which are quicker to compare.
    rows = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 8)))
    words = np.ascontiguousarray(rows).view(np.uint64)
    smallest_first = np.argsort(np.bitwise_count(words).sum(axis=1), kind="stable")
    places = np.flatnonzero(flags(seen.alive, len(seen.space.rules)))[smallest_first]
    columns = words[smallest_first].T.copy()
    lowest: list[int] = []
    while len(places):
        # Nothing is beneath the smallest that is left, and whatever is above it is out.
        smallest = columns[:, :1]
        apart = (smallest & ~columns).any(axis=0)
        same = (columns[:, ~apart] == smallest).all(axis=0)
        lowest += places[~apart][same].tolist()
        places = places[apart]
        columns = columns.compress(apart, axis=1)
    return [seen.space.rules[place] for place in sorted(lowest)]


@dataclass(frozen=True, repr=False)
class Diagram(Displayable):
    """A diagram has rules in rows from general to specific, and a link from each to those just beneath it."""

    rules: tuple[Rule, ...]
    rows: tuple[tuple[int, ...], ...]
    links: tuple[tuple[int, int], ...]

    def __repr__(self) -> str:
        return "\n".join("; ".join(self.rules[place].shown_text for place in row) for row in self.rows)


def diagram(seen: Survivors) -> Diagram:
    if not seen.alive:
        raise IkydError(NO_RULE_LEFT)
    if len(seen) > MOST_IN_A_DIAGRAM:
        cause = _(
            "A diagram has room for {most} rules, but {count:,} are left. Add clues, or try .most_general()."
        )
        raise IkydError(cause.format(most=MOST_IN_A_DIAGRAM, count=len(seen)))
    meanings = [int.from_bytes(row.tobytes()) for row in seen.space.meanings(seen.alive)]
    # From here on, a rule is known by its place among the survivors.
    above = [_more_general(meaning, meanings) for meaning in meanings]
    parents = [_nearest(ancestors, above) for ancestors in above]
    links = []
    for child, its_parents in enumerate(parents):
        links += [(parent, child) for parent in sorted(its_parents)]
    return Diagram(tuple(seen), _rows(above, parents), tuple(links))


def _more_general(meaning: int, meanings: list[int]) -> set[int]:
    """Returns the places of the meanings that have all of this one's bits, and more."""
    return {place for place, other in enumerate(meanings) if other != meaning and meaning & other == meaning}


def _nearest(ancestors: set[int], above: list[set[int]]) -> set[int]:
    """Returns those of a rule's ancestors that are not above another of them."""
    return ancestors - {higher for ancestor in ancestors for higher in above[ancestor]}


def _rows(above: list[set[int]], parents: list[set[int]]) -> tuple[tuple[int, ...], ...]:
    """Lays the rules out, each in the first row that is beneath all of the rules above it."""
    rows: list[tuple[int, ...]] = []
    # This says how far each rule that has a row is from the middle of it.
    offsets: dict[int, float] = {}

    def mean_offset_of_parents(rule: int) -> float:
        return sum(offsets[parent] for parent in parents[rule]) / max(len(parents[rule]), 1)

    while len(offsets) < len(above):
        row = [rule for rule, higher in enumerate(above) if rule not in offsets and higher <= offsets.keys()]
        # Each rule goes near those above it, so that few links cross.
        row.sort(key=mean_offset_of_parents)
        offsets |= {rule: place - len(row) / 2 for place, rule in enumerate(row)}
        rows.append(tuple(row))
    return tuple(rows)
