"""The student places a card in rings. Their rules are on show, unless the first ring has the secret."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, capitalized, quoted
from ikyd.games.rings.board import MOST_RINGS, Board, Label, Placement, region_of
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.reasons import why_it_says
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import RegionChoice
from ikyd.teaching.scenes.figures import Rings
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import (
    Mark,
    Namer,
    Outcome,
    Printed,
    Question,
    fallen_notes,
    headed,
    right_or_wrong,
)
from ikyd.teaching.scenes.rule_lists import WrittenRule, meanings, own_space
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import CardName, Task, Walked, only

# A region has a bit for each ring that it is in. The secret's ring, if there is one, is the first.
_SECRET_RING = 1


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
        if self.secret_ring is None:
            return not self.rings
        return self.secret_ring

    def _rules(self, scene: RuleScene) -> list[Rule]:
        """Returns the rule of each ring, in order."""
        given = list(own_space(scene, self.rings).rules) if self.rings else []
        return [scene.secret, *given] if self.is_about_the_secret else given

    def _keeps_a_secret(self, scene: RuleScene) -> bool:
        return self.is_about_the_secret and not scene.is_revealed

    def _on_show(self, scene: RuleScene) -> dict[int, Rule]:
        """Returns the rules that are on show, by the place of each one's ring."""
        on_show = dict(enumerate(self._rules(scene)))
        if self._keeps_a_secret(scene):
            del on_show[0]
        return on_show

    def own_rules(self, scene: RuleScene) -> list[Rule]:
        return [*self._on_show(scene).values()]

    def _board(self, scene: RuleScene) -> Board:
        """Returns the rings, with the cards that are in them before the student places this one."""
        rules = self._rules(scene)
        to_place, *placed = scene.cards([self.card, *self.placed])
        labels = [Label(rule.label, is_rule=True) for rule in self._on_show(scene).values()]
        if self._keeps_a_secret(scene):
            labels.insert(0, Label(_("Secret")))
        if self.is_about_the_secret:
            placed = [clue.cards[0] for clue in scene.remaining.clues if len(clue.cards) == 1]
        placements = []
        for card in dict.fromkeys(placed):
            if card != to_place and all(rule.fits(card) is not None for rule in rules):
                placements.append(Placement(card, region_of(card, rules)))
        return Board(tuple(labels), tuple(placements))

    def check(self, scene: RuleScene) -> None:
        ring_count = len(self.rings)
        if self.is_about_the_secret:
            ring_count += 1
        if not 1 <= ring_count <= MOST_RINGS:
            raise IkydError(_("it needs one to three rings, the secret’s included."))
        if self.is_about_the_secret and self.placed:
            raise IkydError(_("a secret ring shows the clues so far, so it takes no “placed” cards."))
        cards = scene.cards([self.card, *self.placed])
        rules = self._rules(scene)
        if any(rule.looks_back for rule in rules):
            raise IkydError(_("a ring’s rule can’t look at the previous card."))
        for card in cards:
            if any(rule.fits(card) is None for rule in rules):
                raise IkydError(_("the deck can’t say where {card} goes.").format(card=quoted(card.name)))

    def question(self, scene: RuleScene) -> Question:
        prompt = self.prompt or _("Where does it go?")
        cards = scene.cards([self.card])
        hint = " ".join([*meanings(self.own_rules(scene)), _("Tap a place, or drag it there.")])
        return Question(prompt, hint, cards, figure=Rings(self._board(scene)))

    def key(self, scene: RuleScene) -> Choices:
        (card,) = scene.cards([self.card])
        return (str(region_of(card, self._rules(scene))),)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        board = self._board(scene)
        region = int(self.key(scene)[0])
        (card,) = scene.cards([self.card])
        if choices is not None and only(choices) not in map(str, board.regions):
            raise IllegalMove(_("Tap a place in the rings first."))
        tried = None if choices is None else int(choices[0])
        mark = right_or_wrong(tried, region)
        # This has a bit for each ring that the student was wrong about.
        missed = 0 if tried is None else tried ^ region
        on_show = self._on_show(scene)
        misjudged = tuple(rule for ring, rule in on_show.items() if missed >> ring & 1)
        explained = misjudged if missed else on_show.values()
        lines = [why_it_says(rule, card, None) for rule in explained]
        after = scene.tested(card).remaining if self.is_about_the_secret else scene.remaining
        headline = found("place-goes", _("It goes {where}."), where=board.where(region))
        if self._keeps_a_secret(scene) and missed & _SECRET_RING:
            could_tell, about_the_ring = self._about_the_secret_ring(scene, card)
            lines[:0] = about_the_ring
            if missed == _SECRET_RING and not could_tell:
                mark = "partly"
                headline = together(found("place-fair-guess", _("A fair guess.")), headline)
        figure = Rings(replace(board, placements=(*board.placements, Placement(card, region, tried=tried))))
        notes = fallen_notes(scene.remaining, after)
        return Outcome(mark, after, headed(mark, headline), tuple(lines), notes, figure, misjudged)

    def _about_the_secret_ring(self, scene: RuleScene, card: Card) -> tuple[bool, list[Feedback]]:
        """Says whether a student could have known that the card fits or not, and gives lines on that."""
        if scene.earlier_verdict(card) is not None:
            return True, [found("place-was-a-clue", _("This card was one of the clues."))]
        votes = split(scene.remaining, card)
        agreeing = votes.yes if scene.verdict(card) else votes.no
        if agreeing and agreeing == scene.remaining.alive:
            line = found("place-rules-agreed", _("Every rule that was left agreed on the secret ring."))
            return True, [line, *self.about_the_list()]
        return False, [found("place-unsettled", _("The clues did not settle the secret ring yet."))]

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (printed,) = super().on_paper(walked, named)
        printed.parts |= Rings(self._nameless_board(walked.before)).on_paper()
        on_show = self.own_rules(replace(walked.before, is_revealed=False))
        printed.parts["help"] = " ".join([*meanings(on_show), str(printed.parts["help"])])
        return [printed]

    def _nameless_board(self, scene: RuleScene) -> Board:
        """Returns the rings without the secret's name.

        A worksheet shows all its steps at once, and a class's tally has students who have yet to see it.
        """
        return self._board(replace(scene, is_revealed=False))

    def answer_in_words(self, scene: RuleScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        where = self._nameless_board(scene).where(int(only(choices)))
        return {capitalized(where): choices == self.key(scene)}
