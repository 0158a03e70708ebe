"""Decks and lessons that are not Unicode. The first release read every Western one here as it is spelled."""

import errno
import shutil
from pathlib import Path

import pytest

import ikyd
from ikyd.authoring.check_reports import report
from ikyd.common.settings import DATA
from ikyd.files.decks import read_deck
from ikyd.files.text import decoded
from ikyd.publishing.contents import chosen, data_files
from ikyd.teaching.lessons.loading import load_lesson
from ikyd.teaching.library import Library
from tests.samples import cross_out, workbook

SPANISH = ["niño", "perro", "gato", "casa", "árbol", "mesa"]
POLISH = ["żółw", "łabędź", "wąż", "słoń", "kot", "pies"]


def table(words, encoding="cp1252"):
    return ("name,n\n" + "".join(f"{word},{n}\n" for n, word in enumerate(words))).encode(encoding)


def lesson(card, encoding="utf-8", deck="words", prompt=""):
    text = f'format = 1\ntitle = "Mine"\ndeck = "{deck}"\nrules = ["n > 2", "n < 2"]\nsecret = "n > 2"\n'
    steps = "".join(f'{key} = "{value}"\n' for key, value in (cross_out(card) | {"prompt": prompt}).items())
    return f"{text}[[steps]]\n{steps}".encode(encoding)


def notes(rule, more="", encoding="utf-8"):
    return f"# Mine\nformat = 1\nrules = [{{ rule = '{rule}' }}]\n{more}".encode(encoding)


def names(deck):
    return [card.name for card in deck]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


STORED = {
    "a rule card": {"decks/words.deck.toml": notes("name = niño")},
    "one letter": {"decks/words.deck.toml": notes("name contains ñ")},
    "other options": {"decks/words.deck.toml": notes("name = niño", "[read]\npictures = false\n")},
    "a lesson's card": {"lessons/mine.toml": lesson("niño")},
    "a lesson's prose": {"lessons/mine.toml": lesson("gato", prompt="¿Es un niño?")},
    "a lesson in cp1252": {"lessons/mine.toml": lesson("niño", "cp1252", prompt="¡Mira! ¿Qué pasó aquí?")},
}


@pytest.mark.parametrize("files", STORED.values(), ids=STORED)
def test_the_encoding_is_written_down_once(files, write, tmp_path):
    assert "nińo" in decoded(write("decks/words.csv", table(SPANISH)).read_bytes())[0]
    for name, content in files.items():
        write(name, content)
    assert names(Library(tmp_path).deck("words")) == SPANISH
    written, after = (tmp_path / "decks/words.deck.toml").read_text("utf-8"), contents(tmp_path)
    assert 'encoding = "cp1252"' in written
    assert ("# Mine" in written) == ("decks/words.deck.toml" in files)
    assert after[tmp_path / "decks/words.csv"] == table(SPANISH)
    assert (Library(tmp_path).faults, contents(tmp_path)) == ([], after)
    shutil.rmtree(tmp_path / "lessons", ignore_errors=True)
    assert names(Library(tmp_path).deck("words")) == SPANISH


READERS = {
    "a class": lambda data: names(Library(data).lesson("mine").deck),
    "a game": lambda data: names(Library(data).deck("words")),
    "check": lambda data: report("words", data, {})[1],
    "a notebook": lambda data: names(ikyd.load_deck("words")),
    "a page": lambda data: b"".join(
        data_files(chosen(["mine"], Library(data)), Library(data)).values()
    ).decode(),
}


@pytest.mark.parametrize("can_write", [True, False])
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_has_it_even_where_nothing_can_be_written(
    reader, can_write, write, tmp_path, monkeypatch
):
    write("decks/words.csv", table(SPANISH))
    write("lessons/mine.toml", lesson("niño"))
    monkeypatch.setenv(DATA, str(tmp_path))
    before, opening = contents(tmp_path), Path.open

    def only_to_read(path, mode="r", *more, **options):
        if "r" not in mode:
            raise OSError(errno.EROFS, "Read-only file system")
        return opening(path, mode, *more, **options)

    if not can_write:
        monkeypatch.setattr(Path, "open", only_to_read)
    assert "niño" in READERS[reader](tmp_path)
    assert (contents(tmp_path) != before) == can_write


@pytest.mark.parametrize("deck_folder", ["sent", "data/decks"])
def test_a_lesson_by_its_path(deck_folder, write, tmp_path):
    write(f"{deck_folder}/words.csv", table(SPANISH))
    assert names(load_lesson(write("sent/mine.toml", lesson("niño")), tmp_path / "data").deck) == SPANISH


@pytest.mark.parametrize(
    ("file", "cards"),
    [
        ("niños.csv", table(SPANISH, "utf-8")),
        ("niños.csv", table(SPANISH, "cp850")),
        ("niños.xlsx", workbook([["name", "n"], *([word, n] for n, word in enumerate(SPANISH))])),
    ],
    ids=["utf-8", "cp850", "workbook"],
)
def test_a_misread_lesson_file_is_saved_as_unicode(file, cards, write, tmp_path):
    write(f"decks/{file}", cards)
    path = write("lessons/mine.toml", original := lesson("niño", "cp850", deck="niños"))
    assert "niño" not in decoded(original)[0]
    assert names(Library(tmp_path).lesson("mine").deck) == SPANISH
    assert path.read_bytes() == lesson("niño", deck="niños")
    assert path.with_name("mine.toml.original").read_bytes() == original


def test_a_value_that_has_other_words_shows_the_encoding(write):
    path = write(
        "words.csv", b"name,kind\n" + "".join(f"{n},{w}\n" for n, w in enumerate(SPANISH)).encode("cp1252")
    )
    assert "niño" not in decoded(path.read_bytes())[0]
    write("words.deck.toml", notes("kind = gato", '[columns.kind.words]\n"niño" = ["pequeño"]  # Small\n'))
    assert read_deck(path).column("kind").wording.words == {"niño": ("pequeño",)}
    assert '["pequeño"]  # Small' in path.with_name("words.deck.toml").read_text("utf-8")


@pytest.mark.parametrize("words", ['also = ["ê"]', 'words.1 = ["ê"]'])
def test_an_other_word_that_matches_by_chance_changes_no_encoding(words, write, tmp_path):
    path = write("words.csv", table(POLISH, "cp1250"))
    assert "ê" in path.read_bytes().decode("cp1252", "replace")
    write("words.deck.toml", notes("n > 2", f"[columns.n]\n{words}\n"))
    before = contents(tmp_path)
    assert (names(read_deck(path)), contents(tmp_path)) == (POLISH, before)


def test_a_misread_deck_file_is_saved_as_unicode(write):
    write("words.csv", table(SPANISH, "utf-8"))
    path = write("words.deck.toml", original := notes("name = niño", encoding="cp1252"))
    assert "niño" not in decoded(original)[0]
    assert read_deck(path).rules[0].fits(read_deck(path).card("niño"))
    assert path.read_bytes() == notes("name = niño")


@pytest.mark.parametrize(
    ("cards", "files", "first"),
    [
        (table(POLISH, "cp1250"), {"lessons/mine.toml": lesson("słoń")}, "żółw"),
        (table(POLISH, "cp1250"), {"lessons/mine.toml": lesson("kot", prompt="Voilà: ñ, ê")}, "żółw"),
        # The second release made its teacher spell it so.
        (table(SPANISH), {"lessons/mine.toml": lesson("nińo", prompt="Un niño, el niño")}, "nińo"),
        (table(SPANISH), {"decks/words.deck.toml": notes("n > 2", '[read]\nencoding = "cp1250"')}, "nińo"),
        (table(SPANISH), {"lessons/other.toml": lesson("niño", deck="another")}, "nińo"),
    ],
)
def test_files_that_agree_are_left_alone(cards, files, first, write, tmp_path):
    for name, content in {"decks/words.csv": cards, **files}.items():
        write(name, content)
    before, library = contents(tmp_path), Library(tmp_path)
    assert names(library.deck("words"))[0] == first
    assert "lessons/mine.toml" not in files or library.lesson("mine")
    assert contents(tmp_path) == before


def test_the_table_may_be_saved_as_utf_8_afterwards(write):
    path = write("words.deck.toml", notes("name = niño"))
    for encoding in ("cp1252", "utf-8-sig", "utf-8"):
        write("words.csv", table(SPANISH, encoding))
        assert names(read_deck(path)) == SPANISH
