"""A table is read however it was saved, with each guess said aloud and a true ambiguity refused."""

import csv
import datetime
import io
import warnings
import zipfile
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.files.tables.options import MOST_COLUMNS, MOST_ROWS
from ikyd.files.text import decoded
from tests.files.tables.reading import column, read
from tests.samples import workbook

WORDS = st.sampled_from(["sea", "Café", "None", "old, dry wood", 'a "big" lake', "0-10", "a;b", "Größe"])
NUMBERS = st.integers(-(10**8), 10**8).map(lambda n: Fraction(n, 100))


@st.composite
def saved_tables(draw):
    """Draws a table, and one of the ways to save it."""
    count = draw(st.integers(3, 8))

    def cells(values, first):
        return [*first, *draw(st.lists(values, min_size=count - len(first), max_size=count - len(first)))]

    clean = {
        "name": [f"thing {letter}" for letter in "abcdefgh"[:count]],
        "home": cells(WORDS | st.none(), ["sea", "None"]),
        "mass": cells(NUMBERS | st.none(), [Fraction(1, 4)]),
        "flies": cells(st.booleans(), [True, False]),
    }
    yes, no = draw(
        st.sampled_from(
            [("yes", "no"), ("Y", ""), ("x", ""), ("1", "0"), ("TRUE", "FALSE"), ("✓", "x"), ("1", "")]
        )
    )
    thousands, point = draw(
        st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\xa0", ","), ("'", ".")])
    )
    unknown, pad = draw(st.sampled_from(["", "NA", "?", "n/a"])), draw(st.sampled_from(["", " ", "\xa0"]))

    def written(cell):
        if isinstance(cell, Fraction):
            cell = f"{float(cell):,.2f}".translate({ord(","): thousands, ord("."): point})
        elif isinstance(cell, bool):
            cell = yes if cell else no
        elif cell is None:
            cell = unknown
        return pad + cell + pad

    order = draw(st.permutations([*clean]))
    rows = [[*map(written, row)] for row in [order, *zip(*(clean[title] for title in order), strict=True)]]
    gap = draw(st.integers(0, 4))
    rows = [[*row[:gap], "", *row[gap:]] for row in rows] if draw(st.booleans()) else rows
    rows.insert(draw(st.integers(1, count)), draw(st.sampled_from([[], [""] * 4])))
    rows = draw(st.sampled_from([[], [["Our things"]], [["Our things", "", ""], []]])) + rows
    if draw(st.integers(0, 4)) == 0:
        return clean, workbook(rows)
    text = io.StringIO()
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    csv.writer(text, delimiter=draw(st.sampled_from(",;\t|")), quoting=quoting).writerows(rows)
    ends = draw(st.sampled_from(["\r\n", "\n", "\r"]))
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
    if yes != "✓":
        encodings.append("cp1252")
    return clean, text.getvalue().replace("\r\n", ends).encode(draw(st.sampled_from(encodings)))


@given(saved_tables())
@settings(max_examples=300)
def test_however_a_table_is_saved_it_reads_as_the_clean_one(saved):
    clean, data = saved
    if guess := not data.startswith(b"PK") and decoded(data)[1]:
        # So few accents may be taken for another alphabet's. The warning says how to settle it.
        assert "“encoding”" in read(data)[1]
    assert read(data, encoding="cp1252" if guess and guess != "cp1252" else None)[0] == clean


@given(
    st.lists(st.sampled_from([*',;\t|"\n\n =#-', "name", "1", "2,5", "x", "NA", "é", "Total", "🐝", "\x00"])),
    st.booleans(),
)
@settings(max_examples=400)
def test_any_text_gives_a_table_or_a_message(parts, transpose):
    try:
        columns, _doubts = read("".join(parts), transpose=transpose or None)
    except ikyd.IkydError:
        return
    assert {len(cells) for cells in columns.values()} == {len(set(columns["name"]))}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["Y", "n", "", "YES"], [True, False, None, True]),
        (["Y", "", "?", "-"], [True, False, None, False]),
        (["ja", "Nein"], [True, False]),
        (["X", "Y", ""], ["X", "Y", None]),
        (["×", ""], [True, False]),
        (["✔️", "✖️"], [True, False]),
        (["n", "y", "g", "t"], ["n", "y", "g", "t"]),
        (["Li", "Na", "Mg", "K", "N/A"], ["Li", "Na", "Mg", "K", None]),
        (["Wood", "wood", "NA", "None"], ["Wood", "Wood", None, "None"]),
        (["0,642", "86.8", "1898"], [Fraction("0.642"), Fraction("86.8"), 1898]),
        (["8.5E-01", "−3", "\uff11\uff12", "4*", "Unknown*"], [Fraction("0.85"), -3, 12, 4, None]),
        (["12 kg", "3.5 kg"], [12, 3.5]),
        (["$1,200.50", "$3"], [1200.5, 3]),
        (["007", "123"], ["007", "123"]),
        (["1.2.2020", "3/4"], ["1.2.2020", "3/4"]),
    ],
)
def test_what_cells_mean(cells, values):
    assert column(cells) == (values, "")


@pytest.mark.parametrize(
    ("content", "cards", "doubt"),
    [
        ("name,legs\nbee,6\nox,4\nTotal,12\n", ["bee", "ox"], "“Total”"),
        ("name,legs,home\nbee,6,hive\nox,4,farm\n\nNote: ask Mr Lee\n", ["bee", "ox"], "“Note: ask Mr Lee”"),
        ("name,legs,home\nbee,6,hive\nox,4\n", ["bee", "ox"], "too few cells"),
        ("name,legs\n,6\nox,4\n", ["row 2", "ox"], "no name"),
        ("name,legs,Legs\nbee,6,6\n", ["bee"], "Columns that share a name"),
        ("frog,1,4\nbee,0,6\nfrog,1,4\nox,0,4\n", ["frog", "bee", "frog (2)", "ox"], "no header"),
        ("Yes,Some,$\nNo,None,$$\nYes,Some,$\n", ["1", "2", "3"], "no header"),
        ("dog,Hund\ncat,Katze\n", ["dog", "cat"], "header = 1"),
        ("Front,Back\ndog,Hund\ncat,Katze\n", ["dog", "cat"], "header = 0"),
        ("name,legs\na,1\nb,2\nc,3\nd,4\ne,lots\n", [*"abcde"], "“lots” unknown"),
        ('name,km\nVenus,"12,104"\n', ["Venus"], "is read as 12104"),
        ("name,mass\n,stones\nbee,1\nox,700\n", ["bee", "ox"], "totals, units or notes"),
        ("Deutsch,Artikel\nHund,der\n\nName,der\nHaus,das\nVerbs:\n", ["Hund", "Name", "Haus"], "“Verbs:”"),
        ("name,legs,home\ndog,4,farm\nBirds,,\nowl,2,wood\n", ["dog", "Birds", "owl"], "may be headings"),
        ("name,fur\ndog,Y\nowl,N\n\nKey,\nY,yes\nN,no\n", ["dog", "owl"], "“Key”"),
        (
            'name,class\ncat,"\nowl,bird\nhen,"\nant,insect\n',
            ["cat", "ant"],
            "joins it with the rows up to 4",
        ),
        ("name,formula\ncobalt,Co\nfumes,CO\n", ["cobalt", "fumes"], "read as one value"),
        ("name,metal\nsalt,Na\npotash,K\n", ["salt", "potash"], "taken for a real value"),
        ("name\tkg\nwhale\t150.000\ndog\t30\n", ["whale", "dog"], "is read as 150"),
        ("name,people\na,5 dozen\nb,3000\n", ["a", "b"], "Only some cells say “dozen”"),
        ("food\nwater\nhouse\n", ["water", "house"], "header = 0"),
        ("apple\n\nbanana\nbean\n", ["banana", "bean"], "Skipped above the table: “apple”"),
        ("cat, dog, sea horse", ["cat", "dog", "sea horse"], "list of words"),
    ],
)
def test_a_guess_is_raised_as_a_warning(write, content, cards, doubt):
    with pytest.warns(UserWarning, match=doubt):
        assert [card.name for card in ikyd.load_deck(write("a.csv", content))] == cards


@pytest.mark.parametrize(
    "content",
    [
        "cat\ndog\nsea horse",
        "Words\ncat\ndog\nsea horse\n",
        "Week 3\n\ncat\ndog\nsea horse",
        "```\ncat\ndog\nsea horse\n```\n",
        "1. cat\n2. dog\n3. sea horse",
    ],
)
def test_a_list_of_words(content):
    assert read(content) == ({"name": ["cat", "dog", "sea horse"]}, "")


@pytest.mark.parametrize(
    "above",
    [
        "Year 4 animals,Mrs Smith,\n,,\n",
        "Animals, year 4\n\n",
        "Name:,Ada\n",
        "Animal,Body,\n",
        "Year,4\n",
        "# by me, today\n",
    ],
)
def test_whatever_stands_above_the_header(above):
    table = "Animal,Legs,Flies\ndog,4,no\nowl,2,yes\n"
    assert read(above + table) == read(table)


def test_a_vocabulary_list():
    wanted = {"name": ["le chien", "le chat"], "English": ["dog", "cat"]}
    assert read("French - English\nle chien - dog\nle chat - cat\n") == (wanted, "")
    assert read("Vocabulary,Week 3\nFrench,English\nle chien,dog\nle chat,cat\n")[0] == wanted


def test_rows_that_were_left_out_can_be_kept():
    assert read("name,legs\nbee,6\nTotal,6\n", all_rows=True) == (
        {"name": ["bee", "Total"], "legs": [6, 6]},
        "",
    )


def test_the_name_column_is_found_or_the_cards_are_numbered():
    assert read("Z,Symbol,Name\n1, H ,Hydrogen\n2,He,Helium\n")[0]["name"] == ["Hydrogen", "Helium"]
    penguins = "species,mass\n" + "Adelie,3\nGentoo,5\n" * 3
    assert read(penguins)[0]["name"] == [*"123456"]
    assert read(penguins, name_column="Species")[0]["name"][:3] == ["Adelie", "Gentoo", "Adelie (2)"]


def test_a_transposed_table_is_refused_until_it_is_turned():
    table = (
        ";Venus;Earth;Mars\nDiameter;12,104;12,756;6792\nGravity;8.9;9.8;3.7\nMoons;0;1;2\nRings?;No;No;Yes\n"
    )
    with pytest.raises(ikyd.IkydError, match=r"looks transposed.*transpose = true"):
        read(table)
    assert read(table, transpose=True)[0]["Diameter"] == [12104, 12756, 6792]


@pytest.mark.parametrize("cell", ["1.234", "1,234"])
def test_an_ambiguous_number_names_the_option_that_settles_it(cell):
    with pytest.raises(
        ikyd.IkydError, match=r"could mean 1234 or 1\.234\. Say which with the option decimal"
    ):
        column([cell], ";")
    assert {column([cell], ";", decimal=sign)[0][0] for sign in ("point", "comma")} == {
        1234,
        Fraction("1.234"),
    }


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Bär", "crème brûlée"]),
        ("mac_roman", ["Bär", "crème brûlée"]),
        ("cp1251", ["кошка", "собака", "лошадь", "корова"]),
        ("cp1250", ["żółw", "łabędź", "wąż", "słoń", "niedźwiedź"]),
        ("utf-16-le", ["Bär", "кошка"]),
    ],
)
def test_older_encodings(encoding, names):
    assert read("".join(f"{name};4\n" for name in ["name", *names]).encode(encoding))[0]["name"] == names


def test_a_guessed_encoding_shows_a_word_and_the_option_settles_it():
    data = "name;legs\nniño;2\ncat;4\n".encode("cp1252")
    columns, doubts = read(data)
    assert columns["name"][0] in doubts
    assert "use the option “encoding”" in doubts
    assert read(data, encoding="cp1252") == ({"name": ["niño", "cat"], "legs": [2, 4]}, "")


@pytest.mark.parametrize("title", ["BMI", "MZ", "ID3"])
def test_a_table_that_begins_as_some_binary_files_do_is_still_text(title):
    assert read(f"{title},name\n21,Zoë\n25,Al\n") == ({"name": ["Zoë", "Al"], title: [21, 25]}, "")


def test_a_workbook_is_read_as_it_looks():
    def edit(book):
        sheet = book.active
        sheet.merge_cells("B2:B3")
        sheet["D2"].number_format = sheet["D3"].number_format = "0%"
        book.create_sheet("Read me", 0).append(["Our animals"])

    rows = [
        ["name", "group", "mass", "share", "seen"],
        ["bee", "insect", 1.234, 0.07, datetime.date(2026, 5, 1)],
        ["ant", None, 0.1 + 0.2, 1],
    ]
    columns, doubts = read(workbook(rows, edit))
    assert columns == {
        "name": ["bee", "ant"],
        "group": ["insect", "insect"],
        "mass": [Fraction("1.234"), Fraction("0.3")],
        "share": [7, 100],
        "seen": ["2026-05-01", None],
    }
    assert "and not “Read me”" in doubts
    assert "no saved result" in read(workbook([["name", "legs"], ["bee", "=3*2"], ["ox", 4]]))[1]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 10**6))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: "name\n" + "a\n" * (MOST_ROWS + 1), "limit of 20,000 rows"),
        (lambda: ("a," * MOST_COLUMNS + "a\n") * 2, "limit of 200 columns"),
        (lambda: "a" * (20 * 10**6 + 1), "limit of 20 MB"),
        (bomb, "unpacks to more than the limit of 100 MB"),
    ],
)
def test_limits(write, content, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.load_deck(write("a.csv", content()))


def test_options_can_be_given_in_python_or_kept_beside_the_table(write):
    table = write("a.tsv", "id\tcode\tnotes\nbee\t1\tx\nox\t0\ty\n")
    wanted = [{"name": "bee", "code": 1}, {"name": "ox", "code": 0}]
    assert [
        card.cells for card in ikyd.load_deck(table, columns={"code": "number", "Notes": "skip"})
    ] == wanted
    write("a.deck.toml", 'format = 1\n[read]\ncolumns = { code = "number", notes = "skip" }')
    assert ikyd.load_deck(table).columns[0].kind == "number"
    with pytest.raises(ikyd.IkydError, match="Did you mean “transpose”"):
        ikyd.load_deck(table, transposed=True)


def test_a_frame_needs_no_name_column():
    with warnings.catch_warnings(action="error"):
        assert [*map(str, ikyd.load_deck(pd.DataFrame({"legs": [6, 4]}, index=["bee", "ox"])))] == [
            "bee",
            "ox",
        ]
        assert [*map(str, ikyd.load_deck(pd.DataFrame({"legs": [6, 4]})))] == ["1", "2"]


def test_pictures_come_from_an_emoji_column_or_by_name(write):
    def pictures(content, **options):
        return [card.face.picture for card in ikyd.load_deck(write("a.csv", content), **options)]

    assert pictures("name,looks\nrex,🦖\nzorp,\nFrogs,\n") == ["🦖", "", "🐸"]
    assert pictures("Hund\ndie Katze\nPferd\n") == ["🐕", "🐈", "🐎"]
    assert pictures("cat\ndog\n", pictures=False) == ["", ""]


def test_a_column_of_crosses_alone_follows_the_other_columns_or_is_doubted():
    columns, doubts = read("name,flies,fur\ncat,✗,✓\nfrog,✗,✗\n")
    assert (columns["flies"], columns["fur"], doubts) == ([False, False], [True, False], "")
    cells, doubts = column(["✗", "", "✗"])
    assert cells == [True, False, True]
    assert "“✗” is read as yes" in doubts
