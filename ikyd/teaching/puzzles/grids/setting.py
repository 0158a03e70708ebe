"""This module sets a puzzle on any grid: it has one solution, no needless clue, and the grade asked for.

Its work is bounded by counts, and every choice comes from `chance`, so a seed gives the same puzzle anywhere.
"""

from collections.abc import Sequence
from operator import itemgetter
from random import Random

from ikyd.common.chance import shuffled
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining.leads import ClueParts, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import PencilMarks
from ikyd.inference.deduction.grids.explaining.pursuit import Pursuit
from ikyd.inference.deduction.grids.explaining.supposing import length, supposition
from ikyd.inference.deduction.grids.explaining.walking import grade
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import opposite
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.world import World
from ikyd.teaching.puzzles.grids.clue_drawing import clue_forms, true_reading

# A solver supposes at most this many times, and each takes at most this many lines to tell.
MOST_SUPPOSITIONS = 2
LONGEST_SUPPOSITION = 6


def set_clues(
    grid: LogicGrid, hardest: StepKind, chance: Random, tries: int, *, unlike: World | None = None
) -> list[str]:
    """Returns the rules of a puzzle whose hardest step is of this kind, or the nearest in so many tries.

    unlike: a solution that it must not have.
    """
    world = _random_world(grid, chance)
    while world == unlike:
        world = _random_world(grid, chance)
    setter = _Setter(world, hardest, chance)
    made = []
    clues: list[GridClue] = []
    for _try in range(tries):
        clues = setter.pared(setter.completed(setter.worth_keeping(clues)))
        miss = setter.miss(clues)
        made.append((miss, clues))
        if not miss:
            break
    _miss, nearest = min(made, key=itemgetter(0))
    return [clue.rule.text for clue in nearest]


def _random_world(grid: LogicGrid, chance: Random) -> World:
    rows = range(grid.size)
    shuffles = [rows, *(shuffled(rows, chance) for _category in grid.categories[1:])]
    return World(grid, tuple(row for shuffle in shuffles for row in shuffle))


class _Setter:
    """A setter chooses clues about one world, for a solver whose hardest step is of one kind."""

    def __init__(self, world: World, hardest: StepKind, chance: Random) -> None:
        self._world, self._grid, self._hardest, self._chance = world, world.grid, hardest, chance
        self._forms = clue_forms(world.grid, hardest, chance)
        self._form_of: dict[GridRule, str] = {}

    def _stuck(
        self, clues: Sequence[GridClue], hardest: StepKind, marks: PencilMarks | None = None
    ) -> PencilMarks:
        """Returns the marks at which steps up to this kind give out, short of supposing."""
        pursuit = Pursuit(ClueParts(self._grid, clues), marks or PencilMarks.on(self._grid))
        pursuit.begin()
        # No grid can be filled without the first four kinds.
        while pursuit.go_round(max(hardest, StepKind.SHARED)):
            pass
        return pursuit.marks

    def worth_keeping(self, clues: Sequence[GridClue]) -> list[GridClue]:
        """Returns most of a failed try's clues for the next try, since making clues takes the most time."""

        def boxes_gained(some: list[GridClue]) -> int:
            easy = self._stuck(some, StepKind.EITHER)
            hard = self._stuck(some, StepKind.NO_PARTNER, easy)
            return sum((was ^ now).bit_count() for was, now in zip(easy.blank, hard.blank, strict=True))

        # Chance alone seldom calls for this kind of step, so it keeps any clues among which one is of use.
        if clues and self._hardest == StepKind.NO_PARTNER:
            best = max(
                ([clue for clue in clues if clue is not dropped] for dropped in clues), key=boxes_gained
            )
            if boxes_gained(best):
                return best
        return self._chance.sample(clues, max(len(clues) - 2, 0))

    def completed(self, clues: list[GridClue]) -> list[GridClue]:
        """Adds clues, each of which gets the solver further, until the grid is full.

        That soon comes, since every pack of forms has an "is", which ticks a blank box.
        """
        grid = self._grid
        most_alike = max(2, len(grid.items) // 8)
        marks = self._stuck(clues, self._hardest)
        while not marks.is_full:
            lines = [
                (one, line)
                for one in grid.items
                for line in grid.categories
                if marks.blank[one.id] & line.bits
            ]
            about, asked = self._chance.choice(lines)
            form = next(self._forms)
            if form != "is" and [self._form_of[clue.rule] for clue in clues].count(form) >= most_alike:
                continue
            reading = true_reading(form, self._world, about, asked, self._chance)
            if reading is None:
                continue
            rule = grid_rule(grid, reading.rule_text(grid))
            self._form_of[rule] = form
            more = [*clues, GridClue(0, rule)]
            further = self._stuck(more, self._hardest, marks)
            if further.blank != marks.blank:
                clues, marks = more, further
        return clues

    def pared(self, clues: Sequence[GridClue]) -> list[GridClue]:
        """Drops each clue that the rest can do without, and returns those in a random order."""
        search = WorldSearch(self._grid)
        kept = {clue: search.sieves([clue.condition]) for clue in clues}
        for clue in clues:
            others = [sieve for other, sieves in kept.items() if other is not clue for sieve in sieves]
            denial = search.sieves([opposite(clue.condition, self._grid)])
            if not search.find(search.start([*denial, *others])):
                del kept[clue]
        return [GridClue(number, clue.rule) for number, clue in enumerate(shuffled(kept, self._chance), 1)]

    def miss(self, clues: Sequence[GridClue]) -> int:
        """Returns 0 for a puzzle of the grade that is wanted. Too hard is worse than too easy."""
        needed = grade(self._grid, clues)
        if needed > self._hardest or (needed == StepKind.SUPPOSING and not self._supposes_briefly(clues)):
            return len(StepKind) + needed
        return self._hardest - needed

    def _supposes_briefly(self, clues: Sequence[GridClue]) -> bool:
        """Says whether the suppositions that the hints would give are few and short."""
        solution = {box: self._world.has(box) for box in self._grid.boxes}
        pursuit = Pursuit(ClueParts(self._grid, clues), self._stuck(clues, self._hardest))
        for _supposition in range(MOST_SUPPOSITIONS):
            link = supposition(pursuit.clues, pursuit.marks, solution)
            if not (link and link.chain) or length(link) > LONGEST_SUPPOSITION:
                return False
            pursuit.take(link)
            pursuit.run()
            if pursuit.marks.is_full:
                return True
        return False
