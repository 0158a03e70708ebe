"""This module holds the view of a truth table: its columns, and the rows that are drawn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ikyd.common.bitsets import bitset_of
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.reasons import value_clause, why_in_row
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.panel import Note, Panel
from ikyd.rules.logic.propositions import Proposition, TruthRow

# Brackets of up to this many characters fit in a column on a phone.
_LONGEST_UNBROKEN = 18


@dataclass(frozen=True, repr=False)
class Premise(WordedClue[Proposition]):
    """A premise is a clue about the rows of a truth table."""

    @property
    def formula(self) -> Proposition:
        """Returns what the premise says is true, which is the negation of a rule that was told as false."""
        if self.holds:
            return self.rule
        text = f"¬({self.rule})" if self.rule.parts else f"¬{self.rule}"
        return Proposition(text, "not", (self.rule,))

    @property
    def our_words(self) -> str:
        return self.formula.text

    @property
    def quotation(self) -> Feedback:
        return found("deduce-quotation", _("Premise {n}: {clue}"), n=self.number, clue=str(self))

    def allows(self, row: TruthRow) -> bool:
        return self.formula.fits(row)

    def reason(self, row: TruthRow) -> str:
        return why_in_row(self.formula, row)

    def __repr__(self) -> str:
        return self.quotation


class TruthColumn(NamedTuple):
    """A column has a formula, and says what that is to the table. Only a premise has a `number`."""

    formula: Proposition
    role: Literal["letter", "part", "formula", "premise", "conclusion"] = "formula"
    number: int = 0

    @property
    def heading(self) -> str:
        """Returns its formula, with no space at which a line could break inside short brackets."""
        signs, opened = [*self.formula.text], []
        for at, sign in enumerate(self.formula.text):
            if sign in "([{":
                opened.append(at)
            elif sign in ")]}" and opened:
                start = opened.pop()
                if at - start < _LONGEST_UNBROKEN:
                    signs[start:at] = self.formula.text[start:at].replace(" ", "\N{NO-BREAK SPACE}")
        return "".join(signs)


class DrawnRow(NamedTuple):
    """This is one row as it is drawn. If it has fallen, it has the premise that removed it."""

    row: TruthRow
    clue: Premise | None = None
    note: Note | None = None
    # Its value in each of the columns that it is drawn under.
    values: tuple[bool, ...] = ()
    is_counterexample: bool = False

    @property
    def reason(self) -> str:
        return self.clue.reason(self.row) if self.clue else ""

    @property
    def values_in_words(self) -> str:
        """Returns its letters' values for a screen reader: p is true, q is false."""
        return ", ".join(value_clause(one.formula, self.row) for one in letter_columns(self.row.letters))


class RowFold(NamedTuple):
    """A table that is too long to draw has a fold for each sort of row, with the first few of `size`."""

    sort: Literal["counterexamples", "left", "fallen", "true", "false"]
    size: int
    rows: tuple[DrawnRow, ...]
    # The formula that is true, or false, in these rows.
    formula: Proposition | None = None


@dataclass(frozen=True)
class TruthPanel(Panel):
    """It has either `rows` or `folds`, under `columns` that begin with the letters'."""

    columns: tuple[TruthColumn, ...]
    rows: tuple[DrawnRow, ...] = ()
    folds: tuple[RowFold, ...] = ()
    # Each letter that has English, with that English.
    key: tuple[tuple[str, str], ...] = ()
    # It says that the premises clash, if they do.
    remark: str = ""
    # Whether it only counts, and keeps to itself which rows are left.
    is_a_count: bool = False
    # The lines on what a step supposes, of which the first is a heading.
    supposition: tuple[Feedback, ...] = ()

    def wants_a_chart(self, *, has_clues: bool) -> bool:
        """A table that is drawn whole already shows what each premise did."""
        return has_clues and bool(self.folds)


def letter_columns(letters: Iterable[str]) -> list[TruthColumn]:
    return [TruthColumn(Proposition(letter, "letter"), "letter") for letter in letters]


def values_in(rows: Sequence[TruthRow], formulas: Iterable[Proposition]) -> Iterator[tuple[bool, ...]]:
    """Yields the formulas' values in each row. It works out just these rows, however long their table is."""
    if not rows:
        return
    values = [row.values for row in rows]
    letters = {letter: bitset_of(one[letter] for one in values) for letter in rows[0].letters}
    columns = [formula.rows_of(letters, (1 << len(rows)) - 1) for formula in formulas]
    for at in range(len(rows)):
        yield tuple(bool(column >> at & 1) for column in columns)
