"""A sheet is a truth table to be filled in. It knows which of a student's cells are slips."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ikyd.common.errors import IllegalMove
from ikyd.common.remembered import remembered
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.truth_panel import DrawnRow, TruthColumn, values_in
from ikyd.rules.logic.propositions import Proposition, TruthRow
from ikyd.rules.logic.spelling import grouped
from ikyd.teaching.scenes.moves import Choices

# An answer has a text for each open column, with one of these for each row. They are never translated.
TRUE, FALSE, BLANK = "T", "F", "-"


class TableCell(NamedTuple):
    """A cell is known by the places of its column, among all the sheet's, and of its row."""

    column: int
    row: int

    @property
    def key(self) -> str:
        return f"{self.column}.{self.row}"


Entries = Mapping[TableCell, bool]


@dataclass(frozen=True)
class TableSheet:
    """Its `columns` begin with the letters'. The student fills in those whose places are `open`."""

    letters: tuple[str, ...]
    columns: tuple[TruthColumn, ...]
    open: tuple[int, ...]

    @remembered
    def rows(self) -> tuple[DrawnRow, ...]:
        rows = [TruthRow(self.letters, place) for place in range(2 ** len(self.letters))]
        values = values_in(rows, [column.formula for column in self.columns])
        return tuple(DrawnRow(row, values=its_values) for row, its_values in zip(rows, values, strict=True))

    @remembered
    def _places(self) -> dict[str, int]:
        """Returns the place of each column by its formula, however that is spelled."""
        return {grouped(column.formula): at for at, column in enumerate(self.columns)}

    def place_of(self, formula: Proposition) -> int | None:
        """Returns the place of a formula's column, or None if it has none."""
        return self._places.get(grouped(formula))

    @remembered
    def cells(self) -> tuple[TableCell, ...]:
        """Returns the open cells in working order: down each column, and parts before their wholes."""
        parts = (part for column in self.columns for part in column.formula.inside_out())
        places = [at for at in dict.fromkeys(map(self.place_of, parts)) if at is not None and at in self.open]
        return tuple(TableCell(at, row) for at in places for row in range(len(self.rows)))

    @remembered
    def solution(self) -> Entries:
        return {cell: self.rows[cell.row].values[cell.column] for cell in self.cells}

    def choices_of(self, entries: Entries) -> Choices:
        """Returns entries as an answer stores them."""
        signs = {True: TRUE, False: FALSE, None: BLANK}
        rows = range(len(self.rows))
        return tuple("".join(signs[entries.get(TableCell(at, row))] for row in rows) for at in self.open)

    def entries_of(self, choices: Choices) -> Entries:
        """Returns the entries that an answer stores. A blank cell has none."""
        has_our_shape = [*map(len, choices)] == [len(self.rows)] * len(self.open)
        if not has_our_shape or {*"".join(choices)} - {TRUE, FALSE, BLANK}:
            raise IllegalMove(_("Put T or F in each cell of the table."))
        return {
            TableCell(at, row): sign == TRUE
            for at, column in zip(self.open, choices, strict=True)
            for row, sign in enumerate(column)
            if sign != BLANK
        }

    def mistakes(self, entries: Entries) -> Iterator[tuple[TableCell, bool]]:
        """Yields each wrong cell of a full table in working order, with whether it is a slip of its own.

        It is no slip if it is just what the student's own cells for its parts lead to.
        """
        for cell in self.cells:
            if entries[cell] != self.solution[cell]:
                formula = self.columns[cell.column].formula
                yield cell, entries[cell] != self._led_to(formula, cell.row, entries)

    def _led_to(self, formula: Proposition, row: int, entries: Entries) -> bool:
        """Returns the value that a formula has in a row, if the student's cells for its parts are trusted."""
        parts = []
        for part in formula.parts:
            at = self.place_of(part)
            if at is None:
                holds = self._led_to(part, row, entries)
            else:
                holds = entries.get(TableCell(at, row), self.rows[row].values[at])
            parts.append(Proposition("", "true" if holds else "false"))
        return replace(formula, parts=tuple(parts)).fits(self.rows[row].row)

    def in_words(self, entries: Entries) -> list[list[str]]:
        """Returns the table as text, under its header. A cell that is open and has no entry is empty."""
        signs = {True: _("T"), False: _("F"), None: ""}
        table = [[column.formula.text for column in self.columns]]
        for row, drawn in enumerate(self.rows):
            values = [
                entries.get(TableCell(at, row)) if at in self.open else value
                for at, value in enumerate(drawn.values)
            ]
            table.append([signs[value] for value in values])
        return table
