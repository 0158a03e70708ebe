"""Endless practice gives one puzzle for each code, and follows the student's level."""

import pytest

from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.puzzles.practice import LEVELS
from tests.presses import key_presses
from tests.samples import library


@pytest.mark.parametrize("level", LEVELS)
def test_every_code_gives_a_puzzle_that_can_be_solved_and_the_same_one_each_time(level):
    kept, secrets = library(), set()
    for code in (f"{PRACTICE}{level}K{letter}M" for letter in "BCDFGHJKMNPQ"):
        (only,) = walk(kept.lesson(code))
        end = only.after
        assert only.step.judge(only.before, only.key).mark == "right"
        secrets.add(end.secret.text)
    again = library().lesson(code).puzzle
    assert again.secret.text == end.secret.text
    assert [rule.text for rule in again.remaining] == [rule.text for rule in end.remaining.space.rules]
    assert len(secrets) >= 4


def solve(device, code):
    for walked in walk(library().lesson(PRACTICE + code)):
        device.press(*key_presses(walked))


def test_a_class_shares_a_code_and_a_clean_puzzle_raises_the_level(school):
    one, other = (school.join().press("open:tool/practice") for _ in range(2))
    assert "not a puzzle code" in one.press("type:hello", "coded").text
    one.press("type: 4 kxm", "coded")
    other.press("type:4KXM", "coded")
    assert one.look().select_one(".trays") == other.look().select_one(".trays") is not None
    assert "Puzzle 4KXM" in school.device(other.student).text
    solve(one, "4KXM")
    assert "Give a friend the code 4KXM" in one.text
    assert one.press("home").look().select_one("[data-do=level][aria-pressed=true]")["data-value"] == "5"


def level(device):
    return device.look().select_one("[data-do=level][aria-pressed=true]")["data-value"]


def test_being_shown_the_secret_lowers_the_level(school):
    pupil = school.join().press("open:tool/practice", "type:2KXM", "coded")
    solve(pupil, "2KXM")
    pupil.press("home", "type:3KXM", "coded", "part:0.0", "add", "check", "confirm")
    assert "You finished the puzzle!" in pupil.press("next").text
    assert (pupil.look().select("[data-do=again]"), level(pupil.press("home"))) == ([], "2")


def test_a_code_that_was_finished_opens_afresh_and_a_reload_stays_in_it(school):
    pupil = school.join().press("open:tool/practice", "type:1KXM", "coded")
    solve(pupil, "1KXM")
    pupil.press("home", "type:1KXB", "coded", "part:0.0", "add", "home")
    for code in ("1KXM", "1KXB"):
        assert "The secret" not in pupil.press(f"type:{code}", "coded").text
        assert f"Puzzle {code} Step 1" in school.device(pupil.student).text
        pupil.press("home")


@pytest.mark.parametrize(
    ("presses", "secret"),
    [
        (["set:characters", "part:0.0", "part:1.1", "join:or"], "color = pink or character = cat"),
        (["set:shapes", "part:1.0", "part:1.3"], "shape in (circle, star)"),
    ],
)
def test_a_student_sets_a_puzzle_for_a_classmate(school, presses, secret):
    setter, friend = (school.join().press("open:tool/practice") for _ in range(2))
    assert "some must not" in setter.press("set:characters", "part:3.0", "part:3.1", "get-code").text
    code = setter.press(*presses, "get-code").look().select_one(".code").text
    assert library().lesson(PRACTICE + code).puzzle.secret.text == secret
    solve(friend.press(f"type:{code.lower()}", "coded"), code)
    assert level(friend.press("home")) == "1"
    assert "No puzzle has that code" in friend.press("type:9BBBBB", "coded").text
