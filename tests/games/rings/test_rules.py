"""The game of rings follows its rulebook, and our rulings on what that leaves open."""

from itertools import combinations

import pandas as pd
import pytest

import ikyd
from ikyd.common.errors import IllegalMove
from ikyd.games.dealing import Shuffle
from ikyd.games.rings.board import Placement, region_of
from ikyd.games.rings.moves import GiveClue, Guess, Overrule, Place, Undo, Verdict
from tests.games.rings.tables import (
    ALIVE,
    BOTH,
    DECK,
    DOUBLE,
    FIRST,
    KINDS,
    OUTSIDE,
    SECOND,
    Rigged,
    dealt,
    names,
)


def miss(table):
    state = table.state
    table.play(Place(state.turn, state.hand[0].name, region_of(state.hand[0], table.game.secrets) ^ 1))


class TestSetUp:
    @pytest.mark.parametrize("kinds", [kinds for size in (1, 2, 3) for kinds in combinations(KINDS, size)])
    def test_any_rings_can_be_used_and_each_has_a_label_and_a_secret_of_its_own_kind(self, kinds):
        table = dealt(rings=kinds)
        assert tuple(secret.family for secret in table.game.secrets) == kinds
        assert [{rule.family for rule in seen.space.rules} for seen in table.state.hypothesis_sets] == [
            {k} for k in kinds
        ]
        assert [(label.name.lower(), bool(label.about)) for label in table.state.board.labels] == [
            (k, True) for k in kinds
        ]
        assert len(table.state.board.regions) == 2 ** len(kinds)

    @pytest.mark.parametrize(
        ("rings", "kinds"), [(None, KINDS[:2]), (1, KINDS[:1]), (2, KINDS[:2]), (3, KINDS)]
    )
    def test_the_usual_rings_are_the_rulebooks_and_their_rules_easy(self, rings, kinds):
        secrets = ikyd.play("rings", rings=rings)._presenter.screen.game.match.game.secrets
        assert [(rule.family, rule.difficulty) for rule in secrets] == [(kind, 1) for kind in kinds]

    def test_the_rules_and_things_are_shuffled_and_a_seed_repeats_them(self):
        games = [dealt(seed=seed, difficulty=3).game for seed in (*range(8), 0)]
        assert len({game.secrets for game in games}) > 4
        assert len({game.hands for game in games}) == 8
        assert {rule.difficulty for game in games for rule in game.secrets} == {3}
        assert (games[0].secrets, games[0].pile) == (games[-1].secrets, games[-1].pile)

    @pytest.mark.parametrize("finders", [2, 5])
    def test_the_knower_places_three_of_five_and_discards_the_rest_and_each_finder_draws_five(self, finders):
        table = dealt(finders)
        clues, state = table.state.board.placements, table.state
        assert (len(clues), len(state.discards), state.knower_hand) == (3, 2, ())
        assert {one.thing for one in clues} | set(state.discards) == set(table.game.knower_hand)
        assert all(one.region == region_of(one.thing, table.game.secrets) for one in clues)
        assert (table.view(0).hand_sizes, state.turn) == ((5,) * finders, 0)

    def test_discards_stay_hidden(self):
        one, other = (
            Rigged("cat", "key", knower=f"van fox boot {rest}").view() for rest in ("jar pen", "car dog")
        )
        assert (one.board, one.clues_left, one.hand) == (other.board, 0, other.hand)
        assert "jar" not in repr(one)

    @pytest.mark.parametrize("seed", range(5))
    def test_a_computer_knower_places_the_most_informative_thing_of_its_hand(self, seed):
        table = dealt(rings=KINDS[:1], seed=seed)
        start = table.game.start().hypothesis_sets
        left = {
            thing: len(Placement(thing, region_of(thing, table.game.secrets)).taught(start)[0])
            for thing in table.game.knower_hand
        }
        assert left[table.state.board.placements[0].thing] == min(left.values())

    def test_a_human_knower_chooses_the_clues(self):
        table = dealt(keeper="person")
        hand = table.view("keeper").hand
        for thing in hand[2:]:
            table.play(GiveClue(thing.name, region_of(thing, table.game.secrets)))
        assert (table.state.discards, table.state.phase) == (hand[:2], "turn")

    @pytest.mark.parametrize(
        ("finders", "coop", "message"), [(6, False, "1 to 5"), (0, False, "1 to 5"), (4, True, "1 to 3")]
    )
    def test_table_sizes(self, finders, coop, message):
        with pytest.raises(ikyd.IkydError, match=message):
            dealt(finders, coop=coop)

    def test_two_players_always_play_coop(self):
        assert [dealt(finders).game.coop for finders in (1, 2)] == [True, False]

    def test_a_thing_that_is_arguable_under_a_secret_is_not_dealt_and_nothing_is_inferred_from_that(self):
        game = dealt(secrets=(ALIVE, "syllables = 1")).game
        left_out = set(DECK) - {*game.pile, *game.knower_hand, *sum(game.hands, ())}
        assert left_out == {
            thing for thing in DECK if None in (thing.cells["alive"], thing.cells["syllables"])
        }
        assert [len(seen) for seen in game.start().hypothesis_sets] == [24, 24]

    def test_an_arguable_cell_never_removes_a_rule(self):
        table = Rigged("apple cat", "key", knower="van car boot", secrets=("food",)).place("apple", FIRST)
        assert DECK.rule(ALIVE).fits("apple") is None
        assert ALIVE in table.state.hypothesis_sets[0]

    @pytest.mark.parametrize(("size", "hand"), [(20, 5), (12, 3), (11, None)])
    def test_hands_shrink_with_a_small_deck_down_to_three(self, size, hand):
        small = ikyd.load_deck(pd.DataFrame({"name": [f"c{n}" for n in range(size)], "n": range(size)}))
        rules = ikyd.hypotheses(small, ["n is odd", "n is prime", "n > 3"])
        if hand is None:
            with pytest.raises(ikyd.IkydError, match="needs 12 cards, but the deck has only 11"):
                dealt(rings=("a",), rules=rules)
        else:
            assert dealt(rings=("a",), rules=rules).view(0).hand_sizes == (hand, hand)

    def test_on_another_deck_rings_draw_different_rules_from_any_family(self):
        rules = ikyd.hypotheses(ikyd.load_deck("characters"))
        drawn = [
            dealt(rings=("a", "b", "c"), rules=rules, seed=n, difficulty=None).game.secrets for n in range(40)
        ]
        assert {len(set(secrets)) for secrets in drawn} == {3}
        assert {secrets[0].family for secrets in drawn} == {"color", "character", "number", "mixed"}
        assert dealt(rings=("number",), rules=rules).game.secrets[0].family == "number"


class TestTurns:
    @pytest.mark.parametrize(
        ("thing", "region"), [("key", OUTSIDE), ("cat", FIRST), ("bell", SECOND), ("bee", BOTH)]
    )
    def test_a_thing_placed_rightly_stays_and_its_finder_must_place_again(self, thing, region):
        table = Rigged(f"{thing} car", "dog", pile="hat").place(thing, region)
        assert (table.where(thing), table.hand(), table.state.turn, table.state.phase) == (
            region,
            "car",
            0,
            "turn",
        )

    def test_a_thing_placed_wrongly_moves_to_its_region_and_its_finder_draws_and_the_turn_ends(self):
        table = Rigged("key car", "dog", pile="hat coat").place("key", BOTH)
        assert (table.where("key"), table.hand(), table.state.turn) == (OUTSIDE, "car hat", 1)

    def test_right_for_one_ring_and_wrong_for_another_is_wrong(self):
        table = Rigged("bee car", "dog", pile="hat").place("bee", FIRST)
        assert (table.hand(), table.state.turn) == ("car hat", 1)

    @pytest.mark.parametrize("tried", range(4))
    def test_every_placement_labels_the_thing_for_every_ring(self, tried):
        table = Rigged("cat car", "dog", pile="hat").place("cat", tried)
        assert [table.clues(ring)["cat"] for ring in (0, 1)] == [True, False]

    def test_turns_go_clockwise(self):
        table = Rigged("cat", "dog", "pig", pile="hat coat car")
        assert [table.place(thing, OUTSIDE).state.turn for thing in ("cat", "dog", "pig")] == [1, 2, 0]

    def test_five_right_in_one_turn_win(self):
        table = Rigged("cat dog pig cow ant", "key")
        for thing in table.hand().split():
            assert not table.state.ending
            table.place(thing, FIRST)
        assert (table.state.ending, table.state.winners) == ("won", (0,))

    def test_the_last_thing_placed_wrongly_does_not_win(self):
        assert Rigged("cat", "key", pile="hat").place("cat", OUTSIDE).state.ending is None

    def test_an_empty_pile_is_remade_from_the_discards_and_then_the_game_ends_without_a_winner(self):
        table = Rigged("cat", "dog").place("cat", OUTSIDE).make(Shuffle(("pen", "jar")))
        assert (table.hand(), names(table.state.pile), table.state.discards) == ("pen", "jar", ())
        table.place("dog", OUTSIDE).place("pen", BOTH)
        assert (table.state.ending, table.state.winners) == ("out of things", ())


class TestGuessing:
    def test_the_secrets_stay_hidden_until_each_ring_is_guessed_and_guesses_do_not_score(self):
        table = Rigged("cat", "key").place("cat", FIRST).make(Guess("legs"))
        assert table.view().revealed == ()
        table.make(Guess(None))
        assert [(one.secret.text, one.is_right) for one in table.view(1).revealed] == [
            (ALIVE, False),
            (DOUBLE, False),
        ]
        assert table.state.winners == (0,)

    def test_any_rule_that_sorts_the_deck_the_same_way_is_right(self):
        table = Rigged("cat", "key").place("cat", FIRST).make(Guess(ALIVE), Guess("not doubles(name) = 0"))
        assert [one.is_right for one in table.view().revealed] == [True, True]


class TestCoop:
    @pytest.mark.parametrize("finders", [1, 2, 3])
    def test_the_knower_draws_ten_places_one_a_player_and_keeps_the_rest(self, finders):
        state = dealt(finders, coop=True).state
        assert (len(state.board.placements), len(state.knower_hand), state.discards) == (
            finders + 1,
            9 - finders,
            (),
        )

    def test_nobody_sees_anothers_hand_not_even_the_knower(self):
        table = Rigged("cat", "key", coop=True)
        assert [names(table.view(who).hand) for who in (0, 1, "keeper", None)] == [
            "cat",
            "key",
            "jar pen",
            "",
        ]

    def test_after_each_round_the_knower_places_one_clue_and_never_draws(self):
        table = Rigged("cat", "dog", pile="hat coat car", coop=True)
        assert [table.place(thing, OUTSIDE).state.phase for thing in ("cat", "dog")] == ["turn", "clue"]
        state = table.clue().state
        assert (state.phase, state.turn, names(state.knower_hand), names(state.pile)) == (
            "turn",
            0,
            "pen",
            "car",
        )

    def test_a_finder_with_no_things_has_not_won_yet_and_is_skipped(self):
        table = Rigged("cat", "dog", pile="hat", coop=True).place("cat", FIRST).place("dog", OUTSIDE).clue()
        assert (table.state.ending, table.state.turn) == (None, 1)

    def test_everyone_wins_when_every_hand_is_empty_even_with_no_clue_left(self):
        table = Rigged("cat", "dog", knower="van fox boot", coop=True).place("cat", FIRST).place("dog", FIRST)
        assert (table.state.ending, table.state.winners) == ("won", (0, 1))

    @pytest.mark.parametrize(("players", "rounds"), [(2, 9), (3, 8), (4, 7)])
    def test_everyone_loses_when_a_clue_is_due_and_none_is_left(self, players, rounds):
        table, turns = dealt(players - 1, coop=True), 0
        while not table.state.ending:
            turns += not table.awaits_computer
            table.step() if table.awaits_computer else miss(table)
        assert (table.state.ending, table.state.winners, turns) == (
            "out of clues",
            (),
            rounds * (players - 1),
        )


class TestDisputes:
    def test_an_overruled_thing_goes_where_the_class_says_and_is_no_clue_in_that_ring_alone(self):
        table = (
            Rigged("bee car", "dog").place("bee", BOTH).place("car", OUTSIDE).make(Overrule("bee", SECOND))
        )
        assert (table.where("bee"), "bee" in table.clues(0), table.clues(1)["bee"]) == (SECOND, False, True)
        assert table.make(Overrule("bee", BOTH)).clues(0)["bee"] is True

    def test_overruling_the_last_verdict_in_the_finders_favor_gives_the_turn_back(self):
        table = Rigged("cat car", "dog", pile="hat").place("cat", OUTSIDE).make(Overrule("cat", OUTSIDE))
        assert (table.hand(), table.state.turn, names(table.state.pile)) == ("car", 0, "hat")

    def test_a_win_can_be_overruled_until_the_first_guess(self):
        table = Rigged("cat", "dog", pile="hat").place("cat", FIRST)
        assert table.make(Overrule("cat", OUTSIDE)).state.ending is None
        with pytest.raises(IllegalMove, match="game is over"):
            table.place("dog", FIRST).make(Guess(None), Overrule("dog", OUTSIDE))

    def test_a_human_knowers_own_judgment_stands_and_spares_the_secret(self):
        table = Rigged("cat car", "dog").make(Place(0, "cat", OUTSIDE), Verdict(OUTSIDE))
        assert (table.where("cat"), table.state.board.placements[-1].overruled) == (OUTSIDE, FIRST)
        assert ALIVE in table.state.hypothesis_sets[0]

    def test_undo_takes_back_a_verdict_or_a_whole_placement(self):
        table = Rigged("cat car", "dog", pile="hat")
        before, asked = table.state, table.make(Place(0, "cat", BOTH)).state
        assert table.make(Verdict(FIRST), Undo()).state == asked
        assert table.make(Verdict(FIRST), Undo(placement=True)).state == before

    def test_undo_keeps_an_earlier_things_overruling(self):
        table = Rigged("cat car", "dog").place("cat", FIRST).make(Overrule("van", SECOND), Undo())
        assert (table.where("van"), "van" in table.clues(1)) == (SECOND, False)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], Place(1, "dog", 0), "not your turn"),
        ([], Place(0, "dog", 0), "“dog” is not in your hand"),
        ([], Place(0, "cat", 4), "no such place"),
        ([], GiveClue("jar", 0), "A Finder must place"),
        ([], Guess(ALIVE), "A Finder must place"),
        ([], Overrule("dog", 0), "has not been placed"),
        ([], Overrule("van", 0), "there already"),
        ([], Undo(placement=True), "nothing to undo"),
        ([Place(0, "cat", 1)], Place(0, "cat", 1), "must answer first"),
        ([Place(0, "cat", 1), Verdict(1)], Place(1, "dog", 1), "game is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(before, move, reason):
    table = Rigged("cat", "dog").make(*before)
    kept = table.activity
    with pytest.raises(IllegalMove, match=reason):
        table.make(move)
    assert table.state == kept.replay(table.game, kept.log).state
