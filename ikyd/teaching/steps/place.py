"""Place: the student puts a card into rings whose rules are on show, or of which the first has the secret."""

from dataclasses import dataclass, replace

from ikyd.games.rings.board import Board, Label, Placement, region_of
from ikyd.logic.advice import split
from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.panel import Note
from ikyd.logic.reasons import why_it_says
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, capitalized, quoted
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Choices, Mark, Outcome, Question, Task, only


@dataclass(frozen=True, kw_only=True)
class Place(Task):
    """In the secret's ring the card is a clue, and the clues so far are on the board."""

    kind = "place"
    name = _("Place")
    card: Card
    rules: tuple[Rule, ...]
    secret_ring: bool
    # What is on the board already, when there is no secret ring.
    placed: tuple[Card, ...] = ()

    @property
    def is_about_the_secret(self) -> bool:
        return self.secret_ring

    def _rules(self, scene: Scene) -> tuple[Rule, ...]:
        return (scene.secret, *self.rules) if self.secret_ring else self.rules

    def _board(self, scene: Scene) -> Board:
        rules = self._rules(scene)
        labels = [Label(_("Secret"))] * self.secret_ring + [
            Label(rule.label, is_rule=True) for rule in self.rules
        ]
        clues = [clue.cards[0] for clue in scene.seen.clues if len(clue.cards) == 1]
        shown = [
            card
            for card in dict.fromkeys(clues if self.secret_ring else self.placed)
            if card != self.card and all(rule.fits(card) is not None for rule in rules)
        ]
        return Board(tuple(labels), tuple(Placement(card, region_of(card, rules)) for card in shown))

    def question(self, scene: Scene) -> Question:
        prompt = self.prompt or _("Where does it go?")
        return Question(prompt, _("Tap a place, or drag it there."), (self.card,), board=self._board(scene))

    def key(self, scene: Scene) -> Choices:
        rules = self._rules(scene)
        if any(rule.looks_back for rule in rules):
            raise IkydError(_("a ring’s rule can’t look at the previous card."))
        for card in (self.card, *self.placed):
            if any(rule.fits(card) is None for rule in rules):
                raise IkydError(_("the deck can’t say where {card} goes.").format(card=quoted(card.name)))
        return (str(region_of(self.card, rules)),)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        board, region = self._board(scene), int(self.key(scene)[0])
        if choices is not None and only(choices) not in map(str, board.regions):
            raise IllegalMove(_("Tap a place in the rings first."))
        tried = None if choices is None else int(choices[0])
        missed = 0 if tried is None else tried ^ region
        mark: Mark = "shown" if tried is None else "wrong" if missed else "right"
        # Each ring that was misjudged is explained, or all of them if none was.
        lines = [
            why_it_says(rule, self.card, None)
            for ring, rule in enumerate(self.rules, self.secret_ring)
            if missed >> ring & 1 or not missed
        ]
        after = scene.tested(self.card).seen if self.secret_ring else scene.seen
        if missed & self.secret_ring:
            votes = split(scene.seen, self.card)
            was_certain = scene.seen.alive and scene.seen.alive == (votes.yes if region & 1 else votes.no)
            text = _("Every rule that was left agreed on the secret ring.")
            lines.insert(0, text if was_certain else _("Nobody could be sure of the secret ring yet."))
            mark = "partly" if missed == 1 and not was_certain else mark
        opening = {"shown": "", "right": _("Right!"), "partly": _("A fair guess."), "wrong": _("Not quite.")}[
            mark
        ]
        headline = f"{opening} {_('It goes {where}.').format(where=board.where(region))}".strip()
        notes = {place: Note("new", _("Out")) for place in members(scene.seen.alive ^ after.alive)}
        misjudged = tuple(
            rule for ring, rule in enumerate(self.rules, self.secret_ring) if missed >> ring & 1
        )
        board = replace(board, placements=(*board.placements, Placement(self.card, region, tried=tried)))
        return Outcome(mark, after, headline, tuple(lines), notes, board=board, misjudged=misjudged)

    def worded(self, scene: Scene, choices: Choices) -> dict[str, bool]:
        return {capitalized(self._board(scene).where(int(only(choices)))): choices == self.key(scene)}
