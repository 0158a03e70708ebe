"""In this step the student says whether two formulas mean the same."""

from dataclasses import dataclass

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, ngettext
from ikyd.inference.deduction.logic.truth_panel import DrawnRow, TruthColumn, letter_columns
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.inference.panel import Note
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.reading import proposition
from ikyd.teaching.answers.logic.formula_answers import FormulaQuestion, MeaningChoice
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, headed, right_or_wrong
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.logic.formula_task import FormulaTask, TellingCase, check_is_short, reasons_in_row
from ikyd.teaching.steps.step import only


@dataclass(frozen=True)
class ComparedColumns(TellingCase):
    """This shows two formulas' columns side by side. Each row in which they differ has a note."""

    columns: tuple[TruthColumn, ...]
    rows: tuple[DrawnRow, ...]


class SameMeaning(FormulaTask, tag="same-meaning"):
    """The student says whether two formulas are true in just the same rows.

    one, other: the formulas, which are shown as you write them.
    letters: the English for each letter.
    why: what the student reads afterward.
    prompt, talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("The same meaning?")
    answer_type = MeaningChoice
    one: str
    other: str

    @property
    def _pair(self) -> tuple[Proposition, Proposition]:
        return proposition(self.one), proposition(self.other)

    def _differing(self, table: TruthTable) -> int:
        """Returns the bitset of the rows in which just one of the formulas is true."""
        one, other = map(table.rows.where, self._pair)
        return one ^ other

    def check(self, scene: Scene) -> None:
        check_is_short(self.table_of(scene, self._pair).letters)
        self.check_letters(self._pair)

    def question(self, scene: Scene) -> FormulaQuestion:
        return FormulaQuestion(
            self.prompt or _("Do these two formulas mean the same?"),
            _("They mean the same if no case makes one true and the other false."),
            options={"yes": _("Yes, the same"), "no": _("No, different")},
            formulas=self._pair,
            key=self.table_of(scene, self._pair).meanings,
        )

    def key(self, scene: Scene) -> Choices:
        return ("no",) if self._differing(self.table_of(scene, self._pair)) else ("yes",)

    def key_in_words(self, scene: Scene, key: Choices) -> str:
        table = self.table_of(scene, self._pair)
        if row := next(table.rows.among(self._differing(table)), None):
            return _("No. They differ when {row}.").format(row=DrawnRow(row).values_in_words)
        return super().key_in_words(scene, key)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        chosen = None if choices is None else only(choices)
        if chosen not in (None, "yes", "no"):
            raise IllegalMove(_("Choose one of the answers."))
        mark = right_or_wrong(chosen, *self.key(scene))
        table = self.table_of(scene, self._pair)
        differing = [*table.rows.among(self._differing(table))]
        lines: list[Feedback]
        row = differing[0] if differing else None
        if row:
            verdict = found("meanings-differ", _("They don’t mean the same."))
            text = ngettext(
                "They differ in row {row}:", "They differ in {n} rows, such as row {row}:", len(differing)
            )
            where = found("meanings-differ-in", text, n=len(differing), row=row.place + 1)
            reasons = [together(*reasons_in_row(formula, row)) for formula in self._pair]
            lines = [where, *reasons]
        else:
            verdict = found("meanings-agree", _("They mean the same."))
            lines = [
                found("meanings-agree-in", _("Their columns match in all {n} rows."), n=table.rows.count)
            ]
        columns = (*letter_columns(table.letters), *map(TruthColumn, self._pair))
        notes = {one.place: Note("missed", _("Differs")) for one in differing}
        rows = table.drawn_rows(table.rows.among(table.rows.everything), columns, notes)
        said = tuple(filter(None, [*lines, self.afterword(scene)]))
        figure = ComparedColumns(table, row, columns, rows)
        return Outcome(mark, scene.remaining, headed(mark, verdict), said, figure=figure)
