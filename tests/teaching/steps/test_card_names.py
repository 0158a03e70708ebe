"""A typed name that is no card's is told why."""

import pytest

import ikyd
from ikyd.teaching.answers.cards import CardPicker


@pytest.mark.parametrize(
    ("deck", "typed", "why"),
    [
        ("triples", "8 10 12", "The numbers go from 1 to 10."),
        ("triples", "2 4", "Type a whole name, such as “1-1-1”."),
        ("triples", "?", "Type a whole name, such as “1-1-1”."),
        ("characters", "pink cat 7", "The numbers go from 1 to 6."),
        ("characters", "pink dog 2", "No name has “dog” in it."),
    ],
)
def test_a_name_that_is_not_found_says_why(deck, typed, why):
    picker = CardPicker(ikyd.load_deck(deck))
    picker.on_search(typed)
    assert (picker.card, picker.why_not_found) == (None, f"There is no card “{typed}”. {why}")
