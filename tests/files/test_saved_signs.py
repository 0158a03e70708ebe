"""A lesson on logic means the same however it was saved, or else is refused for its encoding."""

import pytest

import ikyd

LESSON = """format = 1
title = "Wet streets"
[argument]
premises = ["p -> q", "¬q"]
conclusion = "¬p"
[[steps]]
kind = "valid"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sign_is_read_as_it_was_typed(encoding, write):
    argument = ikyd.load_lesson(write("wet.toml", LESSON.encode(encoding)))._lesson.source.argument
    assert [*argument.premises, argument.conclusion] == ["p -> q", "¬q", "¬p"]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp932"])
def test_a_sign_is_never_taken_for_a_letter(encoding, write):
    with pytest.raises(ikyd.IkydError, match=r"may be a misread sign, such as ¬\. Save it as UTF-8"):
        ikyd.load_lesson(write("wet.toml", LESSON.encode(encoding)))
