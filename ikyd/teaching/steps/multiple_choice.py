"""A multiple choice is a plain question, whose right answer comes from its author and not the engine."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove, hint
from ikyd.common.feedback import Feedback, found
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _, quoted
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.blanks import filled_plainly
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, Question, headed, right_or_wrong
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task, Text, only


class MultipleChoice(Task, tag="multiple-choice"):
    """The student picks one of your answers.

    prompt: the question.
    options: 2 to 6 answers, in the order to show them.
    answer: the right one, as it is written there.
    why: what the student reads afterward.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Multiple choice")
    scene_type = Scene
    answer_type = Choice
    is_about_earlier_steps = True
    must_ask = None
    prompt: Text
    options: Annotated[list[Text], Meta(min_length=2, max_length=6)]
    answer: Text
    why: str = ""

    @property
    def notes(self) -> list[str]:
        return [*super().notes, self.why]

    @property
    def own_words(self) -> list[str]:
        return [*super().own_words, self.why]

    @property
    def is_about_the_secret(self) -> None:
        return None

    def check(self, scene: Scene) -> None:
        if len({*self.options}) < len(self.options):
            raise IkydError(_("it offers the same answer twice."))
        if self.answer not in self.options:
            cause = _("its answer {answer} is not among its options.").format(answer=quoted(self.answer))
            raise IkydError(f"{cause} {hint(self.answer, self.options)}")

    def question(self, scene: Scene) -> Question:
        return Question(self.prompt, options={option: authored(option) for option in self.options})

    def key(self, scene: Scene) -> Choices:
        return (self.answer,)

    def key_in_words(self, scene: Scene, key: Choices) -> str:
        return authored(self.answer)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        chosen = None if choices is None else only(choices)
        if chosen is not None and chosen not in self.options:
            raise IllegalMove(_("Choose one of the answers."))
        mark = right_or_wrong(chosen, self.answer)
        answer = authored(self.answer)
        headline = headed(mark, found("choice-answer", _("The answer is: {answer}"), answer=answer))
        lines: tuple[Feedback, ...]
        lines = (found("choice-why", "{why}", why=filled_plainly(self.why, scene)),) if self.why else ()
        if chosen is not None and mark == "wrong":
            # The outcome takes the question's place on the screen.
            text = _("You were asked: {question} You chose: {chosen}")
            question = filled_plainly(self.prompt, scene)
            lines = (found("choice-yours", text, question=question, chosen=authored(chosen)), *lines)
        return Outcome(mark, scene.remaining, headline, lines)
