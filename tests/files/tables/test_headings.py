"""A column's heading decides how it is worded, and whether it gets rule cards."""

import pytest

import ikyd
from ikyd.rules.cards import Column
from ikyd.rules.human_language import fully_worded
from tests.files.tables.reading import INPUTS, deck


def test_a_forms_questions_are_quoted_and_its_timestamp_is_left_out(write):
    answers = deck("form-questions.csv")
    assert str(answers.rules[0]) == "The answer to “Which pet do you have?” is cat."
    assert answers.cards[0].face.caption == "1\nWhich pet do you have? cat\nHow many books did you read? 3"
    assert not answers.find_column("Timestamp")
    write("a.deck.toml", 'format = 1\n[look]\ncaption = "{Timestamp}"')
    named = ikyd.load_deck(write("a.csv", (INPUTS / "form-questions.csv").read_bytes()))
    assert named.cards[0].face.caption == "1/9/2025 9:00:01"


@pytest.mark.parametrize("title", ["Sl.No", "S. No.", "#", "id", "Student ID", "row_id", "Unnamed: 0", ""])
def test_no_rule_card_is_on_a_row_number(write, title):
    path = write("a.csv", (INPUTS / "serial-column.csv").read_text().replace("Sl.No", title))
    assert {rule.family for rule in ikyd.load_deck(path).rules} == {"size", "colour", "two things at once"}


@pytest.mark.parametrize(
    ("title", "kind", "said"),
    [
        ("Give Birth", "yes/no", "gives birth"),
        ("Can Fly", "yes/no", "can fly"),
        ("Live in Water", "yes/no", "lives in water"),
        ("Have Legs", "yes/no", "has legs"),
        ("Does it float?", "yes/no", "floats"),
        ("Do you like cats?", "yes/no", "answer to “Do you like cats?”"),
        ("What is your major", "text", "answer to “What is your major”"),
        ("Live in Water", "text", "entry under “Live in Water”"),
        ("Oxidation States", "text", "entry under “Oxidation States”"),
        ("Species", "text", "species"),
        ("2020", "number", "entry under “2020”"),
    ],
)
def test_headings_in_sentences(title, kind, said):
    wording = fully_worded(Column(title, kind, ())).wording
    assert (wording.yes or Column(title, kind, (), wording).noun) == said


def test_a_timestamp_that_the_deck_file_names_is_kept_though_its_first_cell_is_blank(write):
    write("a.deck.toml", 'format = 1\n[look]\ncaption = "{Timestamp}"')
    table = "name,Timestamp,pet\nAda,,cat\nBo,1/9/2025 9:00:01,dog\nCy,1/9/2025 9:05:00,cat\n"
    assert ikyd.load_deck(write("a.csv", table)).card("Bo").face.caption == "1/9/2025 9:00:01"
