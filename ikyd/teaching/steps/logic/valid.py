"""In this step the student says whether an argument is valid."""

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import found
from ikyd.common.translation import _
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, Question, headed, right_or_wrong
from ikyd.teaching.steps.logic.argument_task import VerdictTask
from ikyd.teaching.steps.step import only

_OPTIONS = {"valid": _("Valid"), "invalid": _("Invalid")}


class Valid(VerdictTask, tag="valid"):
    """The student says whether the conclusion follows, and then sees a counterexample or why there is none.

    conclusion: one to ask about, in place of the argument's own. It may be a dict of "rule" and "text".
    argument: the step's own, from `ikyd.argument`. Without it, the one on the table.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Valid or invalid?")
    answer_type = Choice

    def question(self, scene: ArgumentScene) -> Question:
        if scene.clue_count:
            advice = _("It is valid if no case makes every premise true and the conclusion (∴) false.")
        else:
            advice = _("It has no premise, so it is valid if no case makes the conclusion (∴) false.")
        # A panel has the key already.
        figure = scene.key_figure if self.panel in (None, "off") else None
        prompt = self.prompt or _("Is this argument valid?")
        return Question(prompt, advice, options=_OPTIONS, figure=figure, stated=scene.stated)

    def key(self, scene: ArgumentScene) -> Choices:
        return ("valid" if scene.remaining.is_valid else "invalid",)

    def judge(self, scene: ArgumentScene, choices: Choices | None) -> Outcome:
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in _OPTIONS:
            raise IllegalMove(_("Choose one of the answers."))
        (key,) = self.key(scene)
        if key == "valid":
            verdict = found("argument-valid", _("The argument is valid."))
        else:
            verdict = found("argument-invalid", _("The argument is invalid."))
        mark = right_or_wrong(answer, key)
        figure, lines = scene.grounds()
        return Outcome(mark, scene.remaining, headed(mark, verdict), lines, figure=figure)
