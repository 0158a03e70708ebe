"""Work comes back on a new page, whatever has happened to the old one or to the lesson's file."""

import random

import pytest

import ikyd
from tests.classes import TO_THE_END, Device
from tests.samples import EVERY_KIND, lesson_text


def test_a_reload_after_any_move_shows_the_same_screen(school):
    pupil = school.join()
    for request in TO_THE_END:
        pupil.press(request)
        if request in ("next", "check"):
            assert school.device(pupil.student).text == pupil.text, request
    assert "You finished the lesson!" in pupil.text
    assert "Finished" in school.device(pupil.press("home", "shelf:own").student).text
    assert "Finished" not in school.join().press("shelf:own").text


@pytest.mark.parametrize("edit", [lesson_text(*EVERY_KIND[:1], title="Edited"), "broken", None])
def test_begun_work_opens_as_it_was_after_its_file_is_changed(school, tmp_path, edit):
    pupil = school.join().press(*TO_THE_END[:4])
    before, file = pupil.text, tmp_path / "lessons/every.toml"
    file.write_text(edit) if edit else file.unlink()
    again = school.device(pupil.student)
    assert again.text == before
    assert again.press("home", "open:every").text == before
    assert "1 of 1 answered" in school.teacher.press("lesson:every", "step:1").text


def test_begun_work_outlives_an_edit_to_its_deck(school, write):
    write("decks/pets.csv", "name,legs\nbee,6\nox,4\n")
    steps = [EVERY_KIND[0], {"kind": "cross-out", "card": "bee"}]
    write(
        "lessons/pets.toml",
        lesson_text(*steps, deck="pets", rules=["legs = 6", "legs = 4"], secret="legs = 6"),
    )
    pupil = school.join().press("open:pets", "next", "none")
    write("decks/pets.csv", "name,legs\nbee,4\nox,6\n")
    assert school.device(pupil.student).text == pupil.text
    assert "This card does not fit" in school.join().press("open:pets", "next").text


def test_starting_again_takes_up_the_edited_lesson(school, write):
    pupil = school.join().press(*TO_THE_END[:4])
    write("lessons/every.toml", lesson_text(*EVERY_KIND[:1], title="Edited"))
    assert "Edited" in pupil.press("again", "confirm").text


def test_two_pages_of_one_student_share_one_log(school):
    one = school.join().press("open:every")
    other = school.device(one.student)
    one.request("next")
    other.request("next")
    assert "Step 2 of" in other.text
    assert school.roster.store.value("SELECT count(*) FROM moves") == 1


@pytest.mark.parametrize("game", ["line", "rings"])
@pytest.mark.parametrize("way", ["against", "keeper", "companion"])
def test_a_game_comes_back_at_any_point(school, game, way):
    pupil, chance = (
        school.join().press(f"open:game/{game}", f"way:{way}", "seed:3", "start"),
        random.Random(1),
    )
    for _press in range(60):
        buttons = pupil.look().select(
            ".dialog [data-do=close], .felt [data-do], [data-do=draw], [data-do=choose]"
        )
        button = chance.choice(
            [one for one in buttons if one["data-do"] not in ("panel", "review")] or buttons
        )
        pupil.press(f"{button['data-do']}:{button.get('data-value', '')}")

    def log_and_state(device):
        activity = device.presenter.screen._seated[1]._visited[f"game/{game}"].game.running.activity
        return activity.log, repr(activity.state)

    assert len(log_and_state(pupil)[0]) >= 2
    assert log_and_state(school.device(pupil.student)) == log_and_state(pupil)


def test_the_explorer_keeps_its_deck_and_marks(school):
    pupil = school.join().press("open:tool/explorer", "deck:numbers", "card:16", "yes")
    assert school.device(pupil.student).text == pupil.text


@pytest.mark.parametrize(
    ("opening", "presses"),
    [(lambda: ikyd.lesson("cross-it-out"), ["next"]), (lambda: ikyd.play("line"), ["close", "trade"])],
)
def test_a_served_notebook_of_one_activity_keeps_its_work_too(school, monkeypatch, opening, presses):
    school.serve(monkeypatch)
    student = school.roster.join()
    pupil = Device(opening()._presenter.screen, student)
    assert pupil.text != pupil.press(*presses).text == Device(opening()._presenter.screen, student).text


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
