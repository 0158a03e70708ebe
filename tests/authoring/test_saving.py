"""A deck that was made in Python is printed and saved, and a command that is given a notebook says so."""

import nbformat
import pandas as pd
import pypdfium2
import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app


@pytest.fixture
def deck():
    table = pd.DataFrame({"name": ["Ness", "Neagh"], "farmland": [False, True], "depth (m)": [227, 25]})
    wording = {"farmland": {"yes": "drains farmland"}}
    return ikyd.load_deck(table, noun="lake", columns=wording, rules={"Run-off": "farmland"})


def test_a_saved_deck_keeps_its_cards_and_its_words(deck, tmp_path):
    deck.save(tmp_path / "lakes.deck.toml")
    again = ikyd.load_deck(tmp_path / "lakes.deck.toml")
    assert again.to_frame().equals(deck.to_frame())
    assert [(rule.label, str(rule)) for rule in again.rules] == [("Run-off", "The lake drains farmland.")]
    with pytest.raises(ikyd.IkydError, match=r"must end in \.deck\.toml"):
        deck.save(tmp_path / "lakes.csv")


def test_a_deck_prints_the_parts_that_are_asked_for(deck, tmp_path):
    deck.print(tmp_path / "rules.pdf", "rules", paper="letter")
    (page,) = pypdfium2.PdfDocument(tmp_path / "rules.pdf")
    text = page.get_textpage().get_text_bounded()
    assert ("drains farmland" in text, "Neagh" in text) == (True, False)
    assert page.get_width() == 612
    with pytest.raises(ikyd.IkydError, match=r"^part: there is no “key”"):
        deck.print(tmp_path / "key.pdf", ["key"])


@pytest.mark.parametrize("command", ["check", "print --out x.pdf", "new lesson --deck", "roster --class A"])
def test_a_command_that_takes_no_notebook_says_what_to_do_with_one(command, tmp_path):
    nbformat.write(nbformat.v4.new_notebook(), path := tmp_path / "week1.ipynb")
    result = CliRunner().invoke(app, [*command.split(), str(path), "--data", str(tmp_path)])
    assert result.exit_code
    assert "week1.ipynb: it is a notebook. “ikyd publish”" in f"{result.output}{result.exception}"


def test_collect_and_lab_say_what_they_take_in_place_of_a_notebook(tmp_path):
    nbformat.write(nbformat.v4.new_notebook(), path := tmp_path / "week1.ipynb")
    collected = CliRunner().invoke(app, ["collect", str(path), "--data", str(tmp_path)])
    assert "it is a notebook. Ask for the file" in collected.output
    assert "open it in JupyterLab" in str(
        CliRunner().invoke(app, ["lab", str(path), "--copy-only"]).exception
    )


def test_a_notebook_is_no_lesson_file(tmp_path):
    nbformat.write(nbformat.v4.new_notebook(), path := tmp_path / "week1.ipynb")
    with pytest.raises(ikyd.IkydError, match="it is a notebook"):
        ikyd.load_lesson(path)
