"""A teaching sequence singles out its secret, and says whether it is the shortest."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.inference.induction.twin_groups import is_settled
from tests.inference.induction.spaces import DECK, THREE, ZOO, shown, texts
from tests.samples import CHARACTER_TESTS


@pytest.mark.parametrize("name", ["shapes", "playing-cards"])
def test_every_rule_card_has_a_sequence_that_is_proved_shortest(name):
    deck = ikyd.load_deck(name)
    for secret in deck.rules:
        lesson = ikyd.hypotheses(deck).teach(secret)
        assert (lesson.method, is_settled(lesson.after, secret), secret in lesson.after) == (
            "shortest",
            True,
            True,
        )


@pytest.mark.parametrize("looks_back", [False, True])
@settings(max_examples=15)
@given(data=st.data())
def test_no_shorter_sequence_exists(looks_back, data):
    tests = ["name contains o", "name contains e", "letters(name) > 4"] + [
        "letters(name) > letters(previous.name)"
    ] * looks_back
    pool = list(ikyd.formulas(ZOO, tests, max_tests=2))
    start = ikyd.hypotheses(
        ZOO, data.draw(st.lists(st.sampled_from(pool), min_size=6, max_size=12, unique=True))
    )
    secret = next(iter(start))
    clues = start.teach(secret).clues
    assert all(
        rule.answers(end) == secret.answers(end)
        for end in [start.told(clues).last]
        if end
        for rule in start.told(clues)
    )
    for cards in product(ZOO, repeat=max(len(clues) - 1, 0)):
        seen = start
        for card in cards:
            seen = seen.yes(card) if secret.verdict(card, seen.last) else seen.no(card)
        assert not (
            clues and is_settled(seen, secret) and (seen.last is None or secret.answers(seen.last).yes)
        )


def test_a_gentle_sequence_removes_a_few_rules_at_a_time():
    lesson = ikyd.hypotheses(DECK).teach("number != previous.number", gentle=True)
    left = [alive.bit_count() for alive in lesson.after.history]
    falls = sorted(before - after for before, after in pairwise(left))
    assert (left[-1], lesson.method) == (1, "gentle")
    assert falls[len(falls) // 2] <= 3


def test_in_a_large_space_the_sequence_is_greedy_and_says_so():
    lesson = ikyd.formulas(DECK, CHARACTER_TESTS).teach("number >= 3 and color = pink")
    assert texts(lesson.after) == ["color = pink and number >= 3"]
    assert "greedily" in repr(lesson)
    assert "greedily" in shown(lesson).text


def test_teaching_goes_on_from_the_clues_so_far_which_the_secret_must_fit():
    seen = THREE.yes("pink cat 1")
    assert [clue.number for clue in seen.teach("color = pink").clues] == [2]
    with pytest.raises(ikyd.IkydError, match="goes against clue 1"):
        seen.teach("character = goat")


@pytest.mark.parametrize("gentle", [False, True])
def test_a_sequence_does_not_make_twins_by_leading_the_line_into_a_dead_end(gentle):
    rules = [
        "number > previous.number",
        "number = previous.number + 1",
        "number > previous.number and color = pink",
    ]
    assert texts(ikyd.hypotheses(DECK, rules).teach(rules[0], gentle=gentle).after) == rules[:1]


def test_teaching_a_secret_that_is_off_the_list_says_so():
    assert "not on the list" in repr(THREE.teach("number = 5"))
    assert "not on the list" not in repr(THREE.teach("color = pink"))
