"""A lesson on a grid plays on a student's screen, and in the console, the maker and the kiosk."""

import pytest

import ikyd
from ikyd.common.errors import IllegalMove
from ikyd.common.settings import DATA
from ikyd.teaching.answers.suspects import HINTED
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.scenes.moves import Answer
from tests.classes import Device, School
from tests.deductions import words
from tests.presses import send
from tests.serving.kiosks import kiosk_screen
from tests.teaching.grids.puzzles import EVERY_STEP, SOLUTION, SOLVE, WRONG, loaded, saved, ticking


def test_a_stored_answer_is_a_world_that_a_hint_may_follow(tmp_path):
    lesson = loaded(tmp_path, SOLVE)._lesson
    assert lesson.apply(lesson.start(), Answer((SOLUTION, HINTED))).here.outcome.mark == "partly"
    for choices in [(), ("Ann",), (SOLUTION, "more"), (SOLUTION.replace("fish", "dog"),)]:
        with pytest.raises(IllegalMove):
            lesson.apply(lesson.start(), Answer(choices))


def test_a_class_plays_every_step_and_the_teacher_sees_it(tmp_path):
    keys = [walked.key for walked in walk(loaded(tmp_path, *EVERY_STEP)._lesson)]
    school = School(tmp_path)
    pupil = school.join()
    assert "Sample" in pupil.press("shelf:own").text
    assert "Now 6 of 36 are left." in pupil.press("open:pets").text
    assert "That keeps 2 and sets 4 aside." in pupil.press("next").text
    pupil.press("pick:must", "check", "next", *(f"cross:{name}" for name in keys[2]), "check", "next")
    pupil.press(*ticking(WRONG), "check", "next", "pick:Cy", "check", "next", "type:So.", "check", "next")
    assert "Right on the first try: 3 of 4." in pupil.text
    results = ikyd.results(tmp_path).set_index("kind")
    assert results.loc["solve", "first_answer"] == WRONG
    console = school.teacher
    for tab in [button["data-value"] for button in console.look().select("[data-do=tab]")]:
        assert console.press(f"tab:{tab}").look().select_one(".console")
    projector = school.projector()
    school.roster.replan(projected=("pets", 3))
    assert "Ann: dog" not in projector.text
    assert f"Answer: {SOLUTION}" in projector.press("show:answer").text


def test_the_maker_changes_its_words_and_order_and_keeps_its_grid(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    path = saved(tmp_path, SOLVE, {"kind": "explain"})
    before = ikyd.load_lesson(path).start
    assert "2 steps, on a logic grid" in words(send(ikyd.make()), ".desk")
    page = send(ikyd.make(), "open:lesson:pets", "stage:lesson", "prompt:0:Whose pet?", "earlier:1")
    assert [one["data-value"] for one in page.select("[data-do=stage]:not([disabled])")] == [
        "start",
        "text",
        "clues",
        "lesson",
    ]
    maker = ikyd.make()  # The draft comes back.
    assert "has no cards" in words(send(maker, "stage:table"), ".notices")
    assert send(maker, "preview").select(".stair-block")
    assert "is now on the home page" in words(send(maker, "home", "save"), ".notices")
    after = ikyd.load_lesson(path)
    assert [(step.kind, step.prompt) for step in after.steps] == [("explain", ""), ("solve", "Whose pet?")]
    assert after.start == before


def test_a_kiosk_can_give_new_clues_on_its_grid_and_promise_no_new_secret(tmp_path):
    saved(tmp_path, SOLVE)
    (tmp_path / "hall.kiosk.toml").write_text('format = 1\nactivities = [{name = "pets", fresh = true}]')
    visitor = Device(kiosk_screen("hall", data=tmp_path))
    assert "secret" not in visitor.text
    visitor.press("begin")
    (solution,) = visitor.presenter.screen.child.names()["view"].known.worlds()
    assert solution.name != SOLUTION
    assert "Right!" in visitor.press(*ticking(solution.name), "check").text
