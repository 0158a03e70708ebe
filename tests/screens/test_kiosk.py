"""A kiosk gives each visitor a fresh puzzle, and keeps nothing."""

import gc
import weakref

import pytest

import ikyd
from ikyd.screens.kiosk.screen import KioskScreen, exhibit
from ikyd.widgets.window import Window
from tests.classes import Device
from tests.deductions import COURSE
from tests.presses import send
from tests.samples import library

ACTIVITIES = ["line", "rings", "cross-it-out"]


def secret(screen):
    visit = screen.child
    return visit.lesson.puzzle.secret if hasattr(visit, "lesson") else str(visit.match.game.hands)


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_each_visitor_gets_a_fresh_puzzle_with_no_way_out_but_the_next_person(activity):
    window, secrets = Window(screen := KioskScreen(exhibit(activity, library()))), set()
    invitation = send(window)
    for _visitor in range(20):
        page = send(window, "begin")
        secrets.add(secret(screen))
        assert [button.text for button in page.select("[data-do=home]")] == ["Next person"]
        assert not page.select("a, [data-do=set-up]")
        assert send(window, "home") == invitation
    assert len(secrets) > 1


def test_idleness_brings_a_warning_and_staying_loses_nothing():
    window = Window(KioskScreen(exhibit("line", library())))
    playing = send(window, "begin", "close", "hint")
    warning = send(window, "idle")
    assert "Are you still there?" in warning.text
    by_itself = warning.select_one(".dialog [data-auto]")["data-do"]
    assert not warning.select("[data-idle]")
    assert send(window, "stay") == playing
    assert "Let’s find out" in (page := send(window, "idle", by_itself)).text
    assert not page.select("[data-idle]")


def test_a_lessons_puzzle_can_be_solved():
    window = Window(screen := KioskScreen(exhibit("cross-it-out", library())))
    send(window, "begin", "next", "check", "next")
    assert (
        "Next person"
        in send(window, f"pick:{secret(screen).text}", "check", "next").select_one("[data-key=go]").text
    )


def test_nothing_of_a_visit_is_kept():
    window = Window(screen := KioskScreen(exhibit("rings", library())))
    send(window, "begin", "close", "hint", "panel:list")
    game = weakref.ref(screen.child.match.game)
    send(window, "home")
    gc.collect()
    assert game() is None


def test_a_misspelled_activity_is_named():
    with pytest.raises(ikyd.IkydError, match="Did you mean “rings”"):
        exhibit("ring", library())


@pytest.mark.parametrize("name", ["w2", "G1", "K3", *COURSE])
def test_a_kiosk_has_a_fresh_puzzle_for_each_visitor(name):
    kiosk = Device(KioskScreen(exhibit(name, library())))
    assert "Can you work it out?" in kiosk.text
    pages = {
        str(kiosk.press("begin").look().select(".statements, .lineup")) + kiosk.press("home").text
        for _visit in range(4)
    }
    assert len(pages) > 1
