"""Computer Finders, hints, the review, the companion and `ikyd simulate rings`."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.common.activity import Activity
from ikyd.games.results import summary
from ikyd.games.rings import explaining, players, simulation
from ikyd.games.rings.companion import Enter, RingsCompanion, Strike
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.moves import Overrule
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.reviewing import review_game
from ikyd.games.seats import STRENGTHS
from tests.games.rings_tables import ALIVE, BOTH, DECK, DOUBLE, FIRST, KINDS, OUTSIDE, RULES, Rigged, dealt

LISTS = (ikyd.hypotheses(DECK, [ALIVE, "legs"]), ikyd.hypotheses(DECK, [DOUBLE, "name starts with b"]))


def with_short_lists(*hands, **options):
    """The opening clues leave both rules of each ring."""
    table = Rigged(*hands, knower="van fox jar", **options)
    rings = tuple(Ring(ring.label, rules) for ring, rules in zip(table.game.rings, LISTS, strict=True))
    table.game = replace(table.game, rings=rings)
    table.activity = Activity.replay(table.game, table.activity.log)
    return table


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


def test_the_review_adds_up_the_rings():
    # The snake splits the first ring only. The bed would have split both.
    table = with_short_lists("snake bed", "key", pile="hat").place("snake", OUTSIDE)
    review = review_game(table.game, table.state, RingsOptions(RULES, tuple(["person"] * 2)).seats)
    move = review.moves[-1]
    assert (move.before, move.after, move.skill, move.luck, move.best_card.name) == (4, 3, 0.5, 0, "bed")
    assert move.told == "Fox put “snake” outside the rings. It goes in Attribute only."
    assert (review.moment, review.moves[0].skill) == (None, None)


def test_the_rules_are_first_known_when_every_ring_is_settled():
    table = with_short_lists("snake bed car", "key").place("snake", FIRST).place("bed", OUTSIDE)
    assert (
        review_game(table.game, table.state, RingsOptions(RULES, tuple(["person"] * 2)).seats).moment.number
        == 5
    )


def test_the_companion_names_the_suspect_and_any_entry_can_be_undone_or_overruled():
    companion = RingsCompanion(with_short_lists("cat", "key").game.rings)
    entries = [Enter("fox", FIRST), Enter("car", FIRST), Enter("snake", FIRST)]

    def notes(*more):
        return Activity.replay(companion, [*entries, *more]).state

    assert companion.doubtful_entries(notes(), 1) == []
    assert [one.sentence for one in companion.doubtful_entries(notes(), 0)] == [
        "Check entry 2 (car). If its answer was wrong, “Is alive” would fit."
    ]
    for mending in (Strike("car"), Overrule("car", OUTSIDE)):
        assert [rule.text for rule in notes(mending).hypothesis_sets[0]] == [ALIVE]
    with pytest.raises(ikyd.IkydError, match="on the board already"):
        notes(Enter("fox", OUTSIDE))
