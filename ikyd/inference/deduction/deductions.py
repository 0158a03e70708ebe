"""What a solver can write down next: a box of a logic grid, or a suspect to flip."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

from ikyd.inference.deduction.boxes import Box, Marks
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.information import information
from ikyd.rules import syntax as s
from ikyd.rules.rule import Rule

# Sets of more clues than this are too many to try them all.
_MOST_TRIED = 3


class Deduction(NamedTuple):
    box: str
    holds: bool
    clues: tuple[Statement, ...]
    uses_marks: bool


def allowed(left: Suspects, boxes: Mapping[str, Box], marks: Marks) -> int:
    """The cards that agree with some marks, whatever the clues say."""
    return reduce(
        and_, (boxes[key].cards if holds else ~boxes[key].cards for key, holds in marks.items()), left.start
    )


def form_of(clue: Statement) -> int:
    """1 for a plain fact, 2 for an "and" or an "or", and 3 for an "if"."""
    kinds = [*s.nodes(clue.rule.formula)]
    return (
        3
        if any(isinstance(one, s.If | s.Iff) for one in kinds)
        else 1 + any(isinstance(one, s.And | s.Or) for one in kinds)
    )


def easiest(left: Suspects, boxes: Mapping[str, Box], marks: Marks) -> list[Deduction]:
    """All that the fewest and simplest clues add to some true marks, the plainest first."""
    known, waiting = (
        allowed(left, boxes, marks),
        {key: one.cards for key, one in boxes.items() if key not in marks},
    )
    useful = sorted((clue for clue in left.clues if known & clue.removes), key=form_of)

    def left_by(clues: Iterable[Statement]) -> int:
        return left.start & ~reduce(or_, (clue.removes for clue in clues), 0)

    def settled(cards: int) -> dict[str, bool]:
        return {key: bool(both) for key, box in waiting.items() if (both := cards & box) in (0, cards)}

    def deduction(key: str, holds: bool, clues: Iterable[Statement]) -> Deduction:
        clues = tuple(sorted(clues, key=lambda clue: clue.number))
        return Deduction(key, holds, clues, bool(left_by(clues) & against(key, holds)))

    def against(key: str, holds: bool) -> int:
        return ~waiting[key] if holds else waiting[key]

    for size in range(_MOST_TRIED + 1):
        for clues in combinations(useful, size):
            if found := settled(known & left_by(clues)):
                steps = (deduction(*one, clues) for one in found.items())
                return sorted(steps, key=lambda one: (one.uses_marks, not one.holds))
    hard = (deduction(*one, left.removing(known & against(*one))) for one in settled(left.alive).items())
    return sorted(hard, key=lambda one: len(one.clues))[:1]


def solving(left: Suspects) -> Iterator[list[Deduction]]:
    """The easiest deductions, from a blank grid to the end."""
    boxes, marks = left.boxes, dict[str, bool]()
    while found := easiest(left, boxes, marks):
        marks |= {one.box: one.holds for one in found}
        yield found


def grade(left: Suspects) -> int:
    """The most clues that any one step must join. A suspect falls to one clue, so there its form counts."""
    needs = [found[0].clues for found in solving(left)]
    return max(
        map(len, needs) if left.deck.worlds else (form_of(clue) for clues in needs for clue in clues),
        default=0,
    )


def votes(left: Suspects, rule: Rule) -> tuple[int, int]:
    """How many of those left would say yes to a question, and how many no."""
    yes, no = rule.answers(None)
    return (yes & left.alive).bit_count(), (no & left.alive).bit_count()


def question_bits(left: Suspects, rule: Rule) -> float:
    yes, no = votes(left, rule)
    return information(yes, no, len(left) - yes - no)
