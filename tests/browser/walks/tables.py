"""These helpers do what a player does alike in either game, at a browser."""

from pathlib import Path

from tests.browser.student import UNTIL_ANSWERED


def stage(student):
    return student.window.locator(".screen").get_attribute("data-stage")


def names(pictures):
    return pictures.evaluate_all("all => all.map(one => one.alt)")


def hand(student):
    return names(student.stage.locator(".hand img.card"))


def hints(student):
    """Takes all three stages of a hint, and yields at each."""
    for name in ("Hint", "Which one?", "Why?"):
        student.press(name)
        yield "hint"


def move_on(student):
    """Lifts a cover, or presses Next. If the computer has just moved by itself, this does nothing."""
    student.window.evaluate(
        f"""root => {{
          const button = root.querySelector("[data-do=uncover], [data-do=step]"), old = root.dataset.serial;
          if (!button) return;
          button.click();
          return ({UNTIL_ANSWERED})(root, old);
        }}"""
    )
    student._check_the_press()


def set_up(student, title, *presses, seed=1, door="Play"):
    student.press(f"{door}: {title}", *presses)
    more = student.window.locator("details[data-key=more]")
    if more.get_attribute("open") is None:
        more.locator("summary").press("Enter")
    student.answered(lambda: student.window.get_by_label("Game number").fill(str(seed)))


def table_faults(student):
    """Returns whatever is wrong with a table in play, such as a part that has moved since the last look."""
    return student.page.evaluate(Path(__file__).with_name("table.js").read_text(encoding="utf-8"))
