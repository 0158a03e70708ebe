"""The notebooks' exercises have right solutions for any seed, name slips, and work with nbgrader."""

import csv
import math
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import ikyd
from ikyd.teaching.exercises.catalog import SETS
from tests.remake_notebooks import student_copy

ROOT = Path(__file__).parents[2]


def solved(name, seed):
    """Runs a solution's answers and checks, and gives the marks and the names that it defined."""
    names, marks = {"ikyd": ikyd, "math": math, "seed": seed}, []
    for cell in nbformat.read(ROOT / "solutions" / f"{name}.ipynb", 4).cells:
        if cell.metadata.get("nbgrader", {}).get("grade"):
            marks.append(eval(cell.source, names))
        elif "nbgrader" in cell.metadata or '.given["' in cell.source:
            exec(cell.source, names)
    return marks, names


@pytest.mark.parametrize("name", SETS)
def test_the_solutions_are_right_for_every_seed_and_the_seed_varies_the_tasks(name):
    seeds = [0, 1, "Zoë", "20261225", ""]
    for seed in seeds:
        marks, _names = solved(name, seed)
        assert [repr(mark) for mark in marks] == ["1"] * 4, (seed, [*map(str, marks)])
    tasks = [[(one.task, one.clues) for one in ikyd.exercises(name, seed)] for seed in (0, 0, 1)]
    assert repr(tasks[0]) == repr(tasks[1]) != repr(tasks[2])


@pytest.fixture(scope="module")
def solution():
    return {key: value for name in SETS for key, value in solved(name, 1)[1].items()}


def normalized(weights):
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


SLIPS = [
    ("counting", lambda s: math.prod(s["counting"].given["sizes"].values()), "counts the days"),
    ("counting", lambda s: s["how_many"] - 1, "One rule is missing"),
    ("counting", lambda s: "many", "A number is wanted"),
    ("finding", lambda s: lambda days: days[0], "refuses one of them"),
    ("finding", lambda s: lambda days: {}, "too general"),
    ("finding", lambda s: lambda days: 1 / 0, "stopped with ZeroDivisionError"),
    ("finding", lambda s: lambda days: None, "returned nothing"),
    ("finding", lambda s: {"sky": "sunny"}, "the function itself"),
    ("predicting", lambda s: lambda one, many, day: s["predict"](one, many[:1], day), "the survivors vote"),
    ("predicting", lambda s: lambda one, many, day: True, 'Return "yes"'),
    ("repairing", lambda s: "sky = sunny", "says otherwise of this clue"),
    ("repairing", lambda s: "sky = suny", "Did you mean “sunny”"),
    ("repairing", lambda s: "name contains sunny", "own features"),
    ("repairing", lambda s: "sky = sunny or air = warm or wind = light or water = cool", "4 conditions"),
    ("drawing", lambda s: lambda draws, hat: len(draws) / len(hat), "added them"),
    ("drawing", lambda s: lambda draws, hat: len(hat) ** -len(draws), "is not in that hat"),
    ("drawing", lambda s: lambda draws, hat: s["likelihood"](set(draws), hat), "comes twice"),
    ("weighing", lambda s: lambda draws, hats, prior: dict.fromkeys(hats, 0.1), "add up to 1"),
    (
        "weighing",
        lambda s: lambda draws, hats, prior: s["posterior"](draws, hats, dict.fromkeys(hats, 1)),
        "out the prior",
    ),
    (
        "weighing",
        lambda s: (
            lambda draws, hats, prior: normalized({n: prior[n] * (set(draws) <= hats[n]) for n in hats})
        ),
        "sizes",
    ),
    ("betting", lambda s: 100 * s["chance"], "from 0 to 1"),
    ("betting", lambda s: 1, "Every survivor has a say"),
    ("testing", lambda s: s["after"][s["testing"].given["rule"]], "answer for the hat"),
    (
        "filtering",
        lambda s: lambda rules, card, fits: [one for one in rules if one.fits(card)],
        "does not fit",
    ),
    ("measuring", lambda s: lambda yes, no: s["bits"](yes, no) * math.log(2), "natural logarithm"),
    (
        "measuring",
        lambda s: lambda yes, no: s["bits"](yes, no) + 0 * math.log2(no),
        "stopped with ValueError",
    ),
    ("choosing", lambda s: lambda rules, cards: cards[0], "Better is"),
    ("judging", lambda s: range(1, 61), "did not win game"),
    ("judging", lambda s: s["lucky"][1:], "won more games"),
    ("judging", lambda s: [0], "no game 0"),
    ("judging", lambda s: None, "No answer yet"),
]


@pytest.mark.parametrize(("exercise", "answer", "told"), SLIPS, ids=[f"{one[0]}: {one[2]}" for one in SLIPS])
def test_a_slip_is_named_and_scores_nothing(solution, exercise, answer, told):
    mark = solution[exercise].check(answer(solution))
    assert told in str(mark)
    assert (bool(mark), repr(mark)) == (False, "0")


def test_a_students_answer_stays_text_in_the_feedback(solution):
    assert "&lt;b&gt;" in solution["counting"].check("<b>")._repr_html_()


def test_the_count_is_the_engines():
    counting = ikyd.exercises("version-spaces", 3)[0]
    sizes = counting.given["sizes"]
    days = pd.DataFrame(product(*(list("abcdefg"[:size]) for size in sizes.values())), columns=list(sizes))
    assert counting.check(len(ikyd.conjunctions(ikyd.load_deck(days))))


@pytest.mark.parametrize("name", SETS)
def test_the_students_copy_is_the_solution_without_its_answers(name):
    copy = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    for cell in copy.cells:
        cell.update({"outputs": [], "execution_count": None} if cell.cell_type == "code" else {})
    assert copy == student_copy(ROOT / "solutions" / f"{name}.ipynb")
    assert sum("Your answer goes here" in cell.source for cell in copy.cells) == 4
    assert not any("SOLUTION" in cell.source for cell in copy.cells)


@pytest.mark.slow
def test_nbgrader_marks_handed_in_notebooks(tmp_path, monkeypatch):
    """Each student hands in the kit's own copy. Ada has answered everything, and Bo one exercise of four."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def nbgrader(*arguments):
        subprocess.run(["nbgrader", *arguments], cwd=tmp_path, check=True)

    for name in SETS:
        (source := tmp_path / "source" / name).mkdir(parents=True)
        solutions = nbformat.read(shutil.copy(ROOT / "solutions" / f"{name}.ipynb", source), 4).cells
        for student, answers in {"ada": 4, "bo": 1}.items() if name == "size-principle" else [("ada", 4)]:
            notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
            pairs = zip(notebook.cells, solutions, strict=True)
            for cell, answer in [pair for pair in pairs if "SOLUTION" in pair[1].source][:answers]:
                cell.source = answer.source
            for cell in notebook.cells:
                cell.source = cell.source.replace('"your name"', f'"{student}"')
            (folder := tmp_path / "submitted" / student / name).mkdir(parents=True)
            nbformat.write(notebook, folder / f"{name}.ipynb")
    nbgrader("generate_assignment", "*")
    nbgrader("autograde", "*")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        scores = {(row["student_id"], row["assignment"]): float(row["score"]) for row in csv.DictReader(file)}
    assert {key: score for key, score in scores.items() if score} == {
        **{("ada", name): 4 for name in SETS},
        ("bo", "size-principle"): 1,
    }
