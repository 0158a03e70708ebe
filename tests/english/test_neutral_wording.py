"""A heading is worded as English only where its grammar is sure, and all that is shown can be typed back."""

import pandas as pd
import pytest

import ikyd


def deck_with(heading, cells=(True, False, True, False), **settings):
    columns = {"name": ["Ann", "Bo", "Cy", "Di"], heading: cells, "tea": [True, True, False, False]}
    return ikyd.load_deck(pd.DataFrame(columns), rules=[], pictures=False, **{"noun": "day", **settings})


def assert_read_back(rule):
    for text in (rule.label, str(rule), rule.question):
        assert [one.answers(None) for one in rule.deck.readings(text)] == [rule.answers(None)], text
    assert "“" not in rule.label


@pytest.mark.parametrize(
    ("heading", "label", "sentence"),
    [
        ("cake", "Cake", "The day has a yes for cake."),
        ("milk", "Milk", "The day has a yes for milk."),
        ("live music", "Live music", "The day has a yes for live music."),
        ("Survived", "Survived", "The day has a yes for Survived."),
        ("kann fliegen", "Kann fliegen", "The day has a yes for kann fliegen."),
        ("fur or feathers", "Fur or feathers: yes", "The day has a yes for “fur or feathers”."),
        ("has_eaten", "Has eaten: yes", "The day has a yes for “has eaten”."),
        ("Do you like cats?", "Do you like cats? yes", "The answer to “Do you like cats?” is yes."),
        ("¿Tiene alas?", "¿Tiene alas? yes", "The answer to “¿Tiene alas?” is yes."),
        ("Vegan?", "Vegan", "The day is vegan."),
        ("isMammal", "A mammal", "The day is a mammal."),
        ("has_car", "Has a car", "The day has a car."),
        ("Is it from France?", "From France", "The day is from France."),
    ],
)
def test_a_yes_no_heading(heading, label, sentence):
    deck, name = deck_with(heading), f'"{heading}"'
    assert (deck.rule(name).label, str(deck.rule(name))) == (label, sentence)
    for text in (name, f"not {name}", f"{name} and tea", f"not {name} or tea"):
        assert_read_back(deck.rule(text))


def test_reasons_are_short():
    deck = deck_with("cake")
    texts = ["cake", "not cake", "cake and tea", "not (cake and tea)"]
    assert [deck.rule(text).reason(deck.card("Bo"), None) for text in texts] == [
        "“Bo” has a no for cake, so “Cake” says no.",
        "“Bo” has a no for cake, so “Cake: no” says yes.",
        "“Bo” has a no for cake, so “Cake and tea” says no.",
        "“Bo” has a no for cake, so “Cake: no or tea: no” says yes.",
    ]


def test_only_an_animal_gives_milk():
    assert str(deck_with("milk", noun="animal").rule("milk")) == "The animal gives milk."


@pytest.mark.parametrize(
    ("heading", "cells", "text", "label"),
    [
        ("2020", [1, 5, 7, 9], '"2020" >= 5', "2020: 5 or more"),
        ("toppings", ["jam", "cream", "jam", "nut"], "toppings != jam", "Toppings: not jam"),
        ("Your pet?", ["cat", "dog", "dog", "cat"], '"Your pet?" = cat or tea', "(Your pet: cat) or (Tea)"),
    ],
)
def test_a_label_does_not_quote_a_heading(heading, cells, text, label):
    rule = deck_with(heading, cells).rule(text)
    assert rule.label == label
    assert_read_back(rule)
