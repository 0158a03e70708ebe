"""A class's work on deduction is kept, marked and read for habits like any other."""

import pytest

import ikyd
from ikyd.teaching.lessons.checking import walk
from tests.deductions import COURSE
from tests.presses import key_presses, solving_presses
from tests.samples import library, load_lesson


@pytest.mark.parametrize("name", COURSE)
def test_a_class_plays_each_lesson_and_the_console_and_results_have_it(school, name):
    pupil, walked = school.join().press(f"open:{name}"), walk(load_lesson(name))
    for one in walked:
        pupil.press(*key_presses(one))
    assert "You finished" in school.device(pupil.student).text
    found = ikyd.results(school.settings.data)
    assert (len(found), {*found.mark}) == (sum(one.key is not None for one in walked), {"right", "written"})
    assert not ikyd.habits(school.settings.data).shown.any()
    projector = school.projector()
    for at, one in enumerate(walked):
        text = school.teacher.press(f"lesson:{name}", f"step:{at}", "project").text
        assert one.key is None or "1 of 1 answered" in text
        assert one.step.kind != "solve" or one.answer not in projector.text


def test_habits_show_in_deduction(school):
    presses = ["next", "cross:Zug", "check", "next", "pick:must", "check", "next", "cross:Lulu", "check"]
    school.join().press("open:who-is-it", *presses)
    found = ikyd.habits(school.settings.data).set_index("habit")
    assert found.shown[found.chances > 0].to_dict() == {"Reads a no as a yes": 1, "Is sure too soon": 1}


@pytest.mark.parametrize("code", ["W1BCD", "G1BCD", "K1BCD"])
def test_marks_and_the_fact_of_a_hint_outlast_a_reload_and_practice_moves_up(school, code):
    pupil = school.join().press("open:tool/practice", f"type:{code}", "coded")
    (one,) = walk(library().lesson(f"practice/{code}"))
    *first, last = solving_presses(one.after.remaining, one.after.solution)
    before = [str(one) for one in pupil.press(*first).look().select(".panel :is(button, td)")]
    again = school.device(pupil.student)
    assert [str(one) for one in again.look().select(".panel :is(button, td)")] == before
    assert "level 2" in again.press(last, "check", "next", "home").text
    assert again.press("fresh", "hint").presenter.screen.innermost.title.split()[-1].startswith(f"{code[0]}2")
    assert "clue" in school.device(pupil.student).look().select_one("[data-reply]").text.lower()
