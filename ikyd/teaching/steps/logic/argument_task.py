"""A step about an argument may bring its own, so that a set of problems is one step for each."""

from ikyd.rules.logic.form import ArgumentForm
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.opening import argument_scene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task


class ArgumentTask(Task, kw_only=True):
    """With no `argument` of its own, the step is about the one that is on the table."""

    scene_type = ArgumentScene
    has_clues_in_prompt = True
    is_answered_by_marks = True

    argument: ArgumentForm | None = None

    @property
    def begins_puzzle(self) -> bool:
        return self.argument is not None

    def arrival(self, scene: Scene) -> Scene:
        return argument_scene(self.argument) if self.argument else scene
