"""The rule cards that are proposed for a table are fair, distinct and plainly worded."""

from itertools import combinations

import pandas as pd
import pytest

import ikyd
from ikyd.inference.rule_proposals import round_threshold
from tests.samples import ANIMALS


def test_proposals_are_fair_distinct_graded_and_in_english(animals):
    answers = [rule.answers(None) for rule in animals.rules]
    assert all(4 <= one.yes.bit_count() <= len(animals) - 4 for one in answers)
    assert all(one.yes & other.no or one.no & other.yes for one, other in combinations(answers, 2))
    grades = {str(rule): rule.difficulty for rule in animals.rules}
    assert (
        grades["The animal lays eggs."],
        grades["The habitat is sea."],
        grades["The animal does not fly."],
    ) == (1, 1, 2)
    assert {rule.family for rule in animals.rules} >= {"weight (kg)", "spelling", "two things at once"}


@pytest.mark.parametrize(
    ("values", "expected"), [(range(2700, 6300, 25), 4500), (range(1, 8), 4), ([3] * 9, 3)]
)
def test_thresholds_are_round(values, expected):
    assert round_threshold([*values], 0.5) == expected


def test_a_column_that_only_numbers_the_rows_gets_no_rule_card():
    frame = pd.DataFrame(ANIMALS[1:], columns=ANIMALS[0])
    deck = ikyd.load_deck(frame.assign(**{"No.": range(1, len(frame) + 1)}))
    assert "No." in deck.to_frame()
    assert [rule for rule in deck.rules if "No." in rule.text] == []
