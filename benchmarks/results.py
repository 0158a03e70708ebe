"""This times `ikyd.results()` on one class and on many: python -m benchmarks.results

It fails if the time grows faster than the number of classes.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import ikyd
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.people.roster import Roster
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.activity import Running
from ikyd.common.errors import IkydError
from ikyd.common.settings import STORE_NAME
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.library import Library
from ikyd.teaching.scenes.moves import Choices, Move, Next
from ikyd.teaching.steps.step import Task

STUDENTS, LESSONS, CLASSES, SLIPS = 30, 8, 10, 0.3


def guess(lesson: LessonSetup, running: Running, chance: random.Random) -> Choices:
    view = lesson_view(lesson, running.state)
    rules, kind = [tile.rule.text for tile in view.panel.tiles if not tile.clue], lesson.steps[view.at].kind
    if kind in ("cross-out", "state-rule"):
        return tuple(
            chance.sample(rules, min(len(rules), 1 if kind == "state-rule" else chance.randint(0, 3)))
        )
    if kind == "investigate":
        return tuple(card.name for card in chance.sample(lesson.deck.cards, chance.randint(1, 5)))
    offered = [*view.question.options] or [card.name for card in view.question.cards]
    return (chance.choice(offered) if offered else f"My idea is number {chance.random()}.",)


def log_of(lesson: LessonSetup, chance: random.Random) -> tuple[Move, ...]:
    """Returns the moves of a student who gives a right answer, or else guesses."""
    running = Running(lesson)
    while step := lesson.step(running.state):
        while isinstance(step, Task) and not running.state.here.outcome:
            before, slips = running.activity, chance.random() < SLIPS or step.kind == "explain"
            if step.kind == "conjecture":  # It offers nothing to guess from.
                slips = False
            choices = guess(lesson, running, chance) if slips else step.key(running.state.here.scene)
            try:
                for move in step.moves_of(choices):
                    running.play(move)
            except IkydError:
                running.activity = before
        running.play(Next())
    return running.activity.log


def fill(folder: Path, classes: int) -> None:
    library, store = Library(folder), Store(folder / STORE_NAME)
    names = [name for name, cover in library.listings.items() if not cover.lab_only][:LESSONS]
    roster, works, chance = Roster(store), Works(store), random.Random(0)
    with store.changing():
        for _class in range(classes):
            roster.begin_class()
            for student in [roster.join() for _student in range(STUDENTS)]:
                for lesson in map(library.lesson, names):
                    owner, log = (student.class_id, student.id), log_of(lesson, chance)
                    works.begin(owner, lesson.name, LESSON.name, lesson, moves=log)
    store.close()


def seconds_for(classes: int, runs: int = 3) -> float:
    """Returns the best time of some runs, so that the first one's imports don't count."""
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), classes)
        times = []
        for _run in range(runs):
            start = time.process_time()
            ikyd.results(folder)
            times.append(time.process_time() - start)
    return min(times)


def results_are_quick() -> bool:
    one, many = seconds_for(1), seconds_for(CLASSES)
    print(f"Results of {STUDENTS} students × {LESSONS} lessons: {one:.2f} s.")
    print(f"{CLASSES} classes: {many:.1f} s, {many / one:.1f} times one class's.")
    return many / one <= CLASSES


if __name__ == "__main__":
    sys.exit(not results_are_quick())
