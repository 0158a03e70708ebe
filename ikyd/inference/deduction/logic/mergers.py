"""This module finds whether an invalid argument would be valid if two of its parts were really one.

No list of words knows every way to say one thing twice, so the pairs are tried.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

# For each size of set, this is how many of the likeliest mergers are tried in every way.
_POOLS = {1: 400, 2: 30, 3: 12}


class Merger(NamedTuple):
    """This takes the letters or terms at two places to be the same, or else opposites."""

    likeness: float
    one: int
    other: int
    is_opposite: bool


def _unlikelihood(some: Sequence[Merger]) -> tuple[float, int]:
    """Ranks a set by its last and least likely merger. One thing is seldom said in three ways."""
    has_three_ways = len({place for it in some for place in (it.one, it.other)}) < 2 * len(some)
    return 0.4 * has_three_ways - some[-1].likeness, len(some)


def deciding_mergers(
    mergers: Iterable[Merger], columns: Sequence[int], is_valid_in: Callable[[int], bool]
) -> list[Merger]:
    """Returns the likeliest mergers that together make an argument valid, or none if none are found.

    columns: the bitset of the cases in which each letter or term holds.
    is_valid_in: whether the premises can be true in a bitset of cases, and the conclusion follows there.
    """

    def decides(some: Iterable[Merger]) -> bool:
        def narrowed(cases: int, merger: Merger) -> int:
            unlike = columns[merger.one] ^ columns[merger.other]
            return cases & (unlike if merger.is_opposite else ~unlike)

        return is_valid_in(reduce(narrowed, some, -1))

    ranked = sorted(mergers, key=lambda merger: -merger.likeness)
    trials = [some for size, pool in _POOLS.items() for some in combinations(ranked[:pool], size)]
    # A long argument may need more, so each part is also given its likeliest partner in turn.
    matched: tuple[Merger, ...] = ()
    for merger in ranked:
        if not any({merger.one, merger.other} & {taken.one, taken.other} for taken in matched):
            matched += (merger,)
            trials.append(matched)
    trials.sort(key=_unlikelihood)
    found = [*next(filter(decides, trials), ())]
    for merger in found[::-1]:
        if decides(rest := [one for one in found if one != merger]):
            found = rest
    return found
