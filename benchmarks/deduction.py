"""This measures the figures in docs/benchmarks.md: python benchmarks/deduction.py

On the largest grid, it times a clue, a hint and a fresh puzzle, beside plain Python's filtering of the same
worlds by the same clues. It fails if a target is missed.
"""

import sys
import time
from random import Random
from statistics import median

import ikyd
from ikyd.inference.deduction.deductions import easiest, solving
from ikyd.rules import syntax as s
from ikyd.rules.worlds import worlds_deck
from ikyd.teaching.puzzles.logic_puzzles import grid_puzzle, grid_worlds

PUZZLES = 50
MOST_MS = {"A clue": 100, "A hint": 100, "A fresh puzzle": 1000}


def timed(call, *arguments):
    start = time.perf_counter()
    result = call(*arguments)
    return result, 1000 * (time.perf_counter() - start)


def closure(formula):
    match formula:
        case s.Not(part):
            inner = closure(part)
            return lambda world: not inner(world)
        case s.And(parts) | s.Or(parts):
            tests, joined = [*map(closure, parts)], all if isinstance(formula, s.And) else any
            return lambda world: joined(test(world) for test in tests)
    column, value = formula.term.column, formula.other.value
    return lambda world: world[column] == value


def main():
    deck, built = timed(worlds_deck, grid_worlds(4, 3))
    worlds, times = [dict(card.cells) for card in deck], {name: [] for name in (*MOST_MS, "Plain Python")}
    for seed in range(PUZZLES):
        (_secret, left), ms = timed(grid_puzzle, 3, Random(seed))
        times["A fresh puzzle"].append(ms)
        for clue in left.clues:
            count, ms = timed(lambda text: len(ikyd.suspects(deck).told(text)), clue.rule.text)
            kept, plain = timed(lambda test: [*filter(test, worlds)], closure(clue.rule.formula))
            assert len(kept) == count
            times["A clue"].append(ms)
            times["Plain Python"].append(plain)
        marks = {}
        for steps in solving(left):
            times["A hint"].append(
                timed(lambda left, marks: easiest(left, left.boxes, marks), left, marks)[1]
            )
            marks |= {one.box: one.holds for one in steps}
    print(f"{len(deck):,} worlds, built in {built:.0f} ms")
    print("| | Median, ms | Slowest, ms | Median beside plain Python's |")
    for name, some in times.items():
        ratio = median(some) / median(times["Plain Python"])
        print(f"| {name} | {median(some):.1f} | {max(some):.1f} | {ratio:.2f} |")
    return all(max(times[name]) < most for name, most in MOST_MS.items())


if __name__ == "__main__":
    sys.exit(not main())
