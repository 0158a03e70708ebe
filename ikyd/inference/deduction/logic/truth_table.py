"""A truth table has a row for each way that its letters could be. Each premise removes some."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from operator import and_
from typing import TYPE_CHECKING, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.remembered import remembered
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.reasons import why_in_row
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.deduction.told import checked_holds
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.logic.propositions import Proposition, TruthRow, in_order
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.rows import TruthRows, rows_for

if TYPE_CHECKING:
    import pandas as pd

MOST_DRAWN = 64


@dataclass(frozen=True, repr=False)
class Premise(WordedClue[Proposition]):
    @property
    def our_words(self) -> str:
        return self.rule.text if self.holds else _("This is false: {text}").format(text=self.rule.text)

    def allows(self, row: TruthRow) -> bool:
        return self.rule.fits(row) == self.holds

    def reason(self, row: TruthRow) -> str:
        return why_in_row(self.rule, row)


class DrawnRow(NamedTuple):
    """This is one row of a panel. If it has fallen, it has the premise that removed it."""

    row: TruthRow
    clue: Premise | None
    note: Note | None = None

    @property
    def reason(self) -> str:
        return self.clue.reason(self.row) if self.clue else ""


@dataclass(frozen=True)
class TruthPanel(Panel):
    """It has a column for each letter and for each of `columns`. `more` rows are not drawn."""

    letters: tuple[str, ...]
    columns: tuple[Proposition, ...]
    rows: tuple[DrawnRow, ...]
    more: int


@dataclass(frozen=True, repr=False)
class TruthTable(Argument):
    """It is immutable. Its letters are those of all its formulas, so they need no declaring."""

    letters: tuple[str, ...] = ()
    # These are only shown, each in a column of its own.
    formulas: tuple[Proposition, ...] = ()
    _clues: tuple[Premise, ...] = ()
    _conclusion: Proposition | None = None
    # Each letter that has been given English, with that English.
    meanings: tuple[tuple[str, str], ...] = ()
    shows_parts: bool = False

    template = "truth_table"

    @classmethod
    def of(cls, form: ArgumentForm) -> TruthTable:
        formulas = tuple(map(proposition, form.formulas))
        table = cls(formulas=formulas, meanings=tuple(form.key.items()), shows_parts=form.parts)
        table = table.with_letters_of(formulas)
        for premise in form.premises:
            table = table.told(premise)
        return table.concluding(form.conclusion) if form.conclusion else table

    @property
    def form(self) -> ArgumentForm:
        return ArgumentForm(
            premises=[clue.rule.text if clue.holds else f"¬({clue.rule.text})" for clue in self.clues],
            conclusion=self.conclusion.text if self.conclusion else "",
            key=self.key,
            formulas=[formula.text for formula in self.formulas],
            parts=self.shows_parts,
        )

    @property
    def key(self) -> dict[str, str]:
        return dict(self.meanings)

    @property
    def clues(self) -> tuple[Premise, ...]:
        return self._clues

    @property
    def conclusion(self) -> Proposition | None:
        return self._conclusion

    @property
    def rows(self) -> TruthRows:
        return rows_for(self.letters)

    def with_letters_of(self, formulas: Iterable[Proposition]) -> TruthTable:
        """Returns the same table, with rows for any letters of these formulas that it lacks."""
        letters = in_order([*self.letters, *(letter for one in formulas for letter in one.letters)])
        if letters == self.letters:
            return self
        return replace(self, letters=rows_for(letters).letters)

    def kept_by(self, clue: Premise) -> int:
        """Returns the bitset of the rows that a premise allows."""
        true_in = self.rows.where(clue.rule)
        return true_in if clue.holds else self.rows.everything ^ true_in

    @remembered
    def history(self) -> list[int]:
        """Returns the bitset of the rows left at the start, and after each premise."""
        return [*accumulate(map(self.kept_by, self.clues), and_, initial=self.rows.everything)]

    @property
    def alive(self) -> int:
        return self.history[-1]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(alive.bit_count() for alive in self.history)

    def rule(self, given: str | Proposition) -> Proposition:
        return proposition(given)

    def told(self, rule: str | Proposition, holds: bool = True, *, text: str = "") -> TruthTable:
        """Returns the table with one more premise.

        text: your own wording of it.
        """
        clue = Premise(len(self.clues) + 1, self.rule(rule), checked_holds(holds), str(text))
        return replace(self.with_letters_of([clue.rule]), _clues=(*self.clues, clue))

    def concluding(self, conclusion: str | Proposition) -> TruthTable:
        formula = self.rule(conclusion)
        return replace(self.with_letters_of([formula]), _conclusion=formula)

    def after(self, count: int) -> TruthTable:
        return replace(self, _clues=self.clues[:count])

    def why_not(self, row: TruthRow) -> Premise | None:
        """Returns the first premise that is false in a row, or None if none is."""
        return next((clue for clue in self.clues if not clue.allows(row)), None)

    def just_fallen(self, most: int) -> list[DrawnRow]:
        if not self.clues:
            return []
        fallen = self.rows.among(self.history[-2] ^ self.alive)
        return [DrawnRow(row, self.clues[-1]) for row in islice(fallen, most)]

    @property
    def refuting(self) -> int:
        """Returns the bitset of the counterexamples."""
        return self.alive & ~self.rows.where(self.checked_conclusion())

    def counterexample(self) -> TruthRow | None:
        return next(self.rows.among(self.refuting), None)

    @property
    def counterexamples(self) -> pd.DataFrame:
        return self._frame_of(self.refuting, [])

    def needed_premises(self) -> list[Premise]:
        return self._removing(self.rows.everything ^ self.rows.where(self.checked_conclusion()))

    def follows(self, rule: str | Proposition) -> bool | None:
        """Returns True if a formula is true in every row left, False if it is false in all, or else None."""
        if not self.alive:
            raise IkydError(self.clash)
        argument = self.concluding(rule)
        if not argument.refuting:
            return True
        return False if argument.refuting == argument.alive else None

    def because(self, rule: str | Proposition) -> list[Premise] | None:
        """Returns a smallest set of premises that settles a formula, or None if it is not settled."""
        holds = self.follows(rule)
        if holds is None:
            return None
        argument = self.concluding(rule)
        if holds:
            return argument.needed_premises()
        return argument._removing(argument.rows.where(self.rule(rule)))

    def conflict(self) -> list[Premise] | None:
        """Returns a smallest set of premises that can't all be true, or None if some row is left."""
        return None if self.alive else self._removing(self.rows.everything)

    def _removing(self, some: int) -> list[Premise]:
        """Returns the fewest premises that remove all the rows of a bitset."""
        cover = smallest_cover(some, [self.rows.everything ^ self.kept_by(clue) for clue in self.clues])
        return [self.clues[place] for place in cover.places]

    @property
    def columns(self) -> tuple[Proposition, ...]:
        """Returns the formulas that have columns after the letters'. None is repeated, or a lone letter."""
        wholes = [*self.formulas, *(clue.rule for clue in self.clues)]
        if self.conclusion:
            wholes.append(self.conclusion)
        if self.shows_parts:
            wholes = [part for whole in wholes for part in whole.inside_out()]
        return tuple(dict.fromkeys(one for one in wholes if one.connective != "letter"))

    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> TruthPanel:
        shown = self if mode == "list" else self.after(0)
        listed = self.rows.everything
        if self.rows.count > MOST_DRAWN:
            listed = among or shown.alive or listed
        notes = notes or {}
        rows = islice(self.rows.among(listed), MOST_DRAWN)
        drawn = tuple(DrawnRow(row, shown.why_not(row), notes.get(row.place)) for row in rows)
        columns = self.columns if mode == "list" else ()
        return TruthPanel(self.counts, self.letters, columns, drawn, self.rows.count - len(drawn))

    def to_frame(self) -> pd.DataFrame:
        """Returns a column for each letter, and then for each formula as it was given."""
        return self._frame_of(self.rows.everything, self.columns)

    def _frame_of(self, some: int, columns: Iterable[Proposition]) -> pd.DataFrame:
        import pandas as pd

        rows = [*self.rows.among(some)]
        data = {letter: [row.values[letter] for row in rows] for letter in self.letters}
        data |= {formula.text: [formula.fits(row) for row in rows] for formula in columns}
        return pd.DataFrame(data, dtype=bool)

    def __repr__(self) -> str:
        return f"<Truth table: {self.count:,} of {self.rows.count:,} rows left>"
