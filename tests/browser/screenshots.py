"""Photographs every screen of every activity: python -m tests.browser.screenshots [SIZE or NAME…]

A NAME is manual, console, maker, lessons, a lesson's name, line, rings, explorer or deduction. The pictures
go in screenshots/, and the manual's in docs/pictures/.
"""

import sys
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import manual
from tests.browser.student import HOW_TO_GET_ONE, SIZES, Student, launch
from tests.browser.walks import (
    console_walks,
    deduction_walks,
    explorer_walks,
    line_walks,
    maker_walks,
    rings_walks,
)
from tests.samples import library
from tests.servers import running

ROOT = Path(__file__).parents[2]
WALKS = {
    f"{activity}-{name}": walk
    for activity, module in {
        "line": line_walks,
        "rings": rings_walks,
        "explorer": explorer_walks,
        "deduction": deduction_walks,
    }.items()
    for name, walk in module.WALKS.items()
}


def shoot(student, path):
    for fault in student.layout_faults():
        print(f"{path.relative_to(ROOT)}: {fault}")
    student.page.mouse.move(0, 0)
    student.page.screenshot(path=path, full_page=True)


def of_lesson(arrive, lesson, folder):
    for mode, door, well in (
        ("well", "Start", True),
        ("badly", "Start", False),
        ("class", "Whole class", False),
    ):
        student = arrive()
        shoot(student, folder / "home.png")
        student.press(f"{door}: {lesson.title}")
        for screen in student.play(lesson.name, well=well):
            shoot(student, folder / mode / lesson.name / f"{screen}.png")
        student.press("Start again")
        shoot(student, folder / "start-again.png")
        student.leave()


def main(wanted):
    sizes, names = [size for size in SIZES if size in wanted], set(wanted) - set(SIZES)
    with sync_playwright() as playwright, running("serve") as server:
        browser = launch(playwright) or sys.exit(HOW_TO_GET_ONE)

        def arrive(size="1280x720", url=server.url):
            return Student(browser, size).visit(url) if url else Student(browser, size)

        if not wanted or "manual" in names:
            manual.remake(partial(arrive, "1280x720"))
        for size in sizes or SIZES:
            folder = ROOT / "screenshots" / size
            for lesson in map((kept := library()).lesson, kept.listings):
                if (names & {lesson.name, "lessons"} or not names) and not lesson.is_lab_only:
                    of_lesson(partial(arrive, size), lesson, folder)
            for screen, viewer in (
                console_walks.thirty(partial(arrive, size)) if not names or "console" in names else ()
            ):
                shoot(viewer, folder / "console" / f"{screen}.png")
            if not names or "maker" in names:
                with running("serve") as own:
                    teacher = arrive(size, own.console)
                    teacher.press("Make")
                    for screen in maker_walks.make(teacher):
                        shoot(teacher, folder / "maker" / f"{screen}.png")
            for name, walk in WALKS.items():
                if not names or names & {name, name.partition("-")[0]}:
                    student = arrive(size)
                    for number, screen in enumerate(walk(student), 1):
                        shoot(student, folder / name / f"{number:02}-{screen}.png")
                    student.leave()


if __name__ == "__main__":
    main(sys.argv[1:])
