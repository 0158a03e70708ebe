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


def every_deck(student):
    student.press("Open: Explorer")
    for deck in ("weather", "shapes", "numbers", "triples", "playing-cards", "things"):
        choose(student, "Deck", deck)
        for verdict in ("Yes", "No"):
            student.press("Take it", verdict)
        yield deck


WALKS = {"clues": explore, "decks": every_deck}
