"""In this step the student puts a sentence into symbols."""

from ikyd.common.translation import _
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task


class Symbolize(Task, tag="symbolize"):
    """The student writes a formula, which is marked by its meaning."""

    name = _("Say it in symbols")
    scene_type = Scene
    text: str
    answer: str
