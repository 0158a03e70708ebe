"""This module chooses one candidate for each clue, by the worlds that they leave together."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ikyd.inference.deduction.grids.grid_rule import GridRule
from ikyd.inference.deduction.grids.searching import find_world
from ikyd.rules.grids.conditions import Condition, quota
from ikyd.rules.grids.drafts import STRAIN, ClueCandidate
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World

# One puzzle is searched for a world no more often than this, and has no more sets of readings tried.
MOST_SEARCHES, MOST_STEPS = 500, 5000


class ClueOption(NamedTuple):
    candidate: ClueCandidate
    # This is None for a clue that says nothing of the grid, or that was not read.
    rule: GridRule | None
    # How much more it costs than the clue's likeliest option.
    extra: float = 0

    @property
    def is_strained(self) -> bool:
        return self.extra >= STRAIN


Picks = tuple[ClueOption, ...]


class PickedReadings(NamedTuple):
    picks: Picks
    # The one world that they leave, if they leave just one.
    solution: World | None = None
    # Other readings that are nearly as likely, and that leave another single world.
    rival: Picks | None = None
    # Whether the search stopped before it had tried all that it should.
    is_cut_short: bool = False


def other_than(world: World) -> Condition:
    """Returns the condition that holds in every world but this one."""
    ticks = [Pairing(head.id, item.id) for head, *rest in world.rows for item in rest]
    return quota(ticks, range(len(ticks)))


def _conditions(picks: Sequence[ClueOption]) -> list[Condition]:
    return [pick.rule.condition for pick in picks if pick.rule]


class ReadingChooser:
    """Each clue has at least one option, and its likeliest comes first."""

    def __init__(self, grid: LogicGrid, options: Sequence[Sequence[ClueOption]]) -> None:
        self.grid, self.options = grid, options
        self.searches_left, self.steps_left = MOST_SEARCHES, MOST_STEPS

    def chosen(self) -> PickedReadings:
        free = [[one for one in some if not one.is_strained] for some in self.options]
        likeliest: Picks | None = None
        for picks, world in self._possible(free):
            if self._is_the_only(picks, world):
                return PickedReadings(picks, world, self._rival(free, world), self._is_spent)
            likeliest = likeliest or picks
        # Words are bent only if they leave no world. With several, a clue is far more likely to be missing.
        if likeliest is None and free != self.options:
            for picks, world in self._possible(self.options):
                if self._is_the_only(picks, world):
                    return PickedReadings(picks, world)
        return PickedReadings(
            likeliest or tuple(some[0] for some in self.options), is_cut_short=self._is_spent
        )

    @property
    def _is_spent(self) -> bool:
        return self.searches_left <= 0 or self.steps_left <= 0

    def _world(self, conditions: Sequence[Condition]) -> World | None:
        self.searches_left -= 1
        return find_world(self.grid, conditions)

    def _is_the_only(self, picks: Picks, world: World) -> bool:
        return self._world([*_conditions(picks), other_than(world)]) is None

    def _rival(self, options: Sequence[Sequence[ClueOption]], solution: World) -> Picks | None:
        if all(len(some) == 1 for some in options):
            return None
        others = self._possible(options, [other_than(solution)])
        return next((picks for picks, world in others if self._is_the_only(picks, world)), None)

    def _possible(
        self, options: Sequence[Sequence[ClueOption]], also: Sequence[Condition] = ()
    ) -> Iterator[tuple[Picks, World]]:
        """Yields each set of options that leaves some world, the cheapest first, with one such world."""
        settled = tuple(some[0] for some in options if len(some) == 1)
        open_clues = [some for some in options if len(some) > 1]
        order = count()
        # Each has its cost, its depth and age to break ties, its picks, and a world of all but the last pick.
        waiting: list[tuple[float, int, int, Picks, World | None]] = [(0, 0, next(order), (), None)]
        while waiting and not self._is_spent:
            self.steps_left -= 1
            cost, _depth, _age, picks, world = heapq.heappop(waiting)
            if world is None or (picks[-1].rule and not picks[-1].rule.fits(world)):
                world = self._world([*_conditions(settled + picks), *also])
            if world is None:
                continue
            if len(picks) == len(open_clues):
                rest = iter(picks)
                yield tuple(some[0] if len(some) == 1 else next(rest) for some in options), world
                continue
            assumed = dict(pair for pick in settled + picks for pair in pick.candidate.assumptions)
            for option in open_clues[len(picks)]:
                if all(
                    assumed.get(question, answer) == answer
                    for question, answer in option.candidate.assumptions
                ):
                    heapq.heappush(
                        waiting, (cost + option.extra, -len(picks) - 1, next(order), (*picks, option), world)
                    )
