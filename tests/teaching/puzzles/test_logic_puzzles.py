"""A generated logic puzzle has one solution, no needless clue, and true hints."""

from itertools import combinations, product
from random import Random

import pytest

from ikyd.common.chance import Dice
from ikyd.inference.deduction.deductions import allowed, easiest, grade, solving
from ikyd.rules.evaluation import answer
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.puzzles.logic_puzzles import knights_puzzle, who_puzzle
from ikyd.teaching.puzzles.practice import fresh_code, puzzle
from tests.samples import library

LIBRARY = library()
MONSTERS = LIBRARY.built_in("monsters")
MAKERS = {
    "W": lambda level, chance: who_puzzle(MONSTERS, level, chance),
    "K": knights_puzzle,
}


def fitting(left, clues):
    """Finds what fits card by card, and so without the bitsets that made the puzzle."""
    return (card for card in left.after(0) if all(answer(clue.rule.formula, card, None) for clue in clues))


def check(kind, level, seed):
    secret, left = MAKERS[kind](level, Random(seed))
    assert ([*left], grade(left)) == ([secret], level)
    for needed in left.clues:
        others = [clue for clue in left.clues if clue is not needed]
        rivals = left.start & ~left.alive
        for clue in others:
            rivals &= ~clue.removes
        rival = next(left.cards(rivals))
        assert all(answer(clue.rule.formula, rival, None) for clue in others)
    assert [*fitting(left, left.clues)] == [secret]


@pytest.mark.parametrize(("kind", "level"), [*product(MAKERS, (1, 2, 3))])
def test_a_puzzle_has_one_solution_and_no_needless_clue(kind, level):
    for seed in range(1, 9):
        check(kind, level, seed)


@pytest.mark.slow
@pytest.mark.parametrize("kind", MAKERS)
def test_so_do_a_thousand_of_each_kind(kind):
    for seed in range(1000):
        check(kind, 1 + seed % 3, seed)


@pytest.mark.parametrize(("kind", "level"), [("K", 2), ("K", 3), ("W", 3)])
def test_each_hint_is_true_and_no_fewer_clues_would_give_one(kind, level):
    secret, left = MAKERS[kind](level, Random(0))
    boxes, marks = left.boxes, {}

    def settled(clues):
        known = allowed(left, boxes, marks)
        cards = [card for card in fitting(left, clues) if known >> card.index & 1]
        found = {key: {bool(box.cards >> card.index & 1) for card in cards} for key, box in boxes.items()}
        return {key: says.pop() for key, says in found.items() if key not in marks and len(says) == 1}

    for steps in solving(left):
        hint = easiest(left, boxes, marks)[0]
        assert settled(hint.clues)[hint.box] == hint.holds
        assert not (hint.clues and any(map(settled, combinations(left.clues, len(hint.clues) - 1))))
        marks |= {one.box: one.holds for one in steps}
    assert allowed(left, boxes, marks) == 1 << secret.index


@pytest.mark.parametrize("start", ["W1", "W3", "K3"])
def test_a_code_stands_for_one_puzzle(start):
    code = fresh_code(start, Dice(1))
    first, again = (walk(puzzle(code, LIBRARY.built_in))[0] for _time in range(2))
    assert (first.question.in_full, first.key) == (again.question.in_full, again.key)
    assert first.question.in_full.count("**Clue") == len(first.after.remaining.clues) > 1
