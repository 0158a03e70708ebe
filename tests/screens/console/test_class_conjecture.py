"""The projector pools a class's own rules, and a conjecture outlasts a reload."""

import pytest

from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Store
from ikyd.screens.activity import Context
from ikyd.screens.home import HomeScreen
from ikyd.screens.screen import DisplayOptions
from ikyd.widgets.window import Window
from tests.presses import card_presses, pictured, send
from tests.samples import lesson_text


@pytest.fixture
def pupils(school, write):
    write("lessons/own.toml", lesson_text({"kind": "conjecture", "clues": ["pink cat 3"]}, title="Own"))
    typed = [["odd", "pink"], ["1, 3 or 5", "pink or starts with bum"], ["blue"]]
    pupils = [school.join().press("open:own", "way:type") for _one in typed]
    for pupil, texts in zip(pupils, typed, strict=True):
        pupil.press(*(press for text in texts for press in (f"type:{text}", "add")))
    school.teacher.press("lesson:own", "project")
    return pupils


def tiles(projector):
    return [
        (one.select_one(".name").text, one.select_one(".tag").text, not one.s)
        for one in projector.look().select(".tile")
    ]


def test_rules_are_merged_by_meaning_with_no_name_and_no_words_of_a_students_own(school, pupils):
    projector = school.projector().press("show:names")
    assert tiles(projector) == [
        ("Odd number", "2 of us", True),
        ("Blue", "1 of us", False),
        ("Pink", "1 of us", True),
    ]
    assert [
        word for word in ("Cats", *(one.student.nickname for one in pupils)) if word in projector.text
    ] == []


def test_the_class_tests_cards_together_and_a_reload_keeps_them(school, pupils, deck):
    school.projector().press("choose", *card_presses(deck, "blue cat 1"), "test")
    again = school.projector()
    assert [is_standing for *_tile, is_standing in tiles(again)] == [True, False, False]
    assert pictured(pupils[0].look(), ".trays") == ["pink cat 3"]
    assert pictured(again.press("undo").look(), ".trays") == ["pink cat 3"]
    again.press("choose", *card_presses(deck, "blue cat 1"), "test")
    school.teacher.press("project", "project")
    assert pictured(again.look(), ".trays") == ["pink cat 3"]


def test_own_rules_and_half_built_ones_outlast_a_reload(school, pupils):
    page = school.device(pupils[0].press("way:build", "part:1.1").student).look()
    assert (len(page.select(".own .tile")), page.select_one(".keeper-says .built").text) == (
        2,
        "The card is a cat.",
    )


def test_whole_class_starts_afresh_outlasts_a_reload_and_is_not_finished_by_paging(school):
    session = Session(Store(school.path), school.roster.join())

    def reload():
        fresh = Session(session.works.store, school.roster.students(1)[0])
        return Window(HomeScreen(Context(fresh, school.library, DisplayOptions())))

    send(reload(), "open:every", "whole-class", "forward", "forward")
    assert send(window := reload()).select(".whole-class .why")
    assert "Step 1 of" in send(window, "home", "project:every").text
    assert "You finished" in send(window, *["forward"] * 13).text
    assert not any(one.has_finished for one in session.attempts.of_student(session.student.id))
