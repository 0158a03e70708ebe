"""A teacher's own deck gets the whole grammar with no set-up, and can give other words for what it has."""

import pandas as pd
import pytest

import ikyd
from tests.english.reading.common import meanings, read

ANIMALS = pd.DataFrame(
    [
        ["duck", "bird", 2, 1.2, "pond", "yes", "yes", "yes", "none"],
        ["penguin", "bird", 2, 25.0, "sea ice", "yes", "no", "yes", "none"],
        ["bat", "mammal", 2, 0.1, "cave", "no", "yes", "no", "some"],
        ["cow", "mammal", 4, 700.0, "farm", "no", "no", "no", "all"],
        ["snake", "reptile", 0, 3.0, "cave", "no", "no", "yes", "none"],
        ["bee", "insect", 6, 0.0, "farm", "no", "yes", "yes", "some"],
    ],
    columns=["Animal", "Class", "Legs", "Mass (kg)", "Habitat", "Feathers", "Can fly", "Lays eggs", "Fur"],
)


@pytest.fixture(scope="module")
def animals():
    return ikyd.load_deck(ANIMALS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("birds", "Class = bird"),
        ("mammals and reptiles", "Class in (mammal, reptile)"),
        ("birds that can't fly", "Class = bird and not can_fly"),
        ("flying animals", "can_fly"),
        ("all birds fly", "if Class = bird then can_fly"),
        ("only birds lay eggs", "if lays_eggs then Class = bird"),
        ("does it lay eggs?", "lays_eggs"),
        ("egg laying", None),
        ("it doesn't have feathers", "not Feathers"),
        ("featherless", "not Feathers"),
        ("has no legs", "Legs = 0"),
        ("more than two legs", "Legs > 2"),
        ("a four-legged mammal", "Legs = 4 and Class = mammal"),
        ("mass over 5 kg", '"Mass (kg)" > 5'),
        ("heavier than 4 kg", '"Mass (kg)" > 4'),
        ("it weighs under 4 kg", '"Mass (kg)" < 4'),
        ("lighter than the last one", '"Mass (kg)" < previous."Mass (kg)"'),
        ("reptiles can fly", "if Class = reptile then can_fly"),
        ("is it a fly", None),
        ("less than 1.5 kg", '"Mass (kg)" < 1.5'),
        ("lives in a cave or on a farm", "Habitat in (cave, farm)"),
        ("the habitat is sea ice", 'Habitat = "sea ice"'),
        ("fur is none", "Fur = none"),
        ("no birds", "Class != bird"),
        ("same class as the last one", "Class = previous.Class"),
        ("starts with b", "name starts with b"),
        ("repteils", "Class = reptile"),
        ("over 3", None),
        ("none", None),
        ("2 feathers", None),
    ],
)
def test_a_table_needs_no_set_up(animals, typed, meant):
    assert read(animals, typed) == meanings(animals, [meant] if meant else [])


def test_symbols_between_bare_columns():
    deck = ikyd.load_deck(
        pd.DataFrame({"name": [*"abcd"], "salad": [True, True, False, False], "cake": [True, False] * 2})
    )
    for typed in ("salad & ~cake", "salad but no cake", "I think salad ∧ ¬cake"):
        assert read(deck, typed) == meanings(deck, ["salad and not cake"])


def test_people_and_pets():
    facts = {"name": ["Spot", "Ann", "Bo"], "age": [2, 5, 9], "eye color": ["blue", "brown", "blue"]}
    deck = ikyd.load_deck(pd.DataFrame(facts))
    for typed, meant in {
        "has blue eyes": ["eye_color = blue"],
        "older than 3": ["age > 3"],
        "at least 5 years old": ["age >= 5"],
        "is it Spot?": ["name = Spot"],
        "has spots": [],
    }.items():
        assert read(deck, typed) == meanings(deck, meant), typed


def test_a_row_of_any_length():
    rows = [(a, b, c, d) for a in (1, 2, 3) for b in (1, 2, 3) for c in (1, 2, 3) for d in (1, 2, 3)]
    frame = pd.DataFrame(rows, columns=["p", "q", "r", "t"]).assign(
        name=["-".join(map(str, row)) for row in rows]
    )
    deck = ikyd.load_deck(frame)
    assert read(deck, "never goes down") == meanings(deck, ["p <= q and q <= r and r <= t"])
    assert read(deck, "the last is odd") == meanings(deck, ["t is odd"])
    assert read(deck, "they add up to 8") == meanings(deck, ["p + q + r + t = 8"])


def test_a_decks_file_gives_other_words(tmp_path):
    ANIMALS.to_csv(tmp_path / "zoo.csv", index=False)
    (tmp_path / "zoo.deck.toml").write_text(
        """format = 1
        rules = []
        [columns.Class]
        also = ["family"]
        words = { bird = ["warm-blooded"], mammal = ["warm-blooded", "beast"] }
        [columns."Can fly"]
        words = { yes = ["has wings", "warbler"], no = ["flightless"] }
        [columns.Feathers]
        words = { yes = ["warbler", "you pluck it"] }
        """
    )
    deck = ikyd.load_deck(tmp_path / "zoo.csv")
    for typed, meant in {
        "not warm blooded": "Class in (reptile, insect)",
        "the family is beast": "Class = mammal",
        "flightless beasts": "Class = mammal and not can_fly",
        "ones without wings": "not can_fly",
        "warblers": "can_fly and Feathers",
        "things you can't pluck": "not Feathers",
    }.items():
        assert read(deck, typed) == meanings(deck, [meant]), typed
