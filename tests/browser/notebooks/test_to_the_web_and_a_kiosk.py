"""A lecturer's own notebook goes from JupyterLab to a published page and a kiosk, with its words intact."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

import ikyd
from tests.browser.notebooks.jupyterlab import notebook_of
from tests.browser.notebooks.own_notebook import look_at, open_in_lab
from tests.browser.publishing.pages import ready, saved
from tests.servers import command, publish

PROSE = r"""# Which lakes bloom?

Dr Siân O’Neill wrote this. [Skip](#A-game) or [read more](https://example.org/).

A hypothesis $h \in \mathcal{H}$ survives if it fits every lake.

""" + "\n".join("|" + cell * 12 for cell in (" heading |", "---|", " 1 |"))
CELLS = (
    '''import pandas as pd, ikyd
from ikyd import steps
table = pd.DataFrame(
    [(f"Loch {letter}", at % 2 == 0, at % 3 == 0, 5 + 9 * at) for at, letter in enumerate("ABCDEFGHIJKL")],
    columns=["name", "farmland", "stocked", "depth (m)"])
deck = ikyd.load_deck(table, name="Lochs", noun="lake",
    columns={"farmland": {"yes": "drains farmland"},
             "stocked": {"yes": "is stocked with trout", "no": "has only wild fish"}},
    rules={"Run-off": "farmland", "Anglers": "stocked", "Shallows": "depth < 40"})
def vollenweider(card):
    """Vollenweider’s index"""
    return card["depth (m)"] < 30
start = ikyd.hypotheses(deck, [*deck.rules, vollenweider])
mine = ikyd.Lesson(start, "farmland", title="Why do lakes bloom?",
    steps=[steps.CrossOut("Loch E"), steps.Explain("Would fences *prevent* a bloom?")])''',
    'ikyd.stepper(start.yes("Loch C").no("Loch B"), predict=True, title="Warm-up & P")',
    "ikyd.lesson(mine)",
    'ikyd.play("line", deck=deck, seed=1, secret="Run-off", panel="list")',
)
IDEA = "Fences keep cattle out."
# This stops the click once the page has had it, so that nothing outside is asked for.
TARGET = """link => {
  addEventListener("click", event => event.preventDefault(), { once: true });
  link.click();
  return link.target;
}"""
STORED = """async () =>
  [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length, document.cookie]"""


def write_notebook(path):
    notebook = nbformat.read(notebook_of(path, *CELLS), as_version=4)
    notebook.cells.insert(0, new_markdown_cell(PROSE))
    notebook.cells.insert(-1, new_markdown_cell("## A game"))
    nbformat.write(notebook, path)
    return path


def turn_to(pupil, widget):
    """Turns to a widget, and not to a published page that holds it."""
    look_at(pupil, f".screen.{widget}")
    pupil.window.scroll_into_view_if_needed()


def read_and_answer(pupil):
    """Works through the notebook from its start, and finds the author's words all the way."""
    page = pupil.page
    expect(page.get_by_role("heading", name="Which lakes bloom?").last).to_be_visible()
    expect(page.get_by_text("Dr Siân O’Neill wrote this.").last).to_be_visible()
    formula = page.locator("p", has_text="survives if it fits every lake").locator(
        "[class^=tex], mjx-container"
    )
    expect(formula.first).to_be_visible()

    turn_to(pupil, "stepper")
    pupil.sees("Vollenweider’s index")
    pupil.press("Next")
    pupil.sees("Will this card fit?")
    expect(pupil.stage).to_contain_text("has only wild fish")
    pupil.do("expect:yes")
    pupil.sees("You said")

    turn_to(pupil, "lesson:not(.stepper)")
    pupil.sees("Why do lakes bloom?")
    pupil.sees("The lake is stocked with trout.")
    for title in ("Anglers", "Shallows", "Vollenweider’s index"):
        pupil.use(pupil.tile(title))
    pupil.press("Check", "Next")
    pupil.sees("Would fences prevent a bloom?")
    pupil.fill("Your idea", IDEA)
    pupil.go()

    turn_to(pupil, "game")
    pupil.press("Let’s play")
    pupil.sees("Run-off")


def do_homework_on_a_phone(pupil, folder):
    """Returns the file that is handed in. The reader never loses their place."""
    page = pupil.page
    read_and_answer(pupil)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.get_by_role("link", name="read more").evaluate(TARGET) == "_blank"
    page.get_by_role("link", name="Skip").click()
    expect(page.get_by_role("heading", name="A game")).to_be_in_viewport()
    assert "#" not in page.url

    pupil.turn_to(1).press("Start again")
    pupil.key("Escape")
    pupil.press("Hand in")
    pupil.turn_to().sees("Hand in your work")
    place = page.evaluate("scrollY")
    file = saved(pupil, "Save my file", folder)
    pupil.press("Close")
    assert page.evaluate("scrollY") == place > 0
    expect(pupil.turn_to(1).button("Hand in")).to_be_focused()

    ready(pupil).turn_to(0).sees("You said")
    pupil.turn_to(1).sees("Step 2 of 2")
    page.wait_for_function(f"scrollY === {place}")
    assert pupil.serious_findings() == []
    return file


def choose_the_notebook(visitor):
    visitor.turn_to().sees("The Loch Centre")
    visitor.press("Let’s find out")
    expect(visitor.window.locator(".kiosk-tile")).to_have_count(2)
    visitor.use(visitor.window.get_by_role("button", name="Which lakes bloom?"))


@pytest.mark.slow
def test_a_notebook_keeps_its_words_in_jupyterlab_on_the_web_and_in_a_kiosk(student, lab, tmp_path):
    server, folder = lab
    notebook = write_notebook(folder / "lakes.ipynb")
    open_in_lab(lecturer := student(), server, "lakes")
    read_and_answer(lecturer)
    lecturer.leave()

    publish(notebook, "--out", tmp_path / "week.html", "--data", tmp_path)
    pupil = ready(student("phone", offline=True), (tmp_path / "week.html").as_uri())
    file = do_homework_on_a_phone(pupil, tmp_path)
    pupil.leave()
    assert "1 of 1 files" in command("collect", file, "--data", tmp_path).stdout
    results = ikyd.results(tmp_path).to_csv()
    assert [words for words in ("Warm-up & P", "Why do lakes bloom?", IDEA) if words not in results] == []

    hall = tmp_path / "hall.html"
    publish(notebook, "who", "--kiosk", "--title", "The Loch Centre", "--out", hall, "--data", tmp_path)
    choose_the_notebook(visitor := ready(student(offline=True), hall.as_uri()))
    read_and_answer(visitor)
    visitor.turn_to().use(visitor.window.locator("[data-do=next-person]"))
    choose_the_notebook(visitor)
    visitor.turn_to(1).sees("Step 1 of 2")
    visitor.turn_to(2).sees("How to play")
    assert [words for words in (IDEA, "You said") if words in visitor.page.content()] == []
    assert visitor.page.evaluate(STORED) == [0, 0, 0, ""]
