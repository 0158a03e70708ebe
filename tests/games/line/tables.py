"""These helpers deal line games with the cards laid just where a test wants them."""

from random import Random

import ikyd
from ikyd.common.activity import Activity
from ikyd.common.chance import Dice
from ikyd.games.line import keeper
from ikyd.games.line.game import LineGame
from ikyd.games.line.match import LineMatch
from ikyd.games.line.moves import Open, Play, Trade
from ikyd.games.line.options import LineOptions
from ikyd.games.line.views import view_of

DECK = ikyd.load_deck("characters")
RULES = ikyd.hypotheses(DECK)
PINK, NEW_NUMBER = "color = pink", "number != previous.number"


def cards(names):
    return tuple(DECK.card(name.strip()) for name in names.split(",") if name)


def names(held):
    return ", ".join(card.name for card in held)


def dealt(secret=PINK, seed=0, players=("person",), rules=RULES, **options):
    return LineMatch(LineOptions(rules, tuple(players), **options), (rules.deck.rule(secret),), Dice(seed))


class Rigged:
    """This game has chosen hands and a chosen pile. The Keeper answers each play and trade truly."""

    def __init__(self, *hands, secret=PINK, first="pink cat 3", pile="", rules=RULES):
        self.game = LineGame(rules, DECK.rule(secret), tuple(map(cards, hands)), cards(f"{first},{pile}"))
        self.activity = Activity.replay(self.game, [Open(first)])

    @property
    def state(self):
        return self.activity.state

    @property
    def line(self):
        return names(card for exchange in self.state.exchanges for card in exchange.added)

    @property
    def left(self):
        return {rule.text for rule in self.state.seen}

    def hand(self, seat=0):
        return names(self.state.hands[seat])

    def view(self, seat=0):
        return view_of(self.game, self.state, seat)

    def make(self, *moves):
        for move in moves:
            self.activity = self.activity.play(move)
        return self

    def _judged(self, move, seed=0):
        self.make(move)
        return self.make(
            keeper.verdict(self.game.secret, self.state.laid, self.state.seen.last, Random(seed))
        )

    def play(self, played):
        return self._judged(Play(self.state.turn, tuple(card.name for card in cards(played))))

    def trade(self, seed=0):
        return self._judged(Trade(self.state.turn), seed)
