"""The teacher sees each stepper's questions, and what every student predicted."""

from contextlib import suppress
from typing import NamedTuple

from ikyd.classroom.kinds.steppers import STEPPER_KIND
from ikyd.classroom.people.roster import Student
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.digests import outline
from ikyd.screens.console.class_state import ClassState
from ikyd.teaching.prediction_sheet import PredictionSheet, SheetAnswer


class PredictionTable(NamedTuple):
    sheet: PredictionSheet
    # Each attempt has its student, and their answers by the step.
    attempts: list[tuple[Student, dict[int, SheetAnswer]]]


def prediction_tables(room: ClassState) -> list[PredictionTable]:
    """Returns a table for each stepper in which anyone in the open class has predicted."""
    works = room.works
    tables: dict[str, PredictionTable] = {}
    for work in STEPPER_KIND.in_class(works, room.current.id):
        with suppress(Damaged):
            answers = {one.question.step: one.answer for one in STEPPER_KIND.predictions(works, work)}
            if answers and work.student_id in room.students:
                sheet = works.sheet(work)
                table = tables.setdefault(outline(sheet), PredictionTable(sheet, []))
                table.attempts.append((room.students[work.student_id], answers))
    places = {student.id: place for place, student in enumerate(room.sorted_students())}
    for table in tables.values():
        table.attempts.sort(key=lambda attempt: places[attempt[0].id])
    return [*tables.values()]
