"""The table companion of the rings records the thing that it shows as chosen."""

import pytest

import ikyd
from tests.presses import pictured, send, table


@pytest.mark.parametrize(
    ("presses", "thing"),
    [
        (["card:cat", "search:dog"], "dog"),
        (["card:cat", "search:comet"], "comet"),
        (["search:comet", "typed-thing", "search:planet x"], "planet x"),
        (["search:ca", "card:cat"], "cat"),
        (["search:ca", "card:cat", "search:ca"], "cat"),
    ],
)
def test_what_is_on_show_is_recorded_even_after_a_reload(school, presses, thing):
    pupil = school.join().press("open:game/rings", "way:companion", "start", "close", *presses)
    for device in (pupil, school.device(pupil.student)):
        page = device.look()
        assert page.select_one(".next-entry").text == f"Tap where “{thing}” ended up."
        assert pictured(page, ".offers [aria-pressed=true]") == [thing]
    device.press("region:1")
    assert [move.thing for move in device.presenter.screen.innermost.running.activity.log] == [thing]


@pytest.mark.parametrize(("text", "cause"), [("", "Choose a thing first."), ("x" * 41, "1 to 40 letters")])
def test_a_text_that_names_nothing_records_nothing(text, cause):
    window = ikyd.play("rings", keeper="table")
    page = send(window, "close", "search:c", "card:cat", f"search:{text}", "region:1")
    assert cause in page.select_one(".notice").text
    assert table(window).running.activity.log == ()


def test_a_thing_that_is_placed_already_invites_no_tap_and_is_refused_once():
    window = ikyd.play("rings", keeper="table")
    page = send(window, "close", "search:dog", "region:1", "search:dog")
    assert page.select_one(".next-entry").text == "“dog” is on the board already. To move it, open Entries."
    said = send(window, "region:2").select(".stage :is(.notice, .next-entry)")
    assert [one.text for one in said] == ["“dog” is on the board already."]
