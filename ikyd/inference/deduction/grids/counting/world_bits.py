"""This module counts a small grid's worlds with a bitset of them all, so that a clue is one AND.

A world's place in the bitset has a digit for each category but the first. The digit says which of the ways to
put that category's items in rows it has, in the order of a dictionary.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from math import factorial
from typing import NamedTuple

from ikyd.common.bitsets import tally
from ikyd.inference.deduction.grids.allowance import StepAllowance
from ikyd.rules.grids.conditions import Condition, Quota, Relation
from ikyd.rules.grids.grid import pairing

# With more worlds than this, a network is quicker.
MOST_WORLDS = 600_000
# One AND of this many bits takes about a step.
_BITS_OF_A_STEP = 40_000


class _LatestCount(NamedTuple):
    conditions: tuple[Condition, ...]
    worlds: int
    steps: int


class WorldBits:
    """This knows which worlds have each box ticked, in any grid of one shape."""

    def __init__(self, categories: int, size: int) -> None:
        self._size = size
        self._width: int = factorial(size) ** (categories - 1)
        self._everything: int = (1 << self._width) - 1
        self._steps_of_an_and = 1 + self._width // _BITS_OF_A_STEP
        self._ticked = cache(self._worlds_with_tick)
        self._placing = cache(self._ways_of_placing)
        self._no_clue = self._latest = _LatestCount((), self._everything, 0)

    def count(self, conditions: tuple[Condition, ...]) -> int:
        """Returns how many worlds meet the conditions. It goes on from the latest count, if that helps."""
        known = self._latest
        if conditions[: len(known.conditions)] != known.conditions:
            known = self._no_clue
        allowance = StepAllowance()
        at_first = allowance.left
        # The earlier steps are spent again, so that a refusal can't depend on what was counted before.
        allowance.spend(known.steps)
        worlds = known.worlds
        for condition in conditions[len(known.conditions) :]:
            worlds &= self._meeting(condition, allowance)
        self._latest = _LatestCount(conditions, worlds, at_first - allowance.left)
        return worlds.bit_count()

    def _meeting(self, condition: Condition, allowance: StepAllowance) -> int:
        if isinstance(condition, Quota):
            allowance.spend(8 * len(condition.parts) * self._steps_of_an_and)
            return self._meeting_quota(condition, allowance)
        if isinstance(condition, Relation):
            allowance.spend(2 * len(condition.allowed) * self._steps_of_an_and)
            return self._with_partners([item for _category, item in condition.terms], condition.allowed)
        return self._ticked(*condition)

    def _meeting_quota(self, quota: Quota, allowance: StepAllowance) -> int:
        by_number = tally((self._meeting(part, allowance) for part in quota.parts), self._everything)
        worlds = 0
        for number in quota.numbers:
            worlds |= by_number.get(number, 0)
        return worlds

    def _with_partners(self, items: Sequence[int], allowed: Collection[tuple[int, ...]]) -> int:
        """Returns the worlds in which some items have one of the allowed combinations of partners."""
        item, *others = items
        by_partner = defaultdict(list)
        for partners in allowed:
            by_partner[partners[0]].append(partners[1:])
        worlds = 0
        for partner, rest in by_partner.items():
            some = self._ticked(*pairing(item, partner))
            worlds |= some & self._with_partners(others, rest) if others else some
        return worlds

    def _worlds_with_tick(self, one: int, other: int) -> int:
        size = self._size
        worlds = 0
        if one >= size:
            for row in range(size):
                worlds |= self._ticked(row, one) & self._ticked(row, other)
            return worlds
        # The first category's items are the rows. The pattern of the other's digit comes again and again.
        category, place = divmod(other, size)
        run: int = factorial(size) ** (category - 1)
        worlds = self._placing(size, place, one, run)
        period = run * factorial(size)
        while period < self._width:
            worlds |= worlds << period
            period *= 2
        return worlds & self._everything

    def _ways_of_placing(self, size: int, place: int, row: int, run: int) -> int:
        """Returns `run` bits for each way to put so many items in rows. They are set if one is in a row."""
        block: int = factorial(size - 1) * run
        if place == 0:
            return (1 << block) - 1 << row * block
        ways = 0
        for taken in range(size):
            # The first item has taken a row, and the others are placed in the rows that are left.
            if taken != row:
                ways |= self._placing(size - 1, place - 1, row - (taken < row), run) << taken * block
        return ways


@lru_cache(maxsize=8)
def world_bits(categories: int, size: int) -> WorldBits:
    return WorldBits(categories, size)
