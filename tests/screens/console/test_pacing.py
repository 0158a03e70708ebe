"""The teacher can hold, pause and limit a class, and no student loses work by it."""

from tests.classes import TO_THE_END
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
    assert "Step 3 of 7" in behind.press("back", "back", "cross:color = blue", "check", "next", "home").text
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
    assert [
        one.text for one in pupil.press("open:game/line", "open:cross-it-out").look().select(".activities h3")
    ] == ["Every"]
    assert "Tap a rule first" in pupil.press("project:every", "whole-class", "next", "check").text
