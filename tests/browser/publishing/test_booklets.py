"""A published notebook's widgets are live in its prose, and a reader never loses their place."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.publishing.pages import ready, saved
from tests.servers import publish

pytestmark = pytest.mark.slow
WORDS = "Some words to read. " * 60
CELLS = [
    new_markdown_cell(f"# Week 1\n\n[Skip](#Part-two) or [read more](https://example.org/). {WORDS}"),
    new_markdown_cell("|" + " heading |" * 12 + "\n|" + "---|" * 12 + "\n|" + " 1 |" * 12),
    new_code_cell("import ikyd\nikyd.lesson('cross-it-out')"),
    new_markdown_cell(f"## Part two\n\n{WORDS}"),
    new_code_cell("ikyd.lesson('a-no-is-a-clue')"),
    new_markdown_cell(WORDS),
]
# This stops the click once the page has had it, so that nothing outside is asked for.
TARGET = """link => {
  addEventListener("click", event => event.preventDefault(), { once: true });
  link.click();
  return link.target;
}"""


def test_on_a_phone_two_lessons_are_worked_on_apart_and_handed_in_together(student, tmp_path):
    nbformat.write(new_notebook(cells=CELLS), tmp_path / "week.ipynb")
    publish(tmp_path / "week.ipynb", "--out", tmp_path / "week.html", "--data", tmp_path)
    pupil = ready(student("phone", offline=True), (tmp_path / "week.html").as_uri()).turn_to(1)
    page = pupil.page
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.get_by_role("link", name="read more").evaluate(TARGET) == "_blank"
    page.get_by_role("link", name="Skip").click()
    expect(page.get_by_role("heading", name="Part two")).to_be_in_viewport()
    assert "#" not in page.url

    pupil.go()
    pupil.turn_to(0).go()
    pupil.go()
    pupil.press("Start again")
    pupil.key("Escape")
    pupil.press("Hand in")
    pupil.turn_to().sees("Hand in your work")
    place = page.evaluate("scrollY")
    works = json.loads(saved(pupil, "Save my file", tmp_path).read_text())["works"]
    assert sorted(work["activity"] for work in works) == ["a-no-is-a-clue", "cross-it-out"]
    pupil.press("Close")
    assert page.evaluate("scrollY") == place > 0
    expect(pupil.turn_to(0).button("Hand in")).to_be_focused()

    ready(pupil).turn_to(0).sees("Step 3 of")
    pupil.turn_to(1).sees("Step 2 of")
    assert pupil.serious_findings() == []
