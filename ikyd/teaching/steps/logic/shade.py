"""In this step the student draws premises on the rings."""

from ikyd.common.translation import _
from ikyd.teaching.steps.logic.argument_task import ArgumentTask


class Shade(ArgumentTask, tag="shade"):
    """The student shades the regions that must be empty, and marks where something must be."""

    name = _("Shade the rings")
