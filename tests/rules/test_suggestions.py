"""A suggestion in a rule's refusal works as it is shown, and a heading's unit may be left out."""

import re

import openpyxl
import pandas as pd
import pytest

import ikyd

TABLE = {
    "name": ["Ness", "Neagh", "Tegid"],
    "depth (m)": [227, 25, 42],
    "total P (µg/L)": [4, 110, 15],
    "width_km": [2, 15, 1],
    "length (km)": [36, 30, 6],
    "length (miles)": [22, 19, 4],
    "bed": ["bare rock", "mud", "depth"],
}


@pytest.fixture(scope="module")
def deck():
    return ikyd.load_deck(pd.DataFrame(TABLE), rules=[])


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("depth < 30", '"depth (m)" < 30'),
        ("total_p > Width", '"total P (µg/L)" > width_km'),
        ("previous.depth = depth", 'previous."depth (m)" = "depth (m)"'),
        ("different(width, total_p)", 'different(width_km, "total P (µg/L)")'),
        ("different(bed, depth)", 'different(bed, "depth")'),
    ],
)
def test_a_column_answers_to_its_name_without_its_unit(deck, short, whole):
    assert deck.rule(short).text == deck.rule(whole).text


@pytest.mark.parametrize(
    ("rule", "mistaken", "offered"),
    [
        ("{} < 30", "depht_m", ["“depth (m)”"]),
        ("{} < 30", "depth (m)", ["“depth (m)”"]),
        ("{} < 30", "length", ["“length (km)”", "“length (miles)”"]),
        ("width < {}", "depthm", ["“depth (m)”"]),
        ("bed = {}", "barerock", ["“bare rock”"]),
        ("bed in (mud, {})", "barerock", ["“bare rock”"]),
    ],
)
def test_each_name_that_is_offered_can_be_typed_as_it_is_shown(deck, rule, mistaken, offered):
    with pytest.raises(ikyd.IkydError) as refusal:
        deck.rule(rule.format(mistaken))
    advice = re.search("(Did you mean|Choose from) .* Type the quotation marks too.$|$", str(refusal.value))[
        0
    ]
    assert re.findall("“.*?”", advice) == offered
    for name in offered:
        deck.rule(rule.format(name))
        deck.rule(rule.format(f'"{name[1:-1]}"'))


def test_a_column_of_another_kind_is_not_offered(deck):
    with pytest.raises(ikyd.IkydError, match=r"“beds” is not a number\.$"):
        deck.rule("width = beds")


def test_a_rule_on_a_hidden_column_is_not_taken_for_one_with_a_unit(tmp_path):
    book = openpyxl.Workbook()
    for row in (["name", "depth", "depth (m)"], ["Ness", 745, 227], ["Neagh", 82, 25], ["Tegid", 138, 42]):
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = True
    book.save(tmp_path / "lakes.xlsx")
    (tmp_path / "lakes.deck.toml").write_text('format = 1\nrules = [{ rule = "depth > 100" }]')
    (rule,) = ikyd.load_deck(tmp_path / "lakes.xlsx").rules
    assert rule.text == "depth > 100"
    assert rule.fits("Tegid")
