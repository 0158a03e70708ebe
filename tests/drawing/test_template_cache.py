"""A compiled template is kept for the next process, and is never the cause of a stale page or an error."""

import sys

import pytest
from jinja2 import DictLoader, Environment

from ikyd.drawing.template_cache import TemplateCache


@pytest.fixture
def draw(tmp_path, monkeypatch):
    """Draws a template as a new process would. Jinja applies a filter to a constant as it compiles."""
    monkeypatch.setattr(sys, "dont_write_bytecode", False)

    def draw(shout, text="a"):
        loader = DictLoader({"page": f"{{{{ '{text}' | shout }}}}"})
        environment = Environment(loader=loader, bytecode_cache=TemplateCache(tmp_path))
        environment.filters["shout"] = shout
        return environment.get_template("page").render()

    return draw


def test_a_template_is_compiled_again_only_when_it_or_the_code_beside_it_changes(draw, write):
    assert [draw(str.upper), draw(str.lower), draw(str.lower, "b")] == ["A", "A", "b"]
    write("filters.py", "changed")
    assert draw(str.upper, "b") == "B"


def test_a_damaged_file_is_replaced(draw, tmp_path):
    draw(str.upper)
    (kept,) = tmp_path.glob("__pycache__/*")
    whole = kept.read_bytes()
    for size in range(0, len(whole), 20):
        kept.write_bytes(whole[:size])
        assert draw(str.lower) == "a"
    assert draw(str.upper) == "a"


def test_with_nowhere_to_keep_it_a_template_is_still_drawn(draw, write):
    write("__pycache__", "a file in the way")
    assert [draw(str.upper), draw(str.lower)] == ["A", "a"]
