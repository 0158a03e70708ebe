"""Photographs every screen of every lesson: python -m tests.browser.screenshots [SIZE or LESSON…]

The pictures go in screenshots/, and the README's in docs/lesson.png.
"""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from ikyd.files.lessons import lessons_on_offer
from tests.browser.student import HOW_TO_GET_ONE, SIZES, Student, launch
from tests.servers import running

ROOT = Path(__file__).parents[2]


def shoot(student, path):
    for fault in student.layout_faults():
        print(f"{path.relative_to(ROOT)}: {fault}")
    student.page.mouse.move(0, 0)
    student.page.screenshot(path=path, full_page=True)


def main(wanted):
    lessons = lessons_on_offer()[0]
    with sync_playwright() as playwright, running("serve") as server:
        browser = launch(playwright) or sys.exit(HOW_TO_GET_ONE)
        student = Student(browser).visit(server.url)
        student.press("Start: A “no” is a clue", "Next")
        for labels in (["Blue", "Food"], ["Animals"]):
            for label in labels:
                student.use(student.tile(label))
            student.press(*["Check", "Next"][: len(labels)])
        shoot(student, ROOT / "docs" / "lesson.png")

        for size in [size for size in SIZES if size in wanted] or SIZES:
            folder = ROOT / "screenshots" / size
            for mode, door, well in (
                ("well", "Start", True),
                ("badly", "Start", False),
                ("class", "Whole class", False),
            ):
                student = Student(browser, size).visit(server.url)
                shoot(student, folder / "home.png")
                for lesson in [one for one in lessons if one.name in wanted] or lessons:
                    student.press(f"{door}: {lesson.title}")
                    for screen in student.play(lesson.name, well=well):
                        shoot(student, folder / mode / lesson.name / f"{screen}.png")
                    student.press("Start again")
                    shoot(student, folder / "start-again.png")
                    student.press("No, keep going", "Home")
                student.leave()


if __name__ == "__main__":
    main(sys.argv[1:])
