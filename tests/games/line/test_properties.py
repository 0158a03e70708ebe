"""Some things hold at every moment of any line game, whatever the players do."""

from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import ikyd
from ikyd.common.activity import Activity
from ikyd.games.line import players
from ikyd.games.line.moves import Pick, Play, Trade
from ikyd.games.line.views import view_of
from tests.games.line.tables import DECK, dealt


def in_phase(phase):
    return precondition(lambda self: self.table.state.phase == phase)


class AnyGame(RuleBasedStateMachine):
    @initialize(secret=st.sampled_from(DECK.rules), seed=st.integers(0, 999), seats=st.integers(1, 6))
    def deal(self, secret, seed, seats):
        self.table = dealt(secret, seed, ["person"] * seats)

    @in_phase("turn")
    @rule(chance=st.randoms(use_true_random=False), count=st.integers(1, 3))
    def play(self, chance, count):
        state = self.table.state
        cards = chance.sample(state.hand, min(count, len(state.hand)))
        self.table.play(Play(state.turn, tuple(card.name for card in cards)))

    @in_phase("turn")
    @rule()
    def trade(self):
        self.table.play(Trade(self.table.state.turn))

    @in_phase("turn")
    @rule()
    def play_well(self):
        seat = self.table.state.turn
        self.table.play(players.by_reason(self.table.view(seat)).move(seat))

    @in_phase("pick")
    @rule(choice=st.integers(0, 2))
    def pick(self, choice):
        view = self.table.view(self.table.state.turn)
        places = [place for place in range(3) if place not in view.own_wrong_picks]
        self.table.play(Pick(view.turn, places[choice % len(places)]))

    @rule(card=st.sampled_from(DECK.cards))
    def play_out_of_turn(self, card):
        before = self.table.activity
        with pytest.raises(ikyd.IkydError):
            self.table.play(Play(before.state.turn + 1, (card.name,)))
        assert self.table.activity is before

    @invariant()
    def all_72_cards_are_somewhere_once(self):
        state = self.table.state
        places = (*state.hands, state.pile, state.discards, *(one.added for one in state.exchanges))
        assert sorted(card.index for place in places for card in place) == list(range(72))

    @invariant()
    def the_secret_survives(self):
        assert self.table.state.seen.why_not(self.table.game.secret) is None

    @invariant()
    def a_view_is_the_same_whatever_is_hidden(self):
        game, state = self.table.game, self.table.state
        for seat in (None, *range(len(state.hands))):
            others = [hand for other, hand in enumerate(state.hands) if other != seat]
            hidden = [card for place in (*others, state.pile) for card in place]
            redealt = iter(hidden[1:] + hidden[:1])
            hands = tuple(
                hand if other == seat else tuple(next(redealt) for _card in hand)
                for other, hand in enumerate(state.hands)
            )
            changed = replace(state, hands=hands, pile=tuple(redealt))
            secret = game.secret if state.phase == "over" else DECK.rule("no card")
            assert view_of(replace(game, secret=secret, hands=(), pile=()), changed, seat) == self.table.view(
                seat
            )

    def teardown(self):
        if table := getattr(self, "table", None):
            assert Activity.replay(table.game, table.activity.log).state == table.state


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=40, stateful_step_count=60)
