"""The figures in a line game's review agree with sums done by hand."""

from dataclasses import replace
from math import log2

import pytest

import ikyd
from ikyd.games.frames import review_frame
from ikyd.games.line.moves import Play, Undo, Verdict
from ikyd.games.line.options import LineOptions
from ikyd.games.line.reviewing import review_entries, review_game
from ikyd.games.reviewed_move import Reviewed
from tests.games.line.tables import DECK, PINK, Rigged

FOUR = ikyd.hypotheses(DECK, [PINK, "character = cat", "number is odd", "number >= 3"])
# Of the four rules, these get 2, 1, 4 and 0 yeses.
HAND = "pink goat 4, pink taco 2, pink cat 5, blue goat 2"
ONE_IN_FOUR = 0.25 * 2 + 0.75 * log2(4 / 3)


def reviewed(table):
    seats = LineOptions(table.game.rules, ("person",) * len(table.state.hands)).seats
    return review_game(table.game, table.state, lambda _turn, seat: seats[seat])


def test_skill_is_against_the_best_card_in_the_hand_and_luck_against_what_was_expected():
    move = reviewed(Rigged(HAND, rules=FOUR).play("pink taco 2")).moves[1]
    assert (move.before, move.after, move.best_card.name) == (4, 1, "pink goat 4")
    assert (move.skill, move.gained, move.luck) == pytest.approx((ONE_IN_FOUR, 2, 2 - ONE_IN_FOUR))
    assert move.remark == "A good test. Lucky! It told more than expected."


def test_a_run_that_cut_the_rules_more_than_any_card_promised_is_not_faulted():
    run = "pink goat 4, pink taco 2, pink pizza 2, pink cat 6"
    table = Rigged(f"{run}, blue cat 5").play(run)
    move = reviewed(table).moves[1]
    assert (move.before > 5 * move.after, move.is_top_test) == (True, False)
    assert ("Lucky!" in move.remark, "could have told more" in move.remark) == (True, False)


def test_the_move_that_empties_the_hand_is_not_judged_as_a_test():
    table = Rigged("pink cat 5, pink goat 4", rules=FOUR).play("pink cat 5, pink goat 4")
    review = reviewed(table)
    assert (review.moves[1].remark, review.moves[1].skill, review.tallies) == (
        "That emptied the hand.",
        None,
        [],
    )


def test_the_bits_agree_with_the_counts_when_twins_are_left():
    rules = ikyd.hypotheses(DECK, [PINK, "color = previous.color", "character = cat"])
    review = reviewed(Rigged(HAND, rules=rules).play("pink taco 2"))
    move = review.moves[1]
    assert (move.before, move.after, move.gained, move.expected) == (2, 1, 1, 1)
    assert review.about_twins.startswith("“Pink” and “Same color as before” are twins")


def test_a_real_tables_review_does_not_say_that_the_last_rule_is_the_secret():
    review = review_entries(FOUR, Rigged(HAND, rules=FOUR).play("pink taco 2").state.exchanges)
    assert review.verdict == "After move 2, only one of these rules was left."
    assert review.at_the_moment == "From here on, one rule on the list was left."


def test_luck_that_is_barely_off_center_is_not_remarked_on():
    move = reviewed(Rigged(HAND, secret="number is odd", rules=FOUR).play("pink taco 2")).moves[1]
    assert move.luck == pytest.approx(log2(4 / 3) - ONE_IN_FOUR)
    assert move.remark == "A good test. Playing “pink goat 4” could have told more."
    assert replace(move, expected=move.gained + 1.2).luck_in_words.startswith("Unlucky.")


def test_a_card_on_which_the_rules_agree_is_no_test_unless_the_hand_had_none():
    assert reviewed(Rigged(HAND, rules=FOUR).play("pink cat 5")).moves[1].skill == 0
    move = reviewed(Rigged("pink cat 5, blue goat 2", rules=FOUR).play("blue goat 2")).moves[1]
    assert (move.skill, move.skill_in_words) == (
        None,
        "No single card in that hand could tell the rules apart.",
    )


def test_the_run_that_a_hint_advises_is_good_play_though_it_tests_nothing():
    run = "pink cat 1, pink cat 5"
    rules = ikyd.hypotheses(DECK, [PINK, "character = cat"])
    review = reviewed(Rigged(f"{run}, pink goat 4", rules=rules).play(run))
    move = review.moves[1]
    assert (move.skill, move.shows_skill, move.remark) == (0, False, "A good move. It was a safe choice.")
    assert [words for _seat, words in review.tallies] == ["You made 1 good move."]


def test_a_count_that_is_lower_than_the_tables_has_the_tables_beside_it():
    rules = ikyd.hypotheses(DECK, [PINK, "color = previous.color", "character = cat"])
    review = reviewed(Rigged(HAND, rules=rules))
    assert review.counts_of(review.moves[0]) == [("", 3, 2, "(3 with twins)")]
    assert review.about_twins.endswith(
        "Here twins count as one, so the 3 rules left after move 1 count as 2."
    )


def test_a_run_is_one_yes_or_no():
    move = reviewed(Rigged(HAND, rules=FOUR).play("pink goat 4, pink taco 2")).moves[1]
    assert move.expected == pytest.approx(ONE_IN_FOUR)


def test_a_trade_has_an_outcome_for_each_card_that_the_keeper_might_add():
    # Two rules refuse both cards. Pink accepts both, and "3 or more" accepts the goat alone.
    move = reviewed(Rigged("pink goat 4, pink taco 2", pile="blue cat 1", rules=FOUR).trade()).moves[1]
    assert move.expected == pytest.approx(2 / 4 * 1 + 1.5 / 4 * 1 + 0.5 / 4 * 2)


def test_each_move_is_judged_by_the_hand_that_its_own_player_held_then():
    table = Rigged(HAND, "blue cat 2, blue taco 2", rules=FOUR).play("pink cat 5")
    table.make(Play(1, ("blue taco 2",)), Verdict(("blue taco 2",)), Undo(), Verdict(()))
    assert [(move.seat.name, move.best_card.name) for move in reviewed(table).moves[1:]] == [
        ("Fox", "pink goat 4"),
        ("Owl", "blue cat 2"),
    ]


def test_the_rule_is_first_known_when_only_it_and_its_twins_are_left():
    rules = ikyd.hypotheses(DECK, [PINK, "color = previous.color", "character = cat"])
    table = Rigged(HAND, rules=rules).play("pink cat 5")
    assert reviewed(table).moment is None
    review = reviewed(table.play("pink taco 2").play("pink goat 4"))
    assert ([move.after for move in review.moves], review.moment.number) == ([2, 2, 1, 1], 3)


def test_a_secret_off_the_list_is_never_said_to_be_known():
    review = reviewed(Rigged(HAND, secret="color != blue", rules=FOUR).play("pink taco 2"))
    assert (review.moves[-1].after, review.moment) == (1, None)
    assert "not one of the rule cards" in review.verdict


def test_a_real_tables_review_has_luck_but_says_nothing_of_hands():
    move = review_entries(FOUR, Rigged(HAND, rules=FOUR).play("pink taco 2").state.exchanges).moves[1]
    assert (move.skill, move.skill_in_words, move.luck > 0) == (None, "", True)


def test_the_frame():
    frame = review_frame(reviewed(Rigged(HAND, rules=FOUR).play("pink goat 4")))
    wanted = ["player", "cards", "rules_before", "rules_after", "skill", "luck", "known"]
    assert frame.loc[2, wanted].tolist() == ["You", "pink goat 4", 4, 2, 1, 0, False]
    assert review_frame(None).dtypes.equals(frame.dtypes)


def test_luck_is_remarked_on_only_when_it_is_marked():
    move = Reviewed(1, None, "card", (), True, "", (8,), (4,), False, False, gained=0.5, expected=1)
    assert [replace(move, gained=bits, expected=1.5).luck_in_words[:5] for bits in (0.4, 1, 2, 2.6)] == [
        "Unluc",
        "",
        "",
        "Lucky",
    ]
