"""These helpers do what a player does alike in either game, at a browser."""


def stage(student):
    return student.window.locator(".screen").get_attribute("data-stage")


def names(pictures):
    return pictures.evaluate_all("all => all.map(one => one.alt)")


def hand(student):
    return names(student.stage.locator(".hand img"))


def set_up(student, title, *presses, seed=1, door="Play"):
    student.press(f"{door}: {title}", *presses)
    more = student.window.locator("details[data-key=more]")
    if more.get_attribute("open") is None:
        more.locator("summary").press("Enter")
    student.answered(lambda: student.window.get_by_label("Game number").fill(str(seed)))
