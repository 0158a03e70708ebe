"""These walks use the explorer at a browser. Each yields a name at every screen."""


def choose(student, menu, name):
    student.answered(lambda: student.window.get_by_role("combobox", name=menu).select_option(label=name))


def explore(student):
    student.press("Open: Explorer")
    yield "start"
    choose(student, "Rules", "Up to 4 tests")
    for card, verdict in (("pink cat 3", "Yes"), ("blue goat 2", "No"), ("pink taco 6", "Yes")):
        student.choose(card)
        student.press(verdict)
    student.press("More", "Take it")
    yield "large"
    student.press("Order matters")
    yield "refused"
    student.press("Crossed out")
    student.answered(lambda: student.window.get_by_label("Find a rule").fill("green odd"))
    yield "fallen"
    choose(student, "Rules", "1 test")
    student.choose("pink cat 4")
    student.press("No")
    yield "no-rule-left"
    student.press("Undo clue 3: pink taco 6 fits")
    yield "undone"


def dither(student):
    """Presses every kind of control, some of them too soon, and marks clues that no rule fits."""
    student.press("Open: Explorer", "Yes")
    yield "too-soon"
    choose(student, "Rules", "1 test")
    student.press("More", "Simpler", "Order matters", "Order matters")
    for card, verdict in (("pink cat 3", "Yes"), ("green goat 6", "Yes"), ("pink cat 4", "No")):
        student.choose("blue taco 1")
        student.choose(card)
        student.press(verdict)
    yield "marked"
    student.choose("green goat 5")
    student.press("No", "Crossed out", "More", "More", "Left")
    yield "no-rule-left"
    for label in ("Find a rule", "Find a card"):
        student.window.get_by_label(label).click()
        student.fill(label, "no such thing")
        student.fill(label, "")
    student.do("undo:3", "undo:0")
    student.press("Take it", "No")
    yield "undone"
    for deck in ("weather",):
        choose(student, "Deck", deck)
        student.press("Take it", "Yes")
        yield deck


def every_deck(student):
    student.press("Open: Explorer")
    for deck in ("weather", "shapes", "numbers", "triples", "playing-cards", "things"):
        choose(student, "Deck", deck)
        for verdict in ("Yes", "No"):
            student.press("Take it", verdict)
        yield deck


WALKS = {"clues": explore, "decks": every_deck}
