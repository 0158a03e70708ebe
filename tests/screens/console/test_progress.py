"""The console shows who is stuck, and how each step was first answered."""

import time

from tests.classes import TO_THE_END


def test_the_grid_shows_who_is_stuck(school, monkeypatch):
    school.join().press(*TO_THE_END[:2], "none", "back", "none", "back", "none")
    school.join().press(*TO_THE_END[:2])
    school.join().press(*TO_THE_END)

    def statuses():
        return sorted(cell.text for cell in school.teacher.look().select("td.status"))

    assert statuses() == ["", "Finished", "Stuck: 3+ misses"]
    later = time.time() + 250
    monkeypatch.setattr(time, "time", lambda: later)
    assert statuses() == ["Finished", "Stuck: 3+ misses", "Stuck: 4 min"]
    school.teacher.press("pause")
    assert "Stuck: 4 min" not in statuses()


def test_a_step_is_tallied_by_first_answers(school):
    for crossed in (["color = blue"], ["color = pink"], ["color = pink", "color = blue"], ["color = pink"]):
        school.join().press(*TO_THE_END[:2], *(f"cross:{rule}" for rule in crossed), "check", "back", "none")
    report = " ".join(school.teacher.look().select_one(".report").get_text(" ").split())
    assert "4 of 4 answered. ✓ 1 right ~ 1 close ✗ 2 missed Wrong: Pink 3 Right: Blue 2" in report
    assert "Most misjudged: Pink (3 students)" in report
