"""A student's version of a problem set stays with their work, and is marked by the author's numbers."""

import json
from itertools import chain

import pytest

import ikyd
from ikyd.classroom.corrections import splitting
from ikyd.classroom.corrections.moving import move_work
from ikyd.classroom.scorm.suspend_data import as_suspend_data, read_suspend_data
from ikyd.classroom.store.works import Works
from ikyd.common.settings import Notebook, Settings
from ikyd.screens import launch
from tests.classes import Device
from tests.classroom.problem_sets import asked, presses, version_on, week
from tests.classroom.scorm.test_tracking import DATA, RAW, Course
from tests.homework import changed, collect, handed_in, page


@pytest.fixture
def made(school, tmp_path):
    lesson = week()
    lesson.save(tmp_path / "lessons/week-2.toml")
    school.library.refresh()
    return lesson


def version_of(pupil):
    pupil.catch_up()
    return version_on(pupil.presenter.screen)


def answer(pupil, wrong=(), part=slice(None)):
    """Sends each press as a browser would, without looking at the pages between."""
    for press in chain(*presses(version_of(pupil), wrong)[part]):
        pupil.request(*press.split(":", 1))
    return pupil


def points(school):
    book = ikyd.gradebook(school.settings.data).dropna(subset="points")
    return sorted(book[["points", "out_of"]].to_numpy().tolist())


def wrong_steps(frame):
    return sorted(frame[frame.mark != "right"].step)


def test_a_class_has_its_own_versions_and_the_teacher_reads_them_by_the_authors_numbers(school, made):
    pupils = [school.join().press("open:week-2") for _ in range(3)]
    versions = [*map(version_of, pupils)]
    assert len({tuple(asked(version)) for version in versions}) == 3
    for pupil, wrong in zip(pupils, [(), (1,), (1, 7)], strict=True):
        answer(pupil, wrong)
    again = school.device(pupils[2].student)
    assert version_of(again.press("again", "confirm")).deal == versions[2].deal
    answer(again)
    assert points(school) == [[6, 8], [7, 8], [8, 8]]
    results = ikyd.results(school.settings.data)
    assert wrong_steps(results) == [1, 1, 7]
    theirs = results[results.nickname == pupils[1].student.nickname].set_index("step").asked
    assert theirs[9] == " ".join(asked(versions[1])[versions[1].own_place(8)].replace("*", "").split())

    teacher = school.teacher.press("lesson:week-2", "step:0")
    row = teacher.look().select(f"[data-key=student-{pupils[2].student.id}] td")
    assert [at for at, cell in enumerate(row, 1) if "wrong" in cell["class"]] == [1, 7]
    assert [cell.text for cell in row[2:4]].count("–") == 1
    assert "Other version" not in teacher.text
    drew = sum(2 in version.places for version in versions)
    assert f"{drew} of {drew} answered" in teacher.press("step:2").text
    assert [
        bar.span.text.split(":")[-1].strip() for bar in teacher.press("step:8").look().select(".answers li")
    ] == ["A right answer"]
    work = teacher.press("tab:gradebook", f"cell:{pupils[1].student.id}:week-2").text
    assert theirs[9].partition("? ")[2] in work


@pytest.mark.slow
def test_a_held_class_is_on_one_problem_and_goes_on_at_its_first_open_question(school, made):
    pupils = [school.join().press("open:week-2") for _ in range(2)]
    for place, wanted in [(6, {6}), (2, {2, 3})]:
        school.teacher.press("lesson:week-2", f"hold:{place}")
        for pupil in pupils:
            version = version_of(pupil)
            (at,) = (at for at, written in enumerate(version.places) if written in wanted)
            assert f"Step {at + 1} of 8" in pupil.text
    assert "Yours may have other letters" in school.projector().text
    school.teacher.press("set")
    assert all("Step 1 of 8" in pupil.text for pupil in pupils)


@pytest.mark.slow
def test_an_edit_brings_no_other_version_and_work_that_is_moved_or_split_keeps_its_own(
    school, made, tmp_path
):
    ann, bo, cy = (school.join().press("open:week-2") for _ in range(3))
    deal = version_of(ann).deal
    answer(ann, wrong=[1])
    works = Works(school.roster.store)
    (work,) = works.where("student_id = ?", ann.student.id)
    splitting.move_part(works, work.id, splitting.cuts(works, work)[3].number, ann.student.id, cy.student.id)
    move_work(works, work.id, ann.student.id, bo.student.id)
    assert sum(earned for earned, _out_of in points(school)) == 7
    assert wrong_steps(ikyd.results(tmp_path)) == [1]
    assert version_of(school.device(cy.student)).deal == version_of(school.device(bo.student)).deal == deal
    ann = school.device(ann.student).press("home", "open:week-2")
    path = tmp_path / "lessons/week-2.toml"
    path.write_text(path.read_text(encoding="utf-8").replace("Week 2", "Week two"), encoding="utf-8")
    school.library.refresh()
    assert "Week two" in ann.press("again", "confirm").text
    assert version_of(ann).deal == deal


@pytest.mark.slow
def test_work_from_a_page_and_a_notebook_is_marked_against_its_own_version(school, made, tmp_path):
    on_page = handed_in(answer(page(school, keys=["week-2"]), wrong=[2]))
    settings = Settings(tmp_path, notebook=Notebook(tmp_path / "week.ipynb"))
    first = answer(Device(launch.lesson(made._lesson, settings, whole_class=False)), [1, 8], slice(4))
    pupil = Device(launch.lesson(made._lesson, settings, whole_class=False))
    assert version_of(pupil).deal == version_of(first).deal
    answer(pupil, [1, 8], slice(4, None)).press("hand-in", "own-name:Bo", "save-work")
    (in_notebook,) = pupil.saved.values()
    assert collect(school, Ada=on_page, Bo=in_notebook).exit_code == 0
    assert points(school) == [[6, 8], [7, 8]]
    answers = ikyd.read_answers(tmp_path / "in/Bo.json", made)
    assert (len(answers), wrong_steps(answers), answers.asked.all()) == (8, [1, 8], True)

    def shorten(data):
        data["works"][0]["setup"] = json.dumps({"problems": [[0]]})

    (tmp_path / "short.json").write_bytes(changed(in_notebook, shorten))
    with pytest.raises(ikyd.IkydError, match="damaged"):
        ikyd.read_answers(tmp_path / "short.json", made)


@pytest.mark.slow
def test_a_course_brings_back_the_same_version_with_or_without_its_log(school, made):
    course = Course(school.library, "week-2").launch()
    deal = version_of(course.pupil).deal
    assert version_of(course.launch().pupil).deal == deal
    answer(course.pupil, [1], slice(3))
    assert version_of(course.press().launch().pupil).deal == deal
    course.values[DATA] = as_suspend_data(read_suspend_data(course.values[DATA])._replace(logs=[]))
    assert "Step 4 of 8" in course.launch().pupil.text
    assert version_of(course.pupil).deal == deal
    answer(course.pupil, [1], slice(3, None))
    assert course.press().values[RAW] == "87.5"
