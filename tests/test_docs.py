"""The examples in the README and in docs/ are run."""

import re
import shlex
from pathlib import Path
from typing import get_args

import nbformat
import pytest
from babel.messages.extract import extract_from_dir
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.common.settings import DATA
from ikyd.common.tex.typesetting import checked
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.grids.explaining.words import kind_name
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.puzzles.grids.levels import GRID_LEVELS
from ikyd.teaching.scenes.logic.argument_scene import LOGIC_STEPS
from ikyd.teaching.steps import AnyStep
from tests.samples import library, load_lesson

ROOT = Path(__file__).parents[1]
PAGES_WITH_PYTHON = ("python", "notebooks", "deduction", "grids", "rules", "logic", "logic-lessons")


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(page))
    assert found
    return found


@pytest.mark.parametrize(
    "page",
    ["README.md", *(f"docs/{name}.md" for name in PAGES_WITH_PYTHON)],
)
def test_python_examples_print_what_their_comments_say(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in examples(page, "python"):
        exec(code, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^print\(.*  # (.*)", code)


def test_the_example_deck_and_lesson(write):
    write("animals.csv", examples("docs/decks.md", "csv")[0])
    deck = ikyd.load_deck(write("animals.deck.toml", examples("docs/decks.md", "toml")[0]))
    assert str(deck.rules[0]) == "The card can fly."
    packed = ikyd.load_deck(write("packed.deck.toml", examples("docs/decks.md", "toml")[1]))
    assert [packed.rules[0].fits(name) for name in ("bee", "frog", "yeti")] == [True, False, None]
    start, with_tex, on_a_grid, more_steps = examples("docs/lessons.md", "toml")
    assert load_lesson(write("grid.toml", on_a_grid)).puzzle.remaining.count == 36
    lesson = load_lesson(write("mine.toml", f"{start}\n{with_tex}\n{more_steps}"))
    assert (len(lesson.steps), advice(lesson)) == (7, [])
    assert walk(lesson)[-1].question.help == "You could start: The other 2 fell because…"
    assert walk(lesson)[-1].answer == "Blue cat 1 does not fit, so “Cats” had to go."


def test_the_example_of_deduction(write):
    lesson = load_lesson(write("mine.toml", examples("docs/deduction.md", "toml")[0]))
    assert ([one.answer for one in walk(lesson)[1:]], advice(lesson)) == (
        ["Can’t tell yet", "Ann: dog, Bo: fish, Cy: cat"],
        [],
    )


def test_the_example_lessons_in_logic(write):
    lessons = [load_lesson(write("mine.toml", text)) for text in examples("docs/logic-lessons.md", "toml")]
    assert [remark for lesson in lessons for remark in advice(lesson)] == []
    keys = {lesson.source.title: [one.key for one in walk(lesson)] for lesson in lessons}
    assert keys["Wet streets"][2:] == [("invalid",), ("none",)]
    assert keys["Not both"] == [("FTTT",), ("yes",), ("p → q",)]
    assert keys["Cats and pets"][1] == ("invalid",)
    assert walk(lessons[-1])[-1].after.solution.name == "3 of hearts"


def test_each_sign_of_a_formula_means_what_its_row_says():
    table = text_of("docs/logic.md").partition("| Means |")[2].partition("\n\n")[0]
    rows = [re.findall(r"`(.+?)`", row.replace(r"\|", "|")) for row in table.splitlines()[2:]]
    columns = ["FT", "TFFF", "TTTF", "FTTF", "TFTT", "TFFT"]
    for signs, column in zip(rows, columns, strict=True):
        for sign in signs:
            formula = f"{sign} p" if column == "FT" else f"p {sign} q"
            values = ikyd.truth_table(formula).to_frame()[formula]
            assert (sign, "".join("T" if value else "F" for value in values)) == (sign, column)


def test_each_example_of_all_some_and_none_is_read_as_its_row_says():
    forms = {
        "All": ("all", True),
        "None": ("all", False),
        "Some": ("some", True),
        "Some are not": ("some", False),
    }
    rows = dict(rows_under("docs/logic.md", "Writing a sentence"))
    assert forms.keys() < rows.keys()
    for form, sentences in rows.items():
        for sentence in sentences.split("; "):
            read = ikyd.argument([], sentence).conclusion
            if form in forms:
                assert (sentence, (read.quantity, read.is_affirmative)) == (sentence, forms[form])


def test_each_example_of_tex_is_typeset():
    *rows, _environments = rows_under("docs/lessons.md", "Mathematics")
    sources = [source for _kind, cell in rows for source in cell.split("`, `")]
    assert len(sources) == 10
    assert all(checked(f"${source}$").words for source in sources)


def rows_under(page, heading):
    """Returns the cells of the first table under a heading, without its header."""
    table = re.search(r"(?m)(^\|.*\n)+", text_of(page).partition(f"# {heading}\n")[2])[0]
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


def test_each_example_of_a_grids_clue_means_what_its_english_is_read_as():
    lists = "person: Ann, Bo, Cy, Di\npet: cat, dog, fish, hen\nage: 7, 8, 9, 10\nseat: 1, 2, 3, 4\n"
    rows = rows_under("docs/grids.md", "Write a clue")
    assert len(rows) > 10
    for english, rule in rows:
        read = ikyd.read_puzzle(f"{lists}\n1. {english}").suspects
        written = ikyd.suspects(read.grid).told(rule)
        assert (english, read.follows(rule), read.count) == (english, True, written.count)


def test_the_tables_of_a_grids_hints_and_levels_are_true():
    assert [row[:2] for row in rows_under("docs/grids.md", "Hints")] == [
        [str(kind.value), kind_name(kind)] for kind in StepKind
    ]
    assert rows_under("docs/grids.md", "Endless grids") == [
        [str(number), level.about, str(level.categories + 1), str(level.size), kind_name(level.hardest)]
        for number, level in GRID_LEVELS.items()
    ]


def test_the_example_commands(write, tmp_path, monkeypatch):
    write("animals.csv", examples("docs/decks.md", "csv")[0])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(DATA, str(tmp_path))
    for line in "".join(examples("docs/printing.md", "sh") + examples("docs/making.md", "sh")).splitlines():
        assert CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False).exit_code == 0
    assert {path.stem for path in tmp_path.glob("*.pdf")} == {"lesson", "cards", "validity", "animals"}
    assert load_lesson("legs").puzzle.secret.text == "legs >= 4"


def test_the_table_of_the_course_is_true():
    rows = re.findall(r"(?m)^\| (\d+)\S+ \| (.*) \| `(.*)` \| (\d+) ", text_of("docs/course.md"))
    assert rows == [
        (str(cover.ages[0]), cover.title, name, str(cover.minutes))
        for name, cover in library().listings.items()
    ]


def names_in(page):
    return set(re.findall(r"`([a-z -]+)[`:]", text_of(page)))


def test_every_kind_of_step_and_every_blank_is_described():
    kinds = [form.__struct_config__.tag for form in get_args(AnyStep)]
    scenes = [ikyd.load_lesson(name)._lesson.puzzle for name in ("cross-it-out", "who-is-it")]
    blanks = {name for scene in scenes for name in scene.blanks(scene, is_strict=False)}
    assert len(blanks) == 18
    assert {*kinds, *blanks} - {*LOGIC_STEPS} <= names_in("docs/lessons.md")
    argument = ikyd.load_lesson("does-it-follow")._lesson.puzzle
    own_blanks = argument.blanks(argument, is_strict=False).keys() - blanks
    assert {*LOGIC_STEPS, *own_blanks} <= names_in("docs/logic-lessons.md")


def test_the_index_lists_every_notebook_and_each_lessons_length():
    index = nbformat.read(ROOT / "notebooks/index.ipynb", 4).cells[0].source
    listed = set(re.findall(r"\]\((.*?)\.ipynb\)", index))
    assert listed == {path.stem for path in ROOT.glob("notebooks/*.ipynb")} - {"index"}
    for name, cover in library().listings.items():
        line = re.search(rf"\[(.*)\]\({name}\.ipynb\) \(.*?(\d+) minutes\)", index)
        assert line.groups() == (cover.title, str(cover.minutes))


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", text_of(target).lower())
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_the_example_rules(deck):
    table = text_of("docs/rules.md").partition("## Forms")[2].partition("\n## ")[0]
    rules = [text for row in re.findall(r"(?m)^\|.*\|(.*)\|$", table) for text in re.findall(r"`(.*?)`", row)]
    assert len([deck.rule(text) for text in rules]) > 15


def test_the_example_functions_of_a_word(deck):
    section = text_of("docs/rules.md").partition("## Words")[2].partition("\n## ")[0]
    assert len([deck.rule(text) for text in re.findall(r"(?m)`([^`]*)` \|$", section)]) == 5


def test_wording_can_be_extracted_for_translation():
    methods = [("**.py", "python"), ("drawing/templates/**.j2", "jinja2")]
    found = extract_from_dir(ROOT / "ikyd", methods, {"**.j2": {"silent": "false"}})
    assert {"Read aloud", "That is it!", "Look again: {rules} must go."} <= {one[2] for one in found}
