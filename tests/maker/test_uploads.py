"""Every file that a teacher gives the maker is used, or is named to them. None has its letters guessed at."""

from pathlib import Path

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.files import photos
from ikyd.maker.spellings import spellings
from tests.presses import send, stage, upload
from tests.samples import lesson_text, load_lesson, photo, zipped

SHORT = (Path(__file__).parents[1] / "files/inputs/short-cp1252.csv").read_bytes()
PHOTOS = [photo(size=(40, 30), seed=n) for n in range(4)]
KEPT = [photos.photo_of(one).jpeg for one in PHOTOS]
TREES = b"name,tall\noak,y\nelm,n\nash,y\n"


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    return ikyd.make()


def together(maker, *files):
    for name, data in files:
        upload(maker, name, data, len(files))
    return maker


def told(maker):
    return [line.text for line in send(maker).select(".notices [role=alert], .report li")]


def saved_photos(maker, deck):
    """Saves the deck, and returns which of the photos each card has."""
    send(maker, "stage:rules", "save")
    cards = [card for card in ikyd.load_deck(deck) if card.face.photo]
    return {card.name: KEPT.index(card.face.photo.partition(",")[2]) for card in cards}


def spell(maker, words):
    (button,) = (one for one in send(maker).select("[data-do=spelling]") if one.text.startswith(words))
    return send(maker, f"spelling:{button.get('data-value', '')}")


@pytest.mark.parametrize("way", ["zipped", "together", "separately"])
def test_pictures_of_one_name_each_become_a_card(maker, way, tmp_path):
    if way == "zipped":
        files = {f"Kid {n}/Week 3/leaf.jpg": one for n, one in enumerate(PHOTOS)}
        upload(maker, "my pictures.zip", zipped(files))
    for one in () if way == "zipped" else PHOTOS:
        upload(maker, "leaf.jpg", one, 4 if way == "together" else 1)
    assert ["Both are kept" in line for line in told(maker)] == [True] * 3
    assert saved_photos(maker, "my-pictures") == {"leaf": 0, "leaf (2)": 1, "leaf (3)": 2, "leaf (4)": 3}
    assert "Kid" not in (tmp_path / "decks/my-pictures.deck.toml").read_text("utf-8")


@pytest.mark.parametrize(("second", "kept_as"), [("oak.jpg", "oak (2).jpg"), ("Oak.png", "Oak.png")])
def test_a_second_picture_for_a_card_waits_and_replaces_nothing(maker, second, kept_as):
    upload(upload(upload(maker, "trees.csv", TREES), "oak.jpg", PHOTOS[0]), second, PHOTOS[1])
    assert "1 picture matches no card" in send(maker).text
    send(maker, f"picture:1:{kept_as}")
    assert saved_photos(maker, "trees") == {"oak": 0, "elm": 1}


def test_the_very_same_picture_is_kept_once(maker):
    upload(maker, "a.zip", zipped({"a/oak.jpg": PHOTOS[0], "b/oak.jpg": PHOTOS[0]}))
    assert told(maker) == ["b/oak.jpg: this very picture is in the deck already."]
    assert "1 card." in send(maker).text


def test_a_table_tells_pictures_apart_by_their_folders(maker):
    table = "name,picture,tall\noak,C:\\pics\\oak\\1.jpg,y\nelm,elm/1.jpg,n\nash,1.jpg,y\nyew,elm/1.jpg,n\n"
    files = {"t.csv": table, "all/oak/1.jpg": PHOTOS[0], "all/elm/1.jpg": PHOTOS[1], "1.jpg": PHOTOS[2]}
    upload(maker, "trees.zip", zipped(files))
    assert saved_photos(maker, "trees") == {"oak": 0, "elm": 1, "ash": 2, "yew": 1}


def test_a_picture_that_could_be_either_cards_goes_to_neither(maker):
    upload(upload(maker, "trees.csv", b"name,picture\noak,oak/1.jpg\nelm,elm/1.jpg\n"), "1.jpg", PHOTOS[0])
    assert "1 picture matches no card" in send(maker).text


@pytest.mark.parametrize("is_zipped", [True, False])
def test_each_file_that_is_not_used_is_named(maker, is_zipped):
    files = {"a.csv": TREES, "b.csv": TREES, "c.toml": b"x", "d.docx": b"x", "e.pdf": b"x", "f.jpg": b"x"}
    files["oak.jpg"] = PHOTOS[0]
    if is_zipped:
        upload(maker, "a.zip", zipped(files | {"g.txt": "Notes", "h.zip": b"x"}))
    else:
        together(maker, *files.items())
    unused = ["b.csv", "c.toml", "d.docx", "e.pdf", "f.jpg", *(["g.txt", "h.zip"] if is_zipped else [])]
    assert sorted(line.partition(":")[0] for line in told(maker)) == unused
    assert saved_photos(maker, "a") == {"oak": 0}


def test_a_table_that_comes_with_more_pictures_is_named(maker):
    upload(upload(maker, "trees.csv", TREES), "more.zip", zipped({"b.csv": TREES, "elm.jpg": PHOTOS[1]}))
    assert [line[:23] for line in told(maker)] == ["b.csv: it was not used,"]
    assert saved_photos(maker, "trees") == {"elm": 1}


def test_refusals_of_one_name_all_show(maker):
    upload(maker, "a.zip", zipped({f"{n}/x/oak.jpg": b"x" for n in range(5)} | {"oak.jpg": PHOTOS[0]}))
    for _file in range(2):
        maker._presenter.handle({"do": "upload", "value": "0:31000000:2:/a.jpg", "turn": ""}, [b"x"])
    names = [line.partition(":")[0] for line in told(maker)]
    assert names == [*(f"{n}/x/oak.jpg" for n in range(5)), "a.jpg", "a.jpg"]


def test_each_picture_past_the_limit_is_named(maker, monkeypatch):
    monkeypatch.setattr("ikyd.screens.maker.cards.MOST_PHOTOS", 1)
    upload(maker, "a.zip", zipped({f"{n}.jpg": one for n, one in enumerate(PHOTOS)}))
    assert [line.partition(":")[0] for line in told(maker)] == ["1.jpg", "2.jpg", "3.jpg"]


def test_lessons_that_each_need_an_answer_are_asked_about_in_turn(maker):
    def lessons(idea):
        return [(f"{name}.toml", lesson_text(title=name, idea=idea).encode()) for name in ("one", "two")]

    assert send(together(maker, *lessons("Old"))).text.count("is now on the home page") == 2
    assert "Replace the lesson “one”?" in send(together(maker, *lessons("New"))).text
    assert "Replace the lesson “two”?" in send(maker, "confirm").text
    send(maker, "confirm")
    assert [load_lesson(name).idea for name in ("one", "two")] == ["New", "New"]


@pytest.mark.parametrize("word", ["niño", "nińo"])
def test_the_teacher_says_which_spelling_is_right_and_the_answer_is_kept(maker, word):
    page = send(upload(maker, "words.csv", SHORT), "lesson-on:shapes")
    assert stage(page) == "start"
    assert [one.text[:4] for one in page.select(".dialog > .spellings button")] == ["nińo", "niño"]
    assert "is not UTF-8" not in spell(maker, f"{word}, árbol").text
    send(ikyd.make(), "header:1", "stage:rules", "save")
    assert ikyd.load_deck("words").cards[0].name == word


def test_pictures_wait_for_the_spelling(maker):
    maker._presenter.screen.receive("words.zip", zipped({"a.csv": SHORT, "niño.jpg": PHOTOS[2]}))
    send(maker, "redraw")
    spell(maker, "niño, árbol")
    assert saved_photos(maker, "words") == {"niño": 2}


def test_a_colleagues_lesson_is_asked_about_too_and_may_be_left_out(maker):
    text = lesson_text(title="TITLE").replace("TITLE", "El niño").encode("cp1252")
    spell(upload(maker, "mine.toml", text), "Leave this file out")
    assert [line[:26] for line in told(maker)] == ["mine.toml: it was not used"]
    spell(upload(maker, "mine.toml", text), "niño")
    assert load_lesson("mine").title == "El niño"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("café,árbol,crème", "cp1252"),
        ("żółw,wąż,słoń", "cp1250"),
        ("Bär,Löwe", "mac_roman"),
        ("kuş,dağ,köpek", "cp1254"),
        ("кошка,собака", "cp1251"),
        ("ねこ,いぬ,ソース", "cp932"),
    ],
)
def test_just_one_choice_is_spelled_right_and_it_reads_the_whole_file(text, encoding):
    data = f"name,{text}\n".encode(encoding)
    choices = spellings(data).items()
    (right,) = (name for name, words in choices if {*words.split(", ")} <= {*text.split(",")})
    assert data.decode(right) == f"name,{text}\n"
    assert spellings(text.encode()) == spellings(text.encode("utf-16")) == {}
