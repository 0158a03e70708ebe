"""Two steps ask nothing: Tell, and NewSecret, which starts a new puzzle."""

from functools import reduce
from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram
from ikyd.rules.cards import Photo
from ikyd.rules.grids.form import GridForm
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.world_form import Worlds
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.term_scene import TermScene
from ikyd.teaching.scenes.opening import next_scene
from ikyd.teaching.scenes.questions import Namer, Printed, Question, with_verdict
from ikyd.teaching.scenes.rule_lists import (
    RuleList,
    RuleText,
    SuspectList,
    WrittenClue,
)
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.step import CardName, Step, Text, Walked


class Tell(Step, tag="tell"):
    """The student reads a short text.

    text: it may use Markdown's emphasis and lists, and {{blanks}}.
    picture: an emoji, or the path of a photo.
    alt: what a photo shows, for a student who can't see it.
    cards: up to 6 to look at.
    clues: cards that the Keeper simply judges.
    told: in deduction, statements that are simply given.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Tell")
    scene_type = Scene
    text: Text
    picture: str = ""
    cards: Annotated[list[CardName], Meta(max_length=6)] = []
    clues: list[CardName] = []
    alt: str = ""
    told: list[WrittenClue] = []

    @property
    def own_prompt(self) -> str:
        return self.text

    def opened(self, scene: Scene) -> Scene:
        if self.clues:
            if not isinstance(scene, RuleScene):
                raise IkydError(
                    _("this puzzle has no secret rule, so a clue is a statement: give it in “told”.")
                )
            scene = reduce(RuleScene.tested, scene.cards(self.clues), scene)
        if self.told:
            if not isinstance(scene, ToldScene):
                raise IkydError(ToldScene.refusal(self.kind))
            scene = scene.hearing(self.told)
        return scene

    def question(self, scene: Scene) -> Question:
        told = self.opened(scene).remaining.clues[scene.clue_count :] if self.told else ()
        return Question(
            self.text, cards=scene.cards(self.cards), picture=self.picture, alt=self.alt, told=told
        )

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (printed,) = super().on_paper(walked, named)
        if self.clues:
            for clue in walked.new_clues:
                printed.cards += with_verdict(clue.cards, clue.fits)
        scene = walked.after
        # The words may be about the rings that the screen shows beside them.
        if self.panel == "list" and isinstance(scene, TermScene) and scene.has_rings and scene.clue_count:
            printed.diagram = TermDiagram.of_panel(scene.remaining.panel())
        printed.photo = self.picture if isinstance(self.picture, Photo) else None
        return [printed]


class NewSecret(Step, tag="new-secret"):
    """This step clears the table for a fresh puzzle.

    secret: a rule, or a function of a card. In deduction, a card. A grid needs none.
    text: replaces the usual wording.
    rules: a new list. Without it, the same one.
    secret_is_listed: False if the secret is off the list on purpose.
    suspects: for a secret card, "all" or some cards' names. Without them, the same ones.
    worlds: in their place, new worlds, as a dict of the arguments of `ikyd.combinations`.
    grid: or else a new logic grid, from `ikyd.grid`. After a grid, the default is the same one.
    argument: or else a new argument, from `ikyd.argument` or `ikyd.truth_table`.
    sees: the columns that each person sees, for clues about who knows what. It then needs no secret.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    scene_type = Scene
    secret: RuleText = ""
    text: str = ""
    rules: RuleList | None = None
    secret_is_listed: bool = True
    suspects: SuspectList | None = None
    worlds: Worlds | None = None
    grid: GridForm | None = None
    argument: ArgumentForm | None = None
    sees: dict[str, list[str]] | None = None

    @property
    def name(self) -> str:  # type: ignore[override]
        return _("New argument") if self.argument else _("New secret")

    @property
    def begins_puzzle(self) -> bool:
        return True

    @property
    def own_prompt(self) -> str:
        return self.text

    def opened(self, scene: Scene) -> Scene:
        return next_scene(scene, self)

    def question(self, scene: Scene) -> Question:
        opened = self.opened(scene)
        prompt, reminder = opened.introduction(scene)
        if isinstance(opened, ArgumentScene):
            return Question(self.text or prompt, reminder, stated=opened.stated)
        return Question(self.text or prompt, reminder, picture="🎁")
