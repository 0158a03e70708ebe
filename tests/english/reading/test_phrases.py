"""A rule that is typed in English is read as it was meant, or is refused."""

import pytest

import ikyd
from ikyd.inference.induction.rule_lookup import rule_meant
from ikyd.rules.human_language import language
from tests.english.reading.common import load_deck, meaning, meanings, read, rows_of


@pytest.mark.parametrize(("name", "typed", "meant"), rows_of("samples.tsv"))
def test_a_sample_gives_only_meanings_that_it_has(name, typed, meant):
    deck = load_deck(name)
    readings = read(deck, typed)
    assert bool(readings) == bool(meant)
    assert all(reading in meanings(deck, meant) for reading in readings)


@pytest.mark.parametrize(("name", "typed", "meant"), rows_of("exact.tsv"))
def test_a_text_gives_just_its_meanings_in_order(name, typed, meant):
    deck = load_deck(name)
    assert read(deck, typed) == meanings(deck, meant), deck.readings(typed)


@pytest.mark.parametrize(
    ("name", "typed", "meant", "corrections"),
    [
        ("shapes", "holow", "fill = hollow", [("holow", "hollow")]),
        ("shapes", "big Sircles", "size = big and shape = circle", [("Sircles", "circles")]),
        ("characters", "pnik or bleu", "color != green", [("pnik", "pink"), ("bleu", "blue")]),
        ("characters", "no goats aloud", "character != goat", [("aloud", "allowed")]),
        ("numbers", "atleast fourty", "number >= 40", [("atleast", "at least"), ("fourty", "forty")]),
        ("numbers", "nonprime", "number is not prime", [("nonprime", "non prime")]),
    ],
)
def test_a_slip_is_corrected_and_shown(name, typed, meant, corrections):
    deck = load_deck(name)
    assert read(deck, typed) == meanings(deck, [meant])
    assert [*language().understood(typed, deck).corrections] == corrections


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("numbers", "cute"),
        ("characters", "bats"),
        ("characters", "pint"),
        ("shapes", "stairs"),
        ("things", "planet"),
    ],
)
def test_a_real_word_is_no_slip(name, typed):
    assert load_deck(name).readings(typed) == []


@pytest.mark.parametrize(
    ("name", "typed", "cause", "word", "part"),
    [
        ("characters", "cute pink cats", "unknown", "cute", "color = pink and character = cat"),
        ("characters", "pnik and Fluffy", "unknown", "Fluffy", "color = pink"),
        ("characters", "not cute cats", "unknown", "cute", None),
        ("characters", "pink § cats", "unknown", "§", "color = pink and character = cat"),
        ("characters", "pink and", "unfinished", "and", "color = pink"),
        ("characters", "if pink", "unfinished", "pink", None),
        ("monsters", "does it have 2 horns", "misplaced", "2", "horns"),
        ("shapes", "cute ones", "unknown", "cute", None),
        ("shapes", "red " * 61, "too long", "", None),
        ("characters", "pink or cat and 3 or " * 9 + "blue", "too long", "", None),
    ],
)
def test_a_refusal_names_the_word_and_keeps_what_was_understood(name, typed, cause, word, part):
    deck = load_deck(name)
    assert deck.readings(typed) == []
    unread = language().unread(typed, deck)
    assert (unread.cause, unread.word) == (cause, word)
    assert (unread.part and meaning(deck.rule_of(unread.part))) == (part and meaning(deck.rule(part)))


@pytest.mark.parametrize("typed", ["", " ", "not not", "()", "or", "the", "?", "“”", "9" * 3000, "\0"])
def test_nonsense_has_no_reading(typed):
    deck = load_deck("numbers")
    assert deck.readings(typed) == []
    assert language().unread(typed, deck).part is None


def test_readings_wants_text():
    with pytest.raises(ikyd.IkydError, match="A rule is written as text"):
        load_deck("shapes").readings(3)


def test_the_opposite_is_never_suggested():
    seen = ikyd.hypotheses(load_deck("weather"), ["sky = rainy"])
    with pytest.raises(ikyd.IkydError, match="Did you mean “sky = rainy”"):
        rule_meant("The sky is rany", seen)
    with pytest.raises(ikyd.IkydError, match="Did you mean “sky != rainy”"):
        rule_meant("The sky is not rany", seen)
