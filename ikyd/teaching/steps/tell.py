"""The steps that ask nothing: Tell, and the start of a new puzzle."""

from dataclasses import dataclass
from functools import reduce

from ikyd.logic.cards import Card
from ikyd.logic.translation import _
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Question, Step


@dataclass(frozen=True, kw_only=True)
class Tell(Step):
    """A short text, with `cards` to look at or `clues` that are simply given."""

    kind = "tell"
    name = _("Tell")
    picture: str = ""
    cards: tuple[Card, ...] = ()
    clues: tuple[Card, ...] = ()

    def opened(self, scene: Scene) -> Scene:
        return reduce(Scene.tested, self.clues, scene)

    def question(self, scene: Scene) -> Question:
        return Question(self.prompt, cards=self.cards, picture=self.picture)


@dataclass(frozen=True, kw_only=True)
class NewSecret(Step):
    """Clears the table for a fresh puzzle."""

    kind = "new-secret"
    name = _("New secret")
    puzzle: Scene

    def opened(self, scene: Scene) -> Scene:
        return self.puzzle

    def question(self, scene: Scene) -> Question:
        prompt = self.prompt or _("The Rule Keeper has a **new secret**.")
        return Question(prompt, picture="🎁", old_secret=scene.secret)
