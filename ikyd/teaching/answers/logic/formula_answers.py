"""These are the answers about formulas: a filled table, a yes or a no, and a formula of the student's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.spelling import MOST_TYPED, grouped, lacks_parentheses, typed_formula
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.logic.table_sheet import BLANK, FALSE, TRUE, TableCell, TableSheet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.moves import Answer, Choices, Move
from ikyd.teaching.scenes.questions import Namer, Printed, Question, Worked
from ikyd.teaching.view import LessonView

# A table with more rows than this may run on to another page.
_ROWS_ON_A_PAGE = 16


@dataclass(frozen=True)
class FormulaQuestion(Question):
    """It has what it asks about: a `sentence` in Markdown, or `formulas`, or a `sheet` for them."""

    sentence: str = ""
    formulas: tuple[Proposition, ...] = ()
    sheet: TableSheet | None = None
    # Each letter that has English, with that English.
    key: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        """States the question in lines, for where it is only listed."""
        lines = [self.sentence, *(f"**{as_markdown(formula.text)}**" for formula in self.formulas)]
        if self.key:
            meanings = "; ".join(f"{letter}: {english}" for letter, english in self.key)
            lines.append(_("**Key:** {meanings}").format(meanings=as_markdown(meanings)))
        object.__setattr__(self, "stated", tuple(filter(None, lines)))


class TableFilling(Draft):
    """The answer is T or F for each open cell of the question's sheet."""

    macro = "table_filling"
    template = "formulas"

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        super().__init__(view, play)
        self.sheet = cast(TableSheet, cast(FormulaQuestion, view.question).sheet)
        self.entries: dict[TableCell, bool] = {}
        self._cells = {cell.key: cell for cell in self.sheet.cells}
        # Whether Check has been pressed on a table that was not full.
        self._was_hasty = False

    @property
    def pointed(self) -> TableCell | None:
        """Returns the cell that the student has been told of, until they change it."""
        if self._was_hasty:
            return next((cell for cell in self.sheet.cells if cell not in self.entries), None)
        if self.view.acts:
            answered = self.sheet.entries_of(self.view.acts)
            for cell, _is_slip in self.sheet.mistakes(answered):
                return cell if self.entries.get(cell) == answered[cell] else None
        return None

    def on_cell(self, key: str) -> None:
        """Turns a cell from blank to T, from T to F, or from F to blank."""
        if key in self._cells:
            following = {None: TRUE, True: FALSE, False: BLANK}[self.entries.get(self._cells[key])]
            self.on_put(f"{key}={following}")

    def on_put(self, value: str) -> None:
        """Puts a sign in a cell, as "2.0=T" does."""
        key, _equals, sign = value.partition("=")
        if key not in self._cells or sign not in (TRUE, FALSE, BLANK):
            return
        cell = self._cells[key]
        self._was_hasty = False
        if sign == BLANK:
            self.entries.pop(cell, None)
        else:
            self.entries[cell] = sign == TRUE
        words = {TRUE: _("Row {n}: true"), FALSE: _("Row {n}: false"), BLANK: _("Row {n}: empty")}[sign]
        self.announcement = words.format(n=cell.row + 1)

    def on_fill(self, columns: str) -> None:
        """Takes up a whole table at once, as a draft is saved."""
        self.restore(tuple(columns.split()))

    def restore(self, earlier: Choices) -> None:
        self.entries = dict(self.sheet.entries_of(earlier)) if earlier else {}

    @property
    def choices(self) -> Choices:
        return self.sheet.choices_of(self.entries) if self.entries else ()

    @property
    def presses(self) -> Presses:
        # A table that has been emptied must not come back as it was answered.
        return [("fill", " ".join(self.choices))] if self.entries or self.view.acts else []

    def answer(self, *, may_reveal: bool) -> Answer:
        is_full = len(self.entries) == len(self.sheet.cells)
        if may_reveal and not is_full:
            return Answer(None)
        self._was_hasty = not is_full
        return Answer(self.sheet.choices_of(self.entries))

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        question = cast(FormulaQuestion, worked.question)
        sheet = cast(TableSheet, question.sheet)
        printed.text = replace(question, formulas=()).in_full
        printed.parts |= {"cells": sheet.in_words({}), "is_long": len(sheet.rows) > _ROWS_ON_A_PAGE}
        printed.key = _("See the table.")
        printed.key_table = sheet.in_words(sheet.solution)


class MeaningChoice(Choice):
    """The answer is yes or no, about the question's two formulas."""

    macro = "meaning_choice"
    template = "formulas"


class FormulaWriting(Draft):
    """The answer is a formula, in the letters of the question's key."""

    macro = "formula_writing"
    template = "formulas"
    most_letters = MOST_TYPED

    @property
    def letters(self) -> list[str]:
        return [letter for letter, _english in cast(FormulaQuestion, self.view.question).key]

    @property
    def reading(self) -> str:
        """Returns what is typed as we group it, or "" while it is no formula."""
        try:
            return grouped(typed_formula(self.typed, self.letters))
        except IllegalMove:
            return ""

    @property
    def adds_parentheses(self) -> bool:
        """Says whether the reading groups parts that the student left ungrouped."""
        return bool(self.reading) and lacks_parentheses(typed_formula(self.typed, self.letters))

    def on_type(self, value: str) -> None:
        self.typed = value
        self.announcement = self.reading or value

    def restore(self, earlier: Choices) -> None:
        self.typed = "".join(earlier)

    @property
    def choices(self) -> Choices:
        return (self.typed.strip(),) if self.typed.strip() else ()

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["lines"] = 1
