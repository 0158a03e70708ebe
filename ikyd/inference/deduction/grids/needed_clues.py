"""This module finds which of a grid's clues are needed: to leave no world, or to leave the same worlds."""

from collections.abc import Sequence
from contextlib import suppress

from ikyd.common.bitsets import bitset_of, members
from ikyd.inference.deduction.grids.allowance import StepAllowance, TooMuchWork
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.inference.set_cover import meeting
from ikyd.rules.grids.conditions import Condition, opposite
from ikyd.rules.grids.grid import LogicGrid

# Once some clues are known to clash, the search for fewer stops after this many steps.
STEPS_FOR_FEWER = 1_000_000


def needless_places(grid: LogicGrid, clues: Sequence[Condition]) -> list[int]:
    """Returns the place of each clue that follows from all the others."""
    search = WorldSearch(grid)
    sieves = [search.sieves([clue]) for clue in clues]
    needless = []
    for place, clue in enumerate(clues):
        others = [sieve for at, some in enumerate(sieves) if at != place for sieve in some]
        if not search.find(search.start([*search.sieves([opposite(clue, grid)]), *others])):
            needless.append(place)
    return needless


def clashing_places(grid: LogicGrid, clues: Sequence[Condition], supposed: Sequence[Condition]) -> list[int]:
    """Returns the places of the fewest clues that leave no world with what is supposed, as all of them do.

    If the search for the fewest gives up, there may be more of them, but none can be dropped.
    """
    clash = _ClashSearch(grid, clues, supposed)
    chosen = clash.irreducible()
    allowance = clash.search.allowance
    clash.search.allowance = StepAllowance(min(allowance.left, STEPS_FOR_FEWER))
    with suppress(TooMuchWork):
        chosen = clash.smallest(chosen)
    return [*members(chosen)]


class _ClashSearch:
    """Each world breaks some clues, and clues that leave no world must include one of those.

    So this collects such `needs` until the fewest clues that meet them all do clash. Clues are in bitsets.
    """

    def __init__(self, grid: LogicGrid, clues: Sequence[Condition], supposed: Sequence[Condition]) -> None:
        self.search = WorldSearch(grid)
        self._supposed = self.search.sieves(supposed)
        self._clues = [self.search.sieves([clue]) for clue in clues]
        # A set's order would differ in a browser, where a hash has 32 bits, and so might the answer.
        self._needs: list[int] = []

    def irreducible(self) -> int:
        """Returns clues that clash, of which none can be dropped. It drops the latest first."""
        untried = [*range(len(self._clues))]
        chosen = (1 << len(untried)) - 1
        # While clues can be dropped, it tries twice as many at a time.
        stride = 1
        while untried:
            fewer = chosen - sum(1 << place for place in untried[-stride:])
            if not (world := self._world(fewer)):
                chosen = fewer
                del untried[-stride:]
                stride *= 2
            elif stride > 1:
                stride = 1
            else:
                self._needs.append(self._broken(world))
                untried.pop()
        return chosen

    def smallest(self, clashing: int) -> int:
        """Returns the fewest clues that clash, given some that do."""
        for size in range(clashing.bit_count()):
            while (places := meeting(self._needs, size, self._step_through)) is not None:
                chosen = sum(1 << place for place in places)
                if not (world := self._world(chosen)):
                    return chosen
                self._needs.append(self._fewest_broken(world))
        return clashing

    def _world(self, chosen: int, liked: int = 0) -> int:
        sieves = [sieve for place in members(chosen) for sieve in self._clues[place]]
        return self.search.find(self.search.start([*self._supposed, *sieves]), liked)

    def _broken(self, world: int) -> int:
        self.search.allowance.spend(sum(sieve.steps for sieves in self._clues for sieve in sieves))
        return bitset_of(not all(sieve.sift(world)[0] for sieve in sieves) for sieves in self._clues)

    def _fewest_broken(self, world: int) -> int:
        """Mends a world's broken clues one at a time, and returns those that can't also be mended."""
        everything = (1 << len(self._clues)) - 1
        broken = self._broken(world)
        for place in members(broken):
            if broken >> place & 1 and (better := self._world(everything ^ broken | 1 << place, world)):
                world, broken = better, self._broken(better)
        return broken

    def _step_through(self, needs: int) -> None:
        self.search.allowance.spend(3 + needs // 2)
