"""A class pools its own rules, and a browser's keys and buttons behave in front of it."""

import pytest
from playwright.sync_api import expect

from ikyd import load_deck
from ikyd.teaching.conjecture.inquiry import refuting
from ikyd.teaching.lessons.checking import walk
from tests.browser.student import QuickStudent
from tests.presses import card_presses
from tests.samples import load_lesson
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
        expect(pupil.button("Start: Cross it out")).to_be_visible()
        pupil.page.wait_for_function("history.state?.ikyd == 1")
    pupil.page.reload()
    expect(pupil.button("Start: Cross it out")).to_be_visible()
    pupil.page.wait_for_function("history.state?.ikyd == 1")
    pupil.page.go_back()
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


def check_the_screen(pupil, reply):
    """The reply is in its own place, with no need of an echo, and keeps within its room."""
    assert reply in pupil.window.locator(".keeper-says").inner_text()
    expect(pupil.window.locator(".keeper-says")).to_be_in_viewport(ratio=1)
    assert (pupil.window.locator(".echo").count(), pupil.layout_faults()) == (0, [])


def has_the_focus(pupil, name):
    expect(pupil.button(name)).to_be_focused()


def tap_rule(pupil, which):
    pupil.use(pupil.window.locator(f".own .tile{which}").last)


def add_ten_rules(pupil, walked):
    """Builds six rules that are out already, and then four that fit, each of which takes the place of one."""
    rows, seen = walked.question.rows, walked.step.opened(walked.before).remaining
    chips = [
        (f"part:{at}.{place}", seen.deck.rule_of(option.test))
        for at, row in enumerate(rows)
        for place, option in enumerate(row.options)
    ]
    out = [chip for chip, rule in chips if refuting(rule, seen)]
    standing = [chip for chip, rule in chips if not refuting(rule, seen)]
    plans = [*([chip] for chip in out[:6]), *([chip] for chip in standing[:2]), standing[:2], standing[1:3]]
    for count, plan in enumerate(plans, 1):
        pupil.do(*plan, "add")
        expect(pupil.window.locator(".own .tile")).to_have_count(min(count, 6))
    check_the_screen(pupil, "fits every clue so far.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "is_whole_class"),
    [("phone", False), ("tablet", False), ("laptop", False), ("laptop", True), ("1024x768", True)],
)
def test_a_conjecture_holds_still_and_shows_each_reply(student, classroom, size, is_whole_class):
    walked = walk(load_lesson("the-2-4-6-trap"))[0]
    pupil = student(size, kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    pupil.press(f"{'Whole class' if is_whole_class else 'Start'}: The 2-4-6 trap", "Build it")
    add_ten_rules(pupil, walked)
    if size in ("phone", "tablet"):
        pupil.press("Announce")
        expect(pupil.button("Show me the secret")).to_be_in_viewport(ratio=1)
        expect(pupil.window.locator(".own .tile").first).to_be_in_viewport(ratio=1)
        check_the_screen(pupil, "Tap the rule that you think is the secret.")
    else:
        for tile in pupil.window.locator(".own .tile").all():
            expect(tile).to_be_in_viewport(ratio=1)

    pupil.press("Test a card")
    pupil.fill("Type a card", "8 10 12")
    pupil.key("Enter")
    pupil.sees("There is no card “8 10 12”. The numbers go from 1 to 10.")
    pupil.do(*card_presses(load_deck("triples"), "2-4-7"), "expect:no")
    check_the_screen(pupil, "Surprise! It fits. That crosses out 1 of your rules.")
    tap_rule(pupil, ".tone-new")
    check_the_screen(pupil, "ut clue 2 fits.")
    pupil.press("Drop it")
    check_the_screen(pupil, "You dropped")
    has_the_focus(pupil, "Drop it")

    tap_rule(pupil, ":not(.fallen)")
    pupil.press("Announce it!")
    check_the_screen(pupil, "Not that one! It says")
    has_the_focus(pupil, "Announce it!")
    assert pupil.serious_findings() == []
    # A second press changes nothing.
    pupil.key("Enter")
    pupil.sees("Tap one of your rules first.")
    expect(pupil.window.locator(".own .tile")).to_have_count(5)
    expect(pupil.window.locator(".clue")).to_have_count(3)

    pupil.press("Make a rule", "Type it")
    pupil.fill("Your rule", "the numbers get bigger")
    pupil.press("Add my rule")
    expect(pupil.window.locator(".rule-box")).to_contain_text("fits every clue so far.")
    tap_rule(pupil, ":not(.fallen)")
    check_the_screen(pupil, "Is it the secret?")
    pupil.press("Announce it!")
    pupil.sees("Yes! That is the secret.")
    assert pupil.layout_faults() == []
