"""A table is found among whatever else is on its sheet, and a doubt about that names what settles it."""

import random
import warnings

import pytest

import ikyd
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import read_bytes
from tests.files.tables.reading import INPUTS, read
from tests.samples import workbook

TREES = (
    "tree,height,leaves,age|oak,30,broad,300|pine,40,needle,200|birch,20,broad,80"
    "|fir,50,needle,250|elm,28,broad,150"
)


def text(lines):
    """Returns lines that are parted by bars, padded to one width as a spreadsheet saves them."""
    rows = [line.split(",") for line in lines.split("|")]
    return "".join(",".join(row + [""] * (max(map(len, rows)) - len(row))) + "\n" for row in rows)


def beside(left, right):
    lefts, rights = text(left).splitlines(), text(right).splitlines()
    lefts += ["," * lefts[0].count(",")] * (len(rights) - len(lefts))
    rights += [""] * (len(lefts) - len(rights))
    return "|".join(map(",".join, zip(lefts, rights, strict=True)))


def check_each_answer_settles_it(content):
    data = content.encode()
    found = read_bytes(data, ReadOptions())
    for question in found.remarks.questions:
        answered = [read_bytes(data, ReadOptions(**settings)) for settings in question.choices.values()]
        assert answered[0].table == found.table
        assert all(other.table != found.table for other in answered[1:])
        assert not any(question.doubt in one.remarks.doubts for one in answered)


@pytest.mark.parametrize(
    ("name", "cards", "facts", "warning"),
    [
        ("sideways-numbers.csv", "lion zebra eagle shark frog", ["legs", "weight", "years"], "transpose"),
        ("side-sums.xlsx", "oak pine birch fir elm yew", ["height", "leaves", "age"], 'cells = "A1:D8"'),
        ("header-as-card.csv", "comer beber correr leer dormir saltar", ["significado"], None),
        ("anki-padded-header.csv", "sun moon dog cat bread", ["column 2", "column 3"], None),
        ("hidden.xlsx", 12, None, "Hidden in the workbook"),
        ("short-cp1252.csv", 6, None, "“encoding”"),
    ],
)
def test_teachers_files(name, cards, facts, warning):
    with warnings.catch_warnings(record=True, action="always") as raised:
        deck = ikyd.load_deck(INPUTS / name)
    assert warning in str(raised[0].message) if warning else not raised
    if facts:
        assert ([card.name for card in deck], [one.name for one in deck.columns]) == (cards.split(), facts)
    else:
        assert (len(deck), deck.find_column("private")) == (cards, None)


@pytest.mark.parametrize(
    "sheet",
    [
        beside(TREES, ",Key|,B,broad|,N,needle"),
        beside(TREES, "Key|B,broad|N,needle"),
        beside(TREES, "|Average height,33.6|Total age,980"),
        beside(TREES, "Average height,33.6|Total age,980"),
        beside(TREES, "||ask Mr Lee"),
        beside(TREES, ",|,|,see the book"),
        beside(TREES, ",Row Labels,Count of tree|,broad,3|,needle,2|,Grand Total,5"),
        beside(TREES, "Row Labels,Count of tree|broad,3|needle,2"),
        beside(TREES, ",bird,eggs|,wren,6|,owl,3|,jay,5"),
        beside(TREES, ",tree,girth|,oak,3|,pine,2|,birch,1|,fir,2|,elm,3"),
        beside("Legend,,|B,broad,|N,needle,", TREES),
        f"{TREES}|Average,33.6,,196|Max,50,,300|Min,20,,80|Count,5,,5",
        f"{TREES}|Mittelwert,35,,196",
        f"{TREES}|Average height,33.6",
        f"{TREES}|,168,,980",
        f"{TREES}|,168,,980|,33.6,,196",
        f"{TREES}|yhteensä,168,,980",
        f"{TREES}||Row Labels,Count of tree|broad,3|needle,2",
        f"{TREES}|Row Labels,Count of tree|broad,3|needle,2",
        f"{TREES}||B,broad|N,needle",
        f"{TREES}||Our birds|bird,eggs,nest,span|wren,6,dome,15|owl,3,hole,95",
        f"leaves,trees|broad,3|needle,2|none,0||{TREES}",
        f"Trees seen,5|Tallest,50|Shortest,20|Oldest,300|{TREES}",
    ],
)
def test_what_is_around_a_table_is_left_out_and_named(sheet):
    columns, doubts = read(text(sheet))
    assert columns == read(text(TREES))[0]
    assert "cells = " in doubts or "Skipped above" in doubts
    check_each_answer_settles_it(text(sheet))


@pytest.mark.parametrize(
    "sheet",
    [
        beside(TREES, ",bird,eggs|,wren,6|,owl,3|,jay,5|,hen,9|,tit,8"),
        beside(TREES, "bird,eggs|wren,6|owl,3|jay,5"),
        f"{TREES}|bird,eggs,nest,span|wren,6,dome,15|owl,3,hole,95",
    ],
)
def test_what_only_may_be_another_table_is_kept_and_asked_about(sheet):
    columns, doubts = read(text(sheet))
    assert columns == read(text(sheet), cells="all")[0]
    assert "may be another table" in doubts


@pytest.mark.parametrize(
    "sheet",
    [
        beside(TREES, ",evergreen,cones|,,|,x,x|,,|,x,x"),
        beside(TREES, "total|330|240|100|300|178"),
        beside(TREES, "notes|very old"),
        beside(TREES, ",2019,2020|,1,2|,3,4|,5,7|,7,8|,9,9"),
        f"{TREES}|Max,12,broad,9",
        f"{TREES}|Mean Machine,12,broad,9",
        f"{TREES}||yew,15,needle,900|ash,25,broad,100",
        ",2019,2020,2021|Louvre,9600,2700,2800|Prado,320,85,117|Mill,9,6,7",
        "measure,Jan,Feb,Mar|temperature,3,4,8|height,500,400,600|speed,20,22,18",
        ",Leeds,York,Hull|Leeds,0,25,60|York,25,0,38|Hull,60,38,0",
        ",men,women,children|China,700000,690000,250000|Malta,260,240,70|Peru,16000,17000,8000",
        "Property,Bedrooms,Rent,Garden|Elm House,3,900,yes|The Mill,5,2100,no|Flat A,1,500,no",
        "feature,height,age|Everest,8849,50|Uluru,348,550|Fuji,3776,1",
        "pupil,apple,banana,pizza|Ann,3,5,4|Bo,1,2,5|Cy,4,4,2",
        ",legs,weight,years|lion,4,190,14|zebra,4,300,25|eagle,2,5,20",
    ],
)
def test_an_upright_table_is_read_whole_with_no_question(sheet):
    found = read_bytes(text(sheet).encode(), ReadOptions())
    assert (found.table.names, found.remarks.questions) == (read(text(sheet), cells="all")[0]["name"], [])
    assert len(found.table.columns) == len([*filter(None, sheet.split("|")[0].split(",")[1:])])


@pytest.mark.parametrize(
    ("sheet", "is_turned"),
    [
        ("Property,Venus,Earth,Mars|Diameter (km),12104,12756,6792|Moons,0,1,2", True),
        ("Merkmal,Hund,Huhn,Aal|Beine,4,2,0|Fell,ja,nein,nein|Heimat,Land,Land,Wasser", True),
        ("fact,lion,eel,owl,Remarks|legs,4,0,2,seen|weight,190,3,1,seen|years,14,25,20,seen", False),
        ("trait,Zug,Bok,Mim|zap,1,2,3|pow,3,2,2", False),
        (",lion,zebra,eagle|legs,4,4,2|weight,190,300,5|years,14,25,20", False),
        ("name,Ann,Bo,Cy|age,9,10,9|height,131,140,128", False),
        (",lion,zebra,eagle,frog|jalat,4,4,2,4|paino,19000,30000,5000,900", False),
        (",Stego,Rex,Diplo|eats,plants,meat,plants|lived,Jurassic,Cretaceous,Jurassic", False),
        (",Rex,Tom|home,yard,sofa|paws,4,3|barks,yes,no", False),
    ],
)
def test_a_table_on_its_side_is_turned_only_if_its_corner_says_so(sheet, is_turned):
    columns, doubts = read(text(sheet))
    assert (columns["name"] == sheet.split("|")[0].split(",")[1:]) == is_turned
    assert "transpose = " in doubts
    check_each_answer_settles_it(text(sheet))


def test_a_table_that_makes_no_sense_as_it_stands_is_refused_with_the_way_to_turn_it():
    with pytest.raises(ikyd.IkydError, match="transpose = true"):
        read(text(",Rex,Tom|paws,4,3|barks,yes,no|home,yard,sofa"))


def test_the_cards_of_a_turned_table_are_not_called_by_its_corner():
    assert ikyd.load_deck(INPUTS / "sideways-numbers.csv", transpose=True).noun == "card"


@pytest.mark.parametrize(
    "header",
    ["verbo,significado", "słowo,tłumaczenie", "mot,traduction", "kelime,anlam", "polski,angielski"],
)
def test_headings_in_other_languages(header):
    assert read(text(f"{header}|aa,dog|bb,cat|cc,hen")) == (
        {"name": ["aa", "bb", "cc"], header.split(",")[1]: ["dog", "cat", "hen"]},
        "",
    )


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        ("vokabeln|hund|katze|maus", "hund"),
        ("Fruits|plum|pear|fig", "Fruits"),
        ("зверь,по-английски|кот,cat|пёс,dog|лев,lion", "кот"),
        ("perro,dog|gato,cat|pez,fish", "perro"),
    ],
)
def test_a_first_row_that_could_be_either_is_asked_about(lines, first):
    columns, doubts = read(text(lines))
    assert (columns["name"][0], "header = " in doubts) == (first, True)
    check_each_answer_settles_it(text(lines))


@pytest.mark.parametrize(
    "content",
    [
        "#separator:Comma,,\n#html:true,,\n#tags column:3,,\nsol,<b>sun</b>,sky\nmar,sea,wet\n",
        '"#separator:tab","",""\n"#html:true",,\n"#tags column:3",,\n"sol","<b>sun</b>",sky\nmar,sea,wet\n',
        "#separator:tab;;\n#html:true;;\n#tags column:3;;\n;;\nsol;<b>sun</b>;sky\nmar;sea;wet\n",
        "#separator:tab\t\t\r\n#tags column:3\t\t\r\nsol\tsun\tsky\r\nmar\tsea\twet\r\n",
        '"#separator:Semicolon"\n"#tags column:3"\nsol;sun;sky\nmar;sea;wet\n',
        "#separator:,,,\n#columns:,,tags\nsol,sun,sky\nmar,sea,wet\n",
        '#separator:tab\n"#tags column:3"\n"sol\tsun\tsky"\n"mar\tsea\twet"\n',
        workbook([["#separator:tab"], ["#tags column:3"], ["sol", "sun", "sky"], ["mar", "sea", "wet"]]),
    ],
    ids=range(8),
)
def test_an_anki_export_that_a_spreadsheet_has_saved_again(content):
    assert read(content) == ({"name": ["sol", "mar"], "column 2": ["sun", "sea"], "tags": ["sky", "wet"]}, "")


@pytest.mark.parametrize(
    "content",
    [
        "sol\tsun,\nir\tto go, to leave\nmar\tsea,\n",
        '"sol\tsun";\n"ir\tto go, to leave";\n"mar\tsea";\n',
        'sol,sun,,\nir,"to go, to leave",,\nmar,sea,,\n,,,\n',
    ],
)
def test_a_quizlet_export_that_a_spreadsheet_has_saved_again(content):
    assert read(content)[0] == {"name": ["sol", "ir", "mar"], "column 2": ["sun", "to go, to leave", "sea"]}


def test_a_range_is_read_and_what_is_outside_it_is_noted():
    found = read_bytes(text(TREES).encode(), ReadOptions(cells="a1:$b$3"))
    assert (found.table.names, [*found.table.columns]) == (["oak", "pine"], ["height"])
    assert found.remarks.notes[0].startswith("Outside a1:$b$3, and so left out: “leaves”")
    for wrong, message in (("A1-D4", "not a range"), ("F1:G9", "nothing in"), ("D9:A1", "nothing in")):
        with pytest.raises(ikyd.IkydError, match=message):
            read(text(TREES), cells=wrong)


def test_any_sheet_gives_a_table_or_a_message():
    chance = random.Random(1)
    cells = [
        "",
        "",
        "",
        "",
        "1",
        "20",
        "x",
        "oak",
        "elm",
        "Total",
        "Key",
        "Max",
        "name",
        "fact",
        "legs",
        "#html:true",
    ]
    for _sheet in range(150):
        width = chance.randint(1, 7)
        lines = [
            ",".join(chance.choices(cells, k=width)) * (chance.random() > 0.15)
            for _ in range(chance.randint(1, 10))
        ]
        options = chance.choice(
            [{}, {}, {"header": 2}, {"header": 0}, {"transpose": True}, {"all_rows": True}]
        )
        try:
            columns, _doubts = read("\n".join(lines), **options)
        except ikyd.IkydError:
            continue
        assert {len(cells) for cells in columns.values()} == {len(set(columns["name"]))}
