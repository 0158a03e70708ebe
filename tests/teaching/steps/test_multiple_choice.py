"""The step MultipleChoice suits any kind of lesson."""

import ikyd
from ikyd import steps
from tests.deductions import words
from tests.presses import send


def test_multiple_choice_suits_a_lesson_on_a_rule_too(deck):
    asked = steps.MultipleChoice("Which?", ["<b>One</b>", "Two"], "Two", "{{left}} are left.")
    shown = ikyd.lesson(
        ikyd.Lesson(ikyd.hypotheses(deck, ["color = pink", "color = blue"]), "color = pink", steps=[asked])
    )
    assert words(send(shown)) == "Which? <b>One</b> Two"
    assert (
        words(send(shown, "pick:<b>One</b>", "check"))
        == "Not quite. The answer is: Two You were asked: Which? You chose: <b>One</b> 2 are left."
    )
