"""Work on the second release's practice grids opens whole, though their codes now stand for other puzzles.

The files in second/grids were made by that release, and must never be made again from a later one.
"""

import json
from hashlib import sha256
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.classroom.kinds import released_grids
from ikyd.classroom.kinds.released_grids import released_grid
from ikyd.classroom.practice_levels import level_histories
from ikyd.classroom.session import Session
from ikyd.classroom.store.digests import outline
from ikyd.cli import app
from ikyd.common.settings import DATA
from ikyd.publishing.contents import chosen, migration_files
from ikyd.teaching.lessons.checking import walk
from tests.classes import School
from tests.page_browser import Browser, give
from tests.presses import send, solving_presses
from tests.release.stored import SECOND, lay_out

GRIDS = SECOND / "grids"
OLD_CLUE = "Whoever has the banana does not have the dog."


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path / "data"))
    return lay_out("grids/data", tmp_path / "data")


def check_half_done(screen):
    """The student had crossed Ann’s cat and ticked Bo’s fish."""
    board = screen.innermost._draft
    names = {
        tuple(board.grid.items[item].name for item in box): mark for box, mark in board.sheet.own.items()
    }
    assert names == {("Ann", "cat"): False, ("Bo", "fish"): True}
    assert screen.innermost.title == "Puzzle G2KXM"


def solve(device, school, code):
    (walked,) = walk(school.library.lesson(f"practice/{code}"))
    left = walked.after.remaining
    return device.press(*solving_presses(left, walked.after.solution), "check", "next")


def test_every_mark_is_as_it_was(data):
    released = pd.read_csv(GRIDS / "results.csv", dtype=str, keep_default_na=False)
    assert ikyd.results(data)[[*released]].to_csv(index=False) == released.to_csv(index=False)


def test_a_half_done_grid_goes_on_and_then_says_that_its_code_has_changed(data):
    school = School(data)
    student = school.roster.students(1)[1]
    for presses in ([], ["home", "type:G2KXM", "coded"]):
        device = school.device(student).press(*presses)
        assert OLD_CLUE in device.text
        check_half_done(device.presenter.screen)
    assert released_grid("G2KXM").takeaway == "This is an old puzzle. Its code now gives a different one."


@pytest.mark.slow
def test_a_page_and_a_notebook_go_on_too(data, tmp_path, monkeypatch):
    browser = Browser(tmp_path / "browser", School(data).library)
    lay_out("grids/page", browser.folder / "work-released")
    check_half_done(browser.open("tool/practice").presenter.screen)
    (notebook := lay_out("grids/notebook", tmp_path / "notebooks") / "mine.ipynb").touch()
    monkeypatch.setenv("JPY_SESSION_NAME", str(notebook))
    home = ikyd.home()
    assert OLD_CLUE in send(home, "my-work").text
    check_half_done(home._presenter.screen)


@pytest.mark.slow
def test_a_level_stays_and_an_old_code_is_a_new_puzzle(data):
    school = School(data)
    top, slipped = school.roster.students(1)

    def level(student):
        return level_histories(Session(school.roster.store, student))["G"].level

    assert (level(top), level(slipped)) == (3, 1)
    for student, code in ((top, "G3DDD"), (slipped, "G1KXM")):
        device = school.device(student).press(
            "home", "open:tool/practice", "home", "open:tool/practice", f"type:{code}", "coded"
        )
        assert f"Logic grid {code}" in device.text
        solve(device, school, code)
    assert (level(top), level(slipped)) == (4, 2)
    results = ikyd.results(data)
    assert results[results.activity.str.endswith("G3DDD")][["activity", "attempt"]].to_numpy().tolist() == [
        ["Puzzle G3DDD", 1],
        ["Logic grid G3DDD", 1],
    ]


def test_a_handed_in_file_is_marked_against_the_puzzles_as_they_were(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    done = CliRunner().invoke(app, ["collect", str(GRIDS / "handed-in")], catch_exceptions=False)
    assert "Left out" not in done.output
    expected = [["Puzzle G1BBB", "right"], ["Puzzle G3ZZZ", "right"], ["Puzzle G2MND", "wrong"]]
    for table in (ikyd.results(tmp_path), ikyd.read_answers(GRIDS / "handed-in")):
        assert table[["activity", "mark"]].to_numpy().tolist() == expected


@pytest.mark.parametrize("name", ["practice", "who"])
def test_a_page_with_practice_has_what_it_needs_to_take_such_a_file_back(school, tmp_path, monkeypatch, name):
    """The table is read from where a page would have it. A page with no practice does without."""
    root, page = Path(ikyd.__file__).parents[1], tmp_path / "page"
    for path, content in migration_files(chosen([name], school.library)).items():
        (page / path).parent.mkdir(parents=True)
        (page / path).write_bytes(content)
    monkeypatch.setattr(released_grids, "TABLE", page / "app" / released_grids.TABLE.relative_to(root))
    released_grids._lines.cache_clear()
    pupil = Browser(tmp_path / "browser", school.library).open("tool/practice", "game/who")
    give(pupil, (GRIDS / "handed-in/Di.json").read_bytes())
    assert ("Your work is back." in pupil.text) == (name == "practice")


@pytest.mark.slow
def test_codes_from_all_through_the_table_have_their_released_outlines():
    released = json.loads((GRIDS / "outlines.json").read_bytes())
    assert {code: outline(released_grid(code)) for code in released} == released
    table = released_grids.TABLE
    assert sha256(table.read_bytes()).hexdigest().startswith("8a8505b6aa2cba64")
    assert released_grid("G4BBB") is None
