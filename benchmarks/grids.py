"""This measures the figures in docs/benchmarks.md: python -m benchmarks.grids

For each size of logic grid it makes puzzles, and times each clue with its count, the settled boxes, and each
hint. Then it has OR-Tools' CP-SAT count after the same clues by listing the worlds, and checks that the
counts agree. That needs `pip install ortools`. It fails if a target is missed.

To count the refusals among more puzzles, add `refusals` and how many puzzles of each size.
"""

import gc
import sys
import time
from itertools import islice, product
from math import ceil, factorial
from random import Random
from statistics import median
from typing import NamedTuple

import ikyd
from ikyd.inference.deduction.grids.allowance import StepAllowance, TooMuchWork
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import Quota, Relation, conjuncts, opposite
from tests.grids import lettered_grid, random_world, roll_call, true_clue


class Size(NamedTuple):
    # The categories beside the one that heads the rows, their items, and how many of them are compared.
    categories: int
    items: int
    compared: int
    puzzles: int
    most_ms: int

    def __str__(self):
        return f"{self.categories} × {self.items}, {self.compared} compared"


SIZES = [
    Size(5, 5, 1, 12, 50),
    Size(5, 5, 3, 12, 50),
    Size(3, 7, 1, 4, 1000),
    Size(3, 7, 3, 3, 1000),
    Size(1, 10, 1, 6, 1000),
    Size(6, 6, 1, 3, 1000),
    Size(6, 6, 3, 3, 1000),
]
RIVAL_SIZES = [Size(3, 4, 1, 20, 0), Size(4, 4, 1, 4, 0), Size(2, 6, 1, 2, 0), Size(3, 5, 1, 1, 0)]
RIVAL_SECONDS = 60
TIMES_FASTER = 100
HINTS_OF_A_PUZZLE = 25
ORDERING_KINDS = ("not", "either", "more", "more", "by", "beside")
KINDS = (*ORDERING_KINDS, "is", "not", "neither", "pairs", "different", "roll call")


def puzzle(size, seed):
    """Returns a grid and its clues, in a random order. They leave one world, and each is needed."""
    chance = Random(f"{size} {seed}")
    ordered = chance.sample(range(size.categories + 1), size.compared)
    left = ikyd.suspects(lettered_grid(size.categories, size.items, ordered))
    grid, world = left.grid, random_world(left.grid, chance)
    kinds = ORDERING_KINDS if size.categories == 1 else KINDS
    search = WorldSearch(grid, StepAllowance(10**10))
    sieves = {}

    def start(texts, *also):
        return search.start([*(sieve for text in texts for sieve in sieves[text]), *search.sieves(also)])

    while len([*islice(search.worlds(start(sieves)), 2)]) > 1:
        for _clue in range(5):
            # Each kind is as likely as the next, though a random clue of some kinds is seldom true.
            kind = chance.choice(kinds)
            text = roll_call(world, chance) if kind == "roll call" else true_clue(left, world, chance, [kind])
            sieves[text] = search.sieves([left.rule(text).condition])
    for text in [*sieves]:
        others = [one for one in sieves if one != text]
        if not search.find(start(others, opposite(left.rule(text).condition, grid))):
            del sieves[text]
    return grid, chance.sample([*sieves], len(sieves))


def forget():
    """Empties every cache of the grids' code, so that nothing that was worked out earlier helps a timing."""
    for name, module in [*sys.modules.items()]:
        if name.startswith("ikyd.") and ".grids." in name:
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
    gc.collect()


class TimedCount(NamedTuple):
    count: int | None
    reading_ms: float
    counting_ms: float

    @property
    def ms(self):
        return self.reading_ms + self.counting_ms


def timed(call, *arguments):
    """Returns a call's result, or None if it is refused, and its processor time in ms."""
    start = time.process_time()
    try:
        result = call(*arguments)
    except TooMuchWork:
        result = None
    return result, 1000 * (time.process_time() - start)


def our_counts(grid, texts):
    """Returns the count after each clue, with the time that reading the clue and counting took."""
    forget()
    left, results = ikyd.suspects(grid), []
    for text in texts:
        left, reading = timed(left.told, text)
        count, counting = timed(getattr, left, "count")
        results.append(TimedCount(count, reading, counting))
    return left, results


def hint_times(left):
    """Times hints from all through a walk, each on the marks that come before it."""
    marks, positions = {}, []
    for step in left.explain():
        positions.append(dict(marks))
        marks.update(step.marks)
    some = positions[:: ceil(len(positions) / HINTS_OF_A_PUZZLE)]
    return [timed(left.hint, marks)[1] for marks in some]


def p95(times):
    return sorted(times)[ceil(0.95 * len(times)) - 1]


def measure(size):
    clues, boxes, hints, refused = [], [], [], 0
    for seed in range(size.puzzles):
        left, results = our_counts(*puzzle(size, seed))
        assert results[-1].count == 1
        clues += [one.ms for one in results]
        refused += sum(one.count is None for one in results)
        boxes += [timed(getattr, left.after(clue.number), "marks")[1] for clue in left.clues]
        hints += hint_times(left)
    figures = " | ".join(
        f"{median(some):.0f}, {p95(some):.0f}, {max(some):.0f}" for some in (clues, boxes, hints)
    )
    target = f"{size.most_ms} ms" if size.most_ms < 1000 else f"{size.most_ms // 1000} s"
    print(f"| {size} | {figures} | {refused} of {len(clues)} | {target} |", flush=True)
    return all(p95(some) <= size.most_ms for some in (clues, boxes, hints))


class Rival:
    """CP-SAT has a variable for each box beside the heads. Other boxes are defined when a clue needs them."""

    def __init__(self, grid):
        from ortools.sat.python import cp_model

        self.cp_model, self.grid, self.model = cp_model, grid, cp_model.CpModel()
        rows = range(grid.size)
        self.boxes = {(row, item.id): self.model.new_bool_var("") for row in rows for item in grid.items}
        for category, row in product(grid.categories, rows):
            self.model.add_exactly_one(self.boxes[row, item.id] for item in category.items)
            self.model.add_exactly_one(self.boxes[one, category.items[row].id] for one in rows)
        for row in rows:
            self.model.add(self.boxes[row, row] == 1)

    def box(self, one, other):
        one, other = sorted((one, other))
        if (one, other) not in self.boxes:
            together = self.boxes[one, other] = self.model.new_bool_var("")
            for row in range(self.grid.size):
                here = self.boxes[row, one]
                self.model.add(together == self.boxes[row, other]).only_enforce_if(here)
        return self.boxes[one, other]

    def truth(self, condition):
        if not isinstance(condition, Quota | Relation):
            return self.box(*condition)
        holds = self.model.new_bool_var("")
        if isinstance(condition, Quota):
            total = sum(map(self.truth, condition.parts))
            numbers = self.cp_model.Domain.from_values(sorted(condition.numbers))
            self.model.add_linear_expression_in_domain(total, numbers).only_enforce_if(holds)
            self.model.add_linear_expression_in_domain(total, numbers.complement()).only_enforce_if(~holds)
            return holds
        choices = [[item.id for item in self.grid.categories[one].items] for one, _item in condition.terms]
        for row in product(*choices):
            not_so = [
                ~self.box(item, value) for (_one, item), value in zip(condition.terms, row, strict=True)
            ]
            self.model.add_bool_or([*not_so, holds if row in condition.allowed else ~holds])
        return holds

    def count_after(self, condition, seconds):
        """Returns the worlds that are left after one more clue, or None if its processor time runs out."""
        give_up_at = time.process_time() + seconds
        for part in conjuncts(condition, self.grid):
            self.model.add(self.truth(part) == 1)

        class Counting(self.cp_model.CpSolverSolutionCallback):
            count = 0

            def on_solution_callback(self):
                self.count += 1
                if not self.count % 10_000 and time.process_time() > give_up_at:
                    self.stop_search()

        solver, counting = self.cp_model.CpSolver(), Counting()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        # It lists the worlds a little faster without these.
        solver.parameters.linearization_level = 0
        solver.parameters.symmetry_level = 0
        return counting.count if solver.solve(self.model, counting) == self.cp_model.OPTIMAL else None


def compare(size):
    """Prints a size's row. Returns the times for reading, counting and listing, or None if CP-SAT gave up."""
    reading = counting = listing = 0
    start = f"| {size.categories} × {size.items} | {factorial(size.items) ** size.categories:,} |"
    for seed in range(size.puzzles):
        left, results = our_counts(*puzzle(size, seed))
        reading += sum(one.reading_ms for one in results)
        counting += sum(one.counting_ms for one in results)
        rival, ms = timed(Rival, left.grid)
        listing += ms
        for condition, ours in zip(left.conditions, results, strict=True):
            listed, ms = timed(rival.count_after, condition, RIVAL_SECONDS - listing / 1000)
            listing += ms
            if listed is None:
                print(f"{start} {reading:.0f} ms | {counting:.0f} ms | not done in {RIVAL_SECONDS} s | | |")
                return None
            assert listed == ours.count, f"CP-SAT lists {listed} worlds, and we count {ours.count}."
    times = f"{reading:.0f} ms | {counting:.0f} ms | {listing:,.0f} ms"
    print(
        f"{start} {times} | {listing / counting:,.0f} | {listing / (reading + counting):,.0f} |", flush=True
    )
    return reading, counting, listing


def compare_all():
    """Says whether counting meets its target at each size, and still does over them all with the reading."""
    # Loading the solver is not part of its time.
    Rival(lettered_grid(1, 2, []))
    print_heading(
        "Size", "Worlds", "Reading", "Counting", "CP-SAT", "Times faster", "Times faster, with the reading"
    )
    finished = [*filter(None, map(compare, RIVAL_SIZES))]
    reading, counting, listing = (sum(times) for times in zip(*finished, strict=True))
    overall = listing / (reading + counting)
    print(f"\nOver the sizes that CP-SAT finished, ikyd is {overall:,.0f} times faster, with the reading.")
    return overall >= TIMES_FASTER and all(theirs >= TIMES_FASTER * ours for _read, ours, theirs in finished)


def print_heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def refusals(puzzles):
    print_heading("Size", "Counts refused", "Puzzles with a refusal", "p95, ms", "Slowest, ms")
    for size in SIZES:
        results = [our_counts(*puzzle(size, seed))[1] for seed in range(puzzles)]
        refused = [sum(one.count is None for one in some) for some in results]
        times = [one.ms for some in results for one in some]
        shares = f"{sum(refused)} of {len(times)} | {sum(map(bool, refused))} of {puzzles}"
        print(f"| {size} | {shares} | {p95(times):.0f} | {max(times):.0f} |", flush=True)


def main():
    # The first rule loads the grammar, and the first hint loads the English.
    our_counts(*puzzle(RIVAL_SIZES[0], "warm"))[0].hint()
    print_heading("Size", "A clue with its count", "The settled boxes", "A hint", "Counts refused", "Target")
    met = [measure(size) for size in SIZES]
    return compare_all() and all(met)


if __name__ == "__main__":
    if sys.argv[1:2] == ["refusals"]:
        refusals(int(sys.argv[2]))
    else:
        sys.exit(not main())
