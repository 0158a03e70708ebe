"""A notebook's code can follow a widget, and the widget leaves a picture in its output."""

import re
import subprocess
import sys

import ipywidgets
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

import ikyd
from ikyd import steps
from tests.presses import send
from tests.samples import FOUR_RULES


def lesson_with(deck, secret):
    asked = [steps.CrossOut("pink cat 3"), steps.Explain("Why?"), steps.StateRule()]
    return ikyd.lesson(ikyd.Lesson(ikyd.hypotheses(deck, FOUR_RULES), secret, title="Mine", steps=asked))


def test_a_lessons_traits_lag_as_its_panel_does(deck):
    shown, heard = lesson_with(deck, "character = cat"), []
    shown.observe(lambda change: heard.append((change.name, len(shown.hypotheses))), ["step", "answers"])
    send(shown, "cross:color = pink")
    assert (heard, len(shown.hypotheses), shown.answers.empty) == ([], 4, True)
    send(shown, "check", "next", "type:=1+1", "check")
    assert heard == [("answers", 3), ("step", 3), ("answers", 3)]
    assert shown.answers[["step", "kind", "mark", "first_answer"]].to_numpy().tolist() == [
        [1, "cross-out", "wrong", "Pink"],
        [2, "explain", "written", "=1+1"],
    ]


def test_setting_a_lessons_step_skips_without_answering(deck):
    shown = lesson_with(deck, "character = cat")
    shown.step = 2
    assert ("What is the secret rule?" in send(shown).text, shown.answers.empty) == (True, True)


def test_nothing_synced_or_pictured_depends_on_the_secret(deck):
    def told(shown):
        send(shown, "cross:color = blue", "check", "next")
        shown.set_state({"step": 2, "frame": {}})
        state = shown.get_state()
        return (
            state["frame"],
            sorted(state),
            re.sub(r"picture-of-\d+", "", shown._repr_mimebundle_()[0]["text/html"]),
        )

    one, other = (told(lesson_with(deck, secret)) for secret in ("character = cat", "color = pink"))
    assert one == other
    assert {"step", "hypotheses", "answers", "value"}.isdisjoint(one[1])


def test_a_games_turn_hypotheses_and_answers():
    game, slider = ikyd.play("line", seed=7), ipywidgets.IntSlider()
    ipywidgets.link((slider, "value"), (game, "turn"))
    before = len(game.hypotheses), len(game.answers)
    send(game, "close", "card:green taco 2", "play")
    assert (slider.value, len(game.hypotheses) < before[0], len(game.answers)) == (1, True, before[1] + 1)
    assert game.answers.equals(game.review())
    with pytest.raises(ikyd.IkydError, match="turn can be read and observed, but not set"):
        game.turn = 5
    assert [len(seen.space.rules) for seen in ikyd.play("rings", rings=3).hypotheses] == [24] * 3
    assert ikyd.play("line", keeper="person").hypotheses is None


def test_the_explorer_is_an_argument_of_interact(deck):
    explorer, counts = ikyd.explore(ikyd.hypotheses(deck, FOUR_RULES)), []
    ipywidgets.interactive(lambda seen: counts.append(len(seen)), seen=explorer)
    send(explorer, "card:pink cat 3", "yes", "card:green goat 5", "no", "undo:1")
    assert (counts, explorer.step) == ([4, 3, 2, 3], 1)
    assert explorer.answers.to_numpy().tolist() == [[1, "pink cat 3", True, 3]]


def test_pandas_is_imported_only_for_whoever_asks_for_a_table():
    code = "import ikyd, sys; ikyd.lesson('cross-it-out').step = 3; print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_each_widget_leaves_a_picture_that_keeps_up():
    sources = [
        "import ikyd, ipywidgets as w; seen = ikyd.hypotheses(ikyd.load_deck('numbers')).yes('4')",
        "walk = ikyd.stepper(seen); walk",
        "w.VBox([w.IntSlider(), w.HBox([ikyd.play('rings'), ikyd.explore()])])",
        "w.VBox([w.IntSlider()])",
        "walk.step = 1",
    ]
    notebook = NotebookClient(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    ).execute()
    pages = [
        BeautifulSoup("".join(output.data.get("text/html", "") for output in cell.outputs), "html.parser")
        for cell in notebook.cells
    ]
    assert [[title.text for title in page.select("header h2")] for page in pages] == [
        [], ["Clue 1 of 1"], ["Things in Rings", "Explorer"], [], [],
    ]  # fmt: skip
    assert {image["src"][:5] for page in pages for image in page.select("img")} == {"data:"}
    assert [len(cell.outputs) for cell in notebook.cells] == [0, 2, 3, 1, 0]
