"""What the teacher is told is what happened, whoever leaves, and whatever becomes of the files."""

import io
import shutil

import openpyxl
import pytest

import ikyd
from ikyd.classroom.store.database import Store, StoreError
from ikyd.teaching import library as library_module
from ikyd.teaching.library import Library
from tests.classroom.test_resuming import TO_THE_END
from tests.classroom.test_tables import dealt
from tests.presses import good_presses
from tests.samples import EVERY_KIND, EXPLAIN, lesson_text


def test_attempts_are_told_apart_and_the_summary_has_the_first(school, write):
    pupil = school.join().press(*TO_THE_END[:2], "none")
    write("lessons/every.toml", lesson_text(*EVERY_KIND, EXPLAIN, title="Every", idea="A word is fixed."))
    pupil.press("again", "confirm", *TO_THE_END[1:4])
    frame = ikyd.results(school.path.parent)
    assert frame[["attempt", "step", "mark"]].to_numpy().tolist() == [[1, 2, "wrong"], [2, 2, "right"]]
    (book,) = school.teacher.press("tab:results", "xlsx:1").saved.values()
    assert [cell.value for cell in openpyxl.load_workbook(io.BytesIO(book))["Summary"][2]][2:] == [0, 1]


@pytest.mark.usefixtures("seeded_deals")
def test_a_computers_win_is_not_the_absent_students_and_she_is_not_waited_for_again(school):
    shared, devices = dealt(school, 2, "game:rings")
    gone, stays, match = devices[0].student, devices[1], shared.match
    school.roster.note_who_is_here({stays.student.id})
    stays.press("take-over")
    while shared.refresh() and match.state.phase != "over":
        presses = good_presses(match, "rings")
        if match.mover == 1:
            presses[-1] = f"region:{int(presses[-1][-1]) ^ 1}"
        stays.press(*["step"] if match.awaits_computer else presses)
    assert match.winners == (0,)
    assert "The computer wins!" in stays.text
    assert "The computer won." in school.teacher.text
    marks = ikyd.results(school.path.parent).set_index("nickname").mark
    assert marks.to_dict() == {gone.nickname: "left", stays.student.nickname: "lost"}
    stays.press("review", "play-again")
    assert "The computer is playing for you" in school.device(gone).text


def test_a_spare_device_in_a_held_class_leaves_no_ghost_and_a_student_can_be_removed(school):
    old = school.join().press(*TO_THE_END[:4])
    school.teacher.press("lesson:every", "hold:2")
    spare, ghost = school.join(), school.join().press("pick:yes", "check")
    school.teacher.press("tab:students", f"move:{old.student.id}:{spare.student.id}", "confirm")
    school.teacher.press(f"remove:{ghost.student.id}", "stay")
    assert [one.id for one in school.roster.students(1)] == [old.student.id, ghost.student.id]
    school.teacher.press(f"remove:{ghost.student.id}", "confirm")
    assert set(ikyd.results(school.path.parent).nickname) == {old.student.nickname}
    assert ghost.look().select("[data-reload]")


def test_the_projector_counts_those_who_answered_and_left(school):
    pupils = [school.join() for _pupil in range(4)]
    for pupil in pupils[:2]:
        pupil.press(*TO_THE_END[:4])
    school.roster.note_who_is_here({one.student.id for one in pupils[1:]})
    school.teacher.press("lesson:every", "step:1", "project")
    assert "2 of 4 have answered" in school.projector().text


def test_nobody_sits_alone(school):
    shared, _devices = dealt(school, 3, "size:2")
    assert len(shared.places) == 3
    late = school.join()
    school.teacher.press("latecomers")
    assert [one.text for one in late.look().select(".seats .role")] == ["Learner"]


def test_the_first_new_class_leaves_no_empty_one(school):
    code = school.roster.current.code
    school.teacher.press("new-class")
    ((only, new_code),) = [(one.title, one.code) for one in school.roster.classes()]
    assert (only, new_code != code) == ("Class 1", True)


def test_a_set_lesson_goes_on_from_its_stored_copy_once_its_file_is_renamed(school, tmp_path):
    first = school.join()
    school.teacher.press("lesson:every", "hold:1")
    first.look()
    (tmp_path / "lessons/every.toml").rename(tmp_path / "lessons/other.toml")
    late = school.join()
    assert "Step 2 of 7" in late.text
    school.roster.join()
    school.teacher.press("hold:2")
    assert "Step 3 of 7" in late.text


def test_with_its_folder_moved_a_move_is_refused_until_it_is_back(school, tmp_path):
    pupil, away = school.join().press("open:every"), tmp_path.with_name(f"{tmp_path.name}-moved")
    shutil.move(tmp_path, away)
    assert "Nothing can be saved" in pupil.press("next").text
    assert "Put it back" in school.teacher.text
    with pytest.raises(StoreError, match="moved or deleted"):
        Store(school.path, create=False)
    shutil.move(away, tmp_path)
    assert "Step 2 of 7" in school.device(pupil.press("next").student).text


def test_ticks_and_typing_outlast_back_but_not_starting_again(school):
    pupil = school.join().press(*TO_THE_END[:-2], "back", "next")
    assert pupil.look().textarea.text == "Cats fit."
    pupil.press("again", "confirm", "next", "cross:color = pink", "back", "next")
    assert [tile["data-value"] for tile in pupil.look().select(".tile[aria-pressed=true]")] == [
        "color = pink"
    ]
    assert not pupil.press("again", "confirm", "next").look().select(".tile[aria-pressed=true]")


def test_a_student_is_not_told_the_path_of_a_broken_deck(write, tmp_path):
    write("decks/pets.deck.toml", "?")
    told = []
    with pytest.raises(ikyd.IkydError, match="Ask your teacher") as refusal:
        Library(tmp_path, told.append).deck("pets")
    assert (str(tmp_path) in str(refusal.value), str(tmp_path) in told[0]) == (False, True)


def test_a_lesson_is_read_once_a_large_one_only_when_opened_and_again_only_for_its_own_files(
    write, tmp_path, monkeypatch
):
    read, real = [], library_module.read_lesson
    monkeypatch.setattr(
        library_module, "read_lesson", lambda path, *rest: read.append(path.stem) or real(path, *rest)
    )
    write("decks/pets.csv", "name,legs\nbee,6\nox,4\n")
    pets = {"deck": "pets", "rules": ["legs = 6", "legs = 4"], "secret": "legs = 6"}
    write("lessons/small.toml", lesson_text(EVERY_KIND[0], **pets))
    write("lessons/large.toml", lesson_text(rules="conjunctions"))
    write("lessons/wrong.toml", lesson_text(rules="conjunctions", secret="number is odd"))
    kept = Library(tmp_path)
    assert ({"small", "large", "wrong"} <= kept.listings.keys(), read) == (True, ["small"])
    large = kept.lesson("large")
    assert (kept.lesson("wrong"), "wrong" in kept.listings, len(kept.faults)) == (None, False, 1)
    write("decks/pets.csv", "name,legs\nbee,6\nox,4\nemu,2\n")
    assert (kept.lesson("large"), len(kept.lesson("small").deck)) == (large, 3)
    assert read == ["small", "large", "wrong", "small"]
