"""Who is it? One of some cards is the secret, and the player asks questions until they can name it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _, ngettext, quoted
from ikyd.games.review import Review, Reviewed
from ikyd.games.seats import ANIMALS, Player
from ikyd.inference.deduction.deductions import question_bits
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.simple_tests import simple_tests

# What its works are stored as.
KIND, BOARD = "who", 24
_YOU = Player(0, "person", _("You"), ANIMALS[0][1], is_you=True)


class WhoDeal(Record):
    cards: tuple[str, ...]
    secret: str


class Ask(Record):
    rule: str


class Name(Record):
    """A wrong one is a question like any other, and removes only that card."""

    card: str


Move = Ask | Name


class WhoState(NamedTuple):
    left: Suspects
    # For each clue, the card that was named, if one was.
    named: tuple[Card | None, ...] = ()

    @property
    def is_over(self) -> bool:
        return bool(self.named and self.named[-1] and self.left.clues[-1].holds)


def dealt(deck: Deck, dice: Dice) -> WhoDeal:
    """Cards that no fact tells apart are left out, as far as that leaves a game."""
    chance = dice("who")
    cards = chance.sample(deck.cards, min(len(deck), 20 * BOARD))
    columns = [one.name for one in deck.columns if deck.on_show is None or one.name in deck.on_show]
    unlike = [*{tuple(card.cells[name] for name in columns): card for card in cards}.values()]
    cards = (unlike if len(unlike) >= BOARD // 3 else cards)[:BOARD]
    if len(cards) < 2:
        raise IkydError(_("This game needs a deck of two cards or more."))
    return WhoDeal(tuple(card.name for card in cards), chance.choice(cards).name)


@dataclass(frozen=True)
class ReviewedQuestion(Reviewed):
    best_question: str = ""

    @property
    def skill_said(self) -> str:
        if self.skill is None or self.was_known:
            return ""
        better = _("Asking {question} could have told more.").format(question=quoted(self.best_question))
        return _("A great question!") if self.is_top_test else better


class WhoGame:
    moves = Move
    stand_ins = ()

    def __init__(self, deck: Deck, deal: WhoDeal) -> None:
        self.deck, self.secret = deck, deck.card(deal.secret)
        self._start = Suspects.of(deck, map(deck.card, deal.cards))

    def start(self) -> WhoState:
        return WhoState(self._start)

    def apply(self, state: WhoState, move: Move) -> WhoState:
        if state.is_over:
            raise IllegalMove(_("The game is over."))
        if isinstance(move, Name):
            if (card := self.deck.card(move.card)) not in state.left:
                raise IllegalMove(_("That one is already out."))
            rule = self.deck.rule_of(s.Compare(s.Cell(NAME), "=", s.Constant(card.name)))
            text = _("Is it {name}?").format(name=card.name)
            return WhoState(state.left.told(rule, card == self.secret, text=text), (*state.named, card))
        rule = state.left.rule(move.rule)
        if rule in (clue.rule for clue in state.left.clues):
            raise IllegalMove(_("You asked that already. Try a different question."))
        # To refuse only where the secret's answer is unknown would give it away.
        if any(rule.fits(card) is None for card in state.left):
            raise IllegalMove(_("We don’t know that about every card. Try a different question."))
        left = state.left.told(rule, bool(rule.fits(self.secret)), text=rule.question)
        return WhoState(left, (*state.named, None))

    def questions(self, left: Suspects) -> list[Rule]:
        """The plain ones that could be asked."""
        tests = (rule for rule in simple_tests(self.deck) if not self.deck.unseen(rule))
        return [rule for rule in tests if not left.alive & ~sum(rule.answers(None))]

    def _reviewed(self, state: WhoState) -> Iterator[ReviewedQuestion]:
        for clue, card in zip(state.left.clues, state.named, strict=True):
            before, after = state.left.after(clue.number - 1), state.left.after(clue.number)
            bits = {rule: question_bits(before, rule) for rule in self.questions(before)}
            best = max(bits, key=bits.__getitem__, default=None)
            yield ReviewedQuestion(
                number=clue.number,
                seat=_YOU,
                kind="name" if card else "question",
                cards=(card,) if card else (),
                went_well=clue.holds,
                told=str(clue),
                lefts_before=(len(before),),
                lefts_after=(len(after),),
                was_known=len(before) == 1,
                known=len(after) == 1,
                gained=log2(len(before) / len(after)),
                expected=question_bits(before, clue.rule),
                best=bits[best] if best else 0,
                best_question=best.question if best else "",
            )

    def review(self, state: WhoState) -> Review:
        moves, total = tuple(self._reviewed(state)), len(self._start)
        moment = next((move for move in moves if move.known), None)
        count = moment.number if moment else 0
        text = ngettext(
            "It took {n} question to leave just one.", "It took {n} questions to leave just one.", count
        )
        halving = _("Halving {total} each time takes at most {most}.").format(
            total=total, most=(total - 1).bit_length()
        )
        return Review(
            moves, total, moment, f"{text.format(n=count)} {halving}" if moment else "", has_twins=False
        )
