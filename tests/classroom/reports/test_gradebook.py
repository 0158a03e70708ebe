"""The gradebook has one right cell for each student and lesson, which the teacher can overrule."""

import pytest

import ikyd
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.kinds.marking import answer_rows
from ikyd.classroom.reports import gradebook as gradebooks
from ikyd.classroom.reports.graded import GradedActivity
from ikyd.classroom.store.works import Works
from ikyd.screens.registry import KINDS
from ikyd.teaching.scenes.moves import Answer, Back, GoTo
from tests.samples import BLUE, EVERY_KIND, EXPLAIN, PINK, lesson_text

RIGHT, PARTLY, WRONG = (Answer(rules) for rules in [(BLUE,), (BLUE, PINK), (PINK,)])
STEP_3_RIGHT = (GoTo(2), Answer(("can't tell",)))


def student(school, name, school_id=""):
    added = school.roster.add_student(school.roster.current.id, name)
    school.roster.store.change("UPDATE students SET school_id = ? WHERE id = ?", school_id, added.id)
    return added


def does(school, who, *moves, name="every"):
    """Begins another work at step 2, and makes the moves in it."""
    works = Works(school.roster.store)
    work = LESSON.begin(works, (who.class_id, who.id), name, school.library.lesson(name))
    running = LESSON.resume(works, work)
    for move in (GoTo(1), *moves):
        running.play(move)
    return work


def writing(text):
    return GoTo(6), Answer((text,))


def cells(school, *columns):
    frame = ikyd.gradebook(school.settings.data)[[*columns] or ["points", "out_of", "unmarked"]]
    return frame.astype(object).where(frame.notna(), None).to_numpy().tolist()


def graded(school):
    return gradebooks.Gradebooks(Works(school.roster.store), KINDS, school.library).of(1).graded()


def button(school, row, words):
    """Returns the press of a button in one row of answers."""
    buttons = school.teacher.look().select(f".marking [data-key={row}] button")
    return next(f"mark:{one['data-value']}" for one in buttons if one.get_text() == words)


def test_every_student_has_a_row_out_of_the_whole_lesson(school):
    assert ikyd.gradebook(school.settings.data).empty
    names = [("Ann", "007"), ("Ann", "8"), ("Bo", ""), ("Cy", ""), ("Di", ""), ("Gone", "")]
    ann, namesake, bo, cy, _di, gone = (student(school, *name) for name in names)
    does(school, ann, RIGHT, *STEP_3_RIGHT)
    does(school, namesake, PARTLY, *writing("Cats."))
    does(school, bo, Answer(None), Back(), RIGHT)
    does(school, cy)
    does(school, gone, RIGHT)
    school.roster.store.change("UPDATE students SET is_removed = 1 WHERE id = ?", gone.id)
    columns = ["class_name", "student", "student_id", "activity", "points", "out_of", "unmarked"]
    assert [*ikyd.gradebook(school.settings.data, "Class 1")] == columns
    assert cells(school, *columns[1:]) == [
        ["Ann", "007", "Every", 2, 6, 0],
        ["Ann", "8", "Every", 0.5, 6, 1],
        ["Bo", "", "Every", 0, 6, 0],
        ["Cy", "", "Every", None, 6, 0],
        ["Di", "", "Every", None, 6, 0],
    ]
    assert graded(school) == [GradedActivity("Every", 6, {ann.id: 2, namesake.id: 0.5, bo.id: 0})]
    shown = school.teacher.press("tab:gradebook").look().select(".gradebook td")
    assert [cell.get_text() for cell in shown] == ["2", "½ ✎", "0", "–", "–"]


def test_a_lesson_is_a_column_once_it_is_set_or_added_until_it_is_left_out(school, write):
    write("lessons/other.toml", lesson_text(*EVERY_KIND[:3], title="Every"))
    ann = student(school, "Ann")
    does(school, ann, RIGHT, name="other")
    school.join().press("open:tool/practice", "type:1KXM", "coded", "part:0.0", "add")
    school.teacher.press("lesson:every", "set", "free", "tab:gradebook", "add:sort-the-things")
    titles = ["Every", "Every (every)", school.library.lesson("sort-the-things").title]
    assert [one.title for one in graded(school)] == titles
    school.teacher.press("column:other", "leave-out:other")
    assert [one.title for one in graded(school)] == titles[1:]
    school.teacher.press("bring-back:other")
    (school.settings.data / "lessons/every.toml").unlink()
    assert [(one.out_of, one.points) for one in graded(school)] == [(2, {ann.id: 1}), (6, {}), (6, {})]


def test_an_answer_that_was_shown_first_earns_nothing_in_any_table(school):
    moves = (Answer(None), Back(), RIGHT)
    does(school, student(school, "Ann"), *moves)
    in_a_widget = answer_rows(school.library.lesson("every"), (GoTo(1), *moves))
    assert [*ikyd.results(school.settings.data).mark] == [row.mark for row in in_a_widget] == ["shown"]
    assert cells(school) == [[0, 6, 0]]


def test_back_to_a_step_that_was_skipped_asks_it_and_does_not_show_its_answer(school):
    pupil = school.join().press("open:every")
    school.teacher.press("lesson:every", "hold:2")
    assert "Step 3 of" in pupil.text
    school.teacher.press("set", "confirm")
    assert pupil.press("back").look().select("[data-do=check]")
    assert "Step 2 of" in pupil.text
    assert "Step 2 of" in pupil.press(f"cross:{BLUE}", "check", "next", "back").text
    assert not pupil.look().select("[data-do=check]")
    assert cells(school) == [[1, 6, 0]]


def test_works_on_a_renamed_or_reworded_lesson_add_up_by_the_earliest_answers(school, write):
    ann = student(school, "Ann")
    does(school, ann, WRONG)
    write("lessons/renamed.toml", lesson_text(*EVERY_KIND, EXPLAIN, title="Reworded"))
    later = does(school, ann, RIGHT, *STEP_3_RIGHT, name="renamed")
    assert cells(school, "activity", "points") == [["Every", 0], ["Reworded", 2]]
    (school.settings.data / "lessons/every.toml").unlink()
    assert cells(school, "activity", "points") == [["Reworded", 1]]
    assert "†" in school.teacher.press("lesson:renamed").text
    text = school.teacher.press("tab:gradebook", f"cell:{ann.id}:renamed").text
    assert "1 out of 6 Earliest answers in attempts 1, 2" in text
    looked_at = school.teacher.press(f"attempt:{later.id}")
    assert (looked_at.text.count("1 out of 1"), looked_at.look().select("[data-do=mark]")) == (2, [])
    assert cells(school) == [[1, 6, 0]]
    assert (
        "2 out of 6 Attempt 2 of 2, as you chose" in school.teacher.press(f"count:{ann.id}:{later.id}").text
    )
    assert "†" not in school.teacher.press("tab:progress").text
    school.teacher.press("tab:gradebook", f"count:{ann.id}:")
    # The work that was stored later turns out to have been done first.
    school.roster.store.change("UPDATE marks SET made = 5 WHERE work_id = ?", later.id)
    assert cells(school) == [[2, 6, 0]]


def test_when_the_questions_change_the_version_answered_first_counts(school, write):
    ann, bo = student(school, "Ann"), student(school, "Bo")
    school.teacher.press("lesson:every", "set")
    does(school, ann, RIGHT)
    write("lessons/every.toml", lesson_text(*EVERY_KIND[:4], title="Every"))
    does(school, ann, RIGHT, *STEP_3_RIGHT)
    does(school, bo, RIGHT)
    assert cells(school) == [[1, 6, 0], [1, 3, 0]]
    assert graded(school) == [GradedActivity("Every", 3, {ann.id: 0.5, bo.id: 1})]
    assert school.teacher.press("tab:gradebook").look().select_one("td").get_text() == "1/6*"
    assert "Attempt 1 of 2, as the others had other questions" in school.teacher.press("cell:1:every").text
    school.teacher.press("grid", "column:every", "count-all:latest")
    assert cells(school) == [[2, 3, 0], [1, 3, 0]]
    school.teacher.press("count-all:earliest")
    assert cells(school) == [[1, 6, 0], [1, 3, 0]]


def test_the_teacher_marks_the_first_writing_and_never_a_text_unseen(school):
    ann, bo = student(school, "Ann"), student(school, "Bo")
    does(school, ann, *writing("<b>Cats</b>"), Back(), Answer(("Only cats fit.",)))
    bos = does(school, bo, *writing("Dogs"))
    text = school.teacher.press("tab:gradebook", "column:every").text
    assert "Why? Answer: Only cats fit." in text
    assert "<b>Cats</b> Their latest answer: Only cats fit." in text
    school.teacher.press(button(school, "answer-1", "½"), press := button(school, "answer-2", "1"))
    assert cells(school) == [[0.5, 6, 0], [1, 6, 0]]
    school.roster.store.change("UPDATE moves SET json = replace(json, 'Dogs', 'Hens')")
    LESSON.note_marks(Works(school.roster.store), bos)
    assert "That answer changed just before you pressed" in school.teacher.press(press).text
    assert cells(school) == [[0.5, 6, 0], [0, 6, 1]]


def test_any_mark_can_be_overruled_and_that_follows_the_work(school):
    ann, bo = student(school, "Ann"), student(school, "Bo")
    work = does(school, ann, WRONG)
    school.teacher.press("tab:gradebook", "cell:1:every")
    school.teacher.press(*(button(school, f"step-{number}", "1") for number in (2, 3, 7)))
    assert "ikyd marked it wrong." in school.teacher.text
    assert cells(school) == [[3, 6, 0], [None, 6, 0]]
    running = LESSON.resume(Works(school.roster.store), work)
    for move in writing("Unseen"):
        running.play(move)
    school.roster.store.change("UPDATE works SET student_id = ?", bo.id)
    assert cells(school) == [[None, 6, 0], [2, 6, 1]]
    school.teacher.press("grid", "cell:2:every").press(button(school, "step-2", "Take back"))
    assert cells(school) == [[None, 6, 0], [1, 6, 1]]


@pytest.mark.parametrize("press", ["mark:", "mark:1:2:x:1", "count:1:99", "count:9:", "add:nothing"])
def test_a_bad_press_is_refused(school, press):
    does(school, student(school, "Ann"), WRONG)
    assert school.teacher.press("tab:gradebook", "cell:1:every", press).look().select(".notices .notice")
    assert cells(school) == [[0, 6, 0]]


def test_the_tab_shows_any_class_a_page_at_a_time_and_reads_only_what_is_new(school, monkeypatch):
    with school.roster.store.changing():
        first, second, *_others = [student(school, f"Child {number:02}") for number in range(45)]
    does(school, first, RIGHT)
    teacher = school.teacher.press("new-class", "tab:gradebook")
    assert "This class has no students yet" in teacher.text
    assert "1–40 of 45" in teacher.press("class:1").text
    assert school.roster.current.id == 2
    assert len(teacher.press("page:1").look().select("tbody tr")) == 5
    assert len(teacher.press("find:child 0").look().select("tbody tr")) == 10
    read, marks = [], LESSON.marks
    monkeypatch.setattr(type(LESSON), "marks", lambda _, works, work: read.append(work) or marks(works, work))
    work = does(school, second, PARTLY)
    assert "½" in teacher.text
    assert read == [work]
    monkeypatch.setattr(gradebooks, "grade_of", None)
    assert "½" in teacher.text


def test_a_students_page_labels_their_answer_and_gives_the_right_one_if_they_missed_it(school):
    ann = student(school, "Ann")
    does(school, ann, WRONG, *STEP_3_RIGHT)
    cell = school.teacher.press("tab:gradebook").look().select_one("[data-do=cell]")
    page = school.teacher.press(f"cell:{cell['data-value']}").look()
    missed, right = (" ".join(page.select_one(f"[data-key=step-{n}] .given").text.split()) for n in (2, 3))
    assert missed.startswith("Their answer: Pink")
    assert "Blue" in missed.partition("Right answer:")[2]
    assert ("Their answer:" in right, "Right answer:" in right) == (True, False)
