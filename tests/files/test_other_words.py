"""A deck file gives other words for its columns and values, and they go wherever the deck goes."""

import json
import tomllib

import pytest
from msgspec import structs

import ikyd
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.classroom.store.works import Works
from ikyd.common.settings import DATA
from ikyd.files import other_words
from ikyd.files.card_facts import with_facts
from ikyd.files.deck_forms import FORMAT, DeckForm
from ikyd.files.decks import packed, unpacked
from ikyd.files.schema import as_form
from ikyd.files.writing import toml_over
from ikyd.publishing.contents import chosen, data_files
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.teaching.library import Library
from tests.classes import School
from tests.samples import cross_out, lesson_text, load_lesson

TABLE = "name,Legs,flies,home\nbee,6,yes,hive\nox,4,no,farm\nhen,2,no,farm\nbat,2,yes,cave\n"
WORDS = """
columns.legs = { also = ["feet"], words = { 2 = ["a pair"], 12 = ["a dozen"] } }
columns.flies.words = { yes = ["has wings"], no = ["walks"] }
columns.home.words = { Hive = ["wild"], cave = ["wild", "grotto"] }
"""
WANTED = {
    "Legs": (("feet",), {2: ("a pair",), 12: ("a dozen",)}),
    "flies": ((), {True: ("has wings",), False: ("walks",)}),
    "home": ((), {"hive": ("wild",), "cave": ("wild", "grotto")}),
}


@pytest.fixture
def zoo(write, tmp_path, monkeypatch):
    """Gives a function that loads the table with these lines in its deck file."""
    monkeypatch.setenv(DATA, str(tmp_path))
    write(
        "lessons/mine.toml",
        lesson_text(cross_out("bee"), deck="zoo", rules=["flies", "legs < 5"], secret="flies"),
    )

    def load(lines):
        write("decks/zoo.deck.toml", f"format = 1\n{lines}")
        return ikyd.load_deck(write("decks/zoo.csv", TABLE))

    return load


def words_in(deck):
    return {column.name: (column.wording.also, column.wording.words) for column in deck.columns}


def test_words_are_tidied_and_two_spellings_of_a_value_are_one(zoo):
    deck = zoo(
        'columns.flies.words = { yes = [" has  wings ", "flaps"], TRUE = ["Flaps", "soars"], no = [] }'
    )
    assert deck.column("flies").wording.words == {True: ("has wings", "flaps", "soars")}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            'home.also = "place"',
            "“columns”, “home”, “also”: it should be a list in square brackets, not text",
        ),
        (
            'legs.words.2 = ["pair"]\nhome.words = { farm = ["barn"], cave = "den", hive = "nest" }\n'
            'flies.words.yes = "flaps"',
            "“columns”, “home”, “words”, “cave”: it should be a list in square brackets, not text",
        ),
        ('home.words = ["den"]', "“home”, “words”: it should be a table of settings, not a list"),
        ("legs.words.2 = [2]", "“legs”, “words”, “2”, item 1: it should be text in quotes"),
        ('home.word.cave = ["den"]', "“home”: there is no setting “word”. Did you mean “words”"),
        ('home.words.caev = ["den"]', "“words”: “caev” is not a value of this column. Did you mean “cave”"),
        ('home.also = ["place", " "]', r"\[columns.home\]: “also”: One of the words is empty"),
        ('home.words.cave = ["\\u200b"]', "“words”, “cave”: One of the words is empty"),
        ('home.words.cave = ["den, grotto"]', "“den, grotto” has a comma"),
        ('home.words.cave = ["Farm"]', "“cave”: “Farm” is already another value"),
        ('legs.words.2 = ["3"]', "“3” is already another value"),
        ('flies.words.yes = ["false"]', "“false” is already another value"),
        ('flies.words = { yes = ["hops"], no = ["Hops"] }', "“hops” can’t mean both yes and no"),
        ('name.words.ox = ["bull"]', "not for the cards’ names"),
        (f'home.also = ["{"x" * 61}"]', "longer than 60 letters"),
        (
            f"home.also = {json.dumps([f'{n:08}' for n in range(181)])}",
            "no room for the words from “00000180”",
        ),
        (f"home.also = {json.dumps(['x'] * 5001)}", "may have 5,000 other words, and this is 5,001"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_entry_is_named(zoo, lines, message):
    with pytest.raises(ikyd.IkydError, match=rf"zoo\.deck\.toml: .*{message}"):
        zoo(f"[columns]\n{lines}")


def test_the_longest_list_fits_in_one_request_of_the_makers():
    assert len("199:0123456789ab:") + other_words.LONGEST_LIST <= MAX_LENGTH


def test_they_go_wherever_the_deck_goes(zoo, tmp_path, write):
    deck, lesson, library = zoo(WORDS), load_lesson("mine"), Library(tmp_path)
    copies = [deck, lesson.deck, unpacked(packed(deck)), unpacked(with_facts(deck, deck.rules))]
    assert copies[-1].cards[0].face.lists_facts

    for name, content in data_files(chosen(["mine", "zoo", "rings"], library), library).items():
        if name.endswith("mine.toml"):
            copies.append(load_lesson(write("page/mine.toml", content)).deck)
        elif "zoo" in name:
            copies.append(ikyd.load_deck(write("page/zoo.deck.toml", content)))

    school = School(tmp_path)
    school.join().press("open:mine")
    works = Works(Store(school.path))
    copies.append(works.lesson(works.where("1")[-1]).deck)
    assert [words_in(copy) for copy in copies] == [WANTED] * 7


def test_they_change_no_outline_and_no_sentence(zoo):
    def facts(deck):
        sentences = [str(rule) for rule in (*deck.rules, deck.rule("legs = 2"))]
        return outline(deck), outline(load_lesson("mine")), sentences, [card.face for card in deck]

    plain = zoo("")
    before = facts(plain)
    assert before[2][-1].endswith("has exactly 2 legs.")
    assert facts(zoo(WORDS)) == before
    worded = zoo(WORDS.replace("columns.legs", "columns.Legs"))
    assert exact_content(worded).digest == exact_content(plain).digest
    assert exact_content(worded).json != exact_content(plain).json


def test_a_deck_without_them_is_stored_without_a_trace_of_them(zoo):
    deck = zoo('rules = []\nread.pictures = false\ncolumns.home = { noun = "place", also = [], words = {} }')
    assert exact_content(deck).json == (
        '{"format":1,"look":{},"columns":{"home":{"noun":"place"}},"rules":[],"name":"zoo",'
        '"header":["Legs","flies","home"],"kinds":["number","yes/no","text"],"cards":[["bee","6","yes","hive"],'
        '["ox","4","no","farm"],["hen","2","no","farm"],["bat","2","yes","cave"]]}'
    )


@pytest.mark.parametrize(
    "lines",
    [
        '[columns.home.words]\ncave = ["den"]  # Mine\nfarm = ["barn"]',
        '[columns.home]\nwords.cave = ["den"]  # Mine\nwords.farm = ["barn"]',
        '[columns.home]\nwords = { cave = ["den"], farm = ["barn"] }  # Mine',
        '[columns]\nhome = { words = { cave = ["den"], farm = ["barn"] } }  # Mine',
    ],
)
def test_a_comment_stays_when_they_are_changed_and_a_value_is_renamed(lines):
    old = f"format = 1\n{lines}\n"
    form = as_form(tomllib.loads(old), DeckForm, FORMAT)
    words = {"big cave": ["den"], "farm": ["barn", 'the "yard"']}
    form.columns["home"] = structs.replace(form.columns["home"], also=["place"], words=words)
    new = toml_over(old.encode(), form, FORMAT).decode()
    assert as_form(tomllib.loads(new), DeckForm, FORMAT) == form
    assert "  # Mine\n" in new
    assert "removed" not in new
