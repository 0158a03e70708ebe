"""A stepper through suspects can ask how many each clue rules out, and keeps the guesses."""

import ikyd
from tests.deductions import words
from tests.inference.deduction.kripke import birthdays, children
from tests.presses import send


def test_it_shows_the_clue_and_asks_before_anyone_falls():
    walk = ikyd.stepper(birthdays(), predict=True)
    page = send(walk, "forward")
    assert "Albert doesn’t know which it is" in words(page, ".statements")
    assert not page.select(".flip.down")
    page = send(walk, "expect:half")
    assert "Right! It is 5 of 10." in words(page)
    assert len(page.select(".sight-table .flip.down")) == 5
    assert "Not quite. It is 2 of 5." in words(send(walk, "forward", "expect:none"))
    assert walk.answers.mark.tolist() == ["right", "wrong"]


def test_guesses_about_worlds_outlast_the_kernel(in_notebook):
    left = children(2).told("c0 = muddy or c1 = muddy")
    send(ikyd.stepper(left, predict=True), "forward", "expect:half")
    in_notebook()
    assert ikyd.stepper(left, predict=True).answers.answer.tolist() == ["half"]
    assert ikyd.stepper(left.told("c0 knows"), predict=True).answers.empty
