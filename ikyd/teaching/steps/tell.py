"""The steps that ask nothing: Tell, and the start of a new puzzle."""

from functools import reduce
from typing import Annotated

from msgspec import Meta

from ikyd.common.translation import _
from ikyd.rules.cards import Photo
from ikyd.rules.worlds import Worlds, worlds_deck
from ikyd.teaching.scenes.questions import Namer, Printed, Question, with_verdict
from ikyd.teaching.scenes.rule_lists import (
    RuleList,
    RuleText,
    SuspectList,
    WrittenClue,
    hearing,
    mystery_of,
    own_space,
    puzzle_of,
)
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import CardName, Step, Text, Walked


class Tell(Step, tag="tell"):
    """The student reads a short text.

    text: it may use Markdown's emphasis and lists, and {{blanks}}.
    picture: an emoji, or the path of a photo.
    alt: what a photo shows, for a student who can't see it.
    cards: up to 6 to look at.
    clues: cards that the Keeper simply judges.
    told: where the secret is a card, statements that are simply given.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name, deduces = _("Tell"), None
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
        return hearing(reduce(Scene.tested, scene.cards(self.clues), scene), self.told)

    def question(self, scene: Scene) -> Question:
        told = self.opened(scene).suspects.clues[scene.clue_count :] if self.told else ()
        return Question(
            self.text, cards=scene.cards(self.cards), picture=self.picture, alt=self.alt, told=told
        )

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (printed,) = super().on_paper(walked, named)
        printed.cards += [group for clue in walked.new_clues for group in with_verdict(clue.cards, clue.fits)]
        printed.photo = self.picture if isinstance(self.picture, Photo) else None
        return [printed]


class NewSecret(Step, tag="new-secret"):
    """Clears the table for a fresh puzzle.

    secret: a rule, or a function of a card. In deduction, a card.
    text: replaces the usual wording.
    rules: a new list. Without it, the same one.
    secret_is_listed: False if the secret is off the list on purpose.
    suspects: for a secret card, "all" or some cards' names. Without them, the same ones.
    worlds: in their place, new worlds, as a dict of the arguments of `ikyd.combinations`.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name, deduces = _("New secret"), None
    begins_puzzle = True
    secret: RuleText
    text: str = ""
    rules: RuleList | None = None
    secret_is_listed: bool = True
    suspects: SuspectList | None = None
    worlds: Worlds | None = None

    @property
    def own_prompt(self) -> str:
        return self.text

    def opened(self, scene: Scene) -> Scene:
        if self.worlds or self.suspects:
            deck = worlds_deck(self.worlds) if self.worlds else scene.seen.deck
            return mystery_of(deck, self.suspects, self.secret)
        if scene.left is not None and not self.rules:
            return mystery_of(scene.left.deck, [card.name for card in scene.left.after(0)], self.secret)
        space = own_space(scene, self.rules) if self.rules else scene.seen.space
        return puzzle_of(space, self.secret, is_listed=self.secret_is_listed)

    def question(self, scene: Scene) -> Question:
        last = _("The last secret was “{rule}”.").format(rule=scene.secret.label)
        if self.opened(scene).is_deduction:
            return Question(self.text or _("Here is a **new puzzle**."), picture="🎁")
        return Question(self.text or _("The Rule Keeper has a **new secret**."), last, picture="🎁")
