"""The step ChooseTest marks a card by how it splits the rules."""

import pytest

import ikyd
from ikyd.teaching.steps.choose import ChooseTest


def test_choose_a_test_marks_the_split_and_tests_the_card(deck, scene):
    marks = {"pink cat 2": "right", "green cat 2": "partly", "green goat 2": "wrong"}
    step = ChooseTest(cards=[*marks])
    for card, mark in marks.items():
        outcome = step.judge(scene(), (card,))
        assert (outcome.mark, outcome.after.clues[-1].cards[0].name) == (mark, card)
        assert [split.yes.bit_count() for split in outcome.figure.splits] == [2, 1, 0]
    with pytest.raises(ikyd.IkydError, match="not one of the cards on offer"):
        step.judge(scene(), ("blue cat 1",))
