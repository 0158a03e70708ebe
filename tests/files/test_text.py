"""A text file reads alike whatever ends its lines."""

import pytest

from ikyd.files.text import read_text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_a_blank_line_is_kept_whatever_ends_the_lines(end, write):
    assert read_text(write("a.toml", f"one{end}{end}two{end}".encode())) == "one\n\ntwo\n"
