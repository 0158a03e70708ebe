"""The tests of all, some and none share this lesson, and these presses that draw on the rings."""

LESSON = """
format = 1
title = "On the rings"

[argument]
premises = ["all cats are mammals", "some pets are mammals"]
conclusion = "some pets are cats"

[[steps]]
kind = "shade"

[[steps]]
kind = "valid"

[[steps]]
kind = "counterexample"

[[steps]]
kind = "new-secret"
argument = { premises = ["all men are mortal"], conclusion = "Socrates is mortal" }

[[steps]]
kind = "shade"
premise = "Socrates is a man"

[[steps]]
kind = "valid"

[[steps]]
kind = "follows"
claim = "all mortals are men"
"""


def drawing_presses(choices):
    """Returns the presses with which a student draws an answer of shading, marks, things and names."""
    presses = []
    for choice in choices:
        if choice == "none":
            return ["pick:none"]
        tool, regions, *who = choice.split(" ", 2)
        if tool == "mark" and "+" in regions:
            presses += ["tool:line", f"pick:{choice}"]
            continue
        # With no name to place, a thing is the only tool, and has no button.
        if tool != "thing" or any(other.startswith("name") for other in choices):
            presses.append(f"tool:{' '.join([tool, *who])}")
        presses += [f"region:{int(one.replace('T', '1').replace('F', '0'), 2)}" for one in regions.split("+")]
    return presses
