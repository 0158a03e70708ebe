"""This module opens the puzzle of an argument, in the scene that suits its kind."""

from ikyd.common.errors import within
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.logic.form import ArgumentForm
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.term_scene import TermScene
from ikyd.teaching.scenes.logic.truth_scene import TruthScene


def argument_scene(form: ArgumentForm) -> ArgumentScene:
    """Returns the puzzle of an argument, with all its premises given."""
    with within("“argument”"):
        argument = argument_of(form)
    if isinstance(argument, TermArgument):
        return TermScene(argument)
    assert isinstance(argument, TruthTable)
    return TruthScene(argument)
