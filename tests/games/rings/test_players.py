"""Computer Finders finish a game of rings, explain their moves and give hints."""

import json

import pytest
from typer.testing import CliRunner

from ikyd.cli import app
from ikyd.games.results import summary
from ikyd.games.rings import explaining, players, simulation
from ikyd.games.rings.options import RingsOptions
from ikyd.games.seats import STRENGTHS
from tests.games.rings.tables import BOTH, DOUBLE, FIRST, KINDS, RULES, dealt, with_short_lists


def test_the_reasoner_places_what_it_is_surest_of_and_says_why():
    view = with_short_lists("bed bee snake", "key").view()
    plan = players.by_reason(view)
    assert (plan.thing.name, plan.region) == ("bee", BOTH)
    assert explaining.why(plan, view.board, view.hypothesis_sets) == (
        "Attribute: every rule that is left says yes.\nWord: every rule that is left says yes."
    )


def test_the_cautious_finder_follows_one_guess_for_each_ring():
    view = with_short_lists("snake", "key").view()
    plan = players.cautiously(view)
    assert plan.region == FIRST
    assert explaining.why(plan, view.board, view.hypothesis_sets).startswith(
        "Attribute: I think it is “Is alive”."
    )


def test_a_hint_names_no_rule_at_first_and_then_a_thing_and_its_place():
    hint = explaining.hint(with_short_lists("bed bee snake", "key").view())
    assert hint.nudge == "Look at Attribute. How is “fox” different from “van” and “jar”?"
    assert hint.advice == "Try “bee” in both rings."


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_secret_that_is_off_the_list_is_played_to_the_end_and_said_to_be(strength):
    table, said = dealt(1, secrets=("name contains i", DOUBLE), kind=strength, seed=1), []
    while table.awaits_computer:
        if table.state.phase == "turn":
            said.append(
                explaining.why(
                    table.computer_plan(table.state), table.state.board, table.state.hypothesis_sets
                )
            )
        table.step()
    assert table.state.phase == "over"
    knows_the_cards = strength in ("cautious", "reasoner")
    assert any("Attribute: no rule card fits every clue." in text for text in said) == knows_the_cards


def test_the_reasoner_clearly_beats_random():
    options = RingsOptions(RULES, ("random",) * 2, difficulty=None, rings=KINDS)
    figures = summary(map(simulation.result, simulation.matches(options, 40, 0, ["random", "reasoner"])))
    assert figures["finished"] == 40
    assert figures["strengths"]["reasoner"]["wins"] >= 38


def test_the_simulate_command():
    def figures(*options):
        return json.loads(
            CliRunner().invoke(app, ["simulate", "rings", "--games", "5", "--json", *options]).output
        )

    assert figures() == figures() != figures("--seed", "1")
    assert figures()["finished"] == 5
    lost = figures("--coop", "--rings", "3", "--strength", "random")
    assert (lost["finished"], lost["won"], lost["mean_turns"]) == (5, 0, 21)
