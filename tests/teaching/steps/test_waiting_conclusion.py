"""A conclusion is not shown as drawn from premises that are still to come."""

import ikyd
from ikyd import steps
from tests.presses import send


def test_the_conclusion_comes_with_its_last_premise():
    told = steps.Tell("Here is one.", told=["all cats are pets"])
    drawn = steps.Shade(premise="no pets are wild")
    window = ikyd.lesson(
        ikyd.Lesson(ikyd.argument([], "no cats are wild"), steps=[told, drawn, steps.Valid()])
    )
    assert "∴" not in send(window).text
    assert "∴" in send(window, "next").text
