"""One bad row costs only that row, and is reported."""

import shutil
import sqlite3
import warnings
from contextlib import closing

import pytest

import ikyd
from ikyd.common.settings import STORE_NAME
from tests.classes import School
from tests.classroom.test_resuming import TO_THE_END
from tests.classroom.test_tables import dealt
from tests.presses import good_presses
from tests.samples import EVERY_KIND, EXPLAIN, lesson_text

TABS = ("progress", "habits", "students", "activities", "tables", "results")


def spoil(folder, sql):
    with closing(sqlite3.connect(folder / STORE_NAME)) as db:
        db.executescript(sql)


def results_and_report(folder):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        frame = ikyd.results(folder)
    return frame, " ".join(str(one.message) for one in said)


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    """Student 1 is in an old class. In the open one, 2 and 3 have each done a lesson, a game and more."""
    folder = tmp_path_factory.mktemp("held")
    (folder / "lessons").mkdir()
    (folder / "lessons/every.toml").write_text(lesson_text(*EVERY_KIND, EXPLAIN, title="Every"))
    school = School(folder)
    school.join().press(*TO_THE_END[:4])
    school.teacher.press("new-class")
    for _student in range(2):
        pupil = school.join().press("open:game/line", "seed:1", "start", "close", "trade", "home")
        pupil.press("open:tool/explorer", "card:pink cat 1", "yes", "card:pink cat 2", "no", "home")
        pupil.press(
            "open:tool/practice", "type:1KXM", "coded", "part:0.0", "add", "home", "home", *TO_THE_END[:-1]
        )
    school.teacher.press("tab:tables", "deal")
    school.roster.store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    return folder, ikyd.results(folder)


def of(activity):
    return f"(SELECT min(id) FROM works WHERE activity LIKE '{activity}' AND class_id = 2)"


LESSON, GAME, EXPLORER, PRACTICE, TABLE = map(of, ["every", "game/line", "tool/%", "practice%", "game/table"])
NOT_UTF_8 = "CAST(x'ff41' AS TEXT)"
FAULTS = [
    *(f"classes SET {cell} WHERE id = {n}" for n in (1, 2) for cell in ("plan = '{'", "begun = 'noon'")),
    """classes SET plan = '{"projected": ["every", -50]}' WHERE id = 2""",
    f"classes SET name = {NOT_UTF_8} WHERE id = 1",
    *(f"students SET {cell} WHERE id = 2" for cell in ("label = x'00ff'", f"label = {NOT_UTF_8}")),
    *(f"students SET {cell} WHERE id = 2" for cell in ("nickname = x'00'", "activity = x'00'")),
    *(
        f"moves SET made = {time} WHERE work_id = {LESSON} AND number = 1"
        for time in ("'x'", "1e300", "-1e18")
    ),
    *(f"moves SET json = '[' WHERE work_id = {work} AND number = 0" for work in (LESSON, GAME, PRACTICE)),
    f"moves SET name = 'Dance' WHERE work_id = {LESSON} AND number = 1",
    f"""moves SET json = '{{"choices": ["size = big"]}}' WHERE work_id = {LESSON} AND number = 1""",
    f"moves SET number = 'two' WHERE work_id = {LESSON} AND number = 2",
    *(
        f"works SET {cell} WHERE id = {work}"
        for work in (LESSON, GAME, TABLE)
        for cell in ("material = 'gone'", "begun = 9e99", "kind = 'chess'")
    ),
    *(f"works SET setup = '7' WHERE id = {work}" for work in (GAME, TABLE)),
    f"works SET student_id = 99 WHERE id = {LESSON}",
    f"works SET activity = x'00' WHERE id = {LESSON}",
    "places SET seat = 'left' WHERE student_id = 2",
]


@pytest.mark.parametrize("fault", FAULTS, ids=range(len(FAULTS)))
def test_everyone_goes_on_and_the_teacher_is_told(held, tmp_path, fault):
    folder, before = held
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    spoil(tmp_path, f"UPDATE {fault}")
    after, report = results_and_report(tmp_path)
    assert "Some saved work is damaged" in report
    school = School(tmp_path)
    hurt, sound = school.roster.students(2)
    others = [
        frame[frame.nickname == sound.nickname].tail(5).reset_index(drop=True) for frame in (before, after)
    ]
    assert others[0].to_dict() == others[1].to_dict()
    assert school.projector().text
    for tab in TABS:
        assert school.teacher.press(f"tab:{tab}").look().select(".desk > :not(.notices, .credit)")
    assert "Some saved work is damaged" in school.teacher.press("xlsx:1", "csv:2").text
    assert "Tell your teacher" not in school.device(hurt).text
    school.roster.replan(tables_from=None)
    pupil = school.device(hurt)
    for key, sign in {"every": "Step", "game/line": "I Know", "tool/explorer": "Explorer"}.items():
        assert sign in pupil.press("home", f"open:{key}").text
        assert not pupil.look().select(".home")


def test_a_lost_move_costs_only_the_marks_that_rest_on_it(held, tmp_path):
    folder, before = held
    nickname = before.nickname[before.class_name == "Class 2"].iloc[0]

    def marks(frame):
        own = frame[
            (frame.nickname == nickname) & (frame.activity == "Every") & (frame.class_name == "Class 2")
        ]
        return dict(zip(own.step, own.mark, strict=True))

    # The answers at steps 4 and 5 choose the clues of the steps after them.
    costs = {0: [], 1: [2], 2: [], 3: [3], 4: [], 5: [4, 5, 6, 7], 6: [], 9: [], 10: [6], 11: [], 12: [7]}
    for number, lost in costs.items():
        shutil.copytree(folder, copy := tmp_path / str(number))
        spoil(
            copy,
            f"DELETE FROM moves WHERE work_id = {LESSON} AND number = {number}"
            if number < 12
            else f"UPDATE moves SET name = '' WHERE work_id = {LESSON} AND number = {number}",
        )
        after, report = results_and_report(copy)
        assert f"move {number + 1} in every of {nickname}" in report
        assert marks(after) == {step: mark for step, mark in marks(before).items() if step not in lost}, (
            number
        )


def test_the_student_is_told_and_new_moves_are_kept(school):
    pupil = school.join().press(*TO_THE_END[:7])
    spoil(school.path.parent, "UPDATE moves SET json = '{' WHERE number = 1")
    again = school.device(pupil.student)
    assert "One of your saved moves was damaged" in again.text
    assert "Step 3 of" in again.text
    assert "Step 4 of" in school.device(again.press("next").student).text


def test_a_damaged_copy_of_a_lesson_is_mended_by_the_next_to_begin_it(school):
    school.join().press(*TO_THE_END[:4])
    spoil(school.path.parent, "UPDATE materials SET json = '{'")
    assert results_and_report(school.path.parent)[0].empty
    school.join().press("open:every")
    frame, report = results_and_report(school.path.parent)
    assert (frame.mark.tolist(), report) == (["right"], "")


def test_a_lost_mark_in_the_explorer_leaves_the_others(school):
    pupil = school.join().press("open:tool/explorer", "card:pink cat 1", "yes", "card:blue cat 2", "no")
    spoil(school.path.parent, "UPDATE moves SET json = '' WHERE number = 0")
    seen = school.device(pupil.student).presenter.screen.innermost.running.state.seen
    assert [*map(str, seen.clues)] == ["blue cat 2 does not fit"]


@pytest.mark.usefixtures("seeded_deals")
def test_the_students_of_a_damaged_table_can_be_seated_again(school):
    shared, devices = dealt(school, 2, "game:line")
    devices[0].press("close", *good_presses(shared.match, "line"))
    spoil(school.path.parent, "UPDATE moves SET json = '{'")
    pupil = school.device(devices[0].student)
    assert "Ask your teacher to seat you again" in pupil.text
    School(school.path.parent).teacher.press("tab:tables", "latecomers")
    assert pupil.look().select(".felt")
