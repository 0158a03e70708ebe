"""A lesson that is drafted from a teacher's table is one that they could use as it comes."""

import warnings

import pytest

import ikyd
from ikyd.classroom.store.digests import outline
from ikyd.inference.induction.panel import rule_panel
from ikyd.inference.induction.rule_lookup import read_rule
from ikyd.maker.plain_rules import are_opposites

PLANETS = """Planet,Mass (10^24 kg),Diameter (km),Number of moons,Ring system?
Mercury,0.33,4879,0,No
Venus,4.87,12104,0,No
Earth,5.97,12756,1,No
Mars,0.642,6792,2,No
Jupiter,1898,142984,95,Yes
Saturn,568,120536,146,Yes
Uranus,86.8,51118,28,Yes
Neptune,102,49528,16,Yes
"""
SNACKS = """Food,Sugar (g),Fat (g),Batch size,Vegan
Apple,10.4,0.2,2-5,yes
Crisps,0.3,35,2-5,yes
Chocolate,52,30,big,no
Carrot,4.7,0.2,small,yes
Cheddar,0.3,33,big,no
Yogurt,4.7,3.3,small,no
Peanuts,4,49,2-5,yes
Egg,0.3,9.5,big,no
"""
RINGS, HEAVY = '"Ring system?"', '"Mass (10^24 kg)" >= 80'


@pytest.fixture
def planets(write):
    return ikyd.load_deck(write("planets.csv", PLANETS))


@pytest.mark.parametrize(("settings", "count"), [({}, 6), ({"ages": [11, 15]}, 8), ({"rivals": 3}, 4)])
def test_a_lesson_from_a_deck_has_the_makers_short_list(planets, settings, count):
    listed = [*ikyd.Lesson(planets, RINGS, **settings).start]
    assert len(listed) == count
    assert not any("name" in rule.columns for rule in listed)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"rivals": 0}, "from 1 to 11"), ({"rivals": "5"}, "whole number"), ({"ages": "7-10"}, "ages")],
)
def test_a_mistake_in_a_lesson_from_a_deck_is_named(planets, settings, cause):
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.Lesson(planets, RINGS, **settings)


def test_rivals_are_not_picked_from_an_authors_list(planets):
    with pytest.raises(ikyd.IkydError, match="starts from a deck"):
        ikyd.Lesson(ikyd.hypotheses(planets), RINGS, rivals=3)


def test_all_proposed_rule_cards_are_listed_with_a_word_on_the_short_way(planets):
    with pytest.warns(UserWarning, match=r"use ikyd.Lesson\(deck, secret\)") as heard:
        assert [*ikyd.Lesson(ikyd.hypotheses(planets), RINGS).start] == [*planets.rules]
    assert heard[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ikyd.Lesson(ikyd.hypotheses(planets, [RINGS, '"Number of moons" = 0']), RINGS)


@pytest.mark.filterwarnings("ignore:This lesson lists all")
def test_a_released_lesson_on_a_literal_table_keeps_its_outline(write):
    deck = ikyd.load_deck(write("planets.csv", PLANETS), literal=True)
    with pytest.warns(UserWarning, match="shown as its twin"):
        assert outline(ikyd.Lesson(ikyd.hypotheses(deck), RINGS)._lesson) == "12d281bd2eedaaa1"


def test_the_plainer_twin_is_proposed_unless_work_may_be_known_by_the_other(planets, write):
    def twins(deck):
        return [rule.text for rule in deck.rules if rule.text in (RINGS, HEAVY)]

    path = write("planets.csv", PLANETS)
    assert twins(planets) == [RINGS]
    assert twins(ikyd.load_deck(path, literal=True)) == [HEAVY]
    write("planets.deck.toml", "format = 1")
    assert twins(ikyd.load_deck(path)) == [HEAVY]


@pytest.mark.filterwarnings("ignore:This lesson lists all")
@pytest.mark.parametrize("start", [lambda deck: deck, ikyd.hypotheses])
def test_an_authors_secret_is_not_replaced_by_its_twin(planets, start):
    lesson = ikyd.Lesson(start(planets), HEAVY)
    assert lesson._lesson.puzzle.secret.text == HEAVY
    assert RINGS not in [rule.text for rule in lesson.start]


@pytest.mark.filterwarnings("ignore:snacks")
def test_the_makers_own_choices_are_not_arbitrary(write):
    deck = ikyd.load_deck(write("snacks.csv", SNACKS))
    assert {'"Sugar (g)" = 4.7', '"Batch size" = "2-5"'} & {rule.text for rule in deck.rules}
    lesson = ikyd.Lesson(deck)
    secret = lesson._lesson.puzzle.secret
    assert secret.text in ("Vegan", '"Batch size" = big')
    assert not [rule for rule in lesson.start if "= 4.7" in rule.text.replace(">=", "") or "2-5" in rule.text]
    (second,) = [step.secret for step in lesson.steps if step.kind == "new-secret"]
    assert not are_opposites(deck.rule(second), secret)


@pytest.mark.parametrize(
    ("heading", "test", "label"),
    [
        ("Founded", "= 2011", "Founded: 2011"),
        ("People", ">= 2011", "People: 2011 or more"),
        ("Born", "< 2011", "Born: less than 2011"),
        ("Took office", ">= 2011", "Took office: 2011 or more"),
        ("Lived", "= ave", "Lived: ave"),
        ("Made of", "= ave", "Made of: ave"),
        ("Classe", "!= ave", "Classe: not ave"),
        ("Patas", "= 2011", "Patas: 2011"),
        ("Sales ($)", ">= 5", "Sales: $5 or more"),
        ("Longueur (km)", ">= 800", "Longueur: 800 km or more"),
        ("Глубина", "< 200", "Глубина: less than 200"),
        ("Mass (10^24 kg)", ">= 80", "Mass (10²⁴ kg): 80 or more"),
        ("Mean temperature", "< 5", "The mean temperature is less than 5"),
        ("Year founded", "= 2011", "The year founded is 2011"),
        ("Top speed", "= 2011", "The top speed is 2011"),
        ("pH", "< 7", "The pH is less than 7"),
    ],
)
def test_a_heading_that_may_be_no_noun_is_worded_neutrally_and_reads_back(write, heading, test, label):
    one, other = ("ave", "peixe") if "ave" in test else (2011, 3)
    table = f"name,{heading},color\nAda,{one},red\nBo,{other},red\nCy,{one},blue\nDi,{other},blue\n"
    deck = ikyd.load_deck(write("a.csv", table), rules=[])
    rule = deck.rule(f'"{heading}" {test}')
    assert rule.label == label
    for one in (rule, deck.rule(f"{rule.text} or color = red")):
        assert read_rule(one.label, deck) == read_rule(str(one), deck) == one


def test_families_of_one_rule_have_no_heading(planets):
    families = ["pair", "pair", *map(str, range(14))]
    rules = [planets.rule(f'"Number of moons" > {at}', family=name) for at, name in enumerate(families)]
    groups = rule_panel(ikyd.hypotheses(planets, rules)).groups
    assert [(str(group.heading), len(group.tiles)) for group in groups] == [
        ("Pair: 2 still possible", 2),
        ("", 14),
    ]
