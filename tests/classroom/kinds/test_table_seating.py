"""Every student at a game table has an opponent, whoever leaves or comes late."""

import pytest

import ikyd
from tests.classroom.tables import dealt
from tests.presses import good_presses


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


def test_nobody_sits_alone(school):
    shared, _devices = dealt(school, 3, "size:2")
    assert len(shared.places) == 3
    late = school.join()
    school.teacher.press("latecomers")
    assert [one.text for one in late.look().select(".seats .role")] == ["Learner"]
