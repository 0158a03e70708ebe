"""The step Selection asks for the cards that could break a rule."""

import pytest

from ikyd import steps
from tests.deductions import on_worlds, words
from tests.presses import send


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        ("if letter = E then number = 4", "E and 7"),
        ("letter = E iff number = 4", "E, K, 4 and 7"),
        ("letter = E or number = 4", "K and 7"),
    ],
)
def test_the_cards_to_turn_are_those_that_could_break_the_rule(rule, key):
    shown = on_worlds(steps.Selection({"letter": ["E", "K"], "number": [4, 7]}, rule))
    assert "behind" not in words(send(shown))
    assert f"Turn over {key}." in words(send(shown, "pick:4", "pick:E", "check"))
    assert [*shown.answers.first_answer] == ["E and 4"]


def test_the_outcome_keeps_the_ring_on_the_cards_that_were_picked():
    task = steps.Selection({"letter": ["E", "K"], "number": [4, 7]}, "if letter = E then number = 4")
    page = send(on_worlds(task), "pick:4", "pick:E", "check")
    assert [words(one, ".half") for one in page.select(".halves > .chosen:has(.picked)")] == ["E", "4"]
    assert [words(one, ".half") for one in page.select(".halves > :has(.to-turn)")] == ["E", "7"]
