"""What the teacher does, as students' screens and the projector show it."""

import csv
import io
import time

import openpyxl
import pytest

import ikyd
from tests.classroom.test_resuming import TO_THE_END
from tests.samples import lesson_text


def marks(teacher, pupil):
    row = teacher.look().select_one(f"[data-key=student-{pupil.student.id}]")
    return [" ".join(cell["class"]) for cell in row.select("td")[:-1]]


def test_holding_brings_everyone_to_one_step_and_loses_no_answer(school):
    ahead, behind = school.join().press(*TO_THE_END), school.join()
    school.teacher.press("lesson:every", "hold:2")
    late = school.join()
    for pupil in (ahead, behind, late):
        assert "Step 3 of 7" in pupil.press("home", "next", "forward", "again", "confirm").text
    assert "Wait for your teacher" in ahead.text
    assert "Will this card fit" in behind.press("back").text
    assert "Step 3 of 7" in behind.press("pick:yes", "check", "next").text
    assert marks(school.teacher, behind)[:4] == ["passed", "passed", "wrong now", ""]
    school.teacher.press("hold:1")
    assert "Which rules must go?" in behind.text
    school.teacher.press("set")
    assert "Step 3 of 7" in behind.text
    assert (
        "Step 3 of 7"
        in behind.press("back", "back", "back", "cross:color = blue", "check", "next", "home").text
    )
    assert marks(school.teacher, behind)[:3] == ["passed", "right", "wrong now"]
    assert "Step 7 of 7" in ahead.text
    assert marks(school.teacher, ahead)[-2:] == ["right", "written now"]
    school.teacher.press("free")
    assert "Pick a lesson" in behind.press("home").text


def test_a_lesson_can_be_finished_after_steps_were_skipped(school):
    pupil = school.join()
    school.teacher.press("lesson:every", "hold:6")
    pupil.look()
    school.teacher.press("set")
    assert "You finished" in pupil.press("type:Hm", "check", "next").text


def test_moving_on_hands_in_unfinished_writing_and_an_edit_does_not_split_a_held_class(school, write):
    writer = school.join()
    school.teacher.press("lesson:every", "hold:6")
    writer.press("type:Half a thou")
    write("lessons/every.toml", lesson_text(title="Edited"))
    school.teacher.press("hold:5")
    assert "Step 6 of 7" in writer.text
    assert "Step 6 of 7" in school.join().text
    assert "Half a thou" in school.teacher.press("step:6").text


def test_a_pause_hides_the_work_refuses_moves_and_keeps_what_was_typed(school):
    pupil = school.join().press(*TO_THE_END[:-2])
    school.teacher.press("pause")
    pupil.request("check")  # It was pressed before the pause reached the screen.
    assert "Eyes on your teacher" in pupil.press("check").text
    assert "Why?" not in pupil.text
    school.teacher.press("pause")
    assert pupil.look().textarea.text == "Cats fit."


def test_only_what_is_on_offer_can_be_opened_and_not_in_whole_class_mode(school):
    pupil = school.join().press("open:game/line")
    school.teacher.press("tab:activities", "offer-all:no", "offer:every")
    assert [one.text for one in pupil.press("open:game/line", "open:cross-it-out").look().select("h4")] == [
        "Every"
    ]
    assert "Tap a rule first" in pupil.press("project:every", "whole-class", "next", "check").text


def test_the_grid_shows_who_is_stuck(school, monkeypatch):
    school.join().press(*TO_THE_END[:2], "none", "back", "none", "back", "none")
    school.join().press(*TO_THE_END[:2])
    school.join().press(*TO_THE_END)

    def statuses():
        return sorted(cell.text for cell in school.teacher.look().select("td.status"))

    assert statuses() == ["", "Finished", "Stuck: 3+ misses"]
    later = time.time() + 250
    monkeypatch.setattr(time, "time", lambda: later)
    assert statuses() == ["Finished", "Stuck: 3+ misses", "Stuck: 4 min"]
    school.teacher.press("pause")
    assert "Stuck: 4 min" not in statuses()


def test_a_step_is_tallied_by_first_answers(school):
    for crossed in (["color = blue"], ["color = pink"], ["color = pink", "color = blue"], ["color = pink"]):
        school.join().press(*TO_THE_END[:2], *(f"cross:{rule}" for rule in crossed), "check", "back", "none")
    report = " ".join(school.teacher.look().select_one(".report").get_text(" ").split())
    assert "4 of 4 answered. ✓ 1 right ~ 1 close ✗ 2 missed Wrong: Pink 3 Right: Blue 2" in report
    assert "Most misjudged: Pink (3 students)" in report


def test_the_projector_has_no_secret_or_name_until_asked_and_never_a_label(school):
    pupil, projector = school.join().press(*TO_THE_END), school.projector()
    school.join().press(*TO_THE_END[:-3], "type:Not for show", "check")
    nickname = pupil.student.nickname
    school.teacher.press("tab:students", f"label:{pupil.student.id}:Maya", "tab:progress")
    assert school.roster.current.code in projector.text
    assert nickname not in projector.text
    school.teacher.press("step:5", "project")
    assert "2 of 2 have answered" in projector.text
    assert "Cat" not in str(projector.look())
    assert "Answer: Cat" in projector.press("show:answer").text
    assert nickname in projector.press("show:names").text
    school.teacher.press(
        "quote:" + school.teacher.press("step:6").look().select_one("[data-do=quote]")["data-value"]
    )
    assert "Cats fit." in projector.text
    assert not any(words in projector.text for words in (nickname, "Not for show", "Only cats"))
    assert "Maya" in school.teacher.text
    assert (
        "Maya"
        not in projector.press("show:names").text + pupil.press("back", "back", "type:Rude", "check").text
    )
    assert "Rude" not in projector.text
    school.teacher.press("free")
    assert "Join the class" in projector.text


def test_a_seat_moves_to_another_device(school):
    old, new = school.join().press(*TO_THE_END[:4]), school.join()
    work = old.text
    school.teacher.press("tab:students", f"move:{old.student.id}:{new.student.id}", "confirm")
    assert all(device.look().select("[data-reload]") for device in (old, new))
    assert school.device(new.student).text == work
    assert [one.id for one in school.roster.students(1)] == [old.student.id]


def test_a_new_class_inherits_nothing_and_the_old_one_can_be_reopened_or_deleted(school):
    pupil = school.join().press(*TO_THE_END[:-3], "type:Xylophone", "check")
    work, code = pupil.text, school.roster.current.code
    school.teacher.press("pause", "new-class")
    assert school.roster.current.code != code
    assert pupil.press("next").look().select("[data-reload]")
    assert "Go on" not in school.join().text
    school.teacher.press("tab:results", "reopen:1", "confirm", "pause")
    assert school.device(pupil.student).text == work
    school.teacher.press("delete:1", "stay", "confirmed delete:1")
    assert len(ikyd.results(school.path.parent)) == 6
    school.teacher.press("delete:1", "confirm")
    assert [one.id for one in school.roster.classes()] == [3, 2]
    assert not any(b"Xylophone" in file.read_bytes() for file in school.path.parent.glob("classes.*"))


@pytest.mark.parametrize(
    ("text", "in_csv"),
    [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("-2", "'-2"),
        ("a;=1", "a;'=1"),
        ('"é",\n007', '"é",\n007'),
        ("#N/A", "#N/A"),
    ],
)
def test_a_students_text_stays_text_in_results(school, text, in_csv):
    school.join().press(*TO_THE_END[:-3], f"type:{text}", "check")
    saved = school.teacher.press("tab:results", "name:1:5/B", "csv:1", "xlsx:1").saved
    as_csv, as_xlsx = saved.values()
    assert all(name.startswith("5 B 20") for name in saved)
    assert [*csv.DictReader(io.StringIO(as_csv.decode("utf-8-sig")))][-1]["last_answer"] == in_csv
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx))
    assert (book["Answers"]["I7"].value, book["Answers"]["I7"].data_type) == (text, "s")
    assert [cell.value for cell in book["Summary"][2]][2:] == [4, 5]
    frame = ikyd.results(school.path.parent, class_name="5/b")
    assert frame[["step", "mark", "last_answer"]].iloc[-1].tolist() == [7, "written", text]


def test_text_that_no_file_can_hold_does_not_stop_an_export(school):
    school.join().press(*TO_THE_END[:-3], "type:a\x00\x07\ud800\uffffb", "check")
    (book,) = school.teacher.press("tab:results", "xlsx:1").saved.values()
    assert openpyxl.load_workbook(io.BytesIO(book))["Answers"]["I7"].value == "a  ? b"


def test_results_name_a_wrong_folder_or_class(school, tmp_path):
    with pytest.raises(ikyd.IkydError, match="No class has been held"):
        ikyd.results(tmp_path / "elsewhere")
    with pytest.raises(ikyd.IkydError, match="Did you mean “Class 1”"):
        ikyd.results(tmp_path, class_name="clas 1")
