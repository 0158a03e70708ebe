"""A heading says whether its items are names, places in a row, or things that someone has."""

import pytest

import ikyd
from ikyd.rules.human_language import language
from tests.english.grids.test_grid_sentences import said, table

STREET = {
    "house": [1, 2, 3],
    "color": ["red", "green", "blue"],
    "nationality": ["Dane", "Spaniard", "Norwegian"],
    "drink": ["tea", "milk", "water"],
    "cigar": ["Regal", "Old Oak", "Comets"],
    "pet": ["dog", "snails", "fox"],
}
ON_THE_STREET = """
color(Dane) = red
    The Dane lives in the red house.
pet(Old Oak) = snails
    The person who smokes Old Oak has the snails.
drink(Spaniard) not in (tea, milk)
    The Spaniard does not drink tea or milk.
abs(house(Norwegian) - house(blue)) = 1
    The Norwegian lives next to the blue house.
abs(house(Comets) - house(fox)) = 1
    The person who smokes Comets lives next to the person with the fox.
house(green) = house(red) + 1
    The green house is directly to the right of the red house.
house(blue) != 2
    The blue house is not house 2.
color(1) not in (red, blue)
    House 1 is neither the red house nor the blue house.
"""


@pytest.mark.parametrize("noun", ["", "person"])
def test_the_classic_street_needs_no_wording(noun):
    grid = ikyd.grid(STREET, noun=noun)
    assert [(rule, said(grid, rule)) for rule, _sentence in table(ON_THE_STREET)] == table(ON_THE_STREET)


@pytest.mark.parametrize(
    ("heading", "items", "holder"),
    [
        ("jugglers", ["Ann", "Bo"], "Ann"),
        ("boats", ["Puffin", "Tern"], "Puffin"),
        ("stalls", ["Acorn", "Daisy"], "the one whose stall is Acorn"),
        ("titles", ["Emma", "Kim"], "the one whose title is Emma"),
        ("nationality", ["French", "Dutch"], "the person who is French"),
        ("nationality", ["Peru", "Japan"], "the person whose nationality is Peru"),
    ],
)
def test_capitals_alone_make_no_name(heading, items, holder):
    assert language().grid_holder(ikyd.grid({"age": [7, 8], heading: items}), 2) == holder


@pytest.mark.parametrize("has_a_unit", [False, True])
@pytest.mark.parametrize(
    ("heading", "items", "tag"),
    [
        *((f"{one}s", [1, 2, 3], f"{one} 2") for one in ("house", "seat", "floor", "lane", "locker", "day")),
        ("rooms", [101, 102, 103], "room 102"),
        ("places", [1, 2, 3], "2nd place"),
        ("days", [3, 4, 5], "4 days"),
        ("tickets", [1, 2, 3], "2 tickets"),
    ],
)
def test_a_plural_heading_may_be_of_positions(heading, items, tag, has_a_unit):
    units = {heading: heading} if has_a_unit else {}
    assert (
        language().grid_item(ikyd.grid({"person": ["Ann", "Bo", "Cy"], heading: items}, units=units), 4)
        == tag
    )


def test_an_authors_phrases_are_bent_as_people_say_them():
    grid = ikyd.grid(
        {
            "shopper": ["Ann", "Bo", "Cy"],
            "book": ["castles", "whales", "owls"],
            "ride": ["bus", "car", "bike"],
            "turn": ["first", "second", "third"],
            "price": ["$4", "$6", "$9"],
        },
        ordered=["turn"],
        wording={
            "book": "reads about {}",
            "ride": "went by {}",
            "turn": {"says": "goes {}", "more": "goes after", "less": "goes before"},
        },
    )
    assert said(grid, "book(Ann) not in (castles, whales)") == "Ann does not read about castles or whales."
    assert said(grid, 'price(bus) != "$9"') == "The shopper who went by bus did not pay $9."
    assert [language().grid_item(grid, item) for item in (6, 9)] == ["the bus", "the first turn"]
    assert language().grid_not_at_an_end(grid, 0, 3, is_highest=False) == "Ann can’t be first"
