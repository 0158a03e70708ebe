"""An author's commands, `ikyd new` and `ikyd check`, say what they made and how they read each file."""

import subprocess

import pandas as pd

import ikyd
from tests.files.tables.reading import INPUTS, deck
from tests.samples import ANIMALS, lesson_text, load_lesson, workbook
from tests.servers import IKYD, command


def test_a_secret_is_never_swapped_for_its_twin(tmp_path):
    command = [
        "new",
        "lesson",
        "--deck",
        INPUTS / "twin-secret.csv",
        "--secret",
        "flies",
        "--out",
        tmp_path / "a.toml",
    ]
    subprocess.run([*IKYD, *command], check=True, capture_output=True)
    lesson = load_lesson(tmp_path / "a.toml")
    assert lesson.puzzle.secret.text == "flies"
    assert "legs = 2" not in [rule.text for rule in lesson.listed_rules]
    frame = deck("twin-secret.csv").to_frame()
    larger = ikyd.load_deck(pd.concat([frame] * 4).reset_index(drop=True), literal=True)
    assert "flies" not in [rule.text for rule in larger.rules]
    line, rings = (
        ikyd.new_game(game, deck=larger, secret="flies", seed=1, **more).copy_of_match()
        for game, more in (("line", {}), ("rings", {"rings": 1}))
    )
    assert (line.game.secret.text, rings.game.secrets[0].text) == ("flies", "flies")


def test_the_command_makes_a_lesson_and_does_not_overwrite_it(write, tmp_path):
    def new(*more):
        command = [
            *IKYD,
            "new",
            "lesson",
            "--deck",
            write("a.xlsx", workbook(ANIMALS)),
            "--data",
            tmp_path,
            *more,
        ]
        return subprocess.run(command, input="1\n", capture_output=True, text=True, timeout=120)

    assert new("--title", "Fur", "--secret", "fur", "--rivals", "3", "--ages", "11-15").returncode == 0
    again = new("--title", "Fur")
    assert (again.returncode, "--force" in again.stderr) == (2, True)
    lesson = load_lesson(tmp_path / "lessons/fur.toml")
    assert (str(lesson.puzzle.secret), len(lesson.puzzle.remaining), lesson.ages) == (
        "The animal has fur.",
        4,
        (11, 15),
    )


def test_check_says_how_it_read_each_file(write):
    result = command("check", write("pets.csv", "name,legs\nbee,6\nyeti,?\n"), "a-no-is-a-clue")
    assert result.returncode == 0
    assert "“legs” (numbers): 6; 1 unknown cell" in result.stdout
    assert "6 of 8 rules left; answer: color = blue; character in (taco, pizza)" in result.stdout


def test_check_goes_on_past_a_broken_file(write):
    result = command("check", write("a.toml", lesson_text(secret="colr = pink")), "characters")
    assert result.returncode == 2
    assert result.stderr.endswith("there is no column “colr”. Did you mean “color”?\n")
    assert "72 cards and 60 rule cards" in result.stdout
