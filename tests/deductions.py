"""The tests of deduction lessons share these suspects and steps."""

import ikyd
from ikyd import steps
from tests.samples import library

MONSTERS = ikyd.suspects(ikyd.load_deck("monsters"))
PETS = {who: ["cat", "dog", "fish"] for who in ("ann", "bo", "cy")}
WORLDS = ikyd.suspects(ikyd.combinations(PETS, [PETS], verb="has the"))
# These are the same six worlds, but a second group, which says nothing more, makes them no grid.
NO_GRID = ikyd.suspects(ikyd.combinations(PETS, [PETS, ["ann", "bo"]], verb="has the"))
COURSE = ["who-is-it", "fill-the-grid", "whoever-is-older", "if-then", "knights-and-knaves"]
# These have a secret card, and the others a grid.
ON_CARDS = [name for name in COURSE if name != "whoever-is-older"]
SOLVE = steps.Solve(["ann != cat", "bo = fish"])


def words(page, where=".stage"):
    return " ".join(page.select_one(where).get_text(" ").split())


def on_worlds(*asked, worlds=WORLDS, **settings):
    return ikyd.lesson(ikyd.Lesson(worlds, "ann = dog and bo = fish", steps=asked, **settings))


def practice(code):
    return ikyd.lesson(ikyd.Lesson._of(library().lesson(f"practice/{code}")))
