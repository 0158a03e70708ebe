"""This module finds what a solver can write down next: a box of a logic grid, or a suspect to flip."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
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
    """A deduction ticks or crosses one box. It follows from its `clues`, and may use earlier marks too."""

    box: str
    holds: bool
    clues: tuple[Statement, ...]
    uses_marks: bool


def allowed(left: Suspects, boxes: Mapping[str, Box], marks: Marks) -> int:
    """Returns the bitset of the cards that agree with some marks, whatever the clues say."""
    cards = left.start
    for key, holds in marks.items():
        if holds:
            cards &= boxes[key].cards
        else:
            cards &= ~boxes[key].cards
    return cards


def form_of(clue: Statement) -> int:
    """Returns 1 for a plain fact, 2 for an "and", an "or", a count or "different", and 3 for an "if"."""
    nodes = list(s.nodes(clue.rule.formula))
    if any(isinstance(node, s.If | s.Iff) for node in nodes):
        return 3
    if any(isinstance(node, s.And | s.Or | s.HowMany | s.Different) for node in nodes):
        return 2
    return 1


def easiest(left: Suspects, boxes: Mapping[str, Box], marks: Marks) -> list[Deduction]:
    """Returns all that the fewest and simplest clues add to some true marks, with the plainest first.

    If every deduction needs more than a few clues, it returns only the one that needs the fewest.
    """
    possible = allowed(left, boxes, marks)
    unmarked = {key: box.cards for key, box in boxes.items() if key not in marks}
    useful = sorted((clue for clue in left.clues if possible & clue.removes), key=form_of)

    def left_by(clues: Iterable[Statement]) -> int:
        cards = left.start
        for clue in clues:
            cards &= ~clue.removes
        return cards

    def settled(cards: int) -> dict[str, bool]:
        """Returns a mark for each unmarked box on which all of these cards agree."""
        new_marks = {}
        for key, box in unmarked.items():
            ticked = cards & box
            if ticked in (0, cards):
                new_marks[key] = bool(ticked)
        return new_marks

    def against(key: str, holds: bool) -> int:
        """Returns the bitset of the cards in which this mark would be wrong."""
        return ~unmarked[key] if holds else unmarked[key]

    def deduction(key: str, holds: bool, clues: Iterable[Statement]) -> Deduction:
        clues = tuple(sorted(clues, key=lambda clue: clue.number))
        uses_marks = bool(left_by(clues) & against(key, holds))
        return Deduction(key, holds, clues, uses_marks)

    if left.has_knowledge:
        # Each clue means what it does only after those before it, so a solver must take them in order.
        for count, alive in enumerate(left.history):
            new_marks = settled(possible & alive)
            for key, holds in new_marks.items():
                if left.deck.worlds or not holds:
                    return [deduction(key, holds, left.after(count).removing(possible & against(key, holds)))]
        return []
    for size in range(_MOST_TRIED + 1):
        for clues in combinations(useful, size):
            if new_marks := settled(possible & left_by(clues)):
                steps = [deduction(key, holds, clues) for key, holds in new_marks.items()]
                return sorted(steps, key=lambda step: (step.uses_marks, not step.holds))
    hard_steps = [
        deduction(key, holds, left.removing(possible & against(key, holds)))
        for key, holds in settled(left.alive).items()
    ]
    return sorted(hard_steps, key=lambda step: len(step.clues))[:1]


def solving(left: Suspects) -> Iterator[list[Deduction]]:
    """Yields the easiest deductions at each stage, from a blank grid to the end."""
    marks: dict[str, bool] = {}
    while steps := easiest(left, left.boxes, marks):
        marks |= {step.box: step.holds for step in steps}
        yield steps


def grade(left: Suspects) -> int:
    """Returns how hard a puzzle is: the most clues that any one step must join.

    A suspect always falls to a single clue, so for suspects it returns the hardest form of those clues.
    """
    hardness = []
    for steps in solving(left):
        clues = steps[0].clues
        if left.deck.worlds:
            hardness.append(len(clues))
        else:
            hardness += [form_of(clue) for clue in clues]
    return max(hardness, default=0)


def votes(left: Suspects, rule: Rule) -> tuple[int, int]:
    """Returns how many of the suspects left would say yes to a question, and how many would say no."""
    yes, no = rule.answers(None)
    return (yes & left.alive).bit_count(), (no & left.alive).bit_count()


def question_bits(left: Suspects, rule: Rule) -> float:
    """Returns the information to expect from the answer to a question."""
    yes, no = votes(left, rule)
    return information(yes, no, len(left) - yes - no)
