"""In these answers the student builds a case that refutes an argument, or crosses out rows."""

from typing import ClassVar, cast

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.suspects import SuspectSet
from ikyd.teaching.scenes.moves import Answer, Choices
from ikyd.teaching.scenes.questions import Namer, Printed, Worked

# This is the whole answer of a student who says that there is no counterexample.
NO_CASE = "none"

_MOST_ROWS_PRINTED = 16


class CaseDraft(Draft):
    """The answer is a case, or else NO_CASE. Each kind of argument has a subclass that builds its cases."""

    # This tells a student how to build one.
    advice: ClassVar[str]

    @property
    def says_none(self) -> bool:
        return NO_CASE in self.picks


class LetterSettings(CaseDraft):
    """The answer makes each letter true or false, with a choice such as "p=T" for each."""

    macro = "letter_settings"
    template = "arguments"
    advice = _("Set each letter to make a counterexample, or say that there is none.")
    shows_chart = False

    @property
    def table(self) -> TruthTable:
        return cast(TruthTable, self.view.known)

    @property
    def pickable(self) -> set[str]:
        return {NO_CASE, *(f"{letter}={value}" for letter in self.table.letters for value in "TF")}

    def on_pick(self, value: str) -> None:
        if value == NO_CASE:
            self.picks = {NO_CASE}
        elif value in self.pickable:
            letter = value.partition("=")[0]
            self.picks = self.picks - {NO_CASE, f"{letter}=T", f"{letter}=F"} | {value}

    @property
    def choices(self) -> Choices:
        if self.says_none or len(self.picks) == len(self.table.letters):
            return super().choices
        return ()

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(_("Set every letter first, or say that there is none."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        letters = worked.before.remaining.letters
        printed.parts |= {
            "help": _("Write T or F under each letter to make a counterexample, or tick the box."),
            "cells": [[*letters], ["" for _letter in letters]],
            "options": [_("There is none")],
            "lines": 2,
        }


class RowSet(SuspectSet):
    """The answer is the rows of a truth table that the student has crossed out, which may be none."""

    @property
    def pickable(self) -> set[str]:
        table = cast(TruthTable, self.view.judged)
        return {row.name for row in table.rows.among(table.alive)}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        table = worked.before.remaining
        # A list of just those that are left would answer the questions before this one.
        listed = table.rows.everything if table.rows.count <= _MOST_ROWS_PRINTED else table.alive
        printed.parts["options"] = [row.name for row in table.rows.among(listed)]
        if listed != table.alive:
            printed.parts["help"] = _("Skip any that an earlier premise ruled out.")
