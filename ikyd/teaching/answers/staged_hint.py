"""A grid's hint is given a stage at a time: where to look, then why, and then the mark."""

from collections.abc import Mapping
from dataclasses import dataclass

from ikyd.common.feedback import NOTHING, Feedback
from ikyd.inference.deduction.grids.explaining.hints import GridHint
from ikyd.rules.grids.grid import Pairing
from ikyd.teaching.answers.grid_sheet import MarkChange


@dataclass(frozen=True)
class StagedHint:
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
    def change(self) -> MarkChange:
        """Returns all that the hint will ask for. One that only says how things stand asks for nothing."""
        if self.hint.erases:
            return {self.hint.erases: None}
        return self.hint.makes

    @property
    def _is_open(self) -> bool:
        """Says whether its clues and marks are shown. A student may first hunt for a wrong mark unaided."""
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
    def lit(self) -> Mapping[Pairing, bool]:
        return self.hint.rests_on if self._is_open else {}

    def to_make(self, marks: Mapping[Pairing, bool]) -> MarkChange:
        """Returns what it asks for that is not yet among these marks."""
        return {box: mark for box, mark in self.change.items() if marks.get(box) != mark}

    def stands(self, marks: Mapping[Pairing, bool]) -> bool:
        """Says whether it is still true of these marks, and has something left to ask for."""
        is_true = self.hint.rests_on.items() <= marks.items()
        return is_true and bool(self.to_make(marks))
