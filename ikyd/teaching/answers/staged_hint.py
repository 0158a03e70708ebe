"""A grid's hint is given a stage at a time: where to look, then why, and then the mark."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ikyd.common.feedback import NOTHING, Feedback, together
from ikyd.inference.deduction.grids.explaining.hints import GridHint
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.grids.explaining.pencil import ids_in
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing
from ikyd.teaching.answers.grid_sheet import MarkChange


@dataclass(frozen=True)
class StagedHint:
    grid: LogicGrid
    hint: GridHint
    # It counts from 1.
    stage: int = 1

    @property
    def stages(self) -> int:
        return len(self.hint.stages)

    @property
    def is_last(self) -> bool:
        return self.stage >= self.stages

    @property
    def following(self) -> "StagedHint":
        """Returns its next stage. A reason that only quotes the clue again is passed over."""
        if self.hint.why == together(*(clue.quotation for clue in self.hint.clues)):
            return replace(self, stage=self.stages)
        return replace(self, stage=self.stage + 1)

    @property
    def change(self) -> MarkChange:
        """Returns all that the hint will ask for. One that only says how things stand asks for nothing."""
        if self.hint.erases:
            return {self.hint.erases: None}
        return self.hint.makes

    @property
    def _is_open(self) -> bool:
        """Says whether its clues are shown. A student may first hunt for a wrong mark unaided."""
        return self.stage > 1 or not self.hint.erases

    @property
    def lines(self) -> tuple[Feedback, ...]:
        if self.stage > 1:
            return self.hint.lines
        if self._is_open and len(self.hint.lines) == 1:
            return (self.hint.look, *(clue.quotation for clue in self.hint.clues))
        return (self.hint.look,)

    @property
    def order(self) -> Feedback:
        """Returns the sentence that says what to mark, once the hint has come to that."""
        return self.hint.mark if self.is_last else NOTHING

    @property
    def clue_numbers(self) -> tuple[int, ...]:
        return tuple(clue.number for clue in self.hint.clues) if self._is_open else ()

    @property
    def subject(self) -> Collection[Pairing]:
        """Returns the boxes that this stage's words are chiefly about, whose block should be on show."""
        if self.is_last:
            return self.change
        if box := self.hint.erases:
            return [box] if self.stage > 1 else self._line(box.one, self.grid.category_of(box.other).bits)
        link = self.hint.step.link if self.hint.step else None
        if link and link.kind == StepKind.SUPPOSING:
            return self.change
        if link and link.kind == StepKind.NO_PARTNER and self.stage == 1:
            return [box for box in self._line(*link.about[:2]) if box not in self.hint.rests_on]
        return self.hint.rests_on

    def _line(self, item: int, others: int) -> list[Pairing]:
        return [pairing(item, other) for other in ids_in(others)]

    @property
    def lit(self) -> Collection[Pairing]:
        """Returns the boxes to look at. The marks that a reason rests on wait until it is given."""
        if self.stage == 1 and not self.is_last:
            return self.subject
        return {*self.hint.rests_on, *(() if self.is_last else self.subject)}

    def to_make(self, marks: Mapping[Pairing, bool]) -> MarkChange:
        """Returns what it asks for that is not yet among these marks."""
        return {box: mark for box, mark in self.change.items() if marks.get(box) != mark}

    def stands(self, marks: Mapping[Pairing, bool]) -> bool:
        """Says whether it is still true of these marks, and has something left to ask for."""
        is_true = self.hint.rests_on.items() <= marks.items()
        return is_true and bool(self.to_make(marks))
