"""This measures the figures in docs/benchmarks.md: python -m benchmarks.tables

Loads the same kind of table at 800 and 8,000 rows, and fails if time or memory grows faster than the rows.
"""

import csv
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import ikyd
from tests.samples import workbook

SMALL, LARGE = 800, 8000
# Timings are noisy, so a little more than the rows' own growth is let pass.
MOST_GROWTH = 1.2 * LARGE / SMALL


def table(rows: int) -> list[list[object]]:
    chance = random.Random(0)
    header: list[object] = ["name", *(f"{kind} {n}" for n in range(7) for kind in ("mass", "home", "mark"))]

    def cells() -> list[object]:
        return [round(chance.uniform(0, 999), 2), chance.choice(["sea", "wood", "farm"]), chance.choice("x ")]

    return [header, *([f"card {row}", *(cell for _ in range(7) for cell in cells())] for row in range(rows))]


def saved(folder: Path, rows: int, suffix: str) -> Path:
    path = folder / f"{rows}{suffix}"
    if suffix == ".xlsx":
        path.write_bytes(workbook(table(rows)))
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(table(rows))
    return path


def seconds(job: Callable[[], object]) -> float:
    times = []
    for _run in range(3):
        start = time.perf_counter()
        with suppress(ikyd.IkydError):
            job()
        times.append(time.perf_counter() - start)
    return min(times)


def cost(path: Path, rows: int) -> tuple[float, float]:
    """Returns the seconds and Python's peak MB to load a deck and ask every rule card of every card."""

    def job() -> None:
        deck = ikyd.load_deck(path)
        assert len(deck) == rows
        assert all(rule.answers(None).yes for rule in deck.rules)

    taken = seconds(job)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return taken, peak / 1e6


if __name__ == "__main__":
    growths = []
    with tempfile.TemporaryDirectory() as name:
        for suffix in (".csv", ".xlsx"):
            small, large = (cost(saved(Path(name), rows, suffix), rows) for rows in (SMALL, LARGE))
            growths += [after / before for before, after in zip(small, large, strict=True)]
            print(
                "{}: {:.2f} s and {:.0f} MB, then {:.2f} s and {:.0f} MB".format(suffix, *small, *large),
                end="",
            )
            print(" ({:.1f} and {:.1f} times as much)".format(*growths[-2:]))
            too_long = saved(Path(name), 30_000, suffix)
            print(f"  30,000 rows are refused in {seconds(lambda path=too_long: ikyd.load_deck(path)):.2f} s")
    sys.exit(max(growths) > MOST_GROWTH)
