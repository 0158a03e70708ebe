"""This module finds worlds that meet some conditions. It crosses what it can, and then tries a box."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from ikyd.inference.deduction.grids.allowance import StepAllowance
from ikyd.inference.deduction.grids.box_bits import box_bits
from ikyd.inference.deduction.grids.sieves import Sieve, roll_calls, sieve_of
from ikyd.rules.grids.conditions import Condition, conjuncts
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World

# A search starts again after this many dead ends, and then twice as many, knowing which sieves matter.
_FIRST_PATIENCE = 20


class Narrowed(NamedTuple):
    """These are the boxes that are still open or ticked, and the sieves that could yet be false."""

    boxes: int
    sieves: list[Sieve]


class WorldSearch:
    """A search serves one question about a grid. To it, a world is the boxes that are ticked there."""

    def __init__(self, grid: LogicGrid, allowance: StepAllowance | None = None) -> None:
        self.grid = grid
        self.bits = box_bits(len(grid.categories), grid.size)
        self.allowance = allowance or StepAllowance()
        # How many dead ends each sieve has led to.
        self._blame: Counter[Sieve | None] = Counter()

    def sieves(self, conditions: Iterable[Condition]) -> list[Sieve]:
        parts = [[*conjuncts(condition, self.grid)] for condition in dict.fromkeys(conditions)]
        sieves = [sieve_of(part, self.bits, self.allowance) for part in dict.fromkeys(chain(*parts))]
        return [*sieves, *(sieve for some in parts for sieve in roll_calls(some, self.bits))]

    def start(self, sieves: list[Sieve]) -> Narrowed | None:
        """Returns what the sieves leave of an empty grid, or None if they plainly leave nothing."""
        # A sieve that reads no box would never be looked at.
        if any(not sieve.reads and not sieve.sift(self.bits.untouched)[0] for sieve in sieves):
            return None
        return self.narrowed(Narrowed(0, [sieve for sieve in sieves if sieve.reads]), self.bits.untouched)

    def narrowed(self, earlier: Narrowed, boxes: int) -> Narrowed | None:
        """Returns what follows once only these of the earlier boxes are left, or None at a dead end."""
        bits = self.bits
        before, sieves = earlier
        known_ticks = bits.ticks(before)
        while boxes != before:
            while new_ticks := bits.ticks(boxes) & ~known_ticks:
                while new_ticks:
                    one, other = bits.last(new_ticks)
                    boxes &= bits.ticking(one, other)
                    known_ticks |= bits.box(one, other)
                    new_ticks &= ~known_ticks
            # The first look must be at every sieve, whatever has been crossed.
            changed = boxes ^ before if before else bits.everything
            before = boxes
            steps = len(bits.items) + len(sieves) // 4 + 20
            unsure = []
            for sieve in sieves:
                if sieve.reads & changed:
                    steps += sieve.steps
                    boxes, if_false = sieve.sift(boxes)
                    if not boxes:
                        self._blame[sieve] += 1
                        break
                    if not if_false:
                        continue
                unsure.append(sieve)
            sieves = unsure
            self.allowance.spend(steps)
            boxes = bits.linked(boxes)
            if bits.has_an_empty_line(boxes):
                return None
        return Narrowed(boxes, sieves)

    def find(self, start: Narrowed | None, liked: int = 0) -> int:
        """Returns a world, or 0 if there is none. It has many of the `liked` boxes."""
        patience = _FIRST_PATIENCE
        while start:
            for world in islice(self._ends(start, liked), patience):
                if world:
                    return world
                if world is None:
                    return 0
            patience *= 2
        return 0

    def worlds(self, start: Narrowed | None) -> Iterator[int]:
        """Yields every world."""
        if start:
            yield from filter(None, self._ends(start, 0))

    def _ends(self, start: Narrowed, liked: int) -> Iterator[int | None]:
        """Yields each world, with a 0 for each dead end on the way, and None when all has been tried."""
        bits = self.bits
        waiting: list[tuple[Narrowed, int, Sieve | None]] = [(start, start.boxes, None)]
        dead_ends = 0
        while waiting:
            earlier, boxes, tried = waiting.pop()
            now = self.narrowed(earlier, boxes)
            # Trying boxes is slow to notice nine items in eight places. Looking for that is dear too, so it
            # is done only in a search that is going badly, in a grid where it could go very badly.
            if now and dead_ends > 4 and bits.size > 6:
                self.allowance.spend(5 * len(bits.items))
                if bits.is_crowded(now.boxes):
                    now = None
            if not now:
                self._blame[tried] += 1
                dead_ends += 1
                yield 0
            elif undecided := now.boxes ^ bits.ticks(now.boxes):
                sieve, box = self._box_to_try(now, undecided, liked)
                waiting.append((now, now.boxes ^ bits.box(*box), sieve))
                waiting.append((now, now.boxes & bits.ticking(*box), sieve))
            else:
                yield now.boxes
        yield None

    def _box_to_try(self, now: Narrowed, undecided: int, liked: int) -> tuple[Sieve | None, tuple[int, int]]:
        """Returns a box of the sieve that has caused the most trouble for its size, with that sieve."""
        self.allowance.spend(10 + len(now.sieves))
        sieve = min(
            now.sieves,
            key=lambda one: (one.about & undecided).bit_count() / (1 + self._blame.get(one, 0)),
            default=None,
        )
        if sieve:
            undecided &= sieve.about
        return sieve, self.bits.last(self.bits.tightest(now.boxes, undecided & liked or undecided))

    def possible(self, start: Narrowed | None) -> Narrowed | None:
        """Returns just the boxes that are ticked in some world, or None if there is no world."""
        seen = self.find(start)
        if not seen:
            return None
        while start and (unseen := start.boxes & ~seen):
            box = self.bits.last(self.bits.tightest(start.boxes, unseen))
            if world := self.find(self.narrowed(start, start.boxes & self.bits.ticking(*box)), unseen):
                seen |= world
            else:
                start = self.narrowed(start, start.boxes ^ self.bits.box(*box))
        return start

    def as_world(self, ticks: int) -> World:
        rows = (self.bits.partners(ticks, item, 0).bit_length() - 1 for item in self.bits.items)
        return World(self.grid, tuple(rows))


def find_world(grid: LogicGrid, conditions: Iterable[Condition]) -> World | None:
    """Returns a world in which all the conditions hold, or None if there is none."""
    search = WorldSearch(grid)
    world = search.find(search.start(search.sieves(conditions)))
    return search.as_world(world) if world else None


def some_worlds(grid: LogicGrid, conditions: Iterable[Condition], most: int) -> list[World]:
    """Returns `most` of the worlds in which the conditions hold, or all if there are fewer."""
    search = WorldSearch(grid)
    start = search.start(search.sieves(conditions))
    # Finding one world first teaches the search which sieves matter.
    if not search.find(start):
        return []
    return [*map(search.as_world, islice(search.worlds(start), most))]


@lru_cache(maxsize=64)
def remembered_marks(grid: LogicGrid, conditions: tuple[Condition, ...]) -> Mapping[Pairing, bool]:
    """Returns the settled marks, which the panel and the hints both want. No caller may change them."""
    return settled_marks(grid, conditions)


def settled_marks(grid: LogicGrid, conditions: Sequence[Condition]) -> dict[Pairing, bool]:
    """Returns the mark of each box on which all the worlds that meet the conditions agree."""
    search = WorldSearch(grid)
    possible = search.possible(search.start(search.sieves(conditions)))
    if possible is None:
        return {}
    marks = {}
    for box in grid.boxes:
        other = grid.items[box.other]
        partners = search.bits.partners(possible.boxes, box.one, other.category)
        if partners == 1 << other.place:
            marks[box] = True
        elif not partners >> other.place & 1:
            marks[box] = False
    return marks
