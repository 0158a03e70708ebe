"""When no rule is left, the clues that clash are named and wider rules are offered."""

import pytest

import ikyd
from tests.inference.induction.spaces import DECK, NONE_LEFT, THREE, shown, texts
from tests.samples import CHARACTER_TESTS


def test_with_no_rule_left_nothing_goes_on_silently():
    assert "no rule is left" in repr(NONE_LEFT)
    assert "No rule on this list fits clues 1, 3 and 4 together." in shown(NONE_LEFT).text
    for method in (NONE_LEFT.best_tests, NONE_LEFT.most_general, NONE_LEFT.most_specific):
        with pytest.warns(UserWarning, match="No rule is left"):
            method()
    for method in (NONE_LEFT.probabilities, NONE_LEFT.beliefs, NONE_LEFT.diagram):
        with pytest.raises(ikyd.IkydError, match="No rule is left"):
            method()
    assert NONE_LEFT.probabilities(error=0.1).sum() == pytest.approx(1)


def test_a_conflict_names_the_clashing_clues_the_suspects_and_wider_rules():
    conflict = NONE_LEFT.conflict()
    assert ([clue.number for clue in conflict.clues], conflict.is_smallest) == ([1, 3, 4], True)
    assert {clue.number: left for clue, left in conflict.suspects.items()} == {1: 1, 3: 1, 4: 1}
    assert "color = pink and number = 1" in texts(conflict.wider)
    assert len(ikyd.hypotheses(DECK, conflict.wider).told(NONE_LEFT.clues)) == len(conflict.wider)
    assert THREE.conflict() is None


def test_a_wider_rule_is_found_even_when_all_the_rules_of_its_length_would_be_too_many():
    secret = DECK.rule("color = pink and character = cat or number = 2 and character = goat")
    seen = ikyd.formulas(DECK, CHARACTER_TESTS, max_tests=3)
    for card in DECK:
        seen = seen.yes(card) if secret.fits(card) else seen.no(card)
    assert [rule.answers(None) for rule in seen.conflict().wider] == [secret.answers(None)]


def test_clues_that_contradict_each_other_have_no_wider_rule():
    conflict = THREE.yes("pink cat 1").no("pink cat 1").conflict()
    assert (len(conflict.clues), conflict.wider) == (2, ())
