"""This module walks through a whole puzzle, and grades one by the hardest kind of step that it needs."""

from collections.abc import Mapping, Sequence

from ikyd.common.errors import IkydError
from ikyd.common.giving_way import give_way
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining.choosing import easiest_link
from ikyd.inference.deduction.grids.explaining.leads import FINDERS, ClueParts, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, strokes_of
from ikyd.inference.deduction.grids.explaining.pursuit import Pursuit
from ikyd.inference.deduction.grids.explaining.steps import GridStep, GridWalk
from ikyd.inference.deduction.grids.explaining.supposing import supposition
from ikyd.inference.deduction.grids.searching import find_world, remembered_marks
from ikyd.rules.grids.grid import LogicGrid, Pairing


def explain(grid: LogicGrid, clues: Sequence[GridClue]) -> GridWalk:
    """Returns the steps that make every mark that the clues settle, taking the easiest each time."""
    parts, settled = ClueParts(grid, clues), all_that_follows(grid, clues)
    marks = PencilMarks.on(grid)
    made: tuple[BoxMark, ...] = ()
    steps = []
    while link := easiest_link(parts, marks, made[-1][0] if made else None) or supposition(
        parts, marks, settled
    ):
        give_way()
        steps.append(GridStep(grid, link, made))
        made += link.makes
        marks = marks.after(strokes_of(link.makes))
    return GridWalk(grid, clues, steps)


def all_that_follows(grid: LogicGrid, clues: Sequence[GridClue]) -> Mapping[Pairing, bool]:
    """Returns the marks that the clues settle. It raises an IkydError if they can't all be true."""
    conditions = tuple(clue.condition for clue in clues)
    settled = remembered_marks(grid, conditions)
    if not settled and not find_world(grid, conditions):
        raise IkydError(_("These clues can’t all be true, so there is nothing to work out."))
    return settled


def grade(grid: LogicGrid, clues: Sequence[GridClue]) -> StepKind:
    """Returns the hardest kind of step in the walk, at a small part of the walk's cost."""
    marks, hardest = _without_supposing(grid, clues)
    if marks and marks.is_full:
        return hardest
    settled = all_that_follows(grid, clues)
    return hardest if marks and all(marks.mark(box) is not None for box in settled) else StepKind.SUPPOSING


def _without_supposing(grid: LogicGrid, clues: Sequence[GridClue]) -> tuple[PencilMarks | None, StepKind]:
    """Returns the marks that the easier steps reach, or None at a dead end, and the hardest kind used."""
    pursuit = Pursuit(ClueParts(grid, clues), PencilMarks.on(grid))
    pursuit.begin()
    hardest = StepKind.OUTRIGHT
    for kind in FINDERS:
        if kind > StepKind.OUTRIGHT and pursuit.make(kind):
            hardest = kind
            while pursuit.go_round(kind):
                pass
    # A grid that easy steps have filled may yet break a clue that only a harder kind reads.
    if pursuit.marks.is_full:
        pursuit.go_round()
    return None if pursuit.dead_end else pursuit.marks, hardest
