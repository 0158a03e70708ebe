"""The rule language has functions of a word."""

import pandas as pd
import pytest

import ikyd

WORDS = ["Éclair", "hot tub", "yo-yo", "queue", "Balloon", "x", "7", "Жук"]
DECK = ikyd.load_deck(pd.DataFrame({"name": WORDS}))


@pytest.mark.parametrize(
    ("function", "counts"),
    [
        ("letters", [6, 6, 4, 5, 7, 1, 0, 3]),
        ("vowels", [3, 2, 2, 4, 3, 0, 0, 1]),
        ("vowel_pairs", [1, 0, 0, 1, 1, 0, 0, 0]),
        ("doubles", [0, 0, 0, 0, 2, 0, 0, 0]),
        ("repeats", [0, 1, 2, 2, 2, 0, 0, 0]),
    ],
)
def test_counts(function, counts):
    assert all(DECK.rule(f"{function}(name) = {n}").fits(word) for word, n in zip(WORDS, counts, strict=True))


@pytest.mark.parametrize(
    ("text", "fitting", "unknown"),
    [
        ("first(name) in (A, é, ж)", ["Éclair", "Жук"], ["7"]),
        ("second(name) = o", ["hot tub", "yo-yo"], ["x", "7"]),
        ("first(name) = last(name)", ["x"], ["7"]),
        ("vowels(last(name)) = 1", ["yo-yo", "queue"], ["7"]),
    ],
)
def test_letters_at_a_place(text, fitting, unknown):
    rule = DECK.rule(text)
    assert [[word for word in WORDS if rule.fits(word) is says] for says in (True, None)] == [
        fitting,
        unknown,
    ]
    assert DECK.rule(rule.text) == rule


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("letters(name) <= 4", "The name has 4 letters or fewer."),
        ("not letters(name) is even", "The name has an odd number of letters."),
        ("not doubles(name) >= 1", "The name has no double letters."),
        ("vowels(name) = 1", "The name has exactly 1 vowel. Y is not a vowel here."),
        (
            "first(name) not in (a, e, i, o, u)",
            "The name does not start with a vowel. Y is not a vowel here.",
        ),
        ("last(name) in (a, b, c, d)", "The name ends with a letter from “a” to “d”."),
        ("second(name) != o", "The name does not have “o” as its second letter."),
        (
            "first(name) = last(name)",
            "The first letter of the name is the same as the last letter of the name.",
        ),
    ],
)
def test_sentences(text, sentence):
    assert str(DECK.rule(text)) == sentence


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("first(name) = ch", "“ch” is not one letter"),
        ("vowel(name) = 1", "Did you mean “vowels”"),
        ("letters(3) = 1", "needs text"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(ikyd.IkydError, match=message):
        DECK.rule(text)
