"""In this step the student builds a counterexample."""

from ikyd.common.feedback import found
from ikyd.common.translation import _
from ikyd.teaching.answers.logic.cases import NO_CASE, CaseDraft, LetterSettings
from ikyd.teaching.answers.logic.ring_drawing import ThingPlacing
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.term_scene import TermScene
from ikyd.teaching.scenes.logic.truth_scene import TruthScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed, right_or_wrong
from ikyd.teaching.steps.logic.argument_task import VerdictTask

# Each kind of argument has a draft in which its cases are built.
_DRAFTS: dict[type[ArgumentScene], type[CaseDraft]] = {TruthScene: LetterSettings, TermScene: ThingPlacing}


class Counterexample(VerdictTask, tag="counterexample"):
    """The student makes the premises true and the conclusion false, or says that it can't be done.

    conclusion: one to ask about, in place of the argument's own. It may be a dict of "rule" and "text".
    argument: the step's own, from `ikyd.argument`. Without it, the one on the table.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Find a counterexample")
    answer_type = CaseDraft

    def answer_type_in(self, scene: ArgumentScene) -> type[CaseDraft]:
        return _DRAFTS[type(scene)]

    def question(self, scene: ArgumentScene) -> Question:
        if scene.clue_count:
            usual = _("Can you make every premise **true** and the conclusion **false**?")
        else:
            usual = _("Can you make the conclusion **false**?")
        advice = self.answer_type_in(scene).advice
        return Question(self.prompt or usual, advice, stated=scene.stated)

    def key(self, scene: ArgumentScene) -> Choices:
        return (NO_CASE,) if scene.remaining.is_valid else scene.counterexample_choices()

    def judge(self, scene: ArgumentScene, choices: Choices | None) -> Outcome:
        argument = scene.remaining
        figure, lines = scene.grounds()
        there_is_none = found("case-none", _("There is no counterexample, so the argument is valid."))
        if choices is None or choices == (NO_CASE,):
            mark = right_or_wrong(choices, self.key(scene))
            there_is_one = found("case-exists", _("There is a counterexample, so the argument is invalid."))
            headline = headed(mark, there_is_none if argument.is_valid else there_is_one)
            return Outcome(mark, argument, headline, lines, figure=figure)
        case = scene.judged_case(choices)
        if case.is_counterexample:
            refutes = found("case-refutes", _("That is a counterexample, so the argument is invalid."))
            return Outcome("right", argument, headed("right", refutes), case.lines, figure=case.figure)
        if argument.is_valid:
            lines = (there_is_none, *lines)
        else:
            words = scene.judged_case(self.key(scene)).words
            lines = (
                found("case-instead", _("A counterexample would be this: {case}."), case=words.rstrip(".")),
            )
        headline = headed("wrong", case.fault)
        return Outcome("wrong", argument, headline, (*case.lines, *lines), figure=case.figure)

    def answer_in_words(self, scene: ArgumentScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        words = _("There is none") if choices == (NO_CASE,) else scene.judged_case(choices).words
        return {words: mark == "right"}
