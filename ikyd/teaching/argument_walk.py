"""This stepper walks an argument premise by premise to its verdict, or a plain table column by column."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from ikyd.common.translation import _, ngettext
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.inference.panel import Panel
from ikyd.rules.logic.propositions import Proposition
from ikyd.teaching.guesses import Guess, share_guess
from ikyd.teaching.prediction_sheet import SheetQuestion
from ikyd.teaching.stepper import Slides

_VERDICTS = {"valid": _("Valid"), "invalid": _("Invalid")}


class ArgumentSlide(NamedTuple):
    """A slide shows the argument as far as some premise. Its `words` are what a screen reader hears."""

    sort: Literal["start", "column", "premise", "verdict"]
    shown: Argument
    words: str
    guess: Guess | None = None
    # The formula of a column's slide.
    formula: Proposition | None = None


class ArgumentWalk(Slides):
    def __init__(self, argument: Argument) -> None:
        self.argument = argument
        start = argument.after(0)
        self.slides = [ArgumentSlide("start", start, start.announcement)]
        self.is_by_columns = False
        if isinstance(argument, TruthTable) and not (argument.clues or argument.conclusion):
            self.is_by_columns = True
            self.slides += [_column_slide(argument, formula) for formula in argument.columns]
        self.slides += [_premise_slide(argument.after(clue.number)) for clue in argument.clues]
        if argument.conclusion:
            guess = Guess(_("Is the argument valid?"), _VERDICTS, "valid" if argument.is_valid else "invalid")
            self.slides.append(ArgumentSlide("verdict", argument, " ".join(argument.verdict), guess))
        super().__init__(len(self.slides) - 1)

    @property
    def questions(self) -> tuple[SheetQuestion, ...]:
        questions = []
        for step, slide in enumerate(self.slides):
            if slide.guess:
                premise = ""
                if slide.sort == "premise":
                    text = _("Premise {n} is “{premise}”.")
                    premise = text.format(n=step, premise=self.argument.clues[step - 1])
                questions.append(SheetQuestion.of(step, slide.guess, premise))
        return tuple(questions)

    def options(self, step: int) -> Mapping[str, str]:
        guess = self.slides[step].guess
        return guess.options if guess else {}

    def panel(self, step: int) -> Panel:
        """Returns the panel of any slide but the verdict's. It lacks the columns that are still to come."""
        shown = self.slides[step].shown
        if not (self.is_by_columns and isinstance(shown, TruthTable)):
            return shown.panel()
        whole = shown.panel()
        return replace(whole, columns=whole.columns[: len(shown.letters) + step])


def _column_slide(table: TruthTable, formula: Proposition) -> ArgumentSlide:
    count, total = table.rows.where(formula).bit_count(), table.rows.count
    guess = share_guess(_("In how many rows is “{formula}” true?").format(formula=formula), count, total)
    return ArgumentSlide("column", table, table.how_often_true(formula), guess, formula)


def _premise_slide(shown: Argument) -> ArgumentSlide:
    before = shown.counts[-2]
    guess = None
    # Only a table has rows that a student can go through beforehand.
    if before and isinstance(shown, TruthTable):
        prompt = ngettext(
            "{total:,} row is left. How many will premise {n} rule out?",
            "{total:,} rows are left. How many will premise {n} rule out?",
            before,
        )
        guess = share_guess(prompt.format(total=before, n=len(shown.clues)), before - shown.count, before)
    return ArgumentSlide("premise", shown, shown.announcement, guess)
