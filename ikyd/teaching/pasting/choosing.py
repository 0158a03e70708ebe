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
# An option that costs this much more turns a word against its usual way.
_BENT = 2


class ClueOption(NamedTuple):
    candidate: ClueCandidate
    # This is None for a clue that says nothing of the grid, or that was not read.
    rule: GridRule | None
    # How much more it costs than the clue's likeliest option.
    extra: float = 0
    # If it is a second thought about some words that we don't know, these are the words.
    odd_words: str = ""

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
    # Whether likely readings leave other worlds, among which something that we passed over might decide.
    has_other_worlds: bool = False


def other_than(world: World) -> Condition:
    """Returns the condition that holds in every world but this one."""
    ticks = [Pairing(head.id, item.id) for head, *rest in world.rows for item in rest]
    return quota(ticks, range(len(ticks)))


def _conditions(picks: Sequence[ClueOption]) -> list[Condition]:
    return [pick.rule.condition for pick in picks if pick.rule]


def _fairly_likely(options: Sequence[ClueOption]) -> list[ClueOption]:
    """Returns the options to try when the likeliest leave several worlds, and a clue may just be missing."""
    if options[0].candidate.doubts:
        return [*options]
    return [one for one in options if not one.is_strained or (one.extra < _BENT and not one.candidate.doubts)]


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
                return self._with_its_rival(free, picks, world)
            likeliest = likeliest or picks
        bent = self.options if likeliest is None else [*map(_fairly_likely, self.options)]
        if bent != free:
            for picks, world in self._possible(bent):
                if self._is_the_only(picks, world):
                    return PickedReadings(picks, world, has_other_worlds=True)
        return PickedReadings(
            likeliest or tuple(some[0] for some in self.options), is_cut_short=self._is_spent
        )

    def odd_rivals(self, solution: World) -> dict[int, ClueOption]:
        """Returns the second thoughts that leave another single world, by the places of their clues.

        Two of them are taken together only if neither is enough alone.
        """
        found: dict[int, ClueOption] = {}
        for picks, world in self._possible(self.options, [other_than(solution)]):
            turned = {at: pick for at, pick in enumerate(picks) if pick.odd_words}
            if found and len(turned) > 1:
                break
            if turned.keys() - found.keys() and self._is_the_only(picks, world):
                found |= turned
        return found

    @property
    def _is_spent(self) -> bool:
        return self.searches_left <= 0 or self.steps_left <= 0

    def _world(self, conditions: Sequence[Condition]) -> World | None:
        self.searches_left -= 1
        return find_world(self.grid, conditions)

    def _is_the_only(self, picks: Picks, world: World) -> bool:
        return self._world([*_conditions(picks), other_than(world)]) is None

    def _with_its_rival(
        self, options: Sequence[Sequence[ClueOption]], picks: Picks, solution: World
    ) -> PickedReadings:
        rival, has_other_worlds = None, False
        if any(len(some) > 1 for some in options):
            for others, world in self._possible(options, [other_than(solution)]):
                has_other_worlds |= any(pick.candidate.cautions for pick in others)
                if self._is_the_only(others, world):
                    rival = others
                    break
        return PickedReadings(picks, solution, rival, self._is_spent, has_other_worlds)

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
