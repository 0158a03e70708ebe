"""The step CrossOut explains each rule that was missed or wrongly crossed out."""

import pytest

from ikyd.teaching.steps.cross_out import CrossOut
from tests.samples import BLUE, ODD, PINK


@pytest.mark.parametrize(
    ("marked", "mark", "headline", "tones"),
    [
        ((ODD, BLUE), "right", "Right! You found both rules that must go.", {2: "found", 3: "found"}),
        ((ODD,), "partly", "You found 1 of the 2 rules that must go.", {2: "found", 3: "missed"}),
        ((), "wrong", "Look again: “Odd number” and “Blue” must go.", {2: "missed", 3: "missed"}),
        (
            (PINK, ODD, BLUE),
            "partly",
            "You found both rules that must go. “Pink” can stay.",
            {0: "stays", 2: "found", 3: "found"},
        ),
        (None, "shown", "This clue crosses out 2 rules.", {2: "new", 3: "new"}),
    ],
)
def test_cross_out_covers_rules_missed_and_rules_wrongly_crossed_out(
    deck, scene, marked, mark, headline, tones
):
    outcome = CrossOut("pink cat 2").judge(scene(), marked)
    assert (outcome.mark, outcome.headline) == (mark, headline)
    assert {place: note.tone for place, note in outcome.notes.items()} == tones
    assert (
        outcome.explain(0).text == "This card is pink, so “Pink” says yes. So did the secret rule. It stays."
    )
    assert outcome.explain(2).text == "2 is not odd, so “Odd number” says no. But the secret rule said yes."


def test_crossing_out_everything_or_mostly_what_stays_is_no_find(scene):
    start = scene()
    everything = tuple(rule.text for rule in start.remaining)
    outcome = CrossOut("pink cat 2").judge(start, everything)
    assert outcome.mark == "wrong"
    assert outcome.headline.startswith("Look again: you crossed out every rule.")
    assert "found" not in {note.tone for note in outcome.notes.values()}
    outcome = CrossOut("pink cat 1").judge(start, (PINK, ODD, BLUE))
    assert (outcome.mark, outcome.headline) == (
        "wrong",
        "Look again: most of your crosses are wrong. “Pink” and “Odd number” can stay.",
    )


@pytest.mark.parametrize(
    ("run", "fits", "kinds", "key"),
    [
        (["pink cat 1"], True, ["yes"], (BLUE,)),
        (["pink goat 2"], False, ["no"], (PINK,)),
        (["pink cat 1", "pink cat 2"], True, ["yes", "yes"], (ODD, BLUE)),
        (["pink cat 1", "blue goat 3"], False, ["failed run"], (ODD,)),
    ],
)
def test_cross_out_computes_its_clue(deck, scene, run, fits, kinds, key):
    step = CrossOut(run=run) if run[1:] else CrossOut(*run)
    assert step.question(scene()).fits is fits
    assert [clue.kind for clue in step.opened(scene()).remaining.clues] == kinds
    assert step.key(scene()) == key


def test_a_rule_that_one_card_of_a_run_spares_is_explained_by_the_card_that_fells_it(deck, scene):
    step = CrossOut(run=["pink cat 2", "pink cat 1"])
    assert step.judge(scene(), ()).explain(2).cards == (deck.card("pink cat 2"),)
