"""Ticks and typing that are not yet an answer outlast the page and the process."""

import pytest

from tests.classes import TO_THE_END
from tests.classroom.tables import dealt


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


def test_ticks_and_typing_outlast_back_but_not_starting_again(school):
    pupil = school.join().press(*TO_THE_END[:-2], "back", "next")
    assert pupil.look().textarea.text == "Cats fit."
    pupil.press("again", "confirm", "next", "cross:color = pink", "back", "next")
    assert [tile["data-value"] for tile in pupil.look().select(".tile[aria-pressed=true]")] == [
        "color = pink"
    ]
    assert not pupil.press("again", "confirm", "next").look().select(".tile[aria-pressed=true]")
