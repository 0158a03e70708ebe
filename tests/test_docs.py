"""The examples in the README and in docs/ are run."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

import ikyd
from ikyd.files.lessons import load_lesson

ROOT = Path(__file__).parents[1]


def examples(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_python_examples_print_what_their_comments_say(page, capsys):
    for code in examples(page, "python"):
        exec(code, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^print\(.*  # (.*)", code)


def test_the_example_deck_and_lesson(write):
    write("animals.csv", examples("docs/decks.md", "csv")[0])
    deck = ikyd.load_deck(write("animals.deck.toml", examples("docs/decks.md", "toml")[0]))
    assert str(deck.rules[0]) == "The card can fly."
    assert len(load_lesson(write("mine.toml", examples("docs/lessons.md", "toml")[0])).steps) == 5


def test_the_example_rules(deck):
    table = (
        (ROOT / "docs/rules.md").read_text(encoding="utf-8").partition("## Forms")[2].partition("\n## ")[0]
    )
    rules = [text for row in re.findall(r"(?m)^\|.*\|(.*)\|$", table) for text in re.findall(r"`(.*?)`", row)]
    assert len([deck.rule(text) for text in rules]) > 15


def test_the_example_functions_of_a_word(deck):
    section = (
        (ROOT / "docs/rules.md").read_text(encoding="utf-8").partition("## Words")[2].partition("\n## ")[0]
    )
    assert len([deck.rule(text) for text in re.findall(r"(?m)`([^`]*)` \|$", section)]) == 5


def test_wording_can_be_extracted_for_translation():
    methods = [("**.py", "python"), ("drawing/templates/**.j2", "jinja2")]
    found = extract_from_dir(ROOT / "ikyd", methods, {"**.j2": {"silent": "false"}})
    assert {"Read aloud", "That is it!", "Look again: {rules} must go."} <= {one[2] for one in found}
