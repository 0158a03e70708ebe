"""The line game follows its rulebook, and our rulings on what that leaves open."""

from collections import Counter
from random import Random

import pandas as pd
import pytest

import ikyd
from ikyd.common.activity import Activity
from ikyd.common.chance import Dice
from ikyd.common.errors import IllegalMove
from ikyd.games.dealing import Shuffle
from ikyd.games.line import keeper
from ikyd.games.line.game import LineGame
from ikyd.games.line.match import random_secret
from ikyd.games.line.moves import Offer, Open, Pick, Play, Trade, Undo, Verdict
from ikyd.games.line.options import LineOptions
from ikyd.games.line.record import line_of
from tests.games.line.tables import DECK, NEW_NUMBER, PINK, RULES, Rigged, cards, dealt, names

OFFER = Offer(("color = blue", PINK, "color = green"))


def listed(*rules):
    return ikyd.hypotheses(DECK, rules)


class TestSetUp:
    @pytest.mark.parametrize("players", range(1, 7))
    def test_each_player_gets_seven_and_the_rest_are_the_draw_pile(self, players):
        game = keeper.deal(RULES, DECK.rule(PINK), players, Random(0))
        assert [len(hand) for hand in game.hands] == [7] * players
        assert sorted(card.index for held in (*game.hands, game.pile) for card in held) == list(range(72))

    @pytest.mark.parametrize("players", [0, 7])
    def test_there_are_one_to_six_players(self, players):
        with pytest.raises(ikyd.IkydError, match="1 to 6 players"):
            keeper.deal(RULES, DECK.rule(PINK), players, Random(0))

    def test_the_cards_are_shuffled_and_a_seed_repeats_the_deal(self):
        assert dealt(seed=1).game == dealt(seed=1).game
        assert dealt(seed=1).game.hands != dealt(seed=2).game.hands

    def test_a_first_game_has_a_basic_rule_and_any_difficulty_can_be_chosen(self):
        assert {random_secret(LineOptions(RULES), Dice(seed)).difficulty for seed in range(30)} == {1}
        for wanted, marks in ((4, {4}), (None, {1, 2, 3, 4, 5})):
            options = LineOptions(RULES, difficulty=wanted)
            assert {random_secret(options, Dice(seed)).difficulty for seed in range(60)} == marks

    @pytest.mark.parametrize("seed", range(8))
    def test_the_first_clue_comes_from_the_draw_pile_and_fits(self, seed):
        table = dealt(seed=seed)
        (first,) = table.state.exchanges[0].added
        assert first.cells["color"] == "pink"
        assert set(table.game.pile) - set(table.state.pile) == {first}

    def test_some_card_must_be_able_to_follow_the_first(self):
        game = LineGame(
            RULES, DECK.rule("number > previous.number"), (cards("pink cat 1"),), cards("pink cat 6")
        )
        with pytest.raises(IllegalMove, match="able to follow"):
            Activity.replay(game, [Open("pink cat 6")])

    def test_a_pile_without_a_first_card_is_dealt_again(self):
        rare = 'name in ("pink cat 1", "pink cat 2")'
        for seed in range(20):
            assert dealt(rare, seed, ["person"] * 6).state.seen.last in cards("pink cat 1, pink cat 2")

    @pytest.mark.parametrize("secret", ["no card", 'name = "pink cat 1"'])
    def test_a_secret_under_which_no_line_can_start_is_refused(self, secret):
        with pytest.raises(ikyd.IkydError, match="No line can start"):
            dealt(secret)

    def test_the_first_card_says_nothing_of_a_test_on_the_previous_card(self):
        assert Rigged("blue cat 1", rules=listed(PINK, "color = blue", NEW_NUMBER)).left == {PINK, NEW_NUMBER}

    def test_a_human_keeper_chooses_the_first_card_from_those_in_the_pile_that_fit(self):
        table = dealt(keeper="person")
        assert table.state.phase == "opening"
        misfit = next(card for card in table.game.pile if card.cells["color"] != "pink")
        for card, reason in ((misfit, "must fit your rule"), (table.state.hand[0], "not in the draw pile")):
            with pytest.raises(IllegalMove, match=reason):
                table.play(Open(card.name))
        table.play(Open(keeper.first_cards(table.game)[-1].name))
        assert table.state.seen.last == keeper.first_cards(table.game)[-1]

    @pytest.mark.parametrize(("size", "hand"), [(22, 7), (16, 5), (10, 3), (9, None)])
    def test_hands_shrink_with_a_small_deck_down_to_three(self, size, hand):
        small = ikyd.load_deck(pd.DataFrame({"name": [f"c{n}" for n in range(size)], "n": range(size)}))
        rules = ikyd.hypotheses(small, ["n is odd", "n is even", "n > 3"])
        if hand is None:
            with pytest.raises(ikyd.IkydError, match="needs 10 cards, but the deck has only 9"):
                dealt("n is odd", players=["person"] * 2, rules=rules)
        else:
            assert dealt("n is odd", players=["person"] * 2, rules=rules).view(0).hand_sizes == (hand, hand)

    def test_a_card_that_the_secret_cannot_judge_is_not_dealt(self):
        frame = pd.DataFrame({"name": [f"c{n}" for n in range(20)], "n": [None, *range(19)]})
        rules = ikyd.hypotheses(ikyd.load_deck(frame), ["n is odd", "n is even", "n > 3"])
        game = dealt("n is odd", rules=rules).game
        assert {card.name for card in game.hands[0] + game.pile} == set(frame.name[1:])


class TestPlay:
    def test_play_starts_on_the_keepers_left_and_goes_clockwise_after_any_move(self):
        table = Rigged(
            "blue cat 1, pink cat 1", "pink goat 1, pink goat 2, blue goat 1", "blue taco 1, blue taco 2",
            pile="green cat 1",
        )  # fmt: skip
        turns = [table.state.turn, table.play("blue cat 1").state.turn]
        turns += [table.play("pink goat 1, pink goat 2").state.turn, table.trade().state.turn]
        assert turns == [0, 1, 2, 0]

    def test_a_card_that_fits_joins_the_line(self):
        table = Rigged("pink goat 2, blue cat 1", rules=listed(PINK, "number is odd")).play("pink goat 2")
        assert (table.line, table.hand(), table.left) == ("pink cat 3, pink goat 2", "blue cat 1", {PINK})

    def test_a_card_that_does_not_fit_goes_back_with_no_penalty(self):
        table = Rigged("pink goat 2, blue cat 1", pile="green cat 1", rules=listed(PINK, "number is odd"))
        table.play("blue cat 1")
        assert (table.line, table.hand(), table.left) == ("pink cat 3", "pink goat 2, blue cat 1", {PINK})

    def test_a_returned_card_stays_under_the_card_it_failed_after_and_may_be_tried_again(self):
        table = Rigged("blue goat 3, blue cat 1, blue cat 2", secret=NEW_NUMBER)
        table.play("blue goat 3").play("blue cat 1").play("blue goat 3")
        record = [
            (names(at.clue.cards), [names(one.cards) for one in at.returned])
            for at in line_of(table.state.seen)
        ]
        assert record == [("pink cat 3", ["blue goat 3"]), ("blue cat 1", []), ("blue goat 3", [])]

    def test_a_card_is_judged_after_the_last_accepted_card_not_a_returned_one(self):
        table = Rigged("blue goat 2, blue cat 2, green cat 1", secret="color = previous.color")
        assert table.play("blue goat 2").play("blue cat 2").line == "pink cat 3"

    def test_a_run_that_fits_joins_the_line_in_order_and_each_card_is_a_clue(self):
        rules = listed(NEW_NUMBER, "color != previous.color")
        table = Rigged("blue goat 3, blue cat 1, green cat 1", secret=NEW_NUMBER, rules=rules)
        table.play("blue cat 1, blue goat 3")
        assert (table.line, table.hand()) == ("pink cat 3, blue cat 1, blue goat 3", "green cat 1")
        assert table.left == {NEW_NUMBER}

    def test_the_same_run_in_the_wrong_order_goes_back_whole(self):
        table = Rigged("blue goat 3, blue cat 1", secret=NEW_NUMBER).play("blue goat 3, blue cat 1")
        assert (table.line, table.hand()) == ("pink cat 3", "blue goat 3, blue cat 1")

    def test_a_returned_run_removes_just_the_rules_that_accept_all_of_it(self):
        rules = listed(PINK, "character = cat", "number is odd")
        table = Rigged("pink goat 1, blue cat 5", rules=rules).play("pink goat 1, blue cat 5")
        assert (table.line, table.left) == ("pink cat 3", {PINK, "character = cat"})


class TestTrade:
    PILE = "green cat 1, green cat 2, green cat 3"

    def test_a_right_trade_is_discarded_and_brings_one_fewer_from_the_top(self):
        table = Rigged("blue cat 1, blue goat 2, blue taco 4", pile=self.PILE).trade()
        assert (table.hand(), names(table.state.pile)) == ("green cat 1, green cat 2", "green cat 3")
        assert set(table.state.discards) == set(cards("blue cat 1, blue goat 2, blue taco 4"))

    def test_a_right_trade_shows_that_every_card_fails_after_the_last_accepted(self):
        rules = listed(PINK, "character = cat", "number is odd", "color = previous.color")
        table = Rigged("blue cat 2, blue goat 1", pile=self.PILE, rules=rules).trade()
        assert table.left == {PINK, "color = previous.color"}

    def test_trading_the_last_card_rightly_brings_none_back_and_earns_the_pick(self):
        table = Rigged("blue cat 1", "blue cat 2", pile=self.PILE).trade()
        assert (table.hand(), table.make(OFFER).state.phase, table.state.turn) == ("", "pick", 0)

    def test_trading_the_last_card_wrongly_does_not(self):
        table = Rigged("pink cat 1", pile=self.PILE).trade()
        assert (table.hand(), table.state.phase) == ("green cat 1", "turn")

    def test_a_wrong_trade_adds_one_fitting_card_and_replaces_it_from_the_top(self):
        table = Rigged("blue cat 1, pink goat 2", pile=self.PILE).trade()
        assert (table.line, table.hand()) == ("pink cat 3, pink goat 2", "blue cat 1, green cat 1")
        assert not table.state.discards

    def test_a_wrong_trade_labels_none_of_the_other_cards(self):
        table = Rigged("blue cat 1, pink cat 2", pile=self.PILE, rules=listed(PINK, "character = cat"))
        assert table.trade().left == {PINK, "character = cat"}

    def test_a_computer_keeper_takes_a_fitting_card_at_seeded_random(self):
        def taken(seed):
            return Rigged("pink goat 1, blue cat 1, pink goat 2", pile=self.PILE).trade(seed).state.seen.last

        assert {taken(seed) for seed in range(20)} == set(cards("pink goat 1, pink goat 2"))
        assert [*map(taken, range(20))] == [*map(taken, range(20))]

    @pytest.mark.parametrize("hand", ["blue taco 1, blue cat 1", "pink taco 1, blue cat 1"])
    def test_a_traded_hand_is_shown_to_everyone(self, hand):
        table = Rigged(hand, "blue goat 1", pile=self.PILE).trade()
        assert names(table.view(1).exchanges[-1].cards) == hand

    def test_an_empty_pile_is_remade_from_the_discards(self):
        table = Rigged("blue cat 1, blue cat 2, blue cat 4", pile="green cat 1").trade()
        with pytest.raises(IllegalMove, match="made of the discards"):
            table.make(Shuffle(("blue cat 1", "blue cat 1", "blue cat 2")))
        table.make(Shuffle(("blue cat 4", "blue cat 1", "blue cat 2")))
        assert (table.hand(), table.state.discards) == ("green cat 1, blue cat 4", ())
        assert names(table.state.pile) == "blue cat 1, blue cat 2"

    def test_with_too_few_cards_the_player_takes_what_there_is(self):
        table = Rigged("blue cat 1, pink cat 2").trade()
        assert (table.hand(), table.state.phase) == ("blue cat 1", "turn")


class TestWinning:
    def out(self, players):
        hands = ["pink cat 1", "blue cat 1", "blue cat 2"][:players]
        return Rigged(*hands).play("pink cat 1")

    def test_running_out_of_cards_is_not_yet_a_win_but_the_right_pick_is(self):
        table = self.out(2).make(OFFER)
        assert (table.state.winner, table.view(0).secret) == (None, None)
        table.make(Pick(0, 1))
        assert (table.state.winner, table.view(1).secret) == (0, DECK.rule(PINK))

    def test_the_secret_is_shuffled_with_two_random_others_and_never_a_twin(self):
        table = self.out(1)
        offers = [
            keeper.offer(table.game, table.state, Random(n), close_calls=False).rules for n in range(400)
        ]
        assert {len(set(offer)) for offer in offers} == {3}
        assert min(Counter(offer.index(PINK) for offer in offers).values()) > 100
        assert {rule.text for rule in RULES} - set().union(*offers) == {"color = previous.color"}

    @pytest.mark.parametrize(
        "rules",
        [
            (PINK, "color = blue"),
            (PINK, "color = blue", "color = previous.color"),
            ("number is odd", *OFFER.rules[::2]),
        ],
    )
    def test_any_other_offer_is_refused(self, rules):
        with pytest.raises(IllegalMove, match="the secret and two other"):
            self.out(1).make(Offer(rules))

    def test_close_calls_are_a_variant_that_offers_the_rules_that_lasted(self):
        table = self.out(1)

        def standing(**variant):
            offers = [keeper.offer(table.game, table.state, Random(n), **variant).rules for n in range(20)]
            return all(set(offer) <= table.left for offer in offers)

        assert standing(close_calls=True)
        assert not standing(close_calls=LineOptions(RULES).close_calls)

    def test_only_the_picker_sees_the_three_cards_and_a_wrong_pick_stays_private(self):
        table = self.out(3).make(OFFER)
        assert [len(table.view(seat).offer) for seat in (0, 1, 2, None)] == [3, 0, 0, 0]
        other = self.out(3).make(OFFER, Pick(0, 2))
        table.make(Pick(0, 0))
        assert [table.view(seat) == other.view(seat) for seat in (0, 1, 2, None)] == [False, True, True, True]

    def test_after_a_wrong_pick_all_three_go_clockwise_and_a_player_with_cards_can_win(self):
        table = self.out(3).make(OFFER, Pick(0, 0))
        assert tuple(rule.text for rule in table.view(1).offer) == OFFER.rules
        table.make(Pick(1, 0), Pick(2, 1))
        assert (table.state.winner, table.hand(2)) == (2, "blue cat 2")

    def test_the_pick_goes_round_again_past_the_keeper_and_nobody_repeats_their_own(self):
        table = self.out(2).make(OFFER, Pick(0, 0), Pick(1, 2))
        with pytest.raises(IllegalMove, match="picked that one before"):
            table.make(Pick(0, 0))
        assert table.make(Pick(0, 2), Pick(1, 1)).state.winner == 1

    def test_a_player_alone_has_one_pick(self):
        state = self.out(1).make(OFFER, Pick(0, 0)).state
        assert (state.phase, state.winner) == ("over", None)


class TestHumanKeeper:
    def test_they_choose_which_card_of_a_wrong_trade_joins_the_line(self):
        table = Rigged("pink goat 1, pink goat 2").make(Trade(0), Verdict(("pink goat 2",)))
        assert table.line == "pink cat 3, pink goat 2"

    @pytest.mark.parametrize(
        ("move", "added", "is_slip"),
        [
            (Play(0, ("pink goat 1",)), (), True),
            (Play(0, ("blue goat 1",)), ("blue goat 1",), True),
            (Play(0, ("pink goat 1", "blue goat 1")), ("pink goat 1", "blue goat 1"), True),
            (Play(0, ("pink goat 1", "blue goat 1")), (), False),
            (Trade(0), (), True),
            (Trade(0), ("blue goat 1",), True),
            (Trade(0), ("pink goat 1",), False),
        ],
    )
    def test_a_verdict_against_their_own_rule_is_noticed_and_can_be_undone(self, move, added, is_slip):
        table = Rigged("pink goat 1, blue goat 1", pile="green cat 1").make(move)
        asked = table.state
        table.make(Verdict(added))
        assert bool(keeper.slip(table.game.secret, table.state)) == is_slip
        assert table.make(Undo()).state == asked


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], Play(1, ("blue cat 1",)), "not your turn"),
        ([], Trade(1), "not your turn"),
        ([], Play(0, ("blue cat 1",)), "“blue cat 1” is not in your hand"),
        ([], Play(0, ("pink cat 1", "Pink Cat 1")), "can’t be played twice"),
        ([], Play(0, ()), "Tap a card"),
        ([], Play(0, ("pink cat 9",)), "no card “pink cat 9”"),
        ([], Pick(0, 0), "must play or trade"),
        ([], Undo(), "no answer to undo"),
        ([Trade(0)], Trade(0), "must answer first"),
        ([Trade(0)], Verdict(("blue cat 1",)), "from the hand that was shown"),
        ([Play(0, ("pink cat 1",))], Verdict(("blue cat 1",)), "whole and in order"),
        ([Trade(0), Verdict(()), OFFER], Pick(1, 1), "not your turn"),
        ([Trade(0), Verdict(()), OFFER], Pick(0, 3), "on offer"),
        ([Trade(0), Verdict(()), OFFER, Pick(0, 1)], Play(1, ("blue cat 1",)), "game is over"),
        ([Trade(0), Verdict(()), OFFER, Pick(0, 1)], Undo(), "game is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(before, move, reason):
    table = Rigged("pink cat 1", "blue cat 1").make(*before)
    with pytest.raises(ikyd.IkydError, match=reason):
        table.make(move)
    assert table.activity == Activity.replay(table.game, [Open("pink cat 3"), *before])
