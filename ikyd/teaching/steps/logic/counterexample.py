"""In this step the student builds a counterexample."""

from ikyd.common.translation import _
from ikyd.teaching.steps.logic.argument_task import ArgumentTask


class Counterexample(ArgumentTask, tag="counterexample"):
    """The student makes the premises true and the conclusion false, or says that it can't be done."""

    name = _("Find a counterexample")
    conclusion: str = ""
