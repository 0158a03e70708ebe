"""In this step the student writes a few sentences for the teacher, which get no mark."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import found
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _
from ikyd.teaching.answers.text import MOST_LETTERS, Writing, as_shown
from ikyd.teaching.scenes.blanks import filled, filled_plainly
from ikyd.teaching.scenes.figures import Written
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import CardName, Task, only


class Explain(Task, tag="explain"):
    """The student writes a few sentences for the teacher. They get no mark.

    prompt: the question.
    cards: up to 3 to look at.
    starter: some first words.
    sample: one good answer, which the student sees after writing their own.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Explain")
    answer_type = Writing
    is_about_earlier_steps = True
    in_versions = "last"
    scene_type = Scene
    prompt: str = ""  # It is named again, so that it can be given first.
    cards: Annotated[list[CardName], Meta(max_length=3)] = []
    starter: str = ""
    sample: Annotated[str, Meta(max_length=300)] = ""

    @property
    def notes(self) -> list[str]:
        return [*super().notes, self.starter, self.sample]

    @property
    def own_words(self) -> list[str]:
        return [*super().own_words, self.starter, self.sample]

    @property
    def is_about_the_secret(self) -> None:
        return None

    def question(self, scene: Scene) -> Question:
        start = ""
        if self.starter:
            start = _("You could start: {words}").format(words=filled_plainly(self.starter, scene))
        return Question(
            self.prompt or _("How do you know?"), authored(start, self.starter), scene.cards(self.cards)
        )

    def key(self, scene: Scene) -> Choices:
        return (filled(self.sample, scene) or _("Answers will vary."),)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        words = _("One way to say it: {words}")
        sample = (
            (found("explain-sample", words, words=filled_plainly(self.sample, scene)),) if self.sample else ()
        )
        if choices is None:
            return Outcome(
                "shown", scene.remaining, found("explain-share", _("Let’s share our ideas.")), sample
            )
        text = only(choices)
        if not text.strip():
            raise IllegalMove(_("Write your idea first."))
        if len(text) > MOST_LETTERS:
            raise IllegalMove(_("That is too long. Keep it to {n} letters.").format(n=MOST_LETTERS))
        thanks = found("explain-thanks", _("Thank you for explaining!"))
        return Outcome(
            "written", scene.remaining, thanks, sample, figure=Written(as_shown(text)), retry=_("Change it")
        )

    def answer_in_words(self, scene: Scene, choices: Choices, mark: Mark) -> dict[str, bool]:
        return {as_shown(only(choices)): mark == "right"}
