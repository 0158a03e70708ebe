"""A comparison is worked with as a table, whose rows are the values that its terms may have together."""

from collections.abc import Sequence
from itertools import combinations

from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, Stroke, ids_in
from ikyd.rules.grids.conditions import Relation
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing


class ValueTable:
    """Each of its `terms` is an item, with the bitset of the category that is asked about."""

    def __init__(self, grid: LogicGrid, relation: Relation) -> None:
        self.terms = [(item, grid.categories[category].bits) for category, item in relation.terms]
        self.rows = sorted(relation.allowed)
        # Two items that can't have the same value are not the same person.
        self.apart: list[Pairing] = []
        for (at, (one, line)), (to, (other, its_line)) in combinations(enumerate(self.terms), 2):
            if line != its_line:
                continue
            if grid.category_of(one) is grid.category_of(other):
                self.rows = [row for row in self.rows if row[at] != row[to]]
            elif all(row[at] != row[to] for row in self.rows):
                self.apart.append(pairing(one, other))
        self._all_rows = (1 << len(self.rows)) - 1
        self._rows_by_value = [dict.fromkeys(ids_in(line), 0) for _item, line in self.terms]
        for place, row in enumerate(self.rows):
            for rows, value in zip(self._rows_by_value, row, strict=True):
                rows[value] |= 1 << place

    def _rows_with(self, at: int, values: int) -> int:
        rows, by_value = 0, self._rows_by_value[at]
        for value in ids_in(values):
            rows |= by_value[value]
        return rows

    def _open_rows(self, marks: PencilMarks) -> list[int]:
        """Returns, for each term, the rows that its own marks leave."""
        return [self._rows_with(at, marks.choices(item, line)) for at, (item, line) in enumerate(self.terms)]

    def _shared(self, open_rows: Sequence[int], but: int | None = None) -> int:
        shared = self._all_rows
        for at, rows in enumerate(open_rows):
            if at != but:
                shared &= rows
        return shared

    def _values_in(self, at: int, rows: int) -> int:
        return sum([1 << value for value, its_rows in self._rows_by_value[at].items() if its_rows & rows])

    def is_open(self, marks: PencilMarks) -> bool:
        return bool(self._shared(self._open_rows(marks))) and not any(map(marks.mark, self.apart))

    def fitting(self, marks: PencilMarks, at: int) -> int:
        """Returns the values of one term that fit with the marks of the others."""
        return self._values_in(at, self._shared(self._open_rows(marks), at))

    def forced(self, marks: PencilMarks) -> list[Stroke] | None:
        """Returns a stroke for each term that the others narrow, or None if the marks leave no row."""
        open_rows = self._open_rows(marks)
        if not self._shared(open_rows):
            return None
        strokes = []
        for at, (item, line) in enumerate(self.terms):
            blank = marks.blank[item] & line
            if blank and not marks.ticks[item] & line:
                fitting = self._values_in(at, self._shared(open_rows, at))
                if fitting.bit_count() == 1:
                    strokes.append((item, fitting, True))
                elif blank & ~fitting:
                    strokes.append((item, blank & ~fitting, False))
        return strokes

    def reasons(self, marks: PencilMarks, at: int | None = None, values: int = 0) -> list[BoxMark]:
        """Returns just the marks that keep one term from these values, or with no term, that leave no row."""
        to_close = self._all_rows if at is None else self._rows_with(at, values)
        closes: dict[BoxMark, int] = {}
        for place, (item, line) in enumerate(self.terms):
            if place == at:
                continue
            if ticked := marks.ticks[item] & line:
                for value in ids_in(ticked):
                    closes[pairing(item, value), True] = ~self._rows_by_value[place][value]
            else:
                for value in ids_in(marks.crosses(item, line)):
                    closes[pairing(item, value), False] = self._rows_by_value[place][value]
        # Crosses are dropped first, since one tick can do the work of several.
        for mark in sorted(closes, key=lambda mark: mark[1]):
            unclosed = to_close
            for other, rows in closes.items():
                if other != mark:
                    unclosed &= ~rows
            if not unclosed:
                del closes[mark]
        return [*closes]
