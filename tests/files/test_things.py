"""The built-in deck of things is what the game of rings needs."""

import csv
from collections import Counter
from itertools import combinations

import pytest

import ikyd
from ikyd.drawing.pictures import emoji_image
from ikyd.drawing.symbols import rule_symbols
from ikyd.files.paths import BUILT_IN
from ikyd.inference.induction.reasons import against
from ikyd.rules.syntax import cells

DECK = ikyd.load_deck("things")
MOST_ARGUABLE = {"attribute": 0.15, "word": 0.15, "context": 0.25}


def family(name):
    return [rule for rule in DECK.rules if rule.family == name]


def test_240_things_each_with_its_own_picture():
    assert len({emoji_image(thing.face.picture) for thing in DECK} - {None}) == len(DECK) == 240


def test_each_ring_has_eight_easy_eight_medium_and_eight_hard_rules():
    marks = Counter((rule.family, rule.difficulty) for rule in DECK.rules)
    assert marks == {(name, mark): 8 for name in MOST_ARGUABLE for mark in (1, 2, 3)}


def test_no_cell_is_left_blank():
    with (BUILT_IN / "decks/things.csv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    assert {cell for row in rows for cell in row[3:]} == {"yes", "no", "arguable"}


@pytest.mark.parametrize("rule", DECK.rules, ids=lambda rule: rule.text)
def test_a_rule_fits_some_things_but_not_most_and_is_seldom_arguable(rule):
    answers = Counter(rule.fits(thing) for thing in DECK)
    assert 0.1 <= answers[True] / 240 <= 0.7
    assert answers[None] / 240 <= MOST_ARGUABLE[rule.family]


@pytest.mark.parametrize("name", MOST_ARGUABLE)
def test_any_two_rules_of_a_ring_differ_on_twelve_things(name):
    def differences(one, other):
        return sum({one.fits(thing), other.fits(thing)} == {True, False} for thing in DECK)

    assert [(a.text, b.text) for a, b in combinations(family(name), 2) if differences(a, b) < 12] == []


def test_word_rules_read_the_name_except_a_few_about_sound():
    columns = Counter(column for rule in family("word") for column in {c.column for c in cells(rule.formula)})
    assert columns == {"name": 20, "syllables": 3, "k_sound": 1}


def test_each_card_about_vowels_says_how_it_counts_y():
    about_vowels = [rule for rule in family("word") if "vowel" in f"{rule.title} {rule}"]
    assert len(about_vowels) == 5
    assert all("Y is not a vowel" in (rule.note or str(rule)) for rule in about_vowels)


def test_a_disputed_count_of_syllables_is_arguable():
    assert [DECK.rule("syllables = 1").fits(thing) for thing in ("cat", "tiger", "owl")] == [
        True,
        False,
        None,
    ]


def test_every_rule_that_was_judged_has_a_picture_and_small_print():
    assert all(rule_symbols(rule) and rule.note for rule in family("attribute") + family("context"))


@pytest.mark.parametrize(
    ("rule", "thing", "reason"),
    [
        ("alive", "cat", "“cat” is alive, but it does not fit."),
        ("letters(name) <= 4", "cat", "“cat” has 3 letters, but it does not fit."),
        ("doubles(name) >= 1", "balloon", "“balloon” has 2 double letters (ll, oo), but it does not fit."),
        ("last(name) in (a, e, i, o, u)", "apple", "“apple” ends with “e”, but it does not fit."),
        ("name starts with b", "bed", "“bed” starts with “b”, but it does not fit."),
        ("syllables >= 3", "banana", "“banana” has 3 syllables, but it does not fit."),
    ],
)
def test_reasons_name_the_thing(rule, thing, reason):
    assert against(DECK.rule(rule), ikyd.hypotheses(DECK).no(thing).clues[0]) == reason
