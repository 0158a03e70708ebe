"""The most general and the most specific rules are found and drawn."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from tests.inference.induction.spaces import DECK, shown


@settings(max_examples=20)
@given(st.lists(st.sampled_from(DECK.rules), min_size=1, max_size=12, unique=True))
def test_the_boundaries_are_the_rules_with_none_beyond_them(rules):
    fitting = {
        rule: {(a, b) for a in range(0, 72) for b in range(72) if rule.answers(DECK.cards[a]).of(b)}
        for rule in rules
    }
    seen = ikyd.hypotheses(DECK, rules)
    assert seen.most_specific() == [a for a in rules if not any(fitting[b] < fitting[a] for b in rules)]
    assert seen.most_general() == [a for a in rules if not any(fitting[b] > fitting[a] for b in rules)]


def test_the_diagram_links_each_rule_to_those_just_beneath_it():
    rules = ["color = pink and number = 1", "number is odd", "any card", "number = 1", "color = pink"]
    diagram = ikyd.hypotheses(DECK, rules).diagram()
    assert diagram.rows == ((2,), (1, 4), (3,), (0,))
    assert sorted(diagram.links) == [(1, 3), (2, 1), (2, 4), (3, 0), (4, 0)]
    assert shown(diagram).img["alt"].startswith("any card\nnumber is odd; color = pink")
    with pytest.raises(ikyd.IkydError, match="room for 40 rules, but 60 are left"):
        ikyd.hypotheses(DECK).diagram()
