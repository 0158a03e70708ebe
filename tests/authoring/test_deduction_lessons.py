"""A deduction lesson can be written in Python, and its author's mistakes are named."""

import pandas as pd
import pytest

import ikyd
from tests.deductions import MONSTERS, WORLDS
from tests.samples import lesson_text, load_lesson


@pytest.mark.parametrize(
    ("settings", "step", "message"),
    [
        (
            {},
            {"kind": "rule-out", "clue": "horns", "text": "It has horns."},
            "step 1: “It has horns.” is false of the secret",
        ),
        ({}, {"kind": "cross-out", "card": "Zug"}, "step 1: “cross-out” is about a secret rule"),
        ({}, {"kind": "tell", "text": "Hi", "clues": ["Zug"]}, "give it in “told”"),
        ({}, {"kind": "solve", "told": ["horns"]}, "its clues leave 12"),
        ({}, {"kind": "follows", "claim": "horns", "suppose": "eyes > 3"}, "clue 1 can’t be true"),
        (
            {},
            {"kind": "multiple-choice", "prompt": "?", "options": ["cat", "dog"], "answer": "cats"},
            "Did you mean “cat”",
        ),
        ({}, {"kind": "selection", "sides": {"a": ["x"]}, "rule": "a = x"}, "needs two names"),
        ({"secret": "Bixx"}, {"kind": "solve"}, "Did you mean “Bix”"),
        ({"secret": "eyes = 1"}, {"kind": "solve"}, "it fits 8"),
        ({"suspects": ["Zug", "Pip"]}, {"kind": "solve"}, "“Bix” is not among the suspects"),
        ({"rules": ["horns"]}, {"kind": "solve"}, "take out “rules”"),
        ({"worlds": {"columns": {"a": [1]}}}, {"kind": "solve"}, "but not both"),
        ({"deck": None}, {"kind": "solve"}, "“deck” is missing"),
        (
            {"suspects": None, "secret": "horns"},
            {"kind": "follows", "claim": "horns"},
            "needs “suspects” or “worlds”",
        ),
    ],
)
def test_an_authors_mistake_is_named(write, settings, step, message):
    usual = {"deck": "monsters", "rules": None, "suspects": "all", "secret": "Bix"}
    with pytest.raises(ikyd.IkydError, match=message):
        load_lesson(write("a.toml", lesson_text(step, **usual | settings)))


@pytest.mark.parametrize(
    ("start", "secret", "kinds"),
    [
        (WORLDS.told("ann = dog").told("bo = cat", holds=False), "ann = dog and bo = fish", ["solve"]),
        (WORLDS.told("ann = dog"), "ann = dog and bo = fish", ["tell", "rule-out", "tell"]),
        (
            ikyd.suspects(ikyd.load_deck(pd.DataFrame({"name": [*"abcd"], "legs": [2, 4, 6, 8]}))),
            "c",
            ["rule-out"] * 2 + ["tell"],
        ),
    ],
)
def test_a_lesson_from_python_is_drafted_saved_and_loaded(tmp_path, start, secret, kinds):
    ikyd.Lesson(start, secret).save(tmp_path / "mine.toml")
    again = ikyd.load_lesson(tmp_path / "mine.toml")
    assert ([step.kind for step in again.steps], len(again.start)) == (kinds, len(start.deck))
    assert "Work it out" in again._repr_html_()


def test_a_clue_that_goes_against_the_secret_is_refused():
    with pytest.raises(ikyd.IkydError, match="goes against the secret"):
        ikyd.Lesson(MONSTERS.told("horns"), "Bix")
