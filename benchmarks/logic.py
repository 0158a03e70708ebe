"""This measures the figures for logic in docs/benchmarks.md: python -m benchmarks.logic

It times a verdict on 12 letters beside SymPy's truth table, and then the slowest questions at the limits.
It fails if the target is missed, or if the two disagree.
"""

import random
import sys
import time
from itertools import pairwise
from statistics import median

import sympy
from sympy.logic.boolalg import truth_table

import ikyd
from ikyd.inference.deduction.logic.truth_table import MOST_PREMISES
from ikyd.rules.logic.reading import read_proposition
from ikyd.rules.logic.rows import MOST_LETTERS, rows_for

LEAST_RATIO = 10
LETTERS = [*"abcdefghijkl"]
# Each shape is a premise about two neighboring letters. With the first letter true, it makes the second true.
SHAPES = [
    ("{} → {}", sympy.Implies),
    ("¬{} ∨ {}", lambda one, other: ~one | other),
    ("¬({} ∧ ¬{})", lambda one, other: ~(one & ~other)),
]


def timed(call, *arguments):
    """Returns a call's result, and its processor time in ms."""
    start = time.process_time()
    result = call(*arguments)
    return result, 1000 * (time.process_time() - start)


def our_verdict(premises, conclusion):
    read_proposition.cache_clear()
    rows_for.cache_clear()
    return ikyd.argument(premises, conclusion).is_valid


def sympys_verdict(claim):
    return all(value for _row, value in truth_table(claim, sympy.symbols(LETTERS)))


def beside_sympy(seed):
    """Returns both times for a valid chain of 11 premises. An invalid one would let SymPy stop early."""
    chance = random.Random(seed)
    order = chance.sample(LETTERS, len(LETTERS))
    links = [(chance.choice(SHAPES), pair) for pair in pairwise(order)]
    premises = [text.format(*pair) for (text, _build), pair in links]
    built = sympy.And(*(build(*sympy.symbols(pair)) for (_text, build), pair in links))
    claim = sympy.Implies(built, sympy.Implies(*sympy.symbols([order[0], order[-1]])))
    ours, our_time = timed(our_verdict, premises, f"{order[0]} → {order[-1]}")
    theirs, their_time = timed(sympys_verdict, claim)
    if not (ours and theirs):
        sys.exit(f"A valid argument was called invalid: {premises}")
    return our_time, their_time


def at_the_limits():
    """Prints the slowest times for random premises of three letters each, and for DataFrames."""
    letters = [f"p{number}" for number in range(MOST_LETTERS)]
    times = []
    for seed in range(3):
        chance = random.Random(seed)
        premises = [
            " ∨ ".join(chance.choice(["", "¬"]) + letter for letter in chance.sample(letters, 3))
            for _premise in range(MOST_PREMISES)
        ]
        argument = ikyd.argument(premises, "p0")
        times.append((timed(our_verdict, premises, "p0")[1], timed(argument.conflict)[1]))
    verdict, clash = map(max, zip(*times, strict=True))
    print(f"{MOST_LETTERS} letters, {MOST_PREMISES} premises: verdict {verdict:.0f} ms, clash {clash:.0f} ms")
    for count in (12, 16):
        table = ikyd.truth_table(" ∨ ".join(letters[:count]), "p0 → p1")
        ikyd.truth_table("p").to_frame()  # This loads pandas.
        print(f"A DataFrame of {count} letters: {timed(table.to_frame)[1]:.1f} ms")


def main():
    _verdict, first = timed(lambda: ikyd.argument(["y"], "z").is_valid)
    print(f"The first call, which loads the code and the grammar: {first:.0f} ms")
    pairs = [beside_sympy(seed) for seed in range(3)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    least = min(their_time / our_time for our_time, their_time in pairs)
    print(f"12 letters: ikyd {ours:.1f} ms, SymPy {theirs:,.0f} ms")
    print(f"Times faster: {theirs / ours:,.0f}, and at least {least:,.0f} on each argument")
    at_the_limits()
    if least < LEAST_RATIO:
        sys.exit(f"The target is {LEAST_RATIO} times faster.")


if __name__ == "__main__":
    main()
