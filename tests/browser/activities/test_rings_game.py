"""Things in Rings can be played in a real browser."""

import pytest
from playwright.sync_api import expect

from ikyd.games.rings.board import region_of
from tests.browser.student import KeyboardStudent, QuickStudent, TouchStudent
from tests.browser.walks import rings_walks
from tests.browser.walks.rings_walks import DECK, TITLE, region, secrets_of
from tests.browser.walks.tables import hand, set_up, table_faults


@pytest.mark.slow
def test_a_three_ring_game_by_touch_stays_readable_with_thirty_things(student, classroom):
    player = student("1024x768", kind=TouchStudent).visit(classroom.url)
    for screen in rings_walks.race(player):
        assert (screen, player.layout_faults()) == (screen, [])
        if screen in ("wrong", "thirty-list", "guess", "over"):
            assert (screen, player.serious_findings()) == (screen, [])
        if screen == "over":
            expect(player.stage).to_contain_text("Guessed it!")
    expect(player.stage).to_contain_text("Panda wins!")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("wins", "kind", "ending"),
    [
        (True, KeyboardStudent, "Everyone wins!"),
        (False, TouchStudent, "no clues left"),
    ],
)
def test_coop(student, classroom, wins, kind, ending):
    player = student(kind=kind).visit(classroom.url)
    for screen in rings_walks.coop(player, wins=wins):
        assert (screen, player.layout_faults()) == (screen, [])
    expect(player.stage).to_contain_text(ending)


def middle(part):
    box = part.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(player, source, target, *, by_touch):
    start, end = middle(source), middle(target)
    if by_touch:
        session = player.context.new_cdp_session(player.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        player.page.mouse.move(**start)
        player.page.mouse.down()
        player.page.mouse.move(**end, steps=3)
        player.page.mouse.up()


@pytest.mark.parametrize(("by_touch", "motion"), [(False, "no-preference"), (True, "reduce")])
def test_a_thing_dragged_to_the_wrong_region_moves_to_the_right_one(student, classroom, by_touch, motion):
    player = student(has_touch=by_touch, reduced_motion=motion).visit(classroom.url)
    set_up(player, TITLE, "Pass the device", seed=2)
    player.press("Start", "Let’s play", "I am Fox")
    player.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.flights = [];
        Element.prototype.animate = function (frames, time) {
            flights.push(frames[0].translate);
            return animate.call(this, frames, time);
        };
    }""")
    thing = hand(player)[0]
    right = region_of(DECK.card(thing), secrets_of(2, 2))
    player.answered(lambda: drag(player, player.button(thing), region(player, right ^ 3), by_touch=by_touch))
    expect(region(player, right ^ 3).locator(".ghost")).to_have_text(thing)
    expect(player.window.locator(f'.region[data-value="{right}"] .last')).to_have_text(thing)
    flights = player.page.evaluate("flights")
    assert [abs(float(start.split("px")[0])) > 100 for start in flights] == [True] * (motion != "reduce")


@pytest.mark.slow
def test_a_place_step_in_a_lesson(student, own_classroom):
    pupil = student().visit(own_classroom[0].url)
    pupil.press("Start: Rings")
    for number, words in ((3, "Not quite. It goes in “Pink” only."), (1, "Right!")):
        pupil.use(region(pupil, number))
        assert pupil.layout_faults() == []
        pupil.go()
        expect(pupil.stage).to_contain_text(words)
        assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
        pupil.go()


@pytest.mark.slow
def test_on_the_narrowest_phone_three_rings_and_the_hand_are_on_show_together(student, classroom):
    pupil = student("360", kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    for screen in rings_walks.against_the_computer(pupil):
        assert (screen, pupil.layout_faults(), table_faults(pupil)) == (screen, [], [])
    pupil.sees("You win!")


@pytest.mark.slow
def test_the_companion_takes_things_from_a_real_box(student, classroom):
    pupil = student().visit(classroom.url)
    for screen in rings_walks.with_typed_things(pupil):
        assert (pupil.layout_faults(), pupil.serious_findings()) == ([], []), screen
    pupil.page.reload()
    pupil.sees("“comet” is alive, but it does not fit.")
