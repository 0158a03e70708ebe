"""Each small file in inputs/ has a quirk of real teachers' files. Beside each are others of its kind."""

import io
import subprocess
import warnings
import zipfile
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
import xlwt

import ikyd
from ikyd.rules.cards import Column
from ikyd.rules.human_language import fully_worded
from tests.files.test_tables import column, read
from tests.samples import load_lesson, workbook
from tests.servers import IKYD

INPUTS = Path(__file__).with_name("inputs")
SPANISH = ["perro", "comer", "gato", "beber", "casa"]
ENGLISH = ["dog", "to eat", "cat", "to drink", "house"]


def table(name, **options):
    return read((INPUTS / name).read_bytes(), **options)


def deck(name):
    with warnings.catch_warnings(action="ignore"):
        return ikyd.load_deck(INPUTS / name)


def test_a_secret_is_never_swapped_for_its_twin(tmp_path):
    command = [
        "new",
        "lesson",
        "--deck",
        INPUTS / "twin-secret.csv",
        "--secret",
        "flies",
        "--out",
        tmp_path / "a.toml",
    ]
    subprocess.run([*IKYD, *command], check=True, capture_output=True)
    lesson = load_lesson(tmp_path / "a.toml")
    assert lesson.puzzle.secret.text == "flies"
    assert "legs = 2" not in [rule.text for rule in lesson.listed_rules]
    frame = deck("twin-secret.csv").to_frame()
    larger = ikyd.load_deck(pd.concat([frame] * 4).reset_index(drop=True))
    assert "flies" not in [rule.text for rule in larger.rules]
    line, rings = (
        ikyd.new_game(game, deck=larger, secret="flies", seed=1, **more).copy_of_match()
        for game, more in (("line", {}), ("rings", {"rings": 1}))
    )
    assert (line.game.secret.text, rings.game.secrets[0].text) == ("flies", "flies")


def test_every_combination_gives_the_textbooks_version_space():
    days, features = deck("training-rows.csv"), ["soil", "light", "pot", "watered"]
    left = ikyd.conjunctions(days, features, every_combination=True).yes("d1").yes("d2").no("d3")
    assert len(left) == 6
    assert [rule.text for rule in left.most_specific()] == [
        "soil = loam and light = bright and watered = daily"
    ]
    assert [rule.text for rule in left.most_general()] == ["soil = loam", "light = bright"]
    assert ("light = bright and soil = loam" in left, "pot = clay" in left) == (True, False)
    with pytest.warns(UserWarning, match="merged.*every_combination=True"):
        ikyd.conjunctions(days, features)
    with warnings.catch_warnings(action="error"):
        assert len(ikyd.conjunctions(ikyd.load_deck("weather"))) == 973
    with pytest.raises(ikyd.IkydError, match="combinations, and the limit"):
        ikyd.conjunctions(ikyd.load_deck("things"), every_combination=True)


def test_a_stray_quotation_mark_is_dropped_and_named_but_inches_stay():
    columns, doubts = table("stray-quote.csv")
    assert (set(columns["beard"]), '“none"”' in doubts) == ({"none", "short"}, True)
    assert column(['5"', '7"']) == (['5"', '7"'], "")


@pytest.mark.parametrize("options", [{}, {"separator": "spaces"}, {"separator": " "}])
def test_one_space(options):
    assert [*table("one-space.txt", **options)[0].values()] == [
        ["ant", "crab", "hen", "fox", "spider"],
        [6, 10, 2, 4, 8],
    ]
    assert (
        read("name legs home\nsea horse 0 sea\nox 4 farm\nant 6 hill\n", **options)[0]["name"][0]
        == "sea horse"
    )


@pytest.mark.parametrize(
    "words",
    [
        ["ice cream", "hot dog", "pop corn"],
        ["Apollo 11", "Apollo 12", "Apollo 13"],
        ["9:30", "10:15", "11:00"],
    ],
)
def test_names_with_spaces_or_signs_stay_one_column(words):
    assert read("\n".join(words))[0] == {"name": words}


@pytest.mark.parametrize(
    "name", ["own-separator.txt", "anki-guid.txt", "anki-plain.txt", "quizlet-tab.txt", "pairs-no-header.csv"]
)
def test_flash_cards(name):
    assert [*table(name)[0].values()][:2] == [SPANISH, ENGLISH]
    assert not [rule for rule in deck(name).rules if "column" in rule.text]


@pytest.mark.parametrize("sign", ["//", "::", " -> ", ": ", "~", " is "])
def test_a_separator_is_any_text(sign):
    text = "\n".join(map(sign.join, zip(SPANISH, ENGLISH, strict=True)))
    assert [*read(text, separator=sign)[0].values()] == [SPANISH, ENGLISH]
    assert sign == " is " or [*read(text)[0].values()] == [SPANISH, ENGLISH]
    with pytest.raises(ikyd.IkydError, match="Did you mean “comma”"):
        read(text, separator="coma")


def test_ankis_own_titles_and_markup():
    text = "#separator:Semicolon\n#html:true\n#notetype column:1\n#columns:Type;Word;Meaning\n"
    assert read(text + 'Basic;sol;sun<br>star[sound:a.mp3]\nBasic;mar;"a &lt; sea"\n') == (
        {"name": ["sol", "mar"], "Meaning": ["sun star", "a < sea"]},
        "",
    )


def test_a_repeated_third_answer_is_a_value_and_older_rules_still_read():
    animals = deck("sometimes.csv")
    assert animals.column("swims").values == ("yes", "no", "sometimes")
    assert animals.rule("swims") == animals.rule("swims = true") == animals.rule("swims = yes")


def test_null_is_unknown_except_among_german_numbers():
    assert table("null-cells.csv")[0]["diet"] == ["meat", "plants", None] * 2
    assert column(["null", "eins", "zwei"])[0][0] == "null"


@pytest.mark.parametrize("options", [{}, {"columns": {"about": "skip"}}])
def test_a_long_description_is_left_out(options):
    assert table("long-description.csv", **options) == (
        {"name": ["ant", "hen", "fox"], "legs": [6, 2, 4]},
        "",
    )
    with pytest.raises(ikyd.IkydError, match="row 2 has a cell of more than 1,000"):
        table("long-description.csv", columns={"about": "text"})


def test_ods_and_xls():
    book, file, wanted = xlwt.Workbook(), io.BytesIO(), {"name": ["ant", "hen", "fox"], "legs": [6, 2, 4]}
    sheet = book.add_sheet("Legs")
    for at, (title, cells) in enumerate(wanted.items()):
        for row, cell in enumerate([title, *cells]):
            sheet.write(row, at, cell)
    book.save(file)
    assert table("legs.ods") == read(file.getvalue()) == (wanted, "")
    with pytest.raises(ikyd.IkydError, match="damaged"):
        read(file.getvalue()[:600])


def test_one_far_cell_is_refused_in_every_kind_of_workbook():
    far = workbook([["name"], ["ant"]], lambda book: book.active.cell(1_000_000, 16_000, "x"))
    with zipfile.ZipFile(INPUTS / "legs.ods") as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        cell = b'<table:table-cell table:number-columns-repeated="16000" office:value="1"/>'
        row = (
            b'<table:table-row table:number-rows-repeated="1000000">%b</table:table-row></table:table>' % cell
        )
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</table:table>", row))
    for data in (far, file.getvalue()):
        with pytest.raises(ikyd.IkydError, match="far outside its table"):
            read(data)


@pytest.mark.parametrize(
    "content",
    [
        '"name,legs,flies"\n"ant,6,no"\n"owl,2,yes"\n',
        "name,legs;;\nant,6;;\nowl,2;;\n",
        'name,legs,home\nant,6,hill\n"owl,2,""old, dry wood"""\nox,4,farm\n',
        workbook([["name;legs"], ["ant;6"], ["owl;2"]]),
    ],
    ids=["quoted", "padded", "one row", "workbook"],
)
def test_whole_rows_in_single_cells_are_refused(content):
    with pytest.raises(ikyd.IkydError, match="whole rows inside single cells"):
        read(content)
    assert read('"Paris, France"\n"Lima, Peru"\n')[0] == {"name": ["Paris, France", "Lima, Peru"]}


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


def test_a_frames_ones_and_zeros_are_yes_and_no_and_still_count():
    animals = ikyd.load_deck(
        pd.DataFrame({"Animal": ["owl", "ox", "ant"], "flies": [1, 0, None], "swims": [1, 1, 0]})
    )
    assert (animals.name, animals.column("flies").kind) == ("animals", "yes/no")
    for text in (
        "flies = 1",
        "flies != 0",
        "flies > 0",
        "flies >= 1",
        "flies in (1)",
        "flies + swims = 2",
        "flies is odd",
    ):
        assert [*map(animals.rule(text).fits, animals)] == [True, False, None], text
    assert str(animals.rule("flies > 0")) == "The animal flies."


def test_a_number_with_a_remark_is_that_number():
    assert column(["2.25 (graphite)", "1", "3[2]", "4", "about 5", "6"]) == (
        [Fraction("2.25"), 1, 3, 4, 5, 6],
        "",
    )
    assert column(["1 (low)", "2 (high)"])[0] == ["1 (low)", "2 (high)"]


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
