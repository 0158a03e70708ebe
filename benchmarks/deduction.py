"""This measures the figures in docs/benchmarks.md: python -m benchmarks.deduction

It times a clue on worlds that are listed, beside plain Python's filtering of the same worlds. Then it times
the making of fresh puzzles of each kind. It fails if a target is missed.
"""

import sys
import time
from random import Random
from statistics import median

import ikyd
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_deck
from ikyd.teaching.puzzles.grids.levels import GRID_LEVELS, themed_puzzle
from ikyd.teaching.puzzles.logic_puzzles import knights_puzzle, who_puzzle

CLUES = 50
PUZZLES = 20
PEOPLE = ("ann", "bo", "cy", "di", "ed", "flo", "gus")
PETS = ["cat", "dog", "fish", "hen"]
MOST_MS_OF_A_CLUE = 100
MOST_MS_OF_A_PUZZLE = 1000


def timed(call, *arguments):
    """Returns a call's result, and its processor time in ms."""
    start = time.process_time()
    result = call(*arguments)
    return result, 1000 * (time.process_time() - start)


def row(job, times, most_ms=None):
    """Prints a row of the table, and says whether it meets its target."""
    target = f"{most_ms:,} ms" if most_ms else ""
    print(f"| {job} | {median(times):,.1f} ms | {max(times):,.1f} ms | {target} |", flush=True)
    return not most_ms or max(times) <= most_ms


def clue_times(deck):
    """Returns our times and plain Python's, for clues such as "ann = cat or not bo = dog"."""
    worlds, chance = [dict(card.cells) for card in deck], Random(0)

    def our_count(one, pet, other, other_pet):
        return ikyd.suspects(deck).told(f"{one} = {pet} or not {other} = {other_pet}").count

    def plain_count(one, pet, other, other_pet):
        return len([world for world in worlds if world[one] == pet or world[other] != other_pet])

    ours, plain = [], []
    for _clue in range(CLUES):
        one, other = chance.sample(PEOPLE, 2)
        clue = one, chance.choice(PETS), other, chance.choice(PETS)
        (count, our_ms), (expected, plain_ms) = timed(our_count, *clue), timed(plain_count, *clue)
        assert count == expected
        ours.append(our_ms)
        plain.append(plain_ms)
    return ours, plain


def making_times(make, *arguments):
    return [timed(make, *arguments, Random(seed))[1] for seed in range(PUZZLES)]


def main():
    deck, listing = timed(worlds_deck, Worlds(dict.fromkeys(PEOPLE, PETS)))
    # The first rule loads the grammar.
    deck.rule("ann = bo")
    ours, plain = clue_times(deck)
    print("| Job | Median time | Slowest time | Target |\n|---|---|---|---|")
    row(f"Listing {len(deck):,} worlds", [listing])
    met = [row("Reading a clue and applying it", ours, MOST_MS_OF_A_CLUE)]
    row("Applying a clue in plain Python", plain)
    kinds = {
        "Making a puzzle about suspects, level 3": (who_puzzle, ikyd.load_deck("characters"), 3),
        "Making a puzzle about knights, level 3": (knights_puzzle, 3),
        **{f"Making a logic grid, level {at}": (themed_puzzle, level) for at, level in GRID_LEVELS.items()},
    }
    met += [row(job, making_times(*making), MOST_MS_OF_A_PUZZLE) for job, making in kinds.items()]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
