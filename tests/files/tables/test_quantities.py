"""Millions, compound units, ranges, footnotes, tags, sums and early dates are read right, or asked about."""

import datetime
import warnings

import pytest

import ikyd
from ikyd.files.card_facts import CardFacts
from ikyd.files.decks import packed, read_deck, unpacked
from tests.files.tables.reading import read
from tests.files.tables.test_meaning import read_one
from tests.samples import workbook


def deck_of(write, title, cells, **options):
    rows = "".join(f"card {n}\t{cell}\n" for n, cell in enumerate(cells.split("|")))
    with warnings.catch_warnings(action="ignore"):
        return unpacked(packed(ikyd.load_deck(write("t.tsv", f"name\t{title}\n{rows}"), header=1, **options)))


@pytest.mark.parametrize(
    ("title", "cells", "values", "unit"),
    [
        ("x", "2.1 million|161,000|720", [2_100_000, 161_000, 720], ""),
        ("x", "$531 million|$2.7bn|($2.2 billion)|-$5m", [531e6, 27e8, -22e8, -5e6], "$"),
        ("x", "12,4 millones|800 mil|620.000", [12_400_000, 800_000, 620_000], ""),
        ("x", "2,5 Mio. €|1 Mrd. €", [2_500_000, 10**9], "€"),
        ("x", "1404万人|1億2000万人", [14_040_000, 120_000_000], "人"),
        ("x", "3千克|5千克", [3, 5], "kg"),
        ("x", "500K|1.2M|3B", [500_000, 1_200_000, 3 * 10**9], ""),
        ("x", "40k|55k", [40_000, 55_000], ""),
        ("x", "300 K|290 K", [300, 290], "K"),
        ("people (millions)", "1.4 billion|68|5 million", [1400, 68, 5], ""),
        ("x", "5 ft 3 in|6 ft|4'11\"", [63, 72, 59], "in"),
        ("x", "2 h 30 min|45 min|1 hour", [150, 45, 60], "min"),
        ("x", "1'000 kg|12'500.5 kg|3 kg", [1000, 12500.5, 3], "kg"),
        ("x", "849 m (2,785 ft)|611 m (2,005 ft)[3]", [849, 611], "m"),
    ],
)
def test_a_quantity_is_worked_out(title, cells, values, unit):
    found, meaning, doubts = read_one(title, cells)
    assert (found, meaning.unit, doubts) == (values, unit, "")


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        ("2.1 million|3.4|5 million", "“3.4” is taken as it stands"),
        ("68–66 million years ago|75–71 million years ago|150 million years ago", "no one number"),
        ("c. 100 AD|50 BC|1350|1890s|17th century", "can’t be compared"),
        ("1 h 30 m|2 h 5 m", "can’t be compared"),
        ("1/2|3/4|1 1/2", "can’t be compared"),
        ("2.1M|3.5M", "can’t be compared"),
        ("7K|8M|9B", ""),
        ("1 (low)|2 (high)|1 (low)|2 (high)", ""),
    ],
)
def test_numbers_are_never_left_as_text_in_silence(cells, doubt):
    doubts = read_one("x", cells)[2]
    assert doubt in doubts if doubt else not doubts
    assert not read_one("x", cells, "text")[2]


@pytest.mark.parametrize(
    ("cells", "has_rules"),
    [
        ("<1|<1|0.1|0.03|2-5|1-3", False),
        ("1-2 m|1-2 m|150 cm|3-4 m|5-6 m", False),
        ("155–145 million years|155–145 million years|150 million years|68–66 million years", False),
        ("0-10|10-30|0-10|10-30|30+|<0", True),
    ],
)
def test_no_rule_card_rests_on_ranges_that_overlap(write, cells, has_rules):
    deck = deck_of(write, "x", cells, columns={"x": "text"})
    assert any("x" in rule.columns for rule in deck.rules) == has_rules


def test_a_card_shows_a_limit_as_it_was_written(write):
    cells = "<0.5|4|5|6|7|8|?"
    deck = deck_of(write, "sugar (g)", cells)
    lines = [CardFacts(deck, ["sugar (g)"]).face(card).caption.split("\n")[1] for card in deck]
    assert (lines[0], lines[-1], deck.cards[0].cells["sugar (g)"]) == (
        "sugar (g): <0.5",
        "sugar (g): ?",
        None,
    )
    assert (
        deck_of(write, "sugar (g)", cells, look={"caption": "{sugar (g)}"}).cards[0].face.caption == "<0.5 g"
    )


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ("0.00009|0.00018|2.3", "0.00009|0.00018|2.3"),
        ("2500|700000|2000000", "2,500|700,000|2,000,000"),
        ("1962|95590", "1962|95590"),
        ("0|3e-25|878", "0|3 × 10⁻²⁵|8.78 × 10²"),
    ],
)
def test_a_column_writes_its_numbers_one_way_and_students_may_type_them_so(write, cells, shown):
    deck = deck_of(write, "area", cells)
    area = deck.column("area")
    assert "|".join(map(area.shown, area.values)) == shown
    rule = deck.rule(f"area >= {cells.split('|')[1]}")
    assert [one.answers(None) for one in deck.readings(str(rule))] == [rule.answers(None)]


@pytest.mark.parametrize(("rule", "first"), [("people > 3", 2), ("people > 3000000", 2_000_000)])
def test_a_rule_that_was_written_in_millions_keeps_its_meaning(write, rule, first):
    write("t.csv", "name,people\nant,2 million\nbee,5 million\ncat,7 million\n")
    deck = read_deck(write("t.deck.toml", f'format = 1\nrules = [{{ rule = "{rule}" }}]\n'))
    assert deck.cards[0].cells["people"] == first
    assert [card.name for card in deck if deck.rules[0].fits(card)] == ["bee", "cat"]


PEAKS = "Rank,Mountain,Country\n1,Everest[a],Nepal\n2,Broad Peak,Pakistan\n3,Lhotse,Nepal\n4,Denali,USA[2]\n"
TAGGED = "#separator:tab\n#tags column:3\nHund\tdog\tpet name\nKatze\tcat\tpet\nBrot\tbread\tfood\n"


def test_names_come_from_the_column_that_has_no_repeats_and_lose_their_footnotes():
    columns, doubts = read(PEAKS)
    assert (columns["name"][0], columns["Country"][-1], doubts) == ("Everest", "USA", "")
    assert 'name_column = "Mountain"' in read(PEAKS.replace("Lhotse,Nepal", "Lhotse,China"))[1]
    assert read("name,x\nlist[1],1\nlist[2],2\nlist,3\nset,4\n")[0]["name"][0] == "list[1]"


def test_each_of_ankis_tags_is_a_fact():
    columns = read(TAGGED)[0]
    assert (columns["pet"], columns["tag name"]) == ([True, True, False], [True, False, False])


def test_a_date_before_1900_is_kept():
    days = [datetime.date(1809, 2, 12), datetime.date(1917, 5, 29), datetime.time(0, 0)]
    book = workbook([["name", "born", "x"], *([f"card {n}", day, -40] for n, day in enumerate(days))])
    columns = read(book)[0]
    assert (columns["born"], columns["x"]) == (["1809-02-12", "1917-05-29", "00:00:00"], [-40] * 3)
    assert read(book, literal=True)[0]["born"][0] == "00:00:00"


@pytest.mark.parametrize("option", [{"literal": True}, {"cells": "all"}])
def test_the_options_give_the_names_and_columns_that_the_releases_gave(option):
    assert read(PEAKS, **option)[0]["name"] == ["Nepal", "Pakistan", "Nepal (2)", "USA[2]"]
    assert read(TAGGED, **option)[0]["tags"] == ["pet name", "pet", "food"]


def test_a_circle_is_yes_and_a_cross_is_no():
    columns = read("name,sea,snow,shape\nant,○,×,○\nbee,×,×,△\ncat,○,×,○\ndog,×,×,○\n")[0]
    assert (columns["sea"], columns["snow"]) == ([True, False] * 2, [False] * 4)
    assert columns["shape"][0] == "○"


def test_a_catalog_is_known_by_its_initials():
    assert read_one("KV", "525|626|550")[1].is_bookkeeping
    rows = "".join(f"{n * n + 7},card {'abcdef'[n]}\n" for n in range(6))
    assert "catalog numbers" in read(f"WAB,name\n{rows}")[1]


@pytest.mark.parametrize(
    ("last", "is_asked"),
    [
        ("Total;12,5;7 Mio.", False),
        ("Moyenne;4,2;2,3 Mio.", False),
        ("合計;12,5;", False),
        ("Source: an atlas;;", False),
        ("Total;13,5;7 Mio.", True),
        ("Moyenne;9;2,3 Mio.", True),
    ],
)
def test_sums_that_are_right_are_left_out_with_no_warning(last, is_asked):
    columns, doubts = read(f"name;x;y\nant;1,5;1 Mio.\nbee;4;2 Mio.\ncat;7;4 Mio.\n{last}\n")
    assert (columns["name"], bool(doubts)) == (["ant", "bee", "cat"], is_asked)


def test_a_row_of_units_gives_each_column_its_unit(write):
    deck = ikyd.load_deck(write("t.csv", "name,melts,density\n,(°C),g/cm3\nant,5,1.5\nbee,9,2\ncat,7,3\n"))
    assert ([column.unit for column in deck.columns], len(deck)) == (["°C", "g/cm³"], 3)


def test_a_table_on_its_side_may_have_its_labels_last():
    table = "lion,zebra,eagle,property\n4,4,2,legs\n190,300,5,weight\n14,25,20,years\n"
    assert "on its side, with a card in each column, such as “lion”" in read(table)[1]
    columns = read(table, transpose=True)[0]
    assert (columns["name"], columns["legs"]) == (["lion", "zebra", "eagle"], [4, 4, 2])
    assert not read("legs,weight,years,name\n4,190,14,lion\n4,300,25,zebra\n2,5,20,eagle\n")[1]
