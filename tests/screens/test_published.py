"""A published page offers only what was chosen, and can be cleared for the next person."""

from ikyd.classroom.store.database import Store
from tests.homework import WRONG, collect, handed_in, marks, page
from tests.samples import load_lesson


def test_a_shared_computer_is_cleared_and_the_next_person_is_someone_else(school):
    store = Store()
    pupil = page(school, store, keys=["every"]).press(*WRONG)
    first = handed_in(pupil, "")
    assert "Step 2" in page(school, store, keys=["every"]).text
    assert "Step 1" in pupil.press("home", "next-person", "confirm").text
    assert store.value("SELECT count(*) FROM moves") == 0
    assert "nothing to hand in" in pupil.press("hand-in", "save-work").text
    collect(school, a=first, b=handed_in(pupil.press("not-now", *WRONG), ""))
    assert marks(school) == [["", 2, "wrong"]] * 2


def test_only_the_chosen_games_are_offered_and_only_the_big_screen_reveals(school):
    store = Store()
    home = page(school, store, keys=["every", "game/who"]).press("shelf:games").look()
    assert [one["data-key"] for one in home.select(".activities li")] == ["game/who"]
    assert "Whole class" not in home.text
    screen = page(school, store, "project/cross-it-out").press("forward", "forward", "forward")
    assert screen.look().select(".whole-class")
    assert store.value("SELECT count(*) FROM moves") == 0
    assert load_lesson("cross-it-out").title in page(school, store, "cross-it-out").look().h2.text
