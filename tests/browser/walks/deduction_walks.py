"""These walks play the game and the puzzles of deduction. Each yields a name at every screen."""

from ikyd.teaching.lessons.checking import walk
from tests.samples import library


def game(pupil):
    pupil.press("Play: Who is it? The game")
    for chip in ("1.0", "2.0", "3.0", "0.0"):
        pupil.do(f"part:{chip}")
        yield f"asking-{chip}"
        pupil.press("Ask")
    while (standing := pupil.window.locator("[data-do=name]")).count():
        pupil.use(standing.first)
        yield "naming"
        pupil.press("That’s the one!")
    yield "found"
    pupil.press("See the review")
    pupil.sees("A great question!")
    yield "review"
    pupil.press("Home")


def puzzles(pupil):
    pupil.press("Open: Endless practice", "Logic grids")
    yield "practice"
    for code in ("W3BCD", "G3BCD", "K3BCD"):
        pupil.fill("Or type a code", code)
        pupil.press("Go", "Hint")
        yield f"{code}-hint"
        (one,) = walk(library().lesson(f"practice/{code}"))
        pupil.solve(one.after.remaining, one.after.solution)
        pupil.do("check")
        pupil.sees("That fits every clue. You used the Hint button.")
        yield f"{code}-solved"
        pupil.press("Finish")
        yield f"{code}-summary"
        pupil.go()


WALKS = {"who": game, "puzzles": puzzles}
