"""The home page lists the course, and keeps a lesson that was left."""

import ikyd
from ikyd.common.settings import DATA
from tests.deductions import COURSE
from tests.presses import send
from tests.samples import lesson_text


def test_home_keeps_a_lesson_that_was_left_and_counts_broken_ones(write, tmp_path, monkeypatch, capfd):
    write("lessons/broken.toml", lesson_text(secret="number = 6"))
    monkeypatch.setenv(DATA, str(tmp_path))
    window = ikyd.home()
    home = send(window, "open:cross-it-out", "next", "home").text
    assert "Go on" in home
    assert "1 lesson file has a mistake" in home
    assert "number = 6" not in home
    assert "number = 6" in capfd.readouterr().err
    assert "Step 2 of" in send(window, "open:cross-it-out").text


def test_the_home_page_has_two_strands():
    page = send(ikyd.home())
    assert [one.contents[0].strip() for one in page.select(".strand")] == ["Find the rule", "Work it out"]
    assert [one["data-key"] for one in page.select(".activities")[-1].select("li")] == COURSE
