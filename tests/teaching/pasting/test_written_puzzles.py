"""Puzzles that are written from a known solution are read back to it."""

from random import Random

import pytest

import ikyd
from tests.teaching.pasting.writing import PuzzleWriter, rows_of


def check(seed):
    text, rows = PuzzleWriter(Random(seed)).puzzle()
    puzzle = ikyd.read_puzzle(text)
    assert all(clue.rule for clue in puzzle.clues), (text, puzzle)
    assert puzzle.has_one_solution, (text, puzzle)
    # A word such as "higher" may leave a true choice between mirror images.
    assert all("gives another solution" in doubt for doubt in puzzle.doubts), (text, puzzle)
    assert rows_of(puzzle) == rows, (text, puzzle)


@pytest.mark.parametrize("seed", range(6))
def test_a_written_puzzle_is_read_to_its_solution(seed):
    check(seed)


@pytest.mark.slow
def test_many_written_puzzles_are_read_to_their_solutions():
    for seed in range(6, 80):
        check(seed)
