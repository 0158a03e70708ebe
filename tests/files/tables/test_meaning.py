"""Units, rough numbers, powers of ten, spellings and bookkeeping are read for what they mean."""

# ruff: noqa: RUF001 (the cells are in many alphabets)

from fractions import Fraction

import pytest

import ikyd
from ikyd.files.card_facts import facts_for
from ikyd.files.decks import packed, source_of, unpacked
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import read_bytes
from ikyd.rules.simple_tests import simple_tests
from ikyd.rules.units import split_heading, with_short_numbers
from ikyd.teaching.chips.rule_chips import chip_rows
from tests.files.tables.reading import INPUTS, column, deck, table


def read_one(title, cells, role=None):
    """Returns a column's values, its meaning and the doubts. Its cells are parted by bars."""
    rows = "".join(f"card {n}\t{cell}\n" for n, cell in enumerate(cells.split("|")))
    options = ReadOptions(header=1, all_rows=True, columns={title: role} if role else {})
    read = read_bytes(f"name\t{title}\n{rows}".encode(), options)
    return read.table.columns[title][1], read.table.meanings.get(title), " ".join(read.remarks.doubts)


@pytest.mark.parametrize(
    ("title", "cells", "values", "unit"),
    [
        ("x", "100C|−33 °C|5ºC|7℃", [100, -33, 5, 7], "°C"),
        ("temperature", "18C|21C", [18, 21], "°C"),
        ("x", "5kg|2,5 KG|1 kilo", [5, 2.5, 1], "kg"),
        ("x", "$4|-$1,200.50", [4, -1200.5], "$"),
        ("x", "12%|7 %", [12, 7], "%"),
        ("x", "3 m/s|4m/s", [3, 4], "m/s"),
        ("x", "1 hour|3 hours", [1, 3], "hours"),
        ("x", "1 cup|2 cups", [1, 2], "cups"),
        ("x", "３００ｇ|１５ｇ", [300, 15], "g"),
        ("x", "12[3]|14*|9 [a]", [12, 14, 9], ""),
        ("x", "9 × 10²⁵|9.5x10^25|9e25|10⁻⁵", [9 * 10**25, 95 * 10**24, 9 * 10**25, Fraction(1, 10**5)], ""),
    ],
)
def test_measures_are_numbers_with_one_unit(title, cells, values, unit):
    found, meaning, doubts = read_one(title, cells)
    assert (found, meaning.unit, doubts) == (values, unit, "")


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        ("7A|7B|8C", ""),
        ("1st|2nd|3rd", ""),
        ("1980s|1990s", ""),
        ("7 B|8 B", ""),
        ("0-10|10-30|0-10|10-30", ""),
        ("7C|8C", "may be codes"),
        ("30 cm|2 m", "mixes the units “cm” and “m”"),
        ("5 mW|6 MW", "mixes the units"),
        ("$4|€5", "Write them all in one unit"),
        ("10-14|1.5-2.5|20|<5", "no one number in “10-14”"),
    ],
)
def test_codes_ranges_and_mixed_units_stay_text(cells, doubt):
    values, _meaning, doubts = read_one("x", cells)
    assert values == cells.split("|")
    assert doubt in doubts if doubt else not doubts


def test_asking_for_numbers_settles_a_doubt():
    assert read_one("x", "7C|8C", "number")[::2] == ([7, 8], "")
    assert read_one("x", "30 cm|45 cm|2 m", "number")[::2] == ([30, 45, 200], "")
    assert read_one("x", "≈3|c. 40", "number")[::2] == ([3, 40], "")
    assert "mixes the units" in read_one("height (cm)", "120|130|1.5 m")[2]
    values, _meaning, doubts = read_one("x", "3 cm|4 cm|2 kg", "number")
    assert values == [3, 4, None]
    assert "makes “2 kg” unknown" in doubts


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        *{
            "mass (kg)": "kg",
            "height_cm": "cm",
            "Temp [°C]": "°C",
            "age in years": "years",
            "t/s": "s",
        }.items(),
        *((heading, "") for heading in ("vitamin C", "rainy days", "temp min", "size (approx)", "goals in")),
    ],
)
def test_a_heading_may_give_the_unit(heading, unit):
    assert split_heading(heading)[1] == unit


def test_a_unit_is_on_cards_and_chips_and_in_sentences_of_a_stored_deck():
    liquids = unpacked(packed(deck("units.csv")))
    rule = liquids.rule("height >= 30")
    assert (str(rule), rule.question) == ("The height is 30 cm or more.", "Is the height 30 cm or more?")
    assert rule.reason(liquids.card("water"), None).startswith("The height (12 cm) is less than 30 cm")
    assert str(liquids.rule("boils < -5")) == "The boiling point is less than -5 °C."
    assert "boils: 100 °C\nheight: 12 cm" in facts_for(liquids).face(liquids.card("water")).caption
    assert "30 cm" in [chip.word for row in chip_rows(liquids) for chip in row.options]


def test_an_author_gives_a_unit_and_a_caption_does_not_repeat_it():
    look = {"caption": "{height} cm\n{boils}"}
    liquids = ikyd.load_deck(INPUTS / "units.csv", look=look, columns={"boils": {"unit": "degrees"}})
    assert liquids.card("water").face.caption == "12 cm\n100 degrees"
    with pytest.raises(ikyd.IkydError, match="“unit” is for a column of numbers"):
        ikyd.load_deck(INPUTS / "dates.csv", columns={"field": {"unit": "cm"}})


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("units.csv", "The height is 30 cm or more.", "height >= 30"),
        ("units.csv", "height > 30cm", "height > 30"),
        ("units.csv", "over 30 centimetres", "height > 30"),
        ("units.csv", "taller than 0.5 m", "height > 50"),
        ("units.csv", "between 20 cm and 50 cm", "height >= 20 and height <= 50"),
        ("units.csv", "boils below −33°C", "boils < -33"),
        ("units.csv", "boils is over 60 degrees", "boils > 60"),
        ("units.csv", "boils is over 30 cm", None),
        ("units.csv", "the height is over 30 kg", None),
        ("huge-numbers.csv", "The mass is 9 × 10²⁵ kg or more.", '"mass (kg)" >= 9e25'),
        ("huge-numbers.csv", "mass over 4.9e24", '"mass (kg)" > 4.9e+24'),
        ("huge-numbers.csv", "heavier than 9 x 10^25", '"mass (kg)" > 9e25'),
    ],
)
def test_a_student_may_type_units_and_powers_of_ten(name, typed, meant):
    cards = deck(name)
    wanted = [cards.rule(meant).answers(None)] if meant else []
    assert [rule.answers(None) for rule in cards.readings(typed)] == wanted


def test_huge_thresholds_are_round_and_have_a_power_of_ten():
    sentences = [*map(str, deck("huge-numbers.csv").rules)]
    assert "The mass is 9 × 10²⁵ kg or more." in sentences
    assert "000" not in "".join(sentences)
    planets = deck("huge-numbers.csv")
    for text in ('"mass (kg)" >= 9e25', '"mass (kg)" < 2.5e-7 or moons = 1000000'):
        assert with_short_numbers(planets.rule(text).text) == text


def test_rough_numbers_get_a_warning_and_only_thresholds_that_are_clear_of_them():
    columns, doubts = table("rough-numbers.csv")
    assert columns["radius"][:4] == [12, 6.5, 3, 40]
    assert "rough numbers" in doubts
    texts = [rule.text for rule in deck("rough-numbers.csv").rules if rule.columns == ("radius",)]
    assert texts == ["radius >= 10", "radius < 4", "radius >= 20", "radius < 10"]
    assert read_one("x", "<5|7|8|>100")[0] == [None, 7, 8, None]


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("x", "3 March 1998|12. Mai 2001|Living"),
        ("x", "1801年3月4日|1822年5月9日"),
        ("x", "9:30|9:30|2 pm"),
        ("x", "20210304|20211231"),
        ("born", "36954|37395"),
        ("№", "3|1|2"),
        ("Lfd. Nr.", "1|2|3"),
        ("ISBN", "9780440414803|9780142410370"),
        ("Zip code", "90210|90210|10001"),
        ("Accession no.", "17|4|90"),
        ("x", "AB-1021|AB-1190|CD-2001|CD-2002"),
    ],
)
def test_dates_and_catalog_numbers_are_bookkeeping(title, cells):
    _values, meaning, doubts = read_one(title, cells)
    assert (meaning.is_bookkeeping, doubts) == (True, "")


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("atomic number", "1|2|3|4|5"),
        ("x", "2001|2002|2003|2004|2005"),
        ("no. of legs", "2|4|6"),
        ("refractive index", "1.33|1.5|2.4"),
        ("code", "red|blue|red"),
        ("x", "ca. 1850|ca. 1900|ca. 1700|ca. 1750"),
    ],
)
def test_a_real_measure_is_no_bookkeeping(title, cells):
    meaning = read_one(title, cells)[1]
    assert not (meaning and meaning.is_bookkeeping)


def test_a_run_under_an_unknown_heading_is_asked_about():
    _values, meaning, doubts = read_one("zzz", "1|2|3|4|5")
    assert meaning.is_bookkeeping
    assert "If it is a fact about the cards, read it as numbers" in doubts
    assert read_one("zzz", "1|2|3|4|5", "number")[1:] == (None, "")


@pytest.mark.parametrize(
    ("name", "titles"), [("dates.csv", {"born", "died"}), ("chinese-serial.csv", {"序号"})]
)
def test_no_rule_card_or_simple_test_rests_on_bookkeeping(name, titles):
    cards = unpacked(packed(deck(name)))
    read = {title for rule in (*cards.rules, *simple_tests(cards)) for title in rule.columns}
    assert read - {"name"} == {column.name for column in cards.columns} - titles


@pytest.mark.parametrize(
    "cells", ["是|否", "はい|いいえ", "да|нет", "sí|no", "نعم|لا", "Tak|Nie", "ＹＥＳ|no."]
)
def test_yes_and_no_in_other_languages(cells):
    assert read_one("x", cells)[0] == [True, False]


def test_the_plainest_spelling_is_shown():
    for name in ("full-width.csv", "full-stop.csv"):
        animals = deck(name)
        assert animals.column("color").values == ("green", "yellow", "brown")
        assert not source_of(animals).read.remarks.doubts
    unharmed = ["St.", "x²", "x2", "adj.", "U.S.A.", "NE", "DA"]
    assert column(unharmed)[0] == unharmed
