"""A class pools its own rules, and a browser's keys and buttons behave in front of it."""

import pytest
from playwright.sync_api import expect

from ikyd import load_deck
from tests.presses import card_presses
from tests.servers import LAN_ON_LOOPBACK, running


@pytest.fixture(scope="module")
def server():
    with running("serve", "--lan", command=LAN_ON_LOOPBACK) as server:
        yield server


@pytest.mark.slow
def test_a_class_of_three_shares_a_conjecture(student, server):
    pupils = [student().visit(server.here) for _pupil in range(3)]
    for pupil, text in zip(pupils, ["goes up by 2", "up by two", "even numbers"], strict=True):
        pupil.press("Start: The 2-4-6 trap")
        pupil.fill("Your rule", text)
        pupil.sees("I read that as:")
        pupil.key("Enter")
        expect(pupil.window.get_by_label("Your rule", exact=True)).to_have_value("")
    assert (pupils[0].layout_faults(), pupils[0].serious_findings()) == ([], [])
    teacher = student().visit(server.console)
    teacher.press("On the projector")
    projector = student().visit(server.console.replace("/?", "/projector?"))
    expect(projector.window.locator(".tile .tag")).to_have_text(["2 of us", "1 of us"])
    projector.press("Test a card")
    projector.do(*card_presses(load_deck("triples"), "1-3-5"))
    assert projector.layout_faults() == []
    projector.press("Test it")
    expect(projector.window.locator(".tile s")).to_have_text(["All even"])
    assert (projector.layout_faults(), projector.serious_findings()) == ([], [])
    teacher.press("Habits")
    assert (teacher.layout_faults(), teacher.serious_findings()) == ([], [])


def test_the_browsers_back_goes_home_and_only_then_leaves(student, server):
    pupil = student().visit(server.here)
    for leave in (lambda: pupil.press("Home"), pupil.page.go_back):
        pupil.press("Start: Cross it out")
        leave()
        pupil.sees("Can you find the secret?")
        pupil.page.wait_for_function("!history.state")
    pupil.page.go_back()
    expect(pupil.page).to_have_url("about:blank")


def test_space_is_the_clickers_unless_a_button_was_tabbed_to(student, classroom):
    teacher = student().visit(classroom.url)
    teacher.press("Start: Cross it out", "Whole class")
    teacher.key("Space")
    teacher.sees("Step 2 of")
    expect(teacher.window.locator(".whole-class")).to_be_visible()
    teacher.page.keyboard.press("Tab")
    teacher.button("Back").focus()
    teacher.key("Space")
    teacher.sees("Step 1 of")
