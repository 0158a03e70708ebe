"""A text file is cut into the right cells, whatever separates or quotes them."""

import pytest

import ikyd
from tests.files.tables.reading import column, deck, read, table
from tests.samples import workbook

SPANISH = ["perro", "comer", "gato", "beber", "casa"]
ENGLISH = ["dog", "to eat", "cat", "to drink", "house"]


def test_a_stray_quotation_mark_is_dropped_and_named_but_inches_stay():
    columns, doubts = table("stray-quote.csv")
    assert (set(columns["beard"]), '“none"”' in doubts) == ({"none", "short"}, True)
    inches, doubts = column(['5"', '7"'])
    assert (inches, "quotation mark" in doubts) == (['5"', '7"'], False)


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
