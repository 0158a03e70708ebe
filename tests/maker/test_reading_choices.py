"""The maker asks about each doubtful reading, shows what each answer would give, and keeps the answer."""

import pytest

import ikyd
from ikyd.common.settings import DATA
from tests.files.tables.reading import INPUTS
from tests.presses import send, twice, upload
from tests.samples import workbook

MIXED = b",Venus,Earth,Mars\nDiameter,12104,12756,6792\nMoons,0,1,2\nRings,No,No,Yes\n"


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    return ikyd.make()


def choices(maker):
    return [" ".join(button.text.split()) for button in send(maker).select("[data-do=reading]")]


def answer(maker, words):
    (at,) = (at for at, choice in enumerate(choices(maker)) if choice.startswith(words))
    return send(maker, f"reading:{at}")


def saved(maker):
    send(maker, "stage:rules", "save")
    return ikyd.load_deck("t")


def test_each_choice_shows_its_cards_and_the_answer_outlasts_a_reload(maker):
    upload(maker, "t.csv", (INPUTS / "sideways-numbers.csv").read_bytes())
    assert choices(maker) == [
        "Each column is a card 5 cards: lion, zebra, eagle, shark, … Facts: “legs”, “weight” and “years”",
        "Each row is a card 3 cards: legs, weight, years Facts: “lion”, “zebra”, “eagle” and 2 more",
    ]
    assert "option" not in send(maker).select_one(".aside").text
    answer(maker, "Each row")
    again = ikyd.make()
    assert (choices(again), len(saved(again))) == ([], 3)


def test_a_refused_table_is_mended_by_a_press(maker):
    upload(maker, "t.csv", MIXED)
    answer(maker, "Each column")
    assert [card.name for card in saved(maker)] == ["Venus", "Earth", "Mars"]


def test_questions_come_in_turn_and_a_double_press_answers_only_one(maker):
    rows = [["name", "legs"], ["bee", 6], ["ox", 4], ["Total", 12]]
    upload(maker, "t.xlsx", workbook(rows, lambda book: book.create_sheet("More").append(["cat"])))
    twice(maker, "reading", "0")
    assert choices(maker)[1].startswith("Yes, keep them 3 cards")
    assert "Left out as totals, units or notes: “Total”." in answer(maker, "No").text
    assert (choices(maker), len(saved(maker))) == ([], 2)


def test_agreeing_with_the_reading_keeps_what_was_said_of_the_columns(maker):
    upload(maker, "t.xlsx", (INPUTS / "side-sums.xlsx").read_bytes())
    assert "no part of your table: “helper”" in send(maker, "role:3:skip").text
    answer(maker, "Only the cells A1:D8")
    assert [column.name for column in saved(maker).columns] == ["height", "leaves"]


@pytest.mark.parametrize(
    ("cells", "words", "first", "has_rules"),
    [
        ("12 6.5±0.2 ≈3 40±2 3 150", "Keep it", 12, True),
        ("12 6.5±0.2 ≈3 40±2 3 150", "Read it as text", "12", None),
        ("10C 20C 30C 40C 50C 60C", "Read it as numbers", 10, True),
        ("1m 30cm 45cm 2m 8cm 60cm", "Read it as numbers", 100, True),
        ("1 2 3 4 5 6", "Read it as numbers", 1, True),
        ("1 2 3 4 5 6", "Keep it", 1, False),
        ("1 7 3 9 5 lots", "Keep it", 1, True),
        ("1,250 2,500 3 9 5 7", "A comma", 1.25, True),
    ],
)
def test_a_doubt_about_a_column_is_settled_by_a_press(maker, cells, words, first, has_rules):
    rows = zip(["ant", "bee", "cat", "dog", "eel", "fox"], cells.split(), strict=True)
    upload(maker, "t.tsv", "".join(f"{name}\t{cell}\n" for name, cell in [("name", "blip"), *rows]).encode())
    assert "Check this" not in answer(maker, words).text
    assert choices(maker) == []
    deck = saved(maker)
    assert deck.cards[0].cells["blip"] == first
    assert has_rules in (None, any("blip" in rule.text for rule in deck.rules))


def test_a_unit_is_shown_and_can_be_changed(maker):
    page = send(upload(maker, "t.csv", b"name,height\nant,12cm\nbee,30cm\ncat,45cm\ndog,8cm\n"))
    assert page.select_one("[data-input=unit]")["value"] == "cm"
    assert "8 mm" in send(maker, "unit:1:mm").select_one(".wording summary").text.replace("\xa0", " ")
    assert saved(maker).column("height").wording.unit == "mm"


def test_a_unit_from_the_cells_can_be_cleared(maker):
    upload(maker, "t.csv", b"name,height\nant,12cm\nbee,30cm\ncat,45cm\ndog,8cm\n")
    assert not send(maker, "unit:1:").select_one("[data-input=unit]").get("value")
    assert saved(maker).column("height").unit == ""


def test_a_row_of_units_and_a_range_reach_the_saved_deck(maker):
    upload(maker, "t.csv", b"name,height\n,cm\nant,12\nbee,30\ncat,45\ndog,8\neel,6-7\n")
    answer(maker, "Keep it as numbers")
    height = saved(maker).column("height")
    assert (height.unit, height.in_place_of_unknown("eel")) == ("cm", "6-7 cm")


def test_each_answer_says_what_it_does_and_a_column_is_asked_about_once(maker):
    upload(maker, "t.csv", b'name,length,weight\nant,1.8,8 tonnes\nbee,9,"2,000 kg"\ncat,4,15 kg\n')
    assert choices(maker)[0].startswith("Keep it as text")
    answer(maker, "Read it as numbers")
    assert choices(maker) == []
    assert saved(maker).column("weight").values == (15, 2000, 8000)
