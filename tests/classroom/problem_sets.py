"""These are a problem set with every kind of problem, and a student who works through any version of it."""

import ikyd
from ikyd import steps
from ikyd.screens.lesson import LessonScreen
from ikyd.teaching.lessons.checking import walk
from tests.presses import key_presses

RAIN = {"p": "It rains", "q": "The street is wet"}


def week():
    """Steps 3 and 4 are alternatives, so a student has 8 of its 9."""
    problems = [
        ikyd.argument(["p → q", "q"], "p"),
        ikyd.argument(["p → q", "¬q"], "¬p", key=RAIN),
        [ikyd.argument(["p ∨ q", "¬p"], "q"), ikyd.argument(["p ∨ q", "p"], "¬q")],
        ikyd.truth_table("p → ¬q", parts=True),
        steps.Symbolize(
            "It rains only if the street is wet.", "p → q", letters=RAIN, why="It points onward."
        ),
        steps.SameMeaning("p → q", "q → p"),
        ikyd.argument(["all M are P", "some S are M"], "some S are P"),
        steps.Counterexample(argument=ikyd.argument(["p → q", "q → r"], "r → p")),
    ]
    return ikyd.problem_set(problems, title="Week 2")


def version_on(screen):
    while not isinstance(screen, LessonScreen):
        screen = screen.child
    return screen.lesson


def asked(version):
    return [walked.question.in_full for walked in walk(version)]


def presses(version, wrong=()):
    """Returns each step's presses. Those with the author's numbers in `wrong` get the other verdict."""
    answers = []
    for at, walked in enumerate(walk(version)):
        if version.written_place(at) + 1 in wrong:
            (other,) = set(walked.question.options) - set(walked.key)
            answers.append([f"pick:{other}", "check", "next"])
        else:
            answers.append(key_presses(walked))
    return answers
