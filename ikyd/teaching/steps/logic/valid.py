"""In this step the student says whether an argument is valid."""

from ikyd.common.translation import _
from ikyd.teaching.steps.logic.argument_task import ArgumentTask


class Valid(ArgumentTask, tag="valid"):
    """The student says whether the conclusion follows from the premises."""

    name = _("Valid or invalid?")
    conclusion: str = ""
