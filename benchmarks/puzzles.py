"""This measures how well pasted puzzles are read: python benchmarks/puzzles.py PUZZLES.jsonl

Each line of the file has a puzzle's `text`, and its `answer`, with a row for each item of the first category.
It fails if fewer than 95% are right, or if any is wrong with no doubt.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

import ikyd

LEAST_RIGHT = 0.95


def is_right(puzzle, answer):
    if not puzzle.has_one_solution:
        return False
    rows = [[item.name for item in row[: len(answer[0])]] for row in puzzle.suspects.example().rows]
    return sorted(rows) == sorted([str(item) for item in row] for row in answer)


def main(path):
    outcomes, times = Counter(), []
    for number, line in enumerate(filter(str.strip, Path(path).read_text("utf-8").split("\n")), 1):
        given = json.loads(line)
        start = time.perf_counter()
        try:
            puzzle = ikyd.read_puzzle(given["text"])
        except ikyd.IkydError as error:
            outcome, doubts = "refused", [str(error)]
        else:
            doubts = puzzle.doubts
            if is_right(puzzle, given["answer"]):
                outcome = "right, with a doubt" if doubts else "right"
            else:
                outcome = "wrong, with a doubt" if doubts else "silently wrong"
        times.append(1000 * (time.perf_counter() - start))
        outcomes[outcome] += 1
        if outcome != "right":
            print(f"Puzzle {number}: {outcome}", *doubts, sep="\n  ")
    for outcome in ("right", "right, with a doubt", "wrong, with a doubt", "refused", "silently wrong"):
        print(f"{outcome}: {outcomes[outcome]} of {len(times)}")
    print(f"A puzzle took {median(times):.0f} ms at the median, and {max(times):.0f} ms at most.")
    right = outcomes["right"] + outcomes["right, with a doubt"]
    return int(right < LEAST_RIGHT * len(times) or outcomes["silently wrong"] > 0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
