"""The library joins a teacher's lessons to the built-in ones, and reads each only when it must."""

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.teaching import library as library_module
from ikyd.teaching.library import Library
from tests.samples import EVERY_KIND, lesson_text, library


def test_a_student_is_not_told_the_path_of_a_broken_deck(write, tmp_path):
    write("decks/pets.deck.toml", "?")
    told = []
    with pytest.raises(ikyd.IkydError, match="Ask your teacher") as refusal:
        Library(tmp_path, told.append).deck("pets")
    assert (str(tmp_path) in str(refusal.value), str(tmp_path) in told[0]) == (False, True)


def test_a_lesson_is_read_once_a_large_one_only_when_opened_and_again_only_for_its_own_files(
    write, tmp_path, monkeypatch
):
    read, real = [], library_module.read_lesson
    monkeypatch.setattr(
        library_module, "read_lesson", lambda path, *rest: read.append(path.stem) or real(path, *rest)
    )
    write("decks/pets.csv", "name,legs\nbee,6\nox,4\n")
    pets = {"deck": "pets", "rules": ["legs = 6", "legs = 4"], "secret": "legs = 6"}
    write("lessons/small.toml", lesson_text(EVERY_KIND[0], **pets))
    write("lessons/large.toml", lesson_text(rules="conjunctions"))
    write("lessons/wrong.toml", lesson_text(rules="conjunctions", secret="number is odd"))
    kept = Library(tmp_path)
    assert ({"small", "large", "wrong"} <= kept.listings.keys(), read) == (True, ["small"])
    large = kept.lesson("large")
    assert (kept.lesson("wrong"), "wrong" in kept.listings, len(kept.faults)) == (None, False, 1)
    write("decks/pets.csv", "name,legs\nbee,6\nox,4\nemu,2\n")
    assert (kept.lesson("large"), len(kept.lesson("small").deck)) == (large, 3)
    assert read == ["small", "large", "wrong", "small"]


def test_a_teachers_own_lessons_join_the_built_in_ones(write, tmp_path, monkeypatch):
    write("lessons/mine.toml", lesson_text())
    write("lessons/cross-it-out.toml", lesson_text(title="Changed", order=1))
    write("lessons/broken.toml", "?")
    monkeypatch.setenv(DATA, str(tmp_path))
    kept = library()
    lessons, (fault,) = [*map(kept.lesson, kept.listings)], kept.faults
    assert (lessons[0].title, lessons[1].name, lessons[-1].name) == ("Changed", "a-no-is-a-clue", "mine")
    assert "broken.toml" in str(fault)
