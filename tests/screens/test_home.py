"""The home page offers the course by strand and age, and keeps each student's place."""

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.rules.logic.form import ArgumentForm
from ikyd.screens.registry import ACTIVITIES
from ikyd.screens.shelves import strand_of
from ikyd.steps import Explain, SameMeaning, Tell
from ikyd.teaching.lessons.lesson_form import LessonForm
from tests.classes import TO_THE_END, School
from tests.presses import send
from tests.samples import EVERY_KIND, lesson_text


def test_home_keeps_a_lesson_that_was_left_and_counts_broken_ones(write, tmp_path, monkeypatch, capfd):
    write("lessons/broken.toml", lesson_text(secret="number = 6"))
    monkeypatch.setenv(DATA, str(tmp_path))
    window = ikyd.home()
    home = send(window, "open:cross-it-out", "next", "home").text
    assert "Go on" in home
    assert "1 lesson file has a mistake" in home
    assert "number = 6" not in home
    assert "number = 6" in capfd.readouterr().err
    assert "Step 2 of" in send(window, "open:cross-it-out").text


def values(device, do):
    return [button["data-value"] for button in device.look().select(f"[data-do={do}]")]


def tiles(device):
    return [tile["data-key"] for tile in device.look().select(".activities > li")]


def focused(device):
    (heading,) = device.look().select("[data-focus=heading]")
    return heading.text


@pytest.fixture
def school(tmp_path):
    return School(tmp_path)


def test_every_activity_but_practice_is_on_just_one_shelf_and_the_choice_has_no_tile(school):
    pupil = school.join()
    assert tiles(pupil) == []
    shelves = {key: tiles(pupil.press(f"shelf:{key}")) for key in values(pupil, "shelf")}
    assert sorted(key for held in shelves.values() for key in held) == sorted(
        [*school.library.listings, *ACTIVITIES, "tool/practice"]
    )
    assert shelves["logic"][-1] == "tool/practice"
    assert shelves["induction/7"][0] == "cross-it-out"
    assert shelves["induction/16"] == ["version-spaces", "size-principle", "write-a-learner"]
    assert shelves["deduction/11"] == ["fill-the-grid", "whoever-is-older", "if-then"]
    assert shelves["games"] == [*ACTIVITIES]
    assert "own" not in shelves


@pytest.mark.parametrize(
    ("settings", "strand"),
    [
        ({"secret": "color = pink"}, "induction"),
        ({"suspects": "all"}, "deduction"),
        ({"suspects": "all", "sees": {"Ann": ["color"]}}, "logic"),
        ({"argument": ArgumentForm(premises=["p"])}, "logic"),
        ({"steps": [Tell("Hello."), SameMeaning(one="p", other="q")]}, "logic"),
        ({"steps": [SameMeaning(one="p", other="q"), Explain(prompt="Why?")]}, "logic"),
        ({"secret": "color = pink", "steps": [Explain(prompt="Why?")]}, "induction"),
        ({"order": None}, "own"),
    ],
)
def test_a_lessons_form_gives_its_strand(settings, strand):
    usual = {"title": "Sample", "order": 1, "steps": [Tell("Hello.")]}
    assert strand_of(LessonForm(**usual | settings)) == strand


def test_a_teachers_lessons_are_together_but_an_edited_copy_keeps_its_place(write, tmp_path):
    write("lessons/mine.toml", lesson_text(order=1, ages=[7, 10]))
    write("lessons/cross-it-out.toml", lesson_text(order=1, ages=[7, 10]))
    pupil = School(tmp_path).join()
    assert tiles(pupil.press("shelf:own")) == ["mine"]
    assert tiles(pupil.press("back", "shelf:induction/7"))[0] == "cross-it-out"


def test_a_student_keeps_their_place_and_the_next_starts_afresh(school):
    pupil = school.join().press("shelf:deduction/11", "shelf:nonsense")
    assert "if-then" in tiles(school.device(pupil.student))
    assert values(school.join(), "shelf")
    pupil.press("open:if-then", "next")
    for device in (school.device(pupil.student), pupil):
        assert focused(device.press("home")) == "If, then"
        assert "fill-the-grid" in tiles(device)
    assert focused(pupil.press("back")) == "Work it out"
    assert values(school.device(pupil.student), "shelf")


def test_the_choice_begins_with_what_was_done_last_unless_that_is_hidden(school):
    pupil = school.join()
    for key in ("cross-it-out", "if-then", "who-is-it"):
        pupil.press(f"open:{key}", "next", "home")
    assert values(pupil.press("open:and-or-not", "home"), "open") == ["who-is-it", "if-then"]
    school.roster.replan(hidden=("who-is-it",))
    assert values(pupil, "open") == ["if-then", "cross-it-out"]
    assert values(school.join(), "open") == []


def test_the_choice_is_skipped_when_little_is_on_offer(school):
    pupil = school.join().press("shelf:deduction/7")
    lessons = [*school.library.listings]
    school.roster.replan(hidden=tuple(lessons[2:]))
    assert values(pupil, "shelf") == ["induction/7", "games"]
    school.roster.replan(hidden=tuple(lessons[1:]))
    assert tiles(pupil) == ["cross-it-out", *ACTIVITIES]
    assert not pupil.look().select("[data-do=back]")


def test_the_teacher_sees_that_a_student_on_a_shelf_is_still_choosing(school):
    school.join().press("open:cross-it-out", "next")
    school.join().press("shelf:games")
    assert "Choosing" in school.teacher.text
    assert "Elsewhere" not in school.teacher.text


def test_a_finished_lesson_opens_at_its_summary_and_starts_again_only_when_asked(write, tmp_path):
    write("lessons/every.toml", lesson_text(*EVERY_KIND))
    pupil = School(tmp_path).join()
    pupil.press(*TO_THE_END)
    assert "Look back" in pupil.press("home", "shelf:own").text
    assert "You finished the lesson!" in pupil.press("open:every").text
    assert "Your first score is kept." in pupil.press("again").text
    assert "Step 1 of" in pupil.press("confirm").text
    assert "Look back" not in pupil.press("home").text


@pytest.mark.parametrize("shelf", ["logic", "games"])
def test_after_a_reload_home_from_a_practice_puzzle_is_still_its_shelf(school, shelf):
    pupil = school.join().press(f"shelf:{shelf}")
    before = tiles(pupil)
    pupil.press("open:tool/practice", "fresh")
    assert tiles(school.device(pupil.student).press("home", "home")) == before
