"""In this step the student says whether two formulas mean the same."""

from ikyd.common.translation import _
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task


class SameMeaning(Task, tag="same-meaning"):
    """The student says whether two formulas are true in just the same rows."""

    name = _("The same meaning?")
    scene_type = Scene
    one: str
    other: str
