"""A step about an argument may bring its own, so that a set of problems is one step for each."""

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.rules.logic.form import ArgumentForm, WrittenSentence, worded_sentence
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.opening import argument_scene
from ikyd.teaching.scenes.questions import Namer, Outcome, Printed
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task, Walked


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


class VerdictTask(ArgumentTask):
    """The step is about whether a conclusion follows: its own, or else the argument's."""

    conclusion: WrittenSentence = ""

    def arrival(self, scene: Scene) -> Scene:
        scene = super().arrival(scene)
        if not isinstance(scene, ArgumentScene):
            return scene
        if not self.conclusion:
            return scene.with_own_conclusion()
        conclusion = worded_sentence(self.conclusion)
        with within("“conclusion”"):
            return scene.concluding(conclusion.rule, conclusion.text)

    def check(self, scene: ArgumentScene) -> None:
        if scene.remaining.conclusion is None:
            raise IkydError(
                _("there is no conclusion to ask about. Give it a “conclusion” or an “argument”.")
            )

    def flaw(self, scene: ArgumentScene) -> str:
        return self._as_a_flaw(" ".join(scene.doubts()))

    def shows_the_secret(self, outcome: Outcome | None) -> bool:
        """An argument's only secret is its verdict."""
        return outcome is not None

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        """Adds room to work, and gives the key the reasons that the screen would."""
        (printed,) = super().on_paper(walked, named)
        walked.before.add_room_to_work(printed)
        figure, lines = walked.before.grounds()
        reasons = (figure or Figure()).read_aloud(lines)
        verdict = (
            _("Valid: there is no counterexample.") if walked.before.remaining.is_valid else _("Invalid.")
        )
        printed.key = "\n".join([f"**{verdict}**", *map(as_markdown, reasons)])
        return [printed]
