"""These are the rules of "Who is it?": what a question, or the naming of a card, does to the game."""

from typing import NamedTuple

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import found
from ikyd.common.translation import _
from ikyd.games.who.dealing import WhoDeal
from ikyd.games.who.moves import Move, Name
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.simple_tests import simple_tests


class WhoState(NamedTuple):
    left: Suspects
    # For each clue, the card that was named, if one was.
    named: tuple[Card | None, ...] = ()

    @property
    def is_over(self) -> bool:
        """Says whether the last move named a card, and was right."""
        if not self.named or self.named[-1] is None:
            return False
        return self.left.clues[-1].holds


class WhoGame:
    moves = Move

    def __init__(self, deck: Deck, deal: WhoDeal) -> None:
        self.deck = deck
        self.secret = deck.card(deal.secret)
        self._start = Suspects.of(deck, map(deck.card, deal.cards))
        if self.secret not in self._start or len(self._start) < 2:
            raise IkydError(_("The secret must be one of two or more cards on the board."))

    def start(self) -> WhoState:
        return WhoState(self._start)

    def apply(self, state: WhoState, move: Move) -> WhoState:
        if state.is_over:
            raise IllegalMove(_("The game is over."))
        if isinstance(move, Name):
            return self._named(state, self.deck.card(move.card))
        return self._asked(state, state.left.rule(move.rule))

    def _named(self, state: WhoState, card: Card) -> WhoState:
        if card not in state.left:
            raise IllegalMove(_("That one is already out."))
        rule = self.deck.rule_of(s.Compare(s.Cell(NAME), "=", s.Constant(card.name)))
        text = _("Is it {name}?").format(name=card.name)
        return WhoState(state.left.told(rule, card == self.secret, text=text), (*state.named, card))

    def _asked(self, state: WhoState, rule: Rule) -> WhoState:
        if rule in (clue.rule for clue in state.left.clues):
            raise IllegalMove(
                found("who-asked-already", _("You asked that already. Try a different question."))
            )
        # To refuse only where the secret's answer is unknown would give it away.
        if any(rule.fits(card) is None for card in state.left):
            text = _("We don’t know that about every card. Try a different question.")
            raise IllegalMove(found("who-not-known", text))
        left = state.left.told(rule, bool(rule.fits(self.secret)), text=rule.question)
        return WhoState(left, (*state.named, None))

    def questions(self, left: Suspects) -> list[Rule]:
        """Returns the plain questions about facts on show that have an answer for every card left."""
        questions = []
        for rule in simple_tests(self.deck):
            if self.deck.unseen(rule):
                continue
            yes, no = rule.answers(None)
            if not left.alive & ~(yes | no):
                questions.append(rule)
        return questions
