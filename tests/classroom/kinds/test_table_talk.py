"""Advice and Undo hold good at a table of several devices, where another device may move at any time."""

import pytest

import ikyd
from ikyd.classroom.reports.habit_book import HabitBook
from ikyd.classroom.store.works import Works
from ikyd.games.rings.moves import Advise
from ikyd.screens.registry import KINDS
from tests.classroom.tables import dealt
from tests.presses import good_presses
from tests.screens.games.test_advising import reply

pytestmark = pytest.mark.usefixtures("seeded_deals")


def test_a_table_of_several_devices_shares_its_advice_and_the_knower_has_no_say(school):
    shared, devices = dealt(school, 4, "game:rings", "keeper:person", "option:coop:1", "size:4")
    knower, ann, ben, match = devices["keeper"], devices[0], devices[1], shared.match
    school.teacher.press("hand-over:1:2")
    while match.state.phase == "clue":
        knower.press(*good_presses(match, "rings"))
        shared.refresh()
    first, second = match.game.secrets
    assert not knower.press("open:advice").look().select(".advising, [data-value=advice]")
    thing, region = good_presses(match, "rings")
    ann.press(thing)
    ben.press("open:advice", f"pick:{first.text}", "ring:1", "way:type", f"type:{second.text}")
    ann.press(region)
    knower.press(region)
    assert ben.look().select_one("[data-input=type]")["value"] == second.text
    assert reply(ben.press("tell").look()).startswith("The computer will use")
    assert reply(ann.press("open:advice").look()) == f"The computer will use “{first.label}” for Attribute."
    shared.refresh()
    told = [number for number, move in enumerate(match.activity.log) if isinstance(move, Advise)]
    assert ([shared.log.makers[number] for number in told], match.moves_of()) == ([1, 1], 1)
    assert set(ikyd.results(school.path.parent).mark) == {"unfinished", "left"}
    assert not any(HabitBook(Works(school.roster.store), KINDS).sightings(ben.student).values())


def test_undo_asks_again_if_another_device_has_moved_since_it_asked(school):
    shared, devices = dealt(school, 3, "game:rings", "size:3", "keeper:person")
    match, knower = shared.match, devices["keeper"]
    while not match.state.laid:
        devices[match.mover].press(*good_presses(match, "rings"))
        shared.refresh()
    knower.press("undo")
    school.device(knower.student).press("close", *good_presses(match, "rings"))
    shared.refresh()
    answered = match.state
    page = knower.press("confirm").look()
    shared.refresh()
    assert match.state == answered
    assert page.select_one("[role=alertdialog] p").text.startswith("The answer about")
