"""Rules and reasons are worded in plain English."""

import pytest

import ikyd
from ikyd.inference.induction.reasons import against
from tests.samples import zoo


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("color = pink and number >= 3", "The card is pink and the number is 3 or more."),
        ("character in (goat, cat)", "The card is an animal."),
        ("not (color = pink or number < 3)", "The card is not pink and the number is 3 or more."),
        ("not color in (pink, blue)", "The card is neither pink nor blue."),
        (
            "color = pink or character = cat and number = 1",
            "The card is pink, or it is a cat and the number is 1.",
        ),
        (
            "(color = pink or character = cat) and number = 1",
            "The card is pink or it is a cat, and the number is 1.",
        ),
        ("number != previous.number", "The number is not the same as on the previous card."),
        ("number mod 3 = 0", "The number is a multiple of 3."),
        ("not name starts with b", "The name does not start with “b”."),
        ("no card", "No card fits."),
    ],
)
def test_sentences(deck, text, sentence):
    assert str(deck.rule(text)) == sentence


def test_sentences_for_a_deck_with_no_wording():
    assert str(zoo().rule("legs > 2")) == "The card has more than 2 legs."
    rule = zoo().rule("home = sea or not blue_eyes")
    assert str(rule) == "The home is sea or the card has no blue eyes."
    assert str(zoo().rule('not "not"')) == "The entry under “not” is no."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("color = blue", "Clue 1 is pink, not blue, but it fits."),
        ("character in (taco, pizza)", "A cat is not food, but clue 1 fits."),
        ("character in (cat, goat)", "A goat is an animal, but clue 2 does not fit."),
        ("number >= 3", "4 is 3 or more, but clue 2 does not fit."),
        ("number >= 4", "3 is less than 4, but clue 1 fits."),
        ("number <= 4", "4 counts as 4 or less, but clue 2 does not fit."),
        ("color = pink and number is even", "3 is not even, but clue 1 fits."),
        ("color = pink or number is even", "4 is even, but clue 2 does not fit."),
        ("color != previous.color", "Clue 2 is green, unlike the previous card, but it does not fit."),
        ("number > previous.number", "4 is more than the previous card’s 3, but clue 2 does not fit."),
        ("number + previous.number is odd", "4 plus 3 is 7, which is odd, but clue 2 does not fit."),
        ("color != green", "This rule takes every card in clue 3, but at least one does not fit."),
    ],
)
def test_a_reason_gives_the_clue_and_just_the_facts_that_decide(deck, text, reason):
    seen = (
        ikyd.hypotheses(deck, [text])
        .yes("pink cat 3")
        .no("green goat 4")
        .failed_run("pink cat 1", "blue cat 1")
    )
    assert against(deck.rule(text), seen.why_not(text)) == reason


def test_a_reason_names_the_column_unless_it_is_the_cards_own_number():
    seen = ikyd.hypotheses(zoo(), ["weight > 1"]).yes("bee")
    assert against(seen.space.rules[0], seen.clues[0]) == "The weight (0.1) is 1 or less, but “bee” fits."
