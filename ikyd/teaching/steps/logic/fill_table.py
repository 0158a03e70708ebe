"""In this step the student fills in a truth table."""

from dataclasses import dataclass
from functools import lru_cache

from ikyd.common.errors import IkydError, IllegalMove, hint
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.deduction.logic.truth_panel import TruthColumn, letter_columns
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.spelling import grouped
from ikyd.teaching.answers.logic.formula_answers import FormulaQuestion, TableFilling
from ikyd.teaching.answers.logic.table_sheet import Entries, TableCell, TableSheet
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, headed
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.logic.formula_task import FormulaTask, check_is_short, reasons_in_row

MOST_COLUMNS = 10
MOST_CELLS = 160
_MEANINGS = {
    "not": _("A “not” turns true into false, and false into true."),
    "and": _("An “and” is true only when all its parts are true."),
    "or": _("An “or” is false only when all its parts are false."),
    "xor": _("An “exclusive or” is true when just one of its two parts is true."),
    "if": _("An “if … then” is false only when its first part is true and its second part is false."),
    "iff": _("An “if and only if” is true when its two parts agree, and false when they differ."),
}


@dataclass(frozen=True)
class FilledTable(Figure):
    """This shows a table's entries. It points at the first slip, and marks where that was `carried` to."""

    sheet: TableSheet
    entries: Entries
    slip: TableCell | None = None
    carried: tuple[TableCell, ...] = ()


class FillTable(FormulaTask, tag="fill-table"):
    """The student fills in a truth table, and hears of the first wrong cell.

    formulas: each gets a column. With none, they are those of the argument on the table.
    parts: whether each part of a formula gets a column too.
    given: the formulas or parts whose columns are already filled in.
    letters: the English for each letter.
    why: what the student reads once the table is right.
    prompt, talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Fill in the table")
    answer_type = TableFilling
    tally_is_secret = True
    formulas: list[str] = []
    parts: bool = False
    given: list[str] = []

    @property
    def is_answered_by_marks(self) -> bool:  # type: ignore[override]
        """Says whether an earlier step's panel would show this very table."""
        return not self.formulas

    def _formulas(self, scene: Scene) -> tuple[Proposition, ...]:
        if self.formulas:
            return tuple(map(proposition, self.formulas))
        table = scene.remaining
        if not isinstance(table, TruthTable):
            raise IkydError(_("give it “formulas”, as there is no argument of letters on the table."))
        conclusions = [table.conclusion] if table.conclusion else []
        return (*table.formulas, *(clue.formula for clue in table.clues), *conclusions)

    def sheet(self, scene: Scene) -> TableSheet:
        return _sheet(self._formulas(scene), self.parts, tuple(map(proposition, self.given)))

    def check(self, scene: Scene) -> None:
        self.check_letters(self._formulas(scene))
        self.sheet(scene)

    def question(self, scene: Scene) -> FormulaQuestion:
        sheet, formulas = self.sheet(scene), self._formulas(scene)
        usual = _("Fill in the empty column.") if len(sheet.open) == 1 else _("Fill in the table.")
        how = _("There are {n} rows. Tap a cell once for T (true) and twice for F (false), or type T and F.")
        return FormulaQuestion(
            self.prompt or usual,
            how.format(n=len(sheet.rows)),
            formulas=tuple(
                sheet.columns[at].formula for at in sheet.open if sheet.columns[at].role != "part"
            ),
            sheet=sheet,
            key=self.table_of(scene, formulas).meanings,
        )

    def key(self, scene: Scene) -> Choices:
        sheet = self.sheet(scene)
        return sheet.choices_of(sheet.solution)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        sheet = self.sheet(scene)
        entries = sheet.solution if choices is None else sheet.entries_of(choices)
        if empty := len(sheet.cells) - len(entries):
            text = ngettext(
                "{n} cell is still empty. Fill it in.", "{n} cells are still empty. Fill them in.", empty
            )
            raise IllegalMove(text.format(n=empty))
        if entries != sheet.solution:
            return _outcome_of_mistakes(scene, sheet, entries)
        mark: Mark = "shown" if choices is None else "right"
        if choices is None:
            headline = found("table-shown", _("Here is the whole table."))
        else:
            headline = headed(mark, found("table-right", _("Every cell is correct.")))
        lines = tuple(filter(None, [self.afterword(scene)]))
        return Outcome(mark, scene.remaining, headline, lines, figure=FilledTable(sheet, entries))

    def answer_in_words(self, scene: Scene, choices: Choices, mark: Mark) -> dict[str, bool]:
        sheet = self.sheet(scene)
        columns = [*zip(*sheet.in_words(sheet.entries_of(choices)), strict=True)]
        words = {}
        for at, given, right in zip(sheet.open, choices, self.key(scene), strict=True):
            formula, *values = columns[at]
            words[_("{formula}: {values}").format(formula=formula, values=" ".join(values))] = given == right
        return words


@lru_cache(maxsize=64)
def _sheet(wholes: tuple[Proposition, ...], has_parts: bool, given: tuple[Proposition, ...]) -> TableSheet:
    """Returns the sheet for some formulas. No column is repeated, though it be spelled another way."""
    letters = TruthTable().with_letters_of(wholes).letters
    check_is_short(letters)
    columns = {column.formula.text: column for column in letter_columns(letters)}
    as_written = {grouped(whole): whole for whole in reversed(wholes)}
    for whole in wholes:
        for part in whole.inside_out() if has_parts else [whole]:
            name = grouped(part)
            column = TruthColumn(as_written[name]) if name in as_written else TruthColumn(part, "part")
            columns.setdefault(name, column)
    for formula in given:
        if grouped(formula) not in columns:
            cause = _("“given” has {formula}, which is no column of the table.").format(
                formula=quoted(formula.text)
            )
            raise IkydError(f"{cause} {hint(formula.text, [one.formula.text for one in columns.values()])}")
    filled_in = {*letters, *map(grouped, given)}
    to_fill = tuple(at for at, name in enumerate(columns) if name not in filled_in)
    _check_size(len(columns) - len(letters), len(to_fill) * 2 ** len(letters))
    return TableSheet(letters, tuple(columns.values()), to_fill)


def _check_size(columns: int, cells: int) -> None:
    if not cells:
        raise IkydError(_("its table has nothing to fill in. A letter’s own column is always given."))
    if columns > MOST_COLUMNS:
        cause = _("its table has {n} columns besides the letters’, and can have up to {most}.")
        raise IkydError(cause.format(n=columns, most=MOST_COLUMNS))
    if cells > MOST_CELLS:
        cause = _(
            "its table has {n} cells to fill in, and can have up to {most}. Put some columns in “given”."
        )
        raise IkydError(cause.format(n=cells, most=MOST_CELLS))


def _outcome_of_mistakes(scene: Scene, sheet: TableSheet, entries: Entries) -> Outcome:
    mistakes = dict(sheet.mistakes(entries))
    first, *other_slips = (cell for cell, is_slip in mistakes.items() if is_slip)
    carried = _carried_from(first, sheet, mistakes)
    wrong_columns = {cell.column for cell in mistakes}
    is_partly_right = 2 * (1 + len(other_slips)) < len(sheet.cells) or len(wrong_columns) < len(sheet.open)
    mark: Mark = "partly" if is_partly_right else "wrong"
    formula, row = sheet.columns[first.column].formula, sheet.rows[first.row].row
    place = found(
        "table-first-slip", _("Look at row {n}, under “{formula}”."), n=first.row + 1, formula=formula.text
    )
    opening = found("table-partly", _("Partly right.")) if is_partly_right else NOTHING
    known = [part for part in formula.inside_out() if sheet.place_of(part) is not None]
    wrote = found("table-you-put", _("You put {sign}."), sign=_("T") if entries[first] else _("F"))
    lines = (
        together(wrote, *reasons_in_row(formula, row, known)),
        _meaning_of(formula),
        together(_about_carried(len(carried)), _about_others(len(other_slips))),
    )
    figure = FilledTable(sheet, entries, first, carried)
    headline = headed(mark, together(opening, place))
    return Outcome(
        mark, scene.remaining, headline, tuple(filter(None, lines)), figure=figure, retry=_("Fix it")
    )


def _carried_from(
    slip: TableCell, sheet: TableSheet, mistakes: dict[TableCell, bool]
) -> tuple[TableCell, ...]:
    """Returns the wrong cells that are no slips, and that have this slip and no other among their parts."""
    carried = []
    for cell, is_slip in mistakes.items():
        if cell.row == slip.row and not is_slip:
            places = {sheet.place_of(part) for part in sheet.columns[cell.column].formula.inside_out()}
            if {at for at in places if at is not None and mistakes.get(TableCell(at, slip.row))} == {
                slip.column
            }:
                carried.append(cell)
    return tuple(carried)


def _meaning_of(formula: Proposition) -> Feedback:
    if formula.connective not in _MEANINGS:
        return NOTHING
    return found("table-connective", _MEANINGS[formula.connective], connective=formula.connective)


def _about_carried(count: int) -> Feedback:
    if not count:
        return NOTHING
    text = ngettext(
        "You worked on from it correctly, so the dashed cell is no new mistake. Change it too.",
        "You worked on from it correctly, so the {n} dashed cells are no new mistakes. Change them too.",
        count,
    )
    return found("table-carried", text, n=count)


def _about_others(count: int) -> Feedback:
    if not count:
        return found("table-other-slips", _("That is your only mistake."), n=0)
    text = ngettext("There is {n} more mistake to find.", "There are {n} more mistakes to find.", count)
    return found("table-other-slips", text, n=count)
