"""A rule that is typed in English is read as it was meant, or is refused."""

import random
from functools import cache

import pytest

import ikyd
from ikyd.inference.induction.rule_lookup import rule_among, rule_in_words, rule_meant
from ikyd.rules.simple_tests import simple_tests

load_deck = cache(ikyd.load_deck)


def meaning(rule):
    return [rule.answers(before) for before in rule.deck.cards[:72:5]]


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("weather", "The sky is not rainy", "sky != rainy"),
        ("weather", "it isn't rainy", "sky != rainy"),
        ("weather", "sunny or cloudy", "sky != rainy"),
        ("weather", "strong wind and warm water", "wind = strong and water = warm"),
        ("weather", "the water is cool or warm", "any card"),
        ("characters", "color is not pink", "color != pink"),
        ("characters", "Colour is PINK!", "color = pink"),
        ("characters", "neither pink nor blue", "color = green"),
        ("characters", "anything but cats", "character != cat"),
        ("characters", "cats and goats", "character in (cat, goat)"),
        ("characters", "pink cats", "color = pink and character = cat"),
        ("characters", "pink but not a cat", "color = pink and character != cat"),
        ("characters", "not pink or it is blue", "color != pink"),
        ("characters", "odd numbers", "number is odd"),
        ("characters", "bigger than three", "number > 3"),
        ("characters", "at least 4", "number >= 4"),
        ("characters", "no more than 2", "number <= 2"),
        ("characters", "not 1, 2 or 5", "number in (3, 4, 6)"),
        ("characters", "blue or 5 or more", "color = blue or number >= 5"),
        ("characters", "a different color", "color != previous.color"),
        ("characters", "the number is higher than the last card", "number > previous.number"),
        (
            "characters",
            "green or odd, but not both",
            "if color = green then number is even else number is odd",
        ),
        ("shapes", "big red stars", "size = big and color = red and shape = star"),
        ("triples", "the numbers are increasing", "first < second and second < third"),
        ("triples", "goes up by 3", "second = first + 3 and third = second + 3"),
        ("triples", "even numbers", "first is even and second is even and third is even"),
        ("triples", "the third is bigger than the second", "third > second"),
        ("numbers", "divisible by 13", "number mod 13 = 0"),
        ("playing-cards", "red face cards", "color = red and face"),
        ("playing-cards", "hearts or faces", "suit = heart or face"),
        ("things", "things that have legs", "legs"),
        ("things", "it begins with the letter a", "name starts with a"),
        ("things", "does not end in t", "not name ends with t"),
        ("things", "alive and has 3 letters", "alive and letters(name) = 3"),
    ],
)
def test_an_ordinary_wording(name, typed, meant):
    deck = load_deck(name)
    assert meaning(rule_among(typed, deck)) == meaning(deck.rule(meant))


@pytest.mark.parametrize("name", ["characters", "shapes", "weather", "playing-cards", "numbers", "triples"])
def test_our_own_sentences_and_labels_read_back(name):
    deck = load_deck(name)
    rules = list(ikyd.formulas(deck, simple_tests(deck, looks_back=name == "characters")[::3], max_tests=3))
    for rule in rules[:30] + random.Random(0).sample(rules, 50):
        for text in {str(rule), rule.label}:
            read = rule_in_words(text, deck)
            assert (text, read and meaning(read)) == (text, meaning(rule))


@pytest.mark.parametrize(
    "typed",
    ["warm", "sunny unless rainy", "not not", "()", "or", "if sunny", "rainy " * 99, "not sunny cold"],
)
def test_what_is_unclear_is_not_guessed(typed):
    with pytest.raises(ikyd.IkydError, match="I can’t read that"):
        rule_among(typed, load_deck("weather"))


def test_the_opposite_is_never_suggested():
    seen = ikyd.hypotheses(load_deck("weather"), ["sky = rainy"])
    with pytest.raises(ikyd.IkydError, match="Did you mean “The sky is rainy”"):
        rule_meant("The sky is rany", seen)
    with pytest.raises(ikyd.IkydError, match="I can’t read that"):
        rule_meant("The sky is not rany", seen)
