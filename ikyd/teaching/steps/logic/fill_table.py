"""In this step the student fills in a truth table."""

from ikyd.common.translation import _
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task


class FillTable(Task, tag="fill-table"):
    """The student fills in a column for each formula."""

    name = _("Fill in the table")
    scene_type = Scene
    formulas: list[str] = []
