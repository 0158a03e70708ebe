"""A truth table has a row for each way that its letters could be. Each premise removes some."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from operator import and_
from typing import TYPE_CHECKING

from ikyd.common.errors import IkydError, within
from ikyd.common.feedback import Feedback, found
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.clue_lists import ClueList, ClueTuple
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.truth_panel import (
    DrawnRow,
    Premise,
    RowFold,
    TruthColumn,
    TruthPanel,
    letter_columns,
    values_in,
)
from ikyd.inference.deduction.told import checked_holds
from ikyd.inference.panel import Note, PanelMode
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules.human_language import language
from ikyd.rules.logic.form import ArgumentForm, worded_sentence, written_sentence
from ikyd.rules.logic.propositions import Proposition, TruthRow, in_order
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.rows import TruthRows, rows_for

if TYPE_CHECKING:
    import pandas as pd

MOST_DRAWN = 64
MOST_IN_A_FOLD = 16
# A long plain table has folds for this many of its formulas.
MOST_SORTED = 4
MOST_PREMISES = 100
MOST_COLUMNS = 200
# Of more premises than this, the fewest that do some job can take many seconds to find.
MOST_SEARCHED = 16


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
    # The author's own wording of the conclusion.
    conclusion_text: str = ""

    template = "truth_table"

    @classmethod
    def of(cls, form: ArgumentForm) -> TruthTable:
        if form.existential_import:
            raise IkydError(_("existential_import is for all, some and none, and not for letters."))
        for letter, english in form.key.items():
            if not any(sign.isalnum() for sign in english):
                raise IkydError(_("In the key: {letter} has no English.").format(letter=quoted(letter)))
        formulas = tuple(map(proposition, form.formulas))
        table = cls(formulas=formulas, meanings=tuple(form.key.items()), shows_parts=form.parts)
        table = table.with_letters_of(formulas)
        for premise in map(worded_sentence, form.premises):
            table = table.told(premise.rule, text=premise.text)
        if form.conclusion:
            table = table.concluding(form.bare_conclusion, text=worded_sentence(form.conclusion).text)
        if not table.letters:  # A table that has only a key has the key's letters.
            table = table.with_letters_of(map(proposition, form.key))
        if len(table.columns) > MOST_COLUMNS:
            cause = _("There are {n:,} columns of formulas, and a truth table can have up to {most}.")
            raise IkydError(cause.format(n=len(table.columns), most=MOST_COLUMNS))
        return table

    @property
    def form(self) -> ArgumentForm:
        return ArgumentForm(
            premises=[written_sentence(clue.formula.text, clue.text and str(clue)) for clue in self.clues],
            conclusion=written_sentence(self.conclusion.text, self.conclusion_text)
            if self.conclusion
            else "",
            key=self.key,
            formulas=[formula.text for formula in self.formulas],
            parts=self.shows_parts,
        )

    @property
    def clues(self) -> tuple[Premise, ...]:
        return ClueTuple(self._clues)

    @property
    def conclusion(self) -> Proposition | None:
        return self._conclusion

    @property
    def rows(self) -> TruthRows:
        return rows_for(self.letters)

    def in_english(self, formula: str | Proposition) -> str:
        """Returns a formula as a literal sentence, or nothing if the key lacks one of its letters."""
        read = self.rule(formula)
        if not read.letters or not self.key.keys() >= set(read.letters):
            return ""
        return language().formula_sentence(read, self.key)

    def how_often_true(self, formula: Proposition) -> str:
        """Returns a sentence that says in how many of all the rows a formula of its letters is true."""
        count = self.rows.where(formula).bit_count()
        if count == self.rows.count:
            text = _("“{formula}” is true in every row: it is a tautology.")
        elif count:
            text = _("“{formula}” is true in {n:,} of the {total:,} rows.")
        else:
            text = _("“{formula}” is false in every row: it is a contradiction.")
        return text.format(formula=formula, n=count, total=self.rows.count)

    @property
    def is_plain(self) -> bool:
        """Says whether it only shows formulas, and has no premise or conclusion."""
        return bool(self.formulas) and not (self.clues or self.conclusion)

    @property
    def summary(self) -> list[str]:
        """Returns sentences on how often each formula is true, and on which of them mean the same."""
        formulas = [*dict.fromkeys(self.formulas)]
        by_meaning: dict[int, list[str]] = {}
        for formula in formulas:
            by_meaning.setdefault(self.rows.where(formula), []).append(f"“{formula}”")
        text = _("{formulas} mean the same: they match in every row.")
        alike = [text.format(formulas=and_list(some)) for some in by_meaning.values() if len(some) > 1]
        if len(formulas) > 1 and not alike:
            alike = [_("No two of these formulas mean the same.")]
        return [*map(self.how_often_true, formulas), *alike]

    def with_letters_of(self, formulas: Iterable[Proposition]) -> TruthTable:
        """Returns the same table, with rows for any letters of these formulas that it lacks."""
        letters = in_order([*self.letters, *(letter for one in formulas for letter in one.letters)])
        if letters == self.letters:
            return self
        with within(_("In the key")):
            in_order([*self.key, *letters])
        return replace(self, letters=rows_for(letters).letters)

    def kept_by(self, clue: Premise) -> int:
        """Returns the bitset of the rows that a premise allows."""
        return self.rows.where(clue.formula)

    @remembered
    def history(self) -> list[int]:
        """Returns the bitset of the rows left at the start, and after each premise."""
        return [*accumulate(map(self.kept_by, self.clues), and_, initial=self.rows.everything)]

    @property
    def alive(self) -> int:
        return self.history[-1]

    @remembered
    def _counts(self) -> tuple[int, ...]:
        return tuple(alive.bit_count() for alive in self.history)

    @property
    def counts(self) -> tuple[int, ...]:
        return self._counts

    @property
    def effect(self) -> Feedback:
        count = self.counts[-2] - self.count if self.clues else 0
        if not count:
            return found("deduce-rules-out-nothing", _("This premise rules out no more rows."))
        text = ngettext("This premise rules out {n:,} row.", "This premise rules out {n:,} rows.", count)
        return found("deduce-rules-out", text, n=count)

    @property
    def announcement(self) -> str:
        left = ngettext("{n:,} row is left.", "{n:,} rows are left.", self.count).format(n=self.count)
        return f"{self.clues[-1].quotation.rstrip('.')}. {left}" if self.clues else left

    def rule(self, given: str | Proposition) -> Proposition:
        return proposition(given)

    def told(self, rule: str | Proposition, holds: bool = True, *, text: str = "") -> TruthTable:
        """Returns the table with one more premise.

        text: your own wording of it.
        """
        if len(self.clues) == MOST_PREMISES:
            raise IkydError(_("An argument can have up to {most} premises.").format(most=MOST_PREMISES))
        clue = Premise(len(self.clues) + 1, self.rule(rule), checked_holds(holds), str(text))
        return replace(self.with_letters_of([clue.rule]), _clues=(*self.clues, clue))

    def concluding(self, conclusion: str | Proposition, *, text: str = "") -> TruthTable:
        """Returns the argument from the same premises to another conclusion.

        text: your own wording of it.
        """
        formula = self.rule(conclusion)
        return replace(self.with_letters_of([formula]), _conclusion=formula, conclusion_text=str(text))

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
        return self.rows.frame_of(self.refuting, [])

    @property
    def _why_valid(self) -> str:
        if not self.clues:
            return _("The conclusion is true in every row, so it needs no premise.")
        return _("The conclusion is true in every row in which the premises are all true.")

    @property
    def _why_invalid(self) -> str:
        count, first = self.refuting.bit_count(), next(self.rows.among(self.refuting))
        if self.clues:
            text = ngettext(
                "Row {row:,} is a counterexample: every premise is true there, and the conclusion is false.",
                "{n:,} rows are counterexamples: every premise is true there, and the conclusion is false.",
                count,
            )
        else:
            text = ngettext(
                "Row {row:,} is a counterexample: the conclusion is false there.",
                "{n:,} rows are counterexamples: the conclusion is false there.",
                count,
            )
        return text.format(n=count, row=first.place + 1)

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
        return None if self.alive else ClueList(self._clashing)

    @remembered
    def _clashing(self) -> list[Premise]:
        return self._removing(self.rows.everything)

    def _removing(self, some: int) -> list[Premise]:
        """Returns the fewest premises that remove all the rows of a bitset.

        Past MOST_SEARCHED premises, it may settle for a set from which none can be dropped.
        """
        removed = [self.rows.everything ^ self.kept_by(clue) for clue in self.clues]
        cover = smallest_cover(some, removed, in_a_press=len(removed) > MOST_SEARCHED)
        return ClueList(self._clues[place] for place in cover.places)

    @property
    def columns(self) -> tuple[Proposition, ...]:
        """Returns the formulas that have columns after the letters'. None is repeated, or a lone letter."""
        formulas = (column.formula for column in self.headed_columns(with_conclusion=True))
        return tuple(dict.fromkeys(one for one in formulas if one.connective != "letter"))

    def headed_columns(self, *, with_conclusion: bool) -> tuple[TruthColumn, ...]:
        """Returns the columns as they are drawn. A premise or a conclusion always has one of its own."""
        wholes = [TruthColumn(formula) for formula in self.formulas]
        wholes += [TruthColumn(clue.formula, "premise", clue.number) for clue in self.clues]
        if self.conclusion and with_conclusion:
            wholes.append(TruthColumn(self.conclusion, "conclusion"))
        columns = letter_columns(self.letters)
        drawn = {column.formula for column in columns}
        for whole in wholes:
            parts = [*whole.formula.inside_out()][:-1] if self.shows_parts else []
            for part in parts:
                if part not in drawn:
                    columns.append(TruthColumn(part, "formula" if part in self.formulas else "part"))
                    drawn.add(part)
            if whole.role != "formula" or whole.formula not in drawn:
                columns.append(whole)
                drawn.add(whole.formula)
        return tuple(columns)

    def drawn_rows(
        self,
        rows: Iterable[TruthRow],
        columns: Sequence[TruthColumn],
        notes: Mapping[int, Note] | None = None,
    ) -> tuple[DrawnRow, ...]:
        """Returns some rows, to draw under these columns. Counterexamples are marked under a conclusion."""
        rows, notes = [*rows], notes or {}
        cells = values_in(rows, (column.formula for column in columns))
        premises = values_in(rows, (clue.formula for clue in self.clues))
        drawn = []
        for row, values, allowed in zip(rows, cells, premises, strict=True):
            clue = None if all(allowed) else self.clues[allowed.index(False)]
            by_role = dict(zip((column.role for column in columns), values, strict=True))
            refutes = clue is None and by_role.get("conclusion") is False
            drawn.append(DrawnRow(row, clue, notes.get(row.place), values, refutes))
        return tuple(drawn)

    def panel(
        self,
        notes: Mapping[int, Note] | None = None,
        mode: PanelMode = "list",
        among: int | None = None,
        *,
        with_verdict: bool = False,
    ) -> TruthPanel:
        """Returns its view. It has the conclusion's column and counterexamples only `with_verdict`."""
        is_short = self.rows.count <= MOST_DRAWN
        key = tuple((letter, self.key[letter]) for letter in self.letters if letter in self.key)
        if mode != "list":
            letters = tuple(letter_columns(self.letters))
            rows = self.rows.among(self.rows.everything) if is_short else iter(())
            blank = self.after(0).drawn_rows(rows, letters, notes)
            return TruthPanel(self.counts, letters, blank, key=key, is_a_count=True)
        columns = self.headed_columns(with_conclusion=with_verdict)
        # A verdict says for itself that the premises clash.
        is_said = self.alive or (with_verdict and self.conclusion)
        panel = TruthPanel(self.counts, columns, key=key, remark="" if is_said else self.clash)

        def drawn(some: int, most: int) -> tuple[DrawnRow, ...]:
            return self.drawn_rows(islice(self.rows.among(some), most), columns, notes)

        listed = among if among and not is_short else self.rows.everything
        if listed.bit_count() <= MOST_DRAWN:
            return replace(panel, rows=drawn(listed, MOST_DRAWN))
        refuting = self.refuting if with_verdict and self.conclusion else 0
        others, fallen = self.alive ^ refuting, self.rows.everything ^ self.alive
        folds = (
            RowFold("counterexamples", refuting.bit_count(), drawn(refuting, MOST_IN_A_FOLD)),
            RowFold("left", others.bit_count(), drawn(others, MOST_IN_A_FOLD)),
            RowFold("fallen", fallen.bit_count(), drawn(fallen, MOST_IN_A_FOLD)),
        )
        return replace(panel, folds=tuple(fold for fold in folds if fold.size))

    def plain_panel(self) -> TruthPanel:
        """Returns a plain table's view. If it is folded, its folds tell how often a formula is true."""
        panel = self.panel()
        if not panel.folds:
            return panel
        folds = []
        for formula in islice(dict.fromkeys(self.formulas), MOST_SORTED):
            true_in = self.rows.where(formula)
            for holds, some in ((True, true_in), (False, self.rows.everything ^ true_in)):
                rows = self.drawn_rows(islice(self.rows.among(some), MOST_IN_A_FOLD // 2), panel.columns)
                folds.append(RowFold("true" if holds else "false", some.bit_count(), rows, formula))
        return replace(panel, folds=tuple(fold for fold in folds if fold.size))

    def to_frame(self) -> pd.DataFrame:
        """Returns a column for each letter, and then for each formula as it was given."""
        return self.rows.frame_of(self.rows.everything, self.columns)

    def __repr__(self) -> str:
        if not self.conclusion:
            size = ngettext("{n:,} row", "{n:,} rows", self.rows.count).format(n=self.rows.count)
            if self.clues:
                size = _("{left:,} of {total:,} rows left").format(left=self.count, total=self.rows.count)
            formulas = ", ".join(map(str, [*self.formulas, *self.clues]))
            return _("<Truth table of {formulas}: {size}>").format(formulas=formulas, size=size)
        stated = f"{', '.join(map(str, self.clues))} ∴ {self.conclusion}".strip()
        if row := self.counterexample():
            return _("<Invalid argument: {stated}. Counterexample: {row}>").format(stated=stated, row=row)
        if not self.alive:
            return _("<Valid argument, as its premises clash: {stated}>").format(stated=stated)
        return _("<Valid argument: {stated}>").format(stated=stated)
