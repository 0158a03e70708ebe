"""Clues and open cells read well in a notebook, and are still plain lists, tuples and NA to a program."""

import json
import pickle

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from IPython.lib.pretty import pretty

import ikyd
from ikyd.files.paths import BUILT_IN

GRID = ikyd.suspects(ikyd.grid({"person": ["Ann", "Bo", "Cy"], "age": [7, 8, 9]}))
WORLDS = ikyd.suspects(ikyd.combinations({"sky": ["rainy", "sunny"], "path": ["wet", "dry"]}))


def drawn(value, selector):
    return [one.text for one in BeautifulSoup(value._repr_html_(), "html.parser").select(selector)]


@pytest.mark.parametrize(
    ("start", "idle", "rule"),
    [(GRID, "age(Bo) > 7", "age(Ann) = 8"), (WORLDS, "path = wet", "sky = rainy")],
    ids=["grid", "worlds"],
)
def test_clues_are_shown_by_number_and_their_words_stay_text(start, idle, rule):
    left = start.told(idle, text="One.").told(rule, text="<b>Two</b>.")
    assert left.because(rule) == [left.clues[1]]
    assert left.clues == (left.clues[0], left.clues[1])
    assert drawn(left.clues, "li") == ["1 One.", "2 <b>Two</b>."]
    assert str(left.clues) == "Clue 1: One.\nClue 2: <b>Two</b>."
    for value in (left.because(rule), left.clues[1]):
        assert (drawn(value, "li"), pretty(value)) == (["2 <b>Two</b>."], "Clue 2: <b>Two</b>.")
    assert drawn(left.told(f"not {rule}", text="Three.").conflict(), "li") == ["2 <b>Two</b>.", "3 Three."]
    assert drawn(start.clues, "p") == ["No clues."]


def test_an_open_cell_is_shown_as_a_question_mark_and_is_still_na():
    solution = GRID.told("age(Ann) = 8").solution()
    for frame in (solution, solution[["age"]].head(), pickle.loads(pickle.dumps(solution))):
        assert drawn(frame, "td") == ["8", "?", "?"]
        assert "NA" not in pretty(frame)
        assert (frame.loc["Bo", "age"] is pd.NA, frame["age"].dtype) == (True, "Int64")


def test_a_world_that_is_left_has_a_blank_reason_and_no_clue_is_cut_short():
    words = "The sky has been rainy ever since the curtains were shut this morning."
    frame = WORLDS.told("sky = rainy", text=words).to_frame()
    assert drawn(frame[["removed_by"]], "td") == ["", "", words, words]
    assert frame["reason"].isna().tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    "name",
    [
        "who-is-it",
        "fill-the-grid",
        "whoever-is-older",
        "if-then",
        "knights-and-knaves",
        "the-midnight-trombone",
    ],
)
def test_a_deduction_notebook_shows_no_raw_value(name):
    cells = json.loads((BUILT_IN / "notebooks" / f"{name}.ipynb").read_text("utf-8"))["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    shown = "".join("".join(one.get("text") or one["data"]["text/plain"]) for one in outputs)
    assert [raw for raw in ("<Clue", "<NA>", "None", " at 0x") if raw in shown] == []
