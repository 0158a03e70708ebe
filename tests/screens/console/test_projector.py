"""The projector counts the answers, and shows no secret or name until it is asked to."""

from tests.classes import TO_THE_END


def test_the_projector_has_no_secret_or_name_until_asked_and_never_a_label(school):
    pupil, projector = school.join().press(*TO_THE_END), school.projector()
    school.join().press(*TO_THE_END[:-3], "type:Not for show", "check")
    nickname = pupil.student.nickname
    school.teacher.press("tab:students", f"label:{pupil.student.id}:Maya", "tab:progress")
    assert school.roster.current.code in projector.text
    assert nickname not in projector.text
    school.teacher.press("step:5", "project")
    assert "2 of 2 have answered" in projector.text
    assert "Cat" not in str(projector.look())
    assert "Answer: Cat" in projector.press("show:answer").text
    assert nickname in projector.press("show:names").text
    school.teacher.press(
        "quote:" + school.teacher.press("step:6").look().select_one("[data-do=quote]")["data-value"]
    )
    assert "Cats fit." in projector.text
    assert not any(words in projector.text for words in (nickname, "Not for show", "Only cats"))
    assert "Maya" in school.teacher.text
    assert (
        "Maya"
        not in projector.press("show:names").text + pupil.press("back", "back", "type:Rude", "check").text
    )
    assert "Rude" not in projector.text
    school.teacher.press("free")
    assert "Join the class" in projector.text


def test_the_projector_counts_those_who_answered_and_left(school):
    pupils = [school.join() for _pupil in range(4)]
    for pupil in pupils[:2]:
        pupil.press(*TO_THE_END[:4])
    school.roster.note_who_is_here({one.student.id for one in pupils[1:]})
    school.teacher.press("lesson:every", "step:1", "project")
    assert "2 of 4 have answered" in school.projector().text
