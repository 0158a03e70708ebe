"""Practice in logic has levels, results and paper, as the other kinds do, and keeps out of a child's way."""

import re

import pypdfium2
import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.loading import PRACTICE
from tests.classes import Device
from tests.homework import collect, handed_in, page
from tests.presses import key_presses
from tests.samples import library
from tests.serving.kiosks import kiosk_screen

OTHER_VERDICT = {"valid": "invalid", "invalid": "valid"}


def play(device, code, misses=(), *, until=None):
    """Plays a puzzle by its code. At each step of `misses`, the student is wrong, goes back, and is right."""
    device.press(f"type:{code}", "coded")
    for at, walked in enumerate(walk(library().lesson(PRACTICE + code))[:until]):
        if at in misses:
            device.press(f"pick:{OTHER_VERDICT[walked.key[0]]}", "check", "back")
        device.press(*key_presses(walked))
    return device


def values(device, selector):
    return [button["data-value"] for button in device.look().select(selector)]


def on_offer(device):
    return "".join(values(device, "[aria-pressed=true]"))


def test_a_level_rises_for_a_whole_puzzle_stays_for_one_miss_and_falls_for_two(school):
    pupil = school.join().press("open:tool/practice")
    assert on_offer(play(pupil, "V1BCD", until=3).press("home")) == "V1"
    summary = play(pupil, "V1BCF").text
    assert "Right on the first try: 4 of 4." in summary
    assert "secret" not in summary.lower()
    assert "your level went up to 2" in pupil.press("home").text
    assert on_offer(play(pupil, "V2BCD", misses=[3]).press("home")) == "V2"
    assert on_offer(play(pupil, "V2BCF", misses=[0, 1], until=2).press("home")) == "V1"
    assert on_offer(pupil.press("kind:S")) == "S1"


def test_logic_is_offered_from_its_shelf_and_is_otherwise_one_press_away(school):
    pupil = school.join().press("shelf:games", "open:tool/practice")
    assert values(pupil, "[data-do=kind]") == ["", "W", "G", "K"]
    assert values(pupil.press("other-kinds"), "[data-do=kind]") == ["T", "V", "S"]
    pupil.press("other-kinds", "type:K1BCD", "coded", "hint")
    pupil = school.device(pupil.student).press("home", "home", "back", "shelf:logic", "open:tool/practice")
    assert on_offer(pupil) == "T1"
    assert "Puzzle T1" in pupil.press("fresh").text


def test_a_teacher_can_set_a_puzzle_that_two_students_have_begun(school):
    for _student in range(2):
        play(school.join().press("open:tool/practice"), "S1BCD", until=1)
    assert "2 of 2 answered" in school.teacher.press("tab:progress", "lesson:practice/S1BCD", "step:0").text
    school.teacher.press("set")
    assert "Puzzle S1BCD Step 1 of 6" in school.join().text


@pytest.mark.parametrize("code", ["T2BCD", "V5BCD"])
@pytest.mark.slow
def test_a_puzzle_is_handed_in_from_a_page(school, code):
    pupil = play(page(school).press("open:tool/practice"), code).press("home", "home")
    assert collect(school, a=handed_in(pupil)).exit_code == 0
    found = ikyd.results(school.settings.data)
    steps = len(library().lesson(PRACTICE + code).steps)
    assert found[["activity", "mark"]].to_numpy().tolist() == [[f"Puzzle {code}", "right"]] * steps


def test_a_kiosk_invites_a_visitor_to_logic_with_no_word_of_a_secret():
    visitor = Device(kiosk_screen("v1"))
    assert "secret" not in visitor.text
    assert "Is this argument valid?" in visitor.press("begin").text


def printed(tmp_path, *arguments):
    result = CliRunner().invoke(app, ["print", *arguments, "--out", str(tmp_path / "a.pdf")])
    assert result.exit_code == 0, result.output
    return [
        one.get_textpage().get_text_range()
        for one in pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())
    ]


@pytest.mark.slow
def test_a_level_is_printed_with_several_puzzles_to_a_sheet_and_the_keys_last(tmp_path):
    first, second, first_key, second_key = printed(tmp_path, "t2", "--versions", "2")
    codes = [re.findall("Puzzle (T2...)", text) for text in (first, second, first_key, second_key)]
    assert codes[:2] == codes[2:]
    assert len({*codes[0], *codes[1]}) == 4
    assert ["Answer key" in text for text in (first, second, first_key)] == [False, False, True]
    assert "Truth tables, level 2" in first
    assert library().lesson(PRACTICE + codes[0][1]).steps[0].formulas[0] in first


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["V1", "--puzzles", "0"], "1 to 20"),
        (["V1", "--versions", "27"], "1 to 26"),
        (["V1", "--part", "cards"], "worksheet"),
        (["V1BCD", "--puzzles", "2"], "only for a level"),
    ],
)
def test_a_level_refuses_what_it_cannot_print(tmp_path, arguments, words):
    result = CliRunner().invoke(app, ["print", *arguments, "--out", str(tmp_path / "a.pdf")])
    assert result.exit_code
    assert words in result.output + str(result.exception)
    assert not (tmp_path / "a.pdf").exists()
