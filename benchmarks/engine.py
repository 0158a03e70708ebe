"""This measures the figures in docs/benchmarks.md: python benchmarks/engine.py

It measures how time and memory grow, and times the public calls beside a baseline of plain closures, each
evaluated on each card. It fails if a target is missed.
"""

import gc
import json
import math
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import combinations
from typing import Any

import ikyd
from ikyd.common.settings import Settings
from ikyd.screens import launch

DECK = ikyd.load_deck("characters")
TESTS = [
    *(f"character = {one}" for one in ("taco", "cat", "goat", "pizza")),
    *(f"color = {one}" for one in ("pink", "blue", "green")),
    *(f"number = {one}" for one in range(1, 7)),
    *(f"number >= {one}" for one in (3, 4, 5)),
    "number is odd",
]
CLUES = [
    *[("green cat 1", True), ("green pizza 4", False), ("green taco 5", False), ("blue goat 6", False)],
    *[("blue pizza 1", False), ("blue taco 3", False), ("pink taco 2", True), ("green pizza 2", False)],
    *[("green cat 4", False), ("green cat 6", False)],
]
MORE_TESTS = [
    *(f"character in (cat, {one})" for one in ("goat", "pizza", "taco")),
    *(f"number in {some}" for size in (2, 3) for some in combinations(range(1, 7), size)),
]
TARGETS = {"build": 40, "clue": 500, "best_tests": 1500}
MOST_MEGABYTES = 300

Row = dict[str, Any]
Closure = Callable[[Row], bool]
ROWS: dict[str, Row] = {card.name: dict(card.cells) for card in DECK}


def closure(test: str) -> Closure:
    column, sign, word = test.split()
    value = int(word) if word.isdigit() else word
    if sign == "=":
        return lambda row: row[column] == value
    return (lambda row: row[column] >= value) if sign == ">=" else (lambda row: row[column] % 2 == 1)


def plain_build() -> list[Closure]:
    """Like the engine, it builds on distinct meanings only, and tries each pair one way round."""
    rows = list(ROWS.values())
    known = {(True,) * len(rows), (False,) * len(rows)}

    def new(candidates: list[Closure]) -> list[Closure]:
        kept = []
        for rule in candidates:
            if (meaning := tuple([rule(row) for row in rows])) not in known:
                known.add(meaning)
                kept.append(rule)
        return kept

    def joined(one: Closure, other: Closure) -> list[Closure]:
        return [lambda row: one(row) and other(row), lambda row: one(row) or other(row)]

    def signed(test: Closure) -> list[Closure]:
        return [test, lambda row: not test(row)]

    ones = new([rule for test in TESTS for rule in signed(closure(test))])
    twos = new(
        [rule for at, one in enumerate(ones) for other in ones[at + 1 :] for rule in joined(one, other)]
    )
    return ones + twos + new([rule for one in ones for other in twos for rule in joined(one, other)])


def plain_best_tests(rules: list[Closure]) -> list[tuple[float, str]]:
    shares = {name: sum([rule(row) for rule in rules]) / len(rules) for name, row in ROWS.items()}
    return sorted(
        (sum(p * math.log2(p) for p in (share, 1 - share) if p), name) for name, share in shares.items()
    )


def plain_clue(rules: list[Closure], card: str, fits: bool) -> list[Closure]:
    row = ROWS[card]
    return [rule for rule in rules if rule(row) == fits]


def seconds(job: Callable[[], object], repeats: int = 1, rounds: int = 5) -> float:
    """Returns the mean of some repeats, in the best of some rounds."""
    best = math.inf
    for _round in range(rounds):
        gc.collect()
        start = time.perf_counter()
        for _repeat in range(repeats):
            job()
        best = min(best, (time.perf_counter() - start) / repeats)
    return best


def against_the_baseline() -> bool:
    def build() -> Any:
        return ikyd.formulas(DECK, TESTS, max_tests=3)

    plain, start = plain_build(), build()
    left, seen = plain, start
    for card, fits in CLUES:
        left, seen = plain_clue(left, card, fits), seen.yes(card) if fits else seen.no(card)
        assert len(left) == len(seen)
    assert len(plain) == len(start) == 13_810
    # Each clue is given with every rule alive.
    plain_clues = seconds(lambda: [plain_clue(plain, card, fits) for card, fits in CLUES])
    clues = seconds(lambda: [start.yes(card) if fits else start.no(card) for card, fits in CLUES], 500)
    times = {
        "build": (seconds(plain_build), seconds(build, 10)),
        "clue": (plain_clues / len(CLUES), clues / len(CLUES)),
        "best_tests": (seconds(lambda: plain_best_tests(plain)), seconds(start.best_tests, 500)),
    }
    print("| Job | Baseline | ikyd | Ratio | Target |")
    for job, (theirs, ours) in times.items():
        both = f"{theirs * 1e3:,.1f} ms | {ours * 1e3:.3g} ms"
        print(f"| {job} | {both} | {theirs / ours:,.0f} | {TARGETS[job]:,} |")
    return all(theirs / ours >= TARGETS[job] for job, (theirs, ours) in times.items())


def explorer() -> None:
    """Prints the time from a press to its new page, with 232,802 rules alive."""
    screen = launch.explorer(ikyd.formulas(DECK, TESTS, max_tests=4), Settings.from_environment())

    def pressed(*requests: tuple[str, str]) -> None:
        for request in requests:
            screen.act(*request)
            screen.page()

    clue = seconds(lambda: pressed(("card", "green cat 1"), ("yes", ""), ("undo", "0"))) / 3
    search = seconds(lambda: pressed(("find-rule", "pink goat odd"), ("page", "next"))) / 2
    print(f"Explorer: {clue * 1e3:.0f} ms a press to mark or undo, {search * 1e3:.0f} ms to search or page")


def stepper() -> bool:
    """Times a move of the slider, with belief, on a large space and on the deck's 60 rule cards."""
    secret, times = DECK.rule("color = pink or number >= 5"), []
    for seen in (ikyd.hypotheses(DECK), ikyd.formulas(DECK, TESTS, max_tests=4)):
        for card in DECK.cards[::9]:
            seen = seen.yes(card) if secret.fits(card) else seen.no(card)
        walk, steps = ikyd.stepper(seen, belief="strong"), range(len(seen.clues), -1, -1)
        times.append(
            seconds(lambda walk=walk, steps=steps: [setattr(walk, "step", n) for n in steps]) / len(steps)
        )
    few, many = times
    print(f"Stepper: {many * 1e3:.0f} ms a step with 232,802 rules, and {few * 1e3:.0f} ms with 60")
    return many <= 4 * few


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def one_size(tests: int) -> dict[str, float]:
    """This runs in a process of its own, so that its peak memory is this space's."""
    ikyd.formulas(DECK, TESTS, max_tests=1).best_tests()
    before, chosen = peak_megabytes(), (TESTS + MORE_TESTS)[:tests]
    build = seconds(lambda: ikyd.formulas(DECK, chosen, max_tests=4), rounds=3)
    start = ikyd.formulas(DECK, chosen, max_tests=4)
    clue, best = seconds(lambda: start.yes("green cat 1"), 100), seconds(start.best_tests, 10)
    peak = peak_megabytes()
    return {
        "rules": len(start),
        "build": build,
        "clue": clue,
        "best_tests": best,
        "added": peak - before,
        "peak": peak,
    }


def growth() -> bool:
    print("| Rules | Build | Clue | best_tests | Memory added | Whole process |")
    sizes = []
    for tests in (13, 17, 23, 33):
        run = subprocess.run(
            [sys.executable, __file__, str(tests)],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            check=True,
        )
        sizes.append(one := json.loads(run.stdout))
        times = f"{one['build']:.2f} s | {one['clue'] * 1e6:.0f} µs | {one['best_tests'] * 1e3:.2f} ms"
        print(f"| {one['rules']:,} | {times} | {one['added']:.0f} MB | {one['peak']:.0f} MB |")
    first, last = sizes[0], sizes[-1]
    powers = {
        job: math.log(last[job] / first[job]) / math.log(last["rules"] / first["rules"])
        for job in (*TARGETS, "added")
    }
    print(
        "Growth, as a power of the number of rules:", {job: round(power, 2) for job, power in powers.items()}
    )
    return bool(last["rules"] >= 10**6 and last["peak"] <= MOST_MEGABYTES and max(powers.values()) <= 1.15)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(one_size(int(sys.argv[1]))))
    else:
        met = [growth(), against_the_baseline(), stepper()]
        explorer()
        sys.exit(not all(met))
