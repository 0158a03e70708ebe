"""What a workbook hides stays out of a deck unless the teacher asks for it."""

import io
import sys

import pytest
import xlwt

import ikyd
from ikyd.authoring.check_reports import report
from ikyd.common.settings import DATA
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import read_bytes
from ikyd.publishing.contents import chosen, data_files
from ikyd.teaching.library import Library
from tests.files.tables.reading import INPUTS
from tests.presses import send, upload
from tests.samples import cross_out, lesson_text, load_lesson, workbook, zipped

HIDDEN = (INPUTS / "hidden.xlsx").read_bytes()
# Rows 4 and 5 are to be hidden, and so are columns C and D.
ROWS = [
    ["name", "legs", "private", "grade", "home"],
    ["ant", 6, "yes", "A", "soil"],
    ["bee", 6, "no", "B", "hive"],
    ["camel", 4, "no", "A", "desert"],
    ["dodo", 2, "yes", "B", "soil"],
    ["eel", 0, "yes", "A", "sea"],
    ["fox", 4, "no", "B", "soil"],
]
SHOWN = (["ant", "bee", "eel", "fox"], ["legs", "home"])


def xlsx(how="hidden"):
    def edit(book):
        sheet = book.active
        if how == "folded":
            sheet.row_dimensions.group(4, 5, hidden=True)
            sheet.column_dimensions.group("C", "D", hidden=True)
            return
        for line, letter in ((4, "C"), (5, "D")):
            if how == "hidden":
                sheet.row_dimensions[line].hidden = sheet.column_dimensions[letter].hidden = True
            else:
                sheet.row_dimensions[line].height = sheet.column_dimensions[letter].width = 0.01

    return workbook(ROWS, edit)


def xls(how):
    book = xlwt.Workbook()
    book.add_sheet("Empty")
    sheet = book.add_sheet("Animals")
    for line, row in enumerate(ROWS):
        for at, cell in enumerate(row):
            sheet.write(line, at, cell)
    for line, at in ((3, 2), (4, 3)):
        if how == "hidden":
            sheet.row(line).hidden = sheet.col(at).hidden = True
        else:
            sheet.row(line).height = sheet.col(at).width = 0
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(how):
    marks = {"folded": "", "narrow": 'table:style-name="none"'}.get(how, f'table:visibility="{how}"')

    def row(cells, marks=""):
        text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row {marks}>{''.join(map(text.format, cells))}</table:table-row>"

    def group(kind, inner):
        shows = "false" if how == "folded" else "true"
        return f'<table:table-{kind}-group table:display="{shows}">{inner}</table:table-{kind}-group>'

    two = '<table:table-column table:number-columns-repeated="2" {}/>'
    sheet = [
        two.format(""),
        group("column", two.format(marks)),
        *map(row, ROWS[:3]),
        group("row", row(ROWS[3], marks) + row(ROWS[4], marks)),
        *map(row, ROWS[5:]),
        '<table:table-row table:visibility="collapse" table:number-rows-repeated="1000000">'
        "<table:table-cell/></table:table-row>",
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = (
        f'<office:document-content {spaces}><office:automatic-styles><style:style style:name="none">'
        '<style:table-column-properties style:column-width="0cm"/></style:style></office:automatic-styles>'
        f'<office:body><office:spreadsheet><table:table table:name="Empty">{row([""])}</table:table>'
        f'<table:table table:name="Animals">{"".join(sheet)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def read(content, **options):
    found = read_bytes(content, ReadOptions(**options))
    return (found.table.names, [*found.table.columns]), " ".join(found.remarks.doubts + found.remarks.notes)


def held(deck):
    return [card.name for card in deck], [column.name for column in deck.columns]


@pytest.fixture
def data(tmp_path, monkeypatch, write):
    monkeypatch.setenv(DATA, str(tmp_path))
    write("decks/zoo.xlsx", xlsx())
    return tmp_path


def test_a_hidden_row_is_no_card_and_a_hidden_column_no_rule_card(write, tmp_path):
    said = "\n".join(report(str(write("a.xlsx", HIDDEN)), tmp_path, {}))
    assert said.startswith("Deck: 12 cards")
    assert "Hidden in the workbook, and so left out: column C and row 14." in said
    assert "private" not in said
    assert "withdrawn" not in said


@pytest.mark.parametrize(
    ("kind", "how"),
    [
        *((xlsx, how) for how in ("hidden", "folded", "narrow")),
        *((xls, how) for how in ("hidden", "narrow")),
        *((ods, how) for how in ("collapse", "filter", "folded", "narrow")),
    ],
)
def test_every_way_of_hiding(kind, how):
    found, said = read(kind(how))
    assert found == SHOWN
    assert "left out: columns C, D and rows 4, 5." in said


def test_the_option_brings_back_all_or_some():
    assert read(xlsx(), hidden=True)[0] == ([row[0] for row in ROWS[1:]], ROWS[0][1:])
    found, said = read(xlsx(), hidden=["d", 5])
    assert found == (["ant", "bee", "dodo", "eel", "fox"], ["legs", "grade", "home"])
    assert "but kept: column D and row 5." in said


def test_a_hidden_row_leaves_no_gap_that_makes_the_first_word_a_title():
    content = workbook(
        [["ant"], ["bee"], ["cat"], ["dog"]], lambda book: book.active.row_dimensions.group(2, hidden=True)
    )
    assert read(content)[0][0] == ["ant", "cat", "dog"]


def test_a_hidden_row_that_is_named_as_the_header_is_read():
    content = workbook(ROWS, lambda book: book.active.row_dimensions.group(1, hidden=True))
    assert read(content, header=1)[0] == ([row[0] for row in ROWS[1:]], ROWS[0][1:])


def test_a_hidden_sheet_is_read_only_if_it_is_asked_for():
    def hide(book, *shown):
        book.active.sheet_state, book.active = "hidden", book.create_sheet("Class")
        for row in shown:
            book.active.append(row)

    found, said = read(workbook(ROWS, lambda book: hide(book, ["name"], ["ox"])))
    assert (found[0], said) == (["ox"], "Hidden sheets are not read: “Sheet”.")
    with pytest.raises(ikyd.IkydError, match="all of its cells are hidden"):
        read(workbook(ROWS, hide))
    assert len(read(workbook(ROWS, hide), sheet="Sheet")[0][0]) == 6


@pytest.mark.parametrize(
    ("notes", "cards", "columns"),
    [
        ('rules = [{ rule = "legs > 2" }]', [], []),
        ('rules = [{ rule = "private" }]', [], ["private"]),
        ('rules = [{ rule = "home = desert" }, { rule = "grade = A" }]', ["camel"], ["grade"]),
        ('[look]\ncaption = "{name} {grade}"', [], ["grade"]),
        ('[read.columns]\nprivate = "skip"', [], []),
        ('columns.grade.also = ["mark"]', [], ["grade"]),
        ('columns.home.words.sea = ["desert", "dodo"]', [], []),
        ('[columns.home]\nalso = ["dodo"]\nwords.desert = ["where the dodo is"]', ["camel"], []),
    ],
)
def test_a_deck_keeps_only_what_its_own_file_uses(data, write, notes, cards, columns):
    write("decks/zoo.deck.toml", f"format = 1\n{notes}")
    found = held(Library(data).deck("zoo"))
    assert [*map(set, found)] == [{*SHOWN[0], *cards}, {*SHOWN[1], *columns}]


def test_a_mistake_beside_a_hidden_column_is_the_one_that_is_named(data, write):
    write("decks/zoo.deck.toml", 'format = 1\nrules = [{ rule = "private" }, { rule = "lges > 2" }]')
    with pytest.raises(ikyd.IkydError, match="Did you mean “legs”"):
        Library(data).deck("zoo")


def test_a_lesson_keeps_what_it_names_and_no_more_leaves_with_it(data, write):
    text = lesson_text(cross_out("dodo"), deck="zoo", rules=["grade = B", "legs > 2"], secret="grade = B")
    write("lessons/mine.toml", text)
    needed = (["ant", "bee", "dodo", "eel", "fox"], ["legs", "grade", "home"])
    assert (held(load_lesson("mine").deck), held(Library(data).deck("zoo"))) == (needed, SHOWN)

    maker, library = ikyd.make(), Library(data)
    sent = maker._presenter.screen.act("send", "lesson:mine").content
    published = data_files(chosen(["mine", "zoo", "rings"], library), library)
    assert b"dodo" in sent
    for content in (sent, *(one for name, one in published.items() if "zoo" in name or "mine" in name)):
        assert (b"legs" in content, b"private" in content, b"camel" in content) == (True, False, False)
    send(maker, "delete:deck:zoo", "confirm")
    assert held(load_lesson("mine").deck) == needed


@pytest.mark.parametrize("is_wanted", [False, True])
def test_the_maker_saves_hidden_cells_only_if_the_teacher_asks_for_them(data, is_wanted):
    maker = upload(ikyd.make(), "mine.xlsx", HIDDEN)
    assert "left out: column C and row 14" in send(maker).text
    if is_wanted:
        send(maker, "hidden:" + send(maker).select_one("[data-do=hidden]")["data-value"])
    send(maker, "stage:rules", "save")
    saved = (data / "decks/mine.deck.toml").read_text("utf-8")
    assert ("private" in saved, "withdrawn" in saved) == (is_wanted, is_wanted)


def test_without_calamine_only_workbooks_are_refused(data, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ikyd.IkydError, match=r"zoo\.xlsx: ikyd can’t read workbooks .* “CSV UTF-8”"):
        ikyd.load_deck("zoo")
    maker = upload(ikyd.make(), "mine.xlsx", HIDDEN)
    assert "save it as “CSV UTF-8”" in send(maker).select_one("[role=alert]").text
    assert "2 cards" in send(upload(maker, "mine.csv", b"name,legs\nant,6\nox,4\n")).text
