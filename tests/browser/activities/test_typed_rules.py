"""A student on a phone types every rule and every card, and the page holds still for them."""

import pytest

from ikyd.teaching.lessons.checking import walk
from tests.browser.student import TouchStudent
from tests.presses import key_presses
from tests.samples import load_lesson

PLACES = """() => Object.fromEntries(["input", ".reply", ".actions"].map((part) => {
  const { top, bottom } = document.querySelector(`.ikyd ${part}`).getBoundingClientRect();
  return [part, [top, bottom]];
}))"""


def type_rule(pupil, text):
    """Types a rule key by key. Nothing may move, and the whole reply must be in view."""
    pupil.window.get_by_label("Your rule", exact=True).tap()
    pupil.page.wait_for_function("!document.getAnimations().length")
    before = pupil.page.evaluate(PLACES)
    for letter in text:
        pupil.key(letter)
        assert pupil.page.evaluate(PLACES) == before
    assert 0 <= before["input"][0] < before[".reply"][1] <= before[".actions"][0]
    assert pupil.window.locator(".reply").evaluate("reply => reply.scrollHeight <= reply.clientHeight + 1")


def add_rule(pupil, text):
    pupil.press("Make a rule", "Type it")
    type_rule(pupil, text)
    pupil.sees("Your rule refuses")
    assert pupil.layout_faults() == []
    pupil.key("Enter")
    pupil.sees("fits every clue so far.")


def try_card(pupil, text, expected):
    pupil.press("Test a card")
    pupil.fill("Type a card", text)
    pupil.press(expected)


def announce_the_last_rule(pupil):
    pupil.use(pupil.window.locator(".own .tile:not(.fallen)").last)
    pupil.press("Announce it!")
    pupil.sees("Yes! That is the secret.")


@pytest.mark.slow
def test_the_2_4_6_trap_is_finished_by_typing(student, classroom):
    pupil = student(kind=TouchStudent)
    pupil.page.set_viewport_size({"width": 390, "height": 720})
    pupil.visit(classroom.url).press("Start: The 2-4-6 trap")
    type_rule(pupil, "cute ones")
    pupil.key("Enter")
    pupil.sees("I don’t know what “cute” means.")
    pupil.fill("Your rule", "")
    add_rule(pupil, "going up in twos")
    try_card(pupil, "1 2 9", "No")
    pupil.sees("Surprise! It fits.")
    pupil.press("Make a rule")
    type_rule(pupil, "the numbers get bigger")
    assert pupil.serious_findings() == []
    pupil.key("Enter")
    announce_the_last_rule(pupil)
    pupil.go()

    # The steps between the two conjectures ask for no rule and no card of the student's own.
    for walked in walk(load_lesson("the-2-4-6-trap"))[1:-1]:
        pupil.do(*key_presses(walked))

    add_rule(pupil, "going down in threes")
    try_card(pupil, "9, 2, 5", "No")
    pupil.press("Make a rule")
    type_rule(pupil, "the first number is the biggest")
    pupil.sees("Which do you mean?")
    pupil.use(pupil.window.locator(".reply button").first)
    pupil.press("Add my rule")
    announce_the_last_rule(pupil)
    pupil.go()
    pupil.sees("You finished the lesson!")
