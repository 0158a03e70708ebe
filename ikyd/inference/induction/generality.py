"""The order from general to specific. A rule is more general than another if it answers no lower anywhere,
with unknown between no and yes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ikyd.common.bitsets import members
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.induction.clues import NO_RULE_LEFT
from ikyd.inference.induction.situations import flags
from ikyd.inference.induction.survivors import Survivors
from ikyd.rules.rule import Rule

MOST_IN_A_DIAGRAM = 40


def boundary(seen: Survivors, *, general: bool) -> list[Rule]:
    if not seen.alive:
        return []
    rows = seen.space.meanings(seen.alive)
    # The most general rules are the most specific among the opposites.
    rows = np.pad(~rows if general else rows, ((0, 0), (0, -rows.shape[1] % 8)))
    words = np.ascontiguousarray(rows).view(np.uint64)
    order = np.argsort(np.bitwise_count(words).sum(axis=1), kind="stable")
    places, columns = np.flatnonzero(flags(seen.alive, len(seen.space.rules)))[order], words[order].T.copy()
    found: list[int] = []
    while len(places):
        # Nothing is beneath the smallest that is left, and whatever is above it is out.
        smallest = columns[:, :1]
        apart = (smallest & ~columns).any(axis=0)
        found += places[~apart][(columns[:, ~apart] == smallest).all(axis=0)].tolist()
        places, columns = places[apart], columns.compress(apart, axis=1)
    return [seen.space.rules[place] for place in sorted(found)]


@dataclass(frozen=True, repr=False)
class Diagram(Displayable):
    """Rules in rows from general to specific, and a link from each to those just beneath it."""

    rules: tuple[Rule, ...]
    rows: tuple[tuple[int, ...], ...]
    links: tuple[tuple[int, int], ...]

    def __repr__(self) -> str:
        return "\n".join("; ".join(self.rules[at].text for at in row) for row in self.rows)


def diagram(seen: Survivors) -> Diagram:
    if not seen.alive:
        raise IkydError(NO_RULE_LEFT)
    if len(seen) > MOST_IN_A_DIAGRAM:
        cause = _(
            "A diagram has room for {most} rules, but {count:,} are left. Add clues, or try .most_general()."
        )
        raise IkydError(cause.format(most=MOST_IN_A_DIAGRAM, count=len(seen)))
    meanings = [int.from_bytes(row.tobytes()) for row in seen.space.meanings(seen.alive)]
    above = [
        {at for at, other in enumerate(meanings) if other != one and one & other == one} for one in meanings
    ]
    parents = [some - {higher for at in some for higher in above[at]} for some in above]
    rows: list[tuple[int, ...]] = []
    across: dict[int, float] = {}
    while row := [at for at, some in enumerate(above) if at not in across and some <= across.keys()]:
        # Each rule goes near those above it, so that few links cross.
        row.sort(key=lambda at: sum(across[one] for one in parents[at]) / max(len(parents[at]), 1))
        across |= {at: place - len(row) / 2 for place, at in enumerate(row)}
        rows.append(tuple(row))
    links = tuple((parent, at) for at, some in enumerate(parents) for parent in sorted(some))
    return Diagram(tuple(seen.space.rules[place] for place in members(seen.alive)), tuple(rows), links)
