"""Ticks and typing outlast the process, and a student finds their own class and nickname again."""

import pytest

import ikyd
from ikyd.classroom.people import nickname_requests, trial_classes
from tests.classroom.test_resuming import TO_THE_END
from tests.classroom.test_tables import dealt


def ticked(device):
    page = device.look()
    typed = [one.get("value", one.text) for one in page.select("textarea, input")]
    return [one.get("data-value") for one in page.select("[aria-pressed=true]")], typed


def test_every_kind_of_draft_in_a_lesson_comes_back(school):
    pupil, extras = (
        school.join(),
        {"test": ["cross:number is odd"], "pick:character = cat": ["chip:0.1", "join:or"]},
    )
    for request in TO_THE_END:
        pupil.press(request, *extras.get(request, []))
        assert ticked(school.device(pupil.student)) == ticked(pupil), request
    assert [*school.path.parent.glob("classes-drafts/*")] == []


def test_a_draft_at_a_later_step_and_an_answer_before_back_come_back_too(school):
    pupil = school.join().press(*TO_THE_END[:4])
    assert "color = blue" in ticked(school.device(pupil.student).press("back"))[0]
    pupil.press("check", *TO_THE_END[4:-2], "back")
    assert ticked(school.device(pupil.student).press("next"))[1] == ["Cats fit."]
    pupil.press("again", "confirm", *TO_THE_END[1:-3])
    assert ticked(school.device(pupil.student))[1] == [""]


@pytest.mark.parametrize(
    "presses",
    [
        [
            "open:game/line",
            "seed:1",
            "start",
            "close",
            "[data-do=card]",
            "[data-do=card][aria-pressed=false]",
        ],
        ["open:game/rings", "seed:1", "start", "close", "[data-do=thing]"],
        ["open:game/rings", "way:companion", "start", "close", "search:b", "[data-do=card]"],
        [
            "open:game/line",
            "way:companion",
            "start",
            "close",
            *TO_THE_END[11:14],
            "yes",
            "kind:trade",
            *TO_THE_END[11:14],
            "more",
            "chip:0.1",
        ],
        ["open:tool/explorer", "find-card:cat", "card:pink cat 2"],
    ],
)
def test_so_do_the_choices_toward_a_move_in_a_game(school, presses):
    pupil = school.join()
    for press in presses:
        before, button = ticked(pupil), press.startswith("[") and pupil.look().select_one(press)
        pupil.press(f"{button['data-do']}:{button['data-value']}" if button else press)
    again = school.device(pupil.student)
    assert before != ticked(pupil) == ticked(again)
    assert again.text == pupil.text


@pytest.mark.usefixtures("seeded_deals")
def test_at_a_table_each_student_has_their_own(school):
    first, second = dealt(school, 2, "game:line")[1].values()
    card = first.look().select_one("[data-do=card]")["data-value"]
    first.press(f"card:{card}")
    second.press("open:how", "close")
    assert card in ticked(school.device(first.student))[0]


def test_drafts_go_with_their_class_and_a_spoiled_one_is_ignored(school):
    pupil = school.join().press(*TO_THE_END[:-2])
    (file,) = school.path.parent.glob("classes-drafts/*")
    file.write_text("{")
    assert ticked(school.device(pupil.student))[1] == [""]
    school.teacher.press("tab:results", "delete:1", "confirm")
    assert not file.exists()


def started(school, *, is_class):
    trial_classes.open_classes(school.roster, is_class=is_class)
    return school.device(trial_classes.join(school.roster, is_class=is_class))


def test_a_trial_at_home_stays_out_of_yesterdays_class(school):
    pupil = started(school, is_class=True).press(*TO_THE_END[:4])
    school.teacher.press("pause")
    for _evening in range(2):
        trial = started(school, is_class=False).press(*TO_THE_END[:4])
    assert ikyd.results(school.path.parent).class_name.tolist() == ["Class 1", *["On this computer"] * 2]
    assert "Press Resume in the console" in school.device(pupil.student).text
    assert "New browsers join “On this computer”" in school.teacher.press("pause").text
    assert "Step 2 of" in pupil.text
    assert started(school, is_class=True).student.class_id == 1
    assert trial.look().select("[data-reload]")


def test_a_class_does_not_join_the_trial_either(school):
    first, second = (started(school, is_class=False) for _evening in range(2))
    assert first.student.class_id == second.student.class_id == school.roster.current.id
    assert started(school, is_class=True).student.class_id == 2


def arrives(school, host):
    student = school.roster.join()
    nickname_requests.note_address(school.roster, student, host)
    school.roster.note_who_is_here(
        {one.id for one in school.roster.students(1) if one.is_here} | {student.id}
    )
    return school.device(student)


def test_after_a_change_of_address_one_approval_gives_everyone_their_nickname(school):
    before = [arrives(school, "10.0.0.5").press(*TO_THE_END[:count]) for count in (2, 5, 8)]
    school.roster.note_who_is_here({1, 2})
    assert "Were you in this class" not in arrives(school, "10.0.0.5").text
    school.teacher.press("lesson:every", "set")
    school.roster.note_who_is_here(())
    *after, joker, new = (arrives(school, "10.0.0.9") for _student in range(5))
    joker.press("claim:1")
    assert "Someone else has that nickname" in after[0].press("claim:1").text
    school.teacher.press(f"refuse:{joker.student.id}:1")
    assert "Your teacher said no" in joker.text
    for old, device in zip(before, after, strict=True):
        assert f"You asked to be {old.student.nickname} again" in device.press(f"claim:{old.student.id}").text
    assert "Step 1 of" in new.press("newcomer").text
    approval = school.teacher.look().select_one("[data-do=grant]")["data-value"]
    joker.press("claim:4")  # Too late to be part of what the teacher saw.
    assert "1 student asks" in school.teacher.press(f"grant:{approval}").text
    for step, device in zip((2, 3, 4), after, strict=True):
        assert f"Step {step} of" in school.device(device.student).text
    assert [one.id for one in school.roster.students(1)] == [1, 2, 3, 4, joker.student.id, new.student.id]


def test_a_spare_device_can_ask_from_the_home_page(school):
    old = school.join().press(*TO_THE_END[:4])
    spare = school.join()
    assert "I had another nickname" not in spare.text
    school.roster.note_who_is_here({spare.student.id})
    spare.press("redraw", "reclaim", f"claim:{old.student.id}")
    school.teacher.press(f"grant:{spare.student.id}:{old.student.id}")
    assert "Step 2 of" in school.device(spare.student).text
