"""Place: the student puts a card into rings whose rules are on show, or of which the first has the secret."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, capitalized, quoted
from ikyd.games.rings.board import MOST_RINGS, Board, Label, Placement, region_of
from ikyd.inference.induction.advice import split
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import RegionChoice
from ikyd.teaching.scenes.figures import Rings
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, fallen_notes, headed
from ikyd.teaching.scenes.rule_lists import WrittenRule, own_space
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import CardName, Task, only


class PlaceInRings(Task, tag="place"):
    """The student puts a card into one to three rings.

    card: the one to place. In the secret's ring it becomes a clue.
    rings: the rules that are on show.
    secret_ring: whether the secret is the first ring. Unless it is given, it is if there is no other.
    placed: cards that are there already, when there is no secret ring.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Place")
    answer_type = RegionChoice
    card: CardName
    rings: list[WrittenRule] = []
    secret_ring: bool | None = None
    placed: Annotated[list[CardName], Meta(max_length=30)] = []

    @property
    def is_about_the_secret(self) -> bool:
        return not self.rings if self.secret_ring is None else self.secret_ring

    def _on_show(self, scene: RuleScene) -> dict[int, Rule]:
        """By each one's ring."""
        rules = own_space(scene, self.rings).rules if self.rings else ()
        return dict(enumerate(rules, self.is_about_the_secret))

    def _rules(self, scene: RuleScene) -> list[Rule]:
        return [scene.secret] * self.is_about_the_secret + [*self._on_show(scene).values()]

    def _board(self, scene: RuleScene) -> Board:
        rules, (own, *placed) = self._rules(scene), scene.cards([self.card, *self.placed])
        labels = [Label(_("Secret"))] * self.is_about_the_secret
        labels += [Label(rule.label, is_rule=True) for rule in self._on_show(scene).values()]
        clues = [clue.cards[0] for clue in scene.remaining.clues if len(clue.cards) == 1]
        shown = [
            card
            for card in dict.fromkeys(clues if self.is_about_the_secret else placed)
            if card != own and all(rule.fits(card) is not None for rule in rules)
        ]
        return Board(tuple(labels), tuple(Placement(card, region_of(card, rules)) for card in shown))

    def check(self, scene: RuleScene) -> None:
        if not 1 <= len(self.rings) + self.is_about_the_secret <= MOST_RINGS:
            raise IkydError(_("it needs one to three rings, the secret’s included."))
        if self.is_about_the_secret and self.placed:
            raise IkydError(_("a secret ring shows the clues so far, so it takes no “placed” cards."))
        cards, rules = scene.cards([self.card, *self.placed]), self._rules(scene)
        if any(rule.looks_back for rule in rules):
            raise IkydError(_("a ring’s rule can’t look at the previous card."))
        for card in cards:
            if any(rule.fits(card) is None for rule in rules):
                raise IkydError(_("the deck can’t say where {card} goes.").format(card=quoted(card.name)))

    def question(self, scene: RuleScene) -> Question:
        prompt, cards = self.prompt or _("Where does it go?"), scene.cards([self.card])
        return Question(prompt, _("Tap a place, or drag it there."), cards, figure=Rings(self._board(scene)))

    def key(self, scene: RuleScene) -> Choices:
        return (str(region_of(scene.cards([self.card])[0], self._rules(scene))),)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        board, region, (card,) = self._board(scene), int(self.key(scene)[0]), scene.cards([self.card])
        if choices is not None and only(choices) not in map(str, board.regions):
            raise IllegalMove(_("Tap a place in the rings first."))
        tried = None if choices is None else int(choices[0])
        missed = 0 if tried is None else tried ^ region
        mark: Mark = "shown" if tried is None else "wrong" if missed else "right"
        misjudged = tuple(rule for ring, rule in self._on_show(scene).items() if missed >> ring & 1)
        # Each ring that was misjudged is explained, or all of them if none was.
        lines = [rule.reason(card, None) for rule in (misjudged if missed else self._on_show(scene).values())]
        after = scene.tested(card).remaining if self.is_about_the_secret else scene.remaining
        if missed & self.is_about_the_secret:
            votes = split(scene.remaining, card)
            was_certain = scene.remaining.alive and scene.remaining.alive == (
                votes.yes if region & 1 else votes.no
            )
            text = _("Every rule that was left agreed on the secret ring.")
            lines.insert(0, text if was_certain else _("Nobody could be sure of the secret ring yet."))
            mark = "partly" if missed == 1 and not was_certain else mark
        headline = headed(mark, _("It goes {where}.").format(where=board.where(region)))
        figure = Rings(replace(board, placements=(*board.placements, Placement(card, region, tried=tried))))
        notes = fallen_notes(scene.remaining, after)
        return Outcome(mark, after, headline, tuple(lines), notes, figure, misjudged)

    def worded(self, scene: RuleScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        return {capitalized(self._board(scene).where(int(only(choices)))): choices == self.key(scene)}
