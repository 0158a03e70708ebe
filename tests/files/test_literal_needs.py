"""Files that were written for a release's reading of a table mean the same, and their work is still found.

Every digest here was worked out by the release's own code.
"""

# ruff: noqa: RUF001 (one rule is in full-width letters)

import shutil

import pytest

from ikyd.classroom.kinds.copies import Copies, Wanted
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.common.errors import IkydError
from ikyd.files.decks import packed, read_deck, source_of, unpacked
from ikyd.maker.project import Project
from ikyd.maker.project_decks import BuiltDeck
from ikyd.screens.work_keys import key_for_start
from ikyd.teaching.lessons.loading import read_lesson
from ikyd.teaching.library import Library
from tests.files.tables.reading import INPUTS


def table_in(data, name):
    (data / "decks").mkdir(exist_ok=True)
    shutil.copy(INPUTS / f"{name}.csv", data / "decks")
    return data / "decks" / f"{name}.csv"


def deck_with(data, name, rule, more=""):
    path = table_in(data, name).with_suffix(".deck.toml")
    path.write_text(f"format = 1\n{more}\n[[rules]]\nrule = {rule!r}\n", encoding="utf-8")
    return read_deck(path)


def lesson_on(data, name, secret, *rules):
    table_in(data, name)
    (data / "lessons").mkdir()
    listed = f"rules = {[*rules]!r}\n" if rules else ""
    text = f'format = 1\ntitle = "Mine"\ndeck = "{name}"\n{listed}secret = {secret!r}\n'
    path = data / "lessons" / "mine.toml"
    path.write_text(text + '[[steps]]\nkind = "tell"\ntext = "Look."\n', encoding="utf-8")
    return read_lesson(path, data)


@pytest.mark.parametrize(
    ("name", "rule", "fitting", "digests"),
    [
        ("units", 'boils = "100C"', "water", "91ae66d98eda49f0 cae86a845c2f dd1d06db"),
        ("rough-numbers", "radius = 3", "Ell Fay Ivy", "33cff0e1cf6b30fb 482e2da92c15 66d738d5"),
        ("chinese-serial", "甜 = 是", "1 3 4 8 10", "344f0344e21cd3d4 bf2fbda7ff96 c885f2ca"),
        ("full-stop", 'color = "green."', "frog parrot", "d4d5482aa3e589b6 590b8538854f fbb55d9b"),
        ("full-width", "color = ｇｒｅｅｎ", "frog", "8c0ed693889854a4 d3dc4a1914a2 e81978a8"),
    ],
)
def test_a_deck_file_in_the_old_spelling_is_just_as_it_was(tmp_path, name, rule, fitting, digests):
    deck = deck_with(tmp_path, name, rule)
    assert [card.name for card in deck if deck.rules[0].fits(card)] == fitting.split()
    assert f"{outline(deck)} {key_for_start(deck)} {exact_content(deck).digest[:8]}" == digests
    assert "literal = false" in source_of(deck).read.remarks.doubts[-1]


def test_the_option_settles_it_either_way(tmp_path):
    for setting, kind in (("true", "text"), ("false", "number")):
        deck = deck_with(tmp_path, "units", 'boils = "100C"', f"read.literal = {setting}")
        assert (deck.column("boils").kind, source_of(deck).read.remarks.doubts) == (kind, [])
        assert deck.rules[0].fits("water")
    with pytest.raises(IkydError, match="“hot” is not a number"):
        deck_with(tmp_path, "units", "boils > hot")


def test_any_other_deck_gets_its_units_and_keeps_its_keys_when_stored_or_opened_in_the_maker(tmp_path):
    deck = deck_with(tmp_path, "units", "height >= 30")
    for copy in (deck, unpacked(packed(deck)), BuiltDeck(Project.of_deck(deck)).deck()):
        assert copy.column("boils").unit == "°C"
        assert (outline(copy), key_for_start(copy)) == ("bd33dd0245af2b40", "cae86a845c2f")


@pytest.mark.parametrize(
    ("written", "released"),
    [
        (("units", 'boils = "100C"', 'boils = "100C"', "height >= 30"), "6656d6a759bff621"),
        (("units", "height >= 30", "height >= 30", "height < 20"), "02fc00120101eb50"),
        (("dates", 'died = "6/1/1870"'), "f28576dcd1bae715"),
    ],
)
def test_a_lesson_keeps_its_outline(tmp_path, written, released):
    assert outline(lesson_on(tmp_path, *written)) == released


def test_work_that_was_done_with_other_proposed_rule_cards_is_taken_in(tmp_path):
    lesson = lesson_on(tmp_path, "chinese-serial", "颜色 = 红")
    assert outline(lesson) != "8c1d0a75cd71a6c2"
    table_in(tmp_path, "dates")
    copies = Copies(Library(tmp_path))
    assert copies.lesson(Wanted("mine", "Mine", "8c1d0a75cd71a6c2")).title == "Mine"
    assert copies.deck(Wanted("line", "dates", "819200409d93c5e2")).name == "dates"
