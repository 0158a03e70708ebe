"""These helpers open a lecturer's notebook of a stepper and a lesson, and work through it."""

from playwright.sync_api import expect

from tests.browser.notebooks.jupyterlab import menu, open_notebook

CELLS = (
    """import ikyd, ipywidgets
from ikyd import steps
def crowded(card):
    "Crowds"
    return card.number >= 4
start = ikyd.hypotheses(ikyd.load_deck("characters"), ["color = pink", crowded, "character = cat"])
mine = ikyd.Lesson(start, "character = cat", title="Pink or cat?",
    steps=[steps.CrossOut("pink cat 3"), steps.Explain("Why?"), steps.StateRule()])""",
    """walk, slider = ikyd.stepper(start.yes("pink cat 3").no("pink goat 5")), ipywidgets.IntSlider(max=2)
ipywidgets.link((slider, "value"), (walk, "step"))
ipywidgets.VBox([slider, walk])""",
    "shown = ikyd.lesson(mine); shown",
    "shown.answers",
)


def look_at(pupil, title):
    pupil.window = pupil.page.locator(".ikyd.window").filter(has=pupil.page.locator(title)).last
    pupil.stage = pupil.window.locator(".stage")
    expect(pupil.window).to_be_visible()


def slide_and_answer(pupil):
    look_at(pupil, ".stepper")
    pupil.page.locator(".noUi-handle").press("ArrowRight")
    pupil.sees("Clue 1 of 2")
    expect(pupil.window.get_by_role("slider")).to_have_value("1")
    pupil.window.get_by_role("slider").press("End")
    expect(pupil.page.locator(".widget-readout")).to_have_text("2")
    pupil.press("Back")
    pupil.key("ArrowLeft")
    expect(pupil.page.locator(".widget-readout")).to_have_text("0")

    look_at(pupil, "h2:text('Pink or cat?')")
    pupil.use(pupil.tile("Crowds"))
    pupil.press("Check", "Next")
    pupil.fill("Your idea", "Three is not a crowd.")
    pupil.go()
    pupil.go()
    pupil.choose("character = cat")
    pupil.press("Check", "Finish")
    pupil.sees("Right on the first try: 2 of 2.")


def open_in_lab(pupil, server, name):
    pupil.page.set_viewport_size({"width": 1280, "height": 2200})
    open_notebook(pupil, server, name)
    menu(pupil, "Run", "Run All Cells")
