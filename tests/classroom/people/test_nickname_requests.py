"""A student on a new address or a spare device can ask for their nickname back."""

from tests.classes import TO_THE_END
from tests.classroom.people.arrivals import arrives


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


def test_an_answer_in_one_widget_of_a_notebook_is_an_answer_in_all(school):
    old = arrives(school, "10.0.0.5").press(*TO_THE_END[:2])
    school.roster.note_who_is_here(())
    first = arrives(school, "10.0.0.9")
    second = school.device(first.student)
    first.press(f"claim:{old.student.id}")
    assert "Wait for your teacher" in second.text
    first.press("unclaim")
    assert "Were you in this class" in second.text
    assert "said no" not in second.text
    first.press("newcomer")
    assert "Pick a lesson" in second.text
    assert "Pick a lesson" in school.device(first.student).text
    assert "Were you in this class" in first.press("reclaim").text


def test_a_spare_device_can_ask_from_the_home_page(school):
    old = school.join().press(*TO_THE_END[:4])
    spare = school.join()
    assert "I had another nickname" not in spare.text
    school.roster.note_who_is_here({spare.student.id})
    spare.press("redraw", "reclaim", f"claim:{old.student.id}")
    school.teacher.press(f"grant:{spare.student.id}:{old.student.id}")
    assert "Step 2 of" in school.device(spare.student).text
