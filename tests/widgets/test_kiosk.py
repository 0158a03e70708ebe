"""The unattended screen."""

import gc
import weakref

import pytest

import ikyd
from ikyd.widgets.kiosk_screen import KioskScreen, exhibit
from ikyd.widgets.window import Window
from tests.widgets.test_window import send

ACTIVITIES = ["line", "rings", "cross-it-out"]


def secret(screen):
    visit = screen._visit
    return visit._lesson.puzzle.secret if hasattr(visit, "_lesson") else str(visit.table.game.hands)


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_each_visitor_gets_a_fresh_puzzle_with_no_way_out_but_the_next_person(activity):
    window, secrets = Window(screen := KioskScreen(exhibit(activity))), set()
    invitation = send(window)
    for _visitor in range(20):
        page = send(window, "begin")
        secrets.add(secret(screen))
        assert [button.text for button in page.select("[data-do=home]")] == ["Next person"]
        assert not page.select("a, [data-do=set-up]")
        assert send(window, "home") == invitation
    assert len(secrets) > 1


def test_idleness_brings_a_warning_and_staying_loses_nothing():
    window = Window(KioskScreen(exhibit("line")))
    playing = send(window, "begin", "close", "hint")
    warning = send(window, "idle")
    assert "Are you still there?" in warning.text
    assert (warning.select_one(".dialog [data-auto]")["data-do"], warning.select("[data-idle]")) == (
        "home",
        [],
    )
    assert send(window, "stay") == playing
    assert not send(window, "home").select("[data-idle]")


def test_a_lessons_puzzle_can_be_solved():
    window = Window(screen := KioskScreen(exhibit("cross-it-out")))
    send(window, "begin", "next", "check", "next")
    assert (
        "Next person"
        in send(window, f"pick:{secret(screen).text}", "check", "next").select_one("[data-key=go]").text
    )


def test_nothing_of_a_visit_is_kept():
    window = Window(screen := KioskScreen(exhibit("rings")))
    send(window, "begin", "close", "hint", "panel:list")
    game = weakref.ref(screen._visit.table.game)
    send(window, "home")
    gc.collect()
    assert game() is None


def test_a_misspelled_activity_is_named():
    with pytest.raises(ikyd.IkydError, match="Did you mean “rings”"):
        exhibit("ring")
