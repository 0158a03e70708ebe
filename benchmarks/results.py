"""How quickly `ikyd.results()` reads a store, beside the first release: python -m benchmarks.results

It needs this repository's history, and fails if a target is missed.
"""

import io
import random
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from ikyd.classroom.people.roster import Roster
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.activity import Running
from ikyd.common.errors import IkydError
from ikyd.common.settings import STORE_NAME
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.library import Library
from ikyd.teaching.scenes.moves import Answer, Choices, Move, Next, Try
from ikyd.teaching.steps.step import Task

ROOT, RELEASE = Path(__file__).parents[1], "3c1647d"
STUDENTS, LESSONS, CLASSES, SLIPS = 30, 8, 60, 0.3
# Imports are left out of the time, as a notebook has made them already.
TIMED = """import sys, time, pandas, ikyd
ikyd.results(sys.argv[2]); start = time.perf_counter(); frame = ikyd.results(sys.argv[1])
rows = frame[["nickname", "activity", "step", "mark", "first_answer", "misjudged"]]
print(time.perf_counter() - start, pandas.util.hash_pandas_object(rows).sum(), ikyd.__file__)"""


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
    """A student who gives a right answer, or else guesses."""
    running = Running(lesson)
    while step := lesson.step(running.state):
        while isinstance(step, Task) and not running.state.here.outcome:
            before, slips = running.activity, chance.random() < SLIPS or step.kind == "explain"
            choices = guess(lesson, running, chance) if slips else step.key(running.state.here.scene)
            try:
                for move in (*map(Try, choices if step.answer_type.takes_tests else ()), Answer(choices)):
                    running.play(move)
            except IkydError:
                running.activity = before
        running.play(Next())
    return running.activity.log


def fill(folder: Path, classes: int) -> None:
    library, store = Library(folder), Store(folder / STORE_NAME)
    names = [name for name, cover in library.covers.items() if not cover.lab_only][:LESSONS]
    roster, works, chance = Roster(store), Works(store), random.Random(0)
    with store.changing():
        for _class in range(classes):
            roster.begin_class()
            for student in [roster.join() for _student in range(STUDENTS)]:
                for lesson in map(library.lesson, names):
                    works.begin(
                        (student.class_id, student.id),
                        lesson.name,
                        "lesson",
                        lesson,
                        moves=log_of(lesson, chance),
                    )
    store.close()


def timed(code: Path, folder: Path, empty: Path, runs: int = 3) -> tuple[float, str]:
    """The best of some runs, each in a new process, and a digest of the rows."""
    command = [sys.executable, "-c", TIMED, folder, empty]
    said = [subprocess.check_output(command, cwd=code, text=True).split(maxsplit=2) for _run in range(runs)]
    assert Path(said[0][2].strip()).is_relative_to(code)
    return min(float(one[0]) for one in said), said[0][1]


def results_are_quick() -> bool:
    with tempfile.TemporaryDirectory() as name:
        release, empty, one, many = (
            Path(name, part).resolve() for part in ("release", "empty", "one", "many")
        )
        with tarfile.open(
            fileobj=io.BytesIO(subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT))
        ) as tar:
            tar.extractall(release, filter="data")
        for folder, classes in ((empty, 0), (one, 1), (many, CLASSES)):
            fill(folder, classes)
        (theirs, their_rows), (ours, our_rows) = timed(release, one, empty), timed(ROOT, one, empty)
        in_all, _rows = timed(ROOT, many, empty, 1)
    print(f"Results of {STUDENTS} students × {LESSONS} lessons: released {theirs:.2f} s, now {ours:.2f} s,")
    print(f"{theirs / ours:.1f} times faster, with {'the same' if their_rows == our_rows else 'OTHER'} rows.")
    print(f"{CLASSES} classes: {in_all:.1f} s, {in_all / ours:.0f} times one class's.")
    return theirs / ours >= 5 and in_all / ours <= CLASSES and their_rows == our_rows


if __name__ == "__main__":
    sys.exit(not results_are_quick())
