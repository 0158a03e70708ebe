"""A deck is loaded from a table and the file beside it, and a mistake in either is named."""

import pandas as pd
import pytest

import ikyd
from tests.samples import zoo

CLEAN = "name,legs,flies,café\nbee,6,yes,hive\nox,4,no,\nyeti,NA,?,None\n"


def cells(deck):
    return [dict(card.cells) for card in deck]


def test_kinds_and_unknown_cells(write):
    frame = ikyd.load_deck(write("a.csv", CLEAN)).to_frame()
    assert frame.astype(object).where(frame.notna(), None).to_dict("list") == {
        "legs": [6, 4, None],
        "flies": [True, False, None],
        "café": ["hive", None, "None"],
    }


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", ";").encode(),
        CLEAN.replace(",", "\t").encode(),
        CLEAN.replace(",", " , ").encode(),
        CLEAN.replace("\n", ",\n\n").encode(),
        ("My animals\n\n" + CLEAN.replace("name", "Name").replace("yes", "TRUE")).encode(),
    ],
)
def test_however_it_was_saved(write, saved):
    assert cells(ikyd.load_deck(write("b.csv", saved))) == cells(ikyd.load_deck(write("a.csv", CLEAN)))


@pytest.mark.parametrize("written", ["0.5;1450.5", "0.5;1,450.5", "0,5;1450,5", "0,5;1.450,5", "0,5;1 450,5"])
def test_numbers_as_each_locale_writes_them(write, written):
    table = "name;mass\na;{}\nb;{}\nc;#DIV/0!\n".format(*written.split(";"))
    assert [card.cells["mass"] for card in ikyd.load_deck(write("a.csv", table))] == [0.5, 1450.5, None]


def test_a_frame_goes_there_and_back(deck):
    for one in (deck, zoo()):
        assert cells(ikyd.load_deck(one.to_frame())) == cells(one)


def test_the_file_beside_the_cards_adds_rules_and_wording(write):
    notes = """\
        format = 1
        rules = [{ rule = "flies", difficulty = 2, family = "body" }]
        columns.Flies = { yes = "can fly", no = "can’t fly" }
        """
    paths = write("a.csv", CLEAN), write("a.deck.toml", notes)
    for path in paths:
        (rule,) = ikyd.load_deck(path).rules
        assert (str(rule), rule.family, rule.difficulty) == ("The card can fly.", "body", 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("name,legs\n", "no cards under its header"),
        ("name,legs\nbee,6,7\n", "row 2 does not line up"),
        ("name;km\nVenus;12,104\n", "column “km”: “12,104” could mean 12104 or 12.104"),
        ('name,home\nbee,"hive\nox,farm\n', "quotation mark"),
        (b"PK\x03\x04\x00\x00", "is not a workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a text file"),
    ],
)
def test_a_broken_table_is_named(write, content, message):
    with pytest.raises(ikyd.IkydError, match=rf"a\.csv: .*{message}"):
        ikyd.load_deck(write("a.csv", content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('rules = [{ rule = "flies" }, { rule = "leg > 2" }]', "rule card 2: .*Did you mean “legs”"),
        ('rules = [{ rule = "flies" }, { rule = "(FLIES)" }]', "rule card 2: the deck already has"),
        ('rules = [{ rule = "flies", difficulty = 9 }]', "rule 1, “difficulty”: .*at most 5"),
        ('columns.leg.style = "noun"', "Did you mean “legs”"),
        ('columns.legs.stlye = "noun"', "Did you mean “style”"),
        ('columns.legs.style = "nuon"', "Did you mean “noun”"),
        ('columns."café".groups.x = ["hiv"]', "Did you mean “hive”"),
        ('look.count = "flies"', "must name a column of numbers"),
        ('look.caption = "{name.__class__}"', "there is no column"),
    ],
)
def test_a_broken_deck_file_is_named(write, content, message):
    write("a.deck.toml", f"format = 1\n{content}")
    with pytest.raises(ikyd.IkydError, match=rf"a\.deck\.toml: .*{message}"):
        ikyd.load_deck(write("a.csv", CLEAN))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("charaters", "Did you mean “characters”"),
        ("nowhere/a.csv", "no such file"),
        (pd.DataFrame({"animal": []}), "no cards"),
        (7, "not from “7”"),
    ],
)
def test_a_bad_source_is_named(source, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.load_deck(source)
