"""Explain: the student writes a sentence for the teacher. It gets no mark."""

from dataclasses import dataclass

from ikyd.logic.cards import Card
from ikyd.logic.errors import IllegalMove
from ikyd.logic.translation import _
from ikyd.teaching.quoting import filled
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Choices, Outcome, Question, Task, only

MOST_LETTERS = 600


@dataclass(frozen=True, kw_only=True)
class Explain(Task):
    """`sample` is one good answer, which the student sees after writing their own."""

    kind = "explain"
    name = _("Explain")

    cards: tuple[Card, ...] = ()
    starter: str = ""
    sample: str = ""

    @property
    def is_about_the_secret(self) -> None:
        return None

    def question(self, scene: Scene) -> Question:
        start = self.starter and _("You could start: {words}").format(words=filled(self.starter, scene))
        return Question(self.prompt or _("How do you know?"), start, self.cards)

    def key(self, scene: Scene) -> Choices:
        return (filled(self.sample, scene) or _("Answers will vary."),)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        sample = (
            (_("One way to say it: {words}").format(words=filled(self.sample, scene)),) if self.sample else ()
        )
        if choices is None:
            return Outcome("shown", scene.seen, _("Let’s share our ideas."), sample)
        text = only(choices)
        if not text.strip():
            raise IllegalMove(_("Write your idea first."))
        if len(text) > MOST_LETTERS:
            raise IllegalMove(_("That is too long. Keep it to {n} letters.").format(n=MOST_LETTERS))
        return Outcome(
            "written", scene.seen, _("Thank you for explaining!"), sample, written=text, retry=_("Change it")
        )
