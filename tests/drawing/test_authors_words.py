"""A lecturer's own deck, rules and functions reach students in words that they can judge a card by."""

import re

import pandas as pd
import pypdfium2
import pytest

import ikyd
from ikyd import steps
from ikyd.drawing.credits import credited
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.drawing.pictures import card_svg, emoji_image
from ikyd.rules.cards import Face
from ikyd.screens.booklets.recipe_making import of_lesson
from ikyd.teaching.lessons.checking import advice, unexplained
from tests.presses import ShownPage, send

LAKES = [
    ("Windermere", True, True, False, 64, 22.5),
    ("Loch Ness", True, False, False, 227, 4.0),
    ("Lough Neagh", False, True, True, 25, 110.0),
    ("Llyn Tegid", True, True, False, 42, 15.0),
    ("Esthwaite", True, True, True, 15, 31.0),
    ("Wastwater", True, False, False, 76, 2.5),
    ("Loch Leven", False, True, True, 26, 45.0),
    ("Hickling Broad", False, False, True, 2, 60.0),
    ("Malham Tarn", False, False, False, 4, 12.0),
    ("Rutland Water", True, False, True, 33, 80.0),
    ("Bassenthwaite", False, True, False, 19, 24.0),
    ("Derwentwater", False, False, False, 22, 8.0),
]
CREDIT = "Data: O’Neill lab"


def lakes():
    return ikyd.load_deck(
        pd.DataFrame(LAKES, columns=["name", "stratified", "farmland", "stocked", "depth (m)", "total P"]),
        noun="lake",
        credit=CREDIT,
        columns={
            "stratified": {"yes": "stratifies in summer", "no": "stays mixed all year"},
            "farmland": {"yes": "drains farmland"},
            "stocked": {"yes": "is stocked with trout", "no": "has only wild fish"},
            "total P": {"noun": "total P", "unit": "µg/L"},
        },
        rules={
            "Run-off": "farmland",
            "Thermocline": "stratified",
            "P-limitation": "total_p >= 30",
            "Angling": '"depth (m)" < 30 and stocked',
        },
    )


@pytest.fixture(scope="module")
def deck():
    return lakes()


def ratio(card):
    """Vollenweider’s index"""
    return card["total P"] / card["depth (m)"] > 1


def deep(card):
    """Abyss

    It is deeper
    than 50 m.
    """
    return card["depth (m)"] > 50


def shallow(card):
    """It is under 10 m deep."""
    return card["depth (m)"] < 10


def start_of(deck):
    noted = deck.rule(lambda card: card.farmland or card.stocked, title="People", note="Farms or fish.")
    return ikyd.hypotheses(deck, [*deck.rules, ratio, deep, shallow, noted, lambda card: not card.stratified])


@pytest.fixture(scope="module")
def lesson(deck):
    asked = [steps.CrossOut("Loch Leven"), steps.Place("Wastwater", rings=["stratified"])]
    return ikyd.Lesson(start_of(deck), "total_p >= 30", steps=asked)


MEANINGS = {
    "Run-off": "The lake drains farmland.",
    "Thermocline": "The lake stratifies in summer.",
    "P-limitation": "The total P is 30 µg/L or more.",
    "Angling": "The depth is less than 30 m and the lake is stocked with trout.",
    "Vollenweider’s index": "",
    "Abyss": "It is deeper than 50 m.",
    "It is under 10 m deep": "",
    "People": "Farms or fish.",
    "Rule 9": "",
}


def tiles(page):
    return {
        tile.select_one(".name").text: "".join(part.text for part in tile.select(".reason, .symbols"))
        for tile in page.select(".tile")
    }


def printed(lesson, part):
    pages = pypdfium2.PdfDocument(pdf_of(lesson._lesson, PrintOptions((part,))))
    return " ".join(pages[0].get_textpage().get_text_range().split())


def test_each_rule_has_its_meaning_on_screen_and_in_a_published_lesson(deck, lesson):
    assert tiles(ShownPage(start_of(deck)._repr_html_())) == MEANINGS
    assert tiles(send(ikyd.lesson(lesson))) == MEANINGS
    published = of_lesson(lesson._lesson, whole_class=False).material()
    assert {rule.label: rule.meaning for rule in published.puzzle.listed_rules} == MEANINGS
    assert deck.rule(ratio, title="Load").meaning == "Vollenweider’s index"


def test_a_worksheet_has_each_meaning_and_the_authors_words_for_facts(lesson):
    sheet = printed(lesson, "worksheet")
    for title, meaning in MEANINGS.items():
        assert f"{title} {meaning}".strip() in sheet
    assert "“Thermocline”: The lake stratifies in summer." in sheet
    assert "Loch Leven stays mixed all year drains farmland is stocked with trout" in sheet
    assert "stratified:" not in printed(lesson, "cards")


def test_a_lesson_and_a_stepper_word_a_card_alike(deck, lesson):
    in_lesson = send(ikyd.lesson(lesson)).select_one(".stage .fact-list").text.strip()
    in_stepper = send(ikyd.stepper(start_of(deck).yes("Loch Leven")), "forward")
    assert in_lesson == in_stepper.select_one(".stage .fact-list").text.strip()
    assert in_lesson.startswith("stays mixed all year;")


def test_bare_numbers_never_stand_alone_for_a_titled_rule():
    frame = pd.DataFrame({"name": ["ant", "cat", "hen", "crab"], "legs": [6, 4, 2, 10]})
    seen = ikyd.hypotheses(ikyd.load_deck(frame), {"Insect": "legs = 6", "Few legs": "legs < 3"})
    shown = tiles(ShownPage(seen._repr_html_()))
    assert ("6 legs" in shown["Insect"], shown["Few legs"].strip()) == (True, "2")


def test_the_author_is_told_once_of_functions_with_no_words(deck, lesson):
    (remark,) = [one for one in advice(lesson._lesson) if "note=" in one]
    assert re.findall("“(.*?)”", remark) == ["Vollenweider’s index", "Rule 9"]
    assert unexplained(of_lesson(lesson._lesson, whole_class=False).judged_rules) == [remark]
    only_told = ikyd.Lesson(start_of(deck), "total_p >= 30", steps=[steps.Tell("Look.")])
    assert "note=" not in " ".join(advice(only_told._lesson))


def test_a_game_sets_facts_as_text_and_has_sensible_examples(deck):
    game = ikyd.play("line", deck=deck, seed=1)
    how = send(game, "open:how").select(".how > li")
    assert [len(step.select("img.card")) for step in how] == [0, 2, 3, 3, 0]
    assert [rule.text for rule in deck.examples] == ['"depth (m)" > 22', '"total P" > 15']
    table = send(game, "close")
    assert len(table.select(".hand .game-facts")) == len(table.select(".hand img.card")) == 5
    assert "total P:" in table.select_one(".line .game-facts").text
    assert all("; total P: " in card["alt"] for card in table.select(".game-facts img.card"))


def test_things_in_the_rings_have_their_facts_as_text(deck):
    things = send(ikyd.play("rings", deck=deck, rings=1, seed=1), "close").select(".venn .thing")
    assert things
    assert all("total P:" in thing.text for thing in things)


def test_even_the_smallest_deck_has_examples_that_some_card_fits():
    deck = ikyd.load_deck(pd.DataFrame({"name": ["ant", "cat"], "fur": [False, True]}))
    assert [rule.answers(None).yes.bit_count() for rule in deck.examples] == [1, 1]


@pytest.mark.parametrize("picture", ["", "🐱"])
@pytest.mark.parametrize("name", ["Derwentwater", "Lake Bassenthwaite", "Pachycephalosaurus"])
def test_a_name_is_not_split_within_a_word(name, picture):
    assert " ".join(re.findall(r">([^<]+)</text>", card_svg(Face(name, picture)))) == name


def test_our_icons_never_make_an_authors_material_seem_to_be_openmojis(deck):
    nickname = f'<img class="emoji" src="{emoji_image("🦩")}">'
    for html in (start_of(deck)._repr_html_(), str(send(ikyd.stepper(start_of(deck))))):
        assert ShownPage(html).select_one("p.credit").text.startswith(CREDIT)
    wrapped = ShownPage(credited(start_of(deck)._repr_html_() + nickname))
    assert wrapped.select_one("p.credit").text == f"{CREDIT} · Icons by OpenMoji, CC BY-SA 4.0"
