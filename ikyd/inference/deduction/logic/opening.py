"""This module builds the argument that a form describes. It alone tells which kind that is."""

from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.logic.form import ArgumentForm


def argument_of(form: ArgumentForm) -> Argument:
    return TruthTable.of(form)
