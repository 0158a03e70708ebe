"""Handed-in work is matched to the teacher's lesson or deck by its content."""

import pytest

import ikyd
from ikyd.teaching import library
from tests.classes import Device
from tests.homework import WRONG, changed, collect, handed_in, marks, page
from tests.presses import send
from tests.samples import FOUR_RULES, lesson_text

STATE = {"kind": "state-rule"}


def test_an_answer_to_a_changed_lesson_is_marked_against_the_changed_one(school, write, tmp_path):
    def file_after(secret, *presses):
        write("lessons/mine.toml", lesson_text({"kind": "tell", "text": "Hi"}, STATE, secret=secret))
        shown = ikyd.lesson("mine")
        Device(shown._presenter.screen).press(*presses)
        shown.hand_in(tmp_path / "mine.json")
        return changed((tmp_path / "mine.json").read_bytes(), lambda data: data.update(student="same"))

    collect(school, Ada=file_after(FOUR_RULES[0], "next"))
    collect(school, Ada=file_after(FOUR_RULES[1], "next", f"pick:{FOUR_RULES[1]}", "check"))
    assert marks(school) == [["Ada", 2, "right"]]
    assert ikyd.read_answers(tmp_path / "in").mark.tolist() == ["right"]


def test_a_file_counts_once_though_its_lesson_is_reworded_and_renamed(school, tmp_path, write):
    file = handed_in(page(school).press("open:every", *WRONG))
    collect(school, a=file)
    old = tmp_path / "lessons/every.toml"
    write("lessons/other.toml", old.read_text().replace("Hello", "Good day"))
    old.unlink()
    assert "nothing new" in collect(school, a=file).output


@pytest.fixture
def notebooks_file(school, deck, tmp_path):
    """A notebook names a lesson after its title, and the teacher has saved it under another name."""
    asked = [ikyd.steps.CrossOut("pink cat 3")]
    made = ikyd.Lesson(ikyd.hypotheses(deck, FOUR_RULES), FOUR_RULES[1], title="Mill's methods", steps=asked)
    made.save(tmp_path / "lessons/week-3.toml")
    send(shown := ikyd.lesson(made), "cross:color = blue", "check")
    shown.hand_in(tmp_path / "cy.json")
    return (tmp_path / "cy.json").read_bytes()


def test_a_lesson_is_found_under_any_name_and_the_work_is_filed_under_that(school, notebooks_file, tmp_path):
    assert collect(school, Cy=notebooks_file).exit_code == 0
    assert "nothing new" in collect(school, Cy=notebooks_file).output
    assert marks(school) == [["Cy", 1, "right"]]
    assert "1 of 1 answered" in school.teacher.press("lesson:week-3", "step:0").text
    assert ikyd.read_answers(tmp_path / "in").mark.tolist() == ["right"]


def test_thirty_files_build_no_lesson_twice(school, notebooks_file, monkeypatch):
    built, read = [], library.read_lesson
    monkeypatch.setattr(library, "read_lesson", lambda path, *rest: built.append(path) or read(path, *rest))
    files = {
        f"pupil {n}": changed(notebooks_file, lambda data, n=n: data.update(student=str(n)))
        for n in range(30)
    }
    assert collect(school, **files).exit_code == 0
    assert sorted(path.stem for path in built) == ["every", "week-3"]


def test_a_deck_is_found_under_any_name(school, write, tmp_path):
    write("decks/pets.csv", "name,big,furry\na,yes,no\nb,no,no\nc,no,yes\n")
    file = handed_in(page(school).press("open:game/who", "deck:pets", "name:a", "announce"))
    (tmp_path / "decks/pets.csv").rename(tmp_path / "decks/animals.csv")
    assert collect(school, a=file).exit_code == 0
    assert ikyd.results(tmp_path).activity.tolist() == ["who"]


def test_a_notebooks_file_counts_once_though_the_teacher_renames_the_lesson(school, notebooks_file, tmp_path):
    collect(school, Cy=notebooks_file)
    (tmp_path / "lessons/week-3.toml").rename(tmp_path / "lessons/week-4.toml")
    assert "nothing new" in collect(school, Cy=notebooks_file).output
    assert marks(school) == [["Cy", 1, "right"]]
    other_answer = changed(notebooks_file, lambda data: data["works"][0]["moves"][0][1].update(choices=[]))
    collect(school, Cy=other_answer)
    assert ikyd.results(tmp_path)[["attempt", "mark"]].to_numpy().tolist() == [[1, "right"], [2, "wrong"]]


def test_a_version_that_the_class_has_had_can_be_marked_after_its_secret_changes(
    school, notebooks_file, tmp_path
):
    collect(school, Cy=notebooks_file)
    path = tmp_path / "lessons/week-3.toml"
    path.write_text(path.read_text().replace(f'secret = "{FOUR_RULES[1]}"', f'secret = "{FOUR_RULES[0]}"'))
    late = changed(notebooks_file, lambda data: data.update(student="another"))
    done = collect(school, Cy=notebooks_file, Di=late)
    assert (done.exit_code, "nothing new" in done.output) == (0, True)
    assert marks(school) == [["Cy", 1, "right"], ["Di", 1, "right"]]
    with pytest.raises(ikyd.IkydError, match="secret or steps differ"):
        ikyd.read_answers(tmp_path / "in")
