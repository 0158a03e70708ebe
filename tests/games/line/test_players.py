"""Computer players finish a line game, explain their moves and give hints."""

import json
from random import Random

import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.common.activity import Activity
from ikyd.games.dealing import Shuffle
from ikyd.games.line import explaining, players, simulation
from ikyd.games.line.moves import Offer, Pick
from ikyd.games.line.options import LineOptions
from ikyd.games.results import summary
from ikyd.games.rules_left import twins_note
from ikyd.games.seats import STRENGTHS, USUAL_STRENGTHS
from tests.games.line.tables import DECK, NEW_NUMBER, PINK, RULES, Rigged, dealt, names

FOUR = ikyd.hypotheses(DECK, [PINK, "character = cat", "number is odd", "number >= 3"])


@pytest.mark.parametrize("strength", STRENGTHS)
def test_each_strength_uses_all_three_moves_and_finishes(strength):
    tables = list(simulation.matches(LineOptions(RULES, ("random",) * 2), 30, 0, [strength]))
    assert {one.name for table in tables for one in table.state.exchanges[1:]} == {"card", "run", "trade"}
    assert all(table.state.winner is not None for table in tables)


def test_the_reasoner_clearly_beats_random_and_every_rule_card_has_its_turn():
    figures = summary(
        map(
            simulation.result,
            simulation.matches(LineOptions(RULES, ("random",) * 2), 60, 0, ["random", "reasoner"]),
        )
    )
    assert (figures["finished"], figures["secrets"]) == (60, 60)
    assert figures["strengths"]["reasoner"]["wins"] >= 55


def test_a_log_with_shuffles_and_computer_moves_replays_without_seed_or_strategy():
    tables = simulation.matches(LineOptions(RULES, ("random",) * 6), 60, 0, USUAL_STRENGTHS)
    table = next(one for one in tables if any(isinstance(move, Shuffle) for move in one.activity.log))
    assert Activity.replay(table.game, table.activity.log).state == table.state


def test_a_seed_repeats_a_game_exactly():
    def logs(seed):
        return [
            table.activity.log
            for table in simulation.matches(LineOptions(RULES, ("random",) * 3), 3, seed, USUAL_STRENGTHS)
        ]

    assert logs(1) == logs(1) != logs(2)


def test_the_reasoner_makes_the_best_test_in_its_hand_and_says_why():
    view = Rigged("pink cat 5, blue goat 2, pink goat 4, pink taco 2", rules=FOUR).view()
    plan = players.by_reason(view)
    assert names(plan.cards) == "pink goat 4"
    assert explaining.why(plan, view.seen) == (
        "“Pink” says yes to it, but “Cats” says no. Either answer crosses out 2 rules or more."
    )


def test_the_cautious_player_tries_only_what_its_guess_accepts():
    view = Rigged("blue goat 2, green cat 4, pink taco 2", rules=FOUR).view()
    plan = players.cautiously(view)
    assert (plan.guess.text, names(plan.cards)) == (PINK, "pink taco 2")
    assert players.cautiously(Rigged("blue goat 2, green cat 4", rules=FOUR).view()).cards == ()


def test_once_sure_the_reasoner_orders_a_run_of_its_whole_hand():
    table = Rigged(
        "blue taco 3, blue cat 3, blue goat 1, blue pizza 1",
        secret=NEW_NUMBER,
        rules=ikyd.hypotheses(DECK, [NEW_NUMBER]),
    )
    assert table.play(names(players.by_reason(table.view()).cards)).hand() == ""


@pytest.mark.parametrize("decide", [players.by_reason, players.cautiously])
def test_with_no_rule_left_they_say_so_and_try_untried_cards_and_then_trade(decide):
    table = Rigged("blue goat 2, blue goat 4", rules=ikyd.hypotheses(DECK, ["color = green"]))
    for expected in ("blue goat 2", "blue goat 4"):
        plan = decide(table.view())
        assert names(plan.cards) == expected
        assert explaining.why(plan, table.state.seen).startswith("No rule card fits every clue.")
        table.play(expected)
    assert decide(table.view()).cards == ()


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_secret_that_is_off_the_list_is_played_to_the_end(strength):
    table = dealt("number in (2, 5) or character = goat", players=[strength] * 2)
    while table.awaits_computer:
        table.step()
    assert table.state.phase == "over"


def test_the_reasoner_picks_the_rule_that_the_clues_left_and_nobody_repeats_a_pick():
    table = Rigged("pink cat 1", "blue cat 1").play("pink cat 1")
    table.make(Offer(("color = blue", PINK, "color = green")))
    assert {players.pick("reasoner", table.view(), Random(n)).place for n in range(9)} == {1}
    table.make(Pick(0, 0), Pick(1, 0))
    assert {players.pick("random", table.view(), Random(n)).place for n in range(20)} == {1, 2}


def test_a_hint_is_a_nudge_then_a_card_then_why():
    hint = explaining.hint(Rigged("pink cat 5, blue goat 2, pink goat 4, pink taco 2", rules=FOUR).view())
    assert hint.nudge == "Could it be “Pink”? Or “Cats”? Find a card that tells them apart."
    assert hint.advice == "Try pink goat 4."
    assert "“Cats” says no" in hint.why


def test_a_hint_names_both_twins_since_the_table_counts_both():
    rules = ikyd.hypotheses(DECK, [PINK, "color = previous.color"])
    view = Rigged("pink cat 5, blue goat 2", rules=rules).view()
    assert (len(view.seen), twins_note(view.seen)) == (2, "(twins)")
    assert explaining.hint(view).why == (
        "Only “Pink” and “Same color as before” are left. They are twins: no new clue can tell them apart. "
        "Each says yes to this card."
    )


def test_a_card_that_every_rule_takes_is_found_though_a_risky_run_is_worth_more():
    extras = ["", " and color != previous.color", " and number != previous.number"]
    rules = ikyd.hypotheses(DECK, [f"character = goat{extra}" for extra in extras])
    hint = explaining.hint(
        Rigged(
            "green cat 1, blue goat 2, blue goat 4",
            first="pink goat 3",
            secret="character = goat",
            rules=rules,
        ).view()
    )
    assert hint.why == "Every rule that is left says yes to this card."


def test_the_simulate_command():
    run = CliRunner().invoke
    figures = json.loads(
        run(app, ["simulate", "line", "--games", "6", "--seed", "1", "--players", "6", "--json"]).output
    )
    assert (figures["games"], figures["finished"]) == (6, 6)
    assert figures["mean_turns"] > 6
    assert "2 of 2 games finished" in run(app, ["simulate", "line", "--games", "2"]).output
    assert "Did you mean “line”?" in str(run(app, ["simulate", "lime"]).exception)
    assert run(app, ["simulate", "line", "--players", "7"]).exit_code == 2
    assert "for the game “rings”" in str(run(app, ["simulate", "line", "--coop"]).exception)
