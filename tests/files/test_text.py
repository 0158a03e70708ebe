"""The files that come with ikyd are read as UTF-8, with no guess. Any other file's encoding is chardet's."""

import chardet
import pytest

from ikyd.files.paths import BUILT_IN, our_files
from ikyd.files.text import read_text

SHIPPED = [*BUILT_IN.glob("decks/*"), *BUILT_IN.glob("lessons/*"), BUILT_IN / "notebooks/home.ipynb"]


@pytest.fixture
def guessed(monkeypatch):
    """Returns the list of contents that chardet has been asked about."""
    asked, detect = [], chardet.detect
    monkeypatch.setattr(chardet, "detect", lambda data, **rest: asked.append(data) or detect(data, **rest))
    return asked


def test_every_deck_and_lesson_of_ours_is_named_and_is_read_with_no_guess(guessed):
    assert sorted(our_files()) == sorted(SHIPPED)
    for path in SHIPPED:
        assert read_text(path) == path.read_text("utf-8"), path
    assert guessed == []


def test_a_copy_is_guessed_at_only_once_it_has_changed(guessed, write):
    text = (BUILT_IN / "lessons/if-then.toml").read_text("utf-8")
    assert read_text(write("lessons/if-then.toml", (BUILT_IN / "lessons/if-then.toml").read_bytes())) == text
    assert guessed == []
    assert read_text(write("lessons/if-then.toml", text.encode("utf-16"))) == text
    assert len(guessed) == 1


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_a_blank_line_is_kept_whatever_ends_the_lines(end, write):
    assert read_text(write("a.toml", f"one{end}{end}two{end}".encode())) == "one\n\ntwo\n"
