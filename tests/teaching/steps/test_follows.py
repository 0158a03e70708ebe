"""The step Follows refutes a wrong claim with a world, and forgets what it supposed."""

import pytest

import ikyd
from ikyd import steps
from tests.deductions import on_worlds, words
from tests.presses import send


@pytest.mark.parametrize(
    ("claim", "said", "expected"),
    [
        (
            "ann = dog",
            "must",
            "can’t tell yet. Ann fish Bo cat Cy dog Still possible. Here “Ann has the dog” is false.",
        ),
        (
            "ann = dog",
            "can't",
            "can’t tell yet. Ann dog Bo cat Cy fish Still possible. Here “Ann has the dog” is true.",
        ),
        (
            "ann = cat",
            "must",
            "It is false for this one. It is false for every one that is left. Clue 1 tells us so.",
        ),
        ("ann != bo", "can't tell", "It takes no clue at all."),
    ],
)
def test_a_wrong_claim_is_shown_a_world_that_refutes_it(claim, said, expected):
    shown = on_worlds(steps.Tell("Look.", told=["ann != cat"]), steps.Follows(claim))
    assert expected in words(send(shown, "next", f"pick:{said}", "check"))
    assert [*shown.answers.mark] == ["wrong"]


def test_what_is_supposed_is_gone_by_the_next_step():
    shown = on_worlds(steps.Follows("bo != cat", suppose="ann = cat"), steps.Follows("bo != cat"))
    assert "That follows from what we supposed." in words(send(shown, "pick:must", "check"))
    assert "Right!" in words(send(shown, "next", "pick:can't tell", "check"))


def test_the_panel_shows_what_is_supposed_with_the_question_and_with_the_outcome():
    shown = ikyd.lesson("if-then")
    shown.step = 5
    for page in (send(shown), send(shown, "pick:must", "check")):
        assert words(page, ".supposition") == "Suppose: The path is not wet. That keeps 1 and sets 2 aside."
        kept = page.select(".flip:not(.down, .tone-aside)")
        assert [words(one, ".world") for one in kept] == ["Sky sunny Path dry"]
    assert "It is false for this one." in words(page)
    assert "for every one" not in words(page)
    assert not send(shown, "next").select(".supposition, .tone-aside")


def test_a_panel_that_only_counts_sets_no_world_aside():
    page = send(on_worlds(steps.Follows("bo != cat", suppose="ann = cat", panel="count")))
    assert (len(page.select(".supposition")), page.select(".tone-aside")) == (1, [])


def test_a_child_is_shown_a_monsters_own_facts_and_nothing_settled_is_called_possible():
    shown = ikyd.lesson("who-is-it")
    shown.step = 4
    assert words(send(shown, "pick:can't tell", "check")).startswith(
        "Not quite. “The cake thief has fangs” must be true. Lulu has fangs. "
        "It is true for every one that is left. Clues 1 and 2 together tell us so."
    )
