"""A class's results have a row for each mark that any kind of work gives."""

from contextlib import suppress
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from ikyd.classroom.kinds.kind import Kinds, MarkedRow, WorkKind
from ikyd.classroom.people.roster import Class, Roster, Student
from ikyd.classroom.reports.class_works import mark_unmarked_works, works_of_class
from ikyd.classroom.reports.same_lessons import attempt_numbers, lessons_among, lessons_set
from ikyd.classroom.store.database import Damaged, Store
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.marks import paper_in
from ikyd.classroom.store.works import Works
from ikyd.common.translation import _
from ikyd.files.paths import lesson_files
from ikyd.teaching.lessons.scoring import hint_note

_MOST_NAMED = 5


class ResultRow(NamedTuple):
    """A row has a student's answers to one step of a lesson, one prediction, or the end of a game."""

    class_name: str
    nickname: str
    label: str
    activity: str
    step: int | None
    kind: str
    mark: str
    first_answer: str
    last_answer: str
    tries: int | None
    misjudged: str
    time: datetime | None
    # The student's attempts at a lesson are counted from 1. Homework is one, and so is an edited lesson.
    attempt: int | None = None
    # The cards that the student tested in that step.
    cards: str = ""
    # It says why a right answer has the mark "partly".
    note: str = ""
    # In a problem set, this is the problem as this student had it. For a prediction, it is the question.
    asked: str = ""


def rows(works: Works, of: Class, kinds: Kinds) -> list[ResultRow]:
    """Returns the rows of each student in turn."""
    students = {student.id: student for student in Roster(works.store).students(of.id)}
    by_student: dict[int, list[ResultRow]] = {student_id: [] for student_id in students}
    with_kinds = works_of_class(works, of.id, students, kinds)
    mark_unmarked_works(works, of.id, with_kinds)
    marked = []
    for work, kind in with_kinds:
        with suppress(Damaged):  # One damaged work must not cost the teacher all the other results.
            marked.append((work, kind, [row for row in kind.rows(works, work) if row.student_id in students]))
    attempts = _attempts(works, of.id, marked)
    for work, _kind, marked_rows in marked:
        for row in marked_rows:
            by_student[row.student_id].append(
                _result(of, students[row.student_id], row, attempts.get(work.id))
            )
    return list(chain.from_iterable(by_student.values()))


def _attempts(
    works: Works, class_id: int, marked: list[tuple[Work, WorkKind, list[MarkedRow]]]
) -> dict[int, int]:
    """Returns each attempt's number by its work's id, as the gradebook has it.

    Work with only an unfinished step is in no gradebook, so it is numbered after the rest.
    """
    store = works.store
    sql = """SELECT id, paper FROM works JOIN marked_works ON work_id = id WHERE class_id = ?
        AND EXISTS (SELECT 1 FROM marks WHERE marks.work_id = id AND move < marked_works.moves)"""
    papers = {work_id: paper for work_id, text in store.rows(sql, class_id) if (paper := paper_in(text))}
    set_lessons = lessons_set(store, class_id)
    graded = [
        (work, papers[work.id])
        for work, kind, _rows in marked
        if work.id in papers and (kind.is_set_work(work) or work.activity in set_lessons)
    ]
    files = lesson_files(store.path.parent) if store.path else {}
    lessons = lessons_among(graded, set_lessons.values(), files)
    attempts = [
        work for work, _kind, rows in marked if work.id in papers or any(row.step is not None for row in rows)
    ]
    attempts.sort(key=lambda work: work.id not in papers)
    # An old practice grid shares only its code with today's, unless the teacher set that code as a lesson.
    superseded = {work.id for work, kind, _rows in marked if kind.is_superseded(works, work)}
    old = [work for work in attempts if work.id in superseded and work.activity not in set_lessons]
    old_numbers = attempt_numbers(old, lessons)
    return old_numbers | attempt_numbers((work for work in attempts if work.id not in old_numbers), lessons)


def _result(class_: Class, student: Student, row: MarkedRow, attempt: int | None) -> ResultRow:
    return ResultRow(
        class_name=class_.title,
        nickname=student.nickname,
        label=student.label,
        activity=row.activity,
        step=row.step,
        kind=row.kind,
        mark=row.mark,
        first_answer=row.first_answer,
        last_answer=row.last_answer,
        tries=row.tries,
        misjudged=row.misjudged,
        time=datetime.fromtimestamp(int(row.time)) if row.time else None,
        attempt=attempt,
        cards=row.cards,
        note=hint_note(row.kind, row.mark),
        asked=row.asked,
    )


def damage_report(store: Store) -> str:
    """Returns the sentences that tell the teacher the first few places where damage was found."""
    places = sorted(store.damage)
    named = "; ".join(places[:_MOST_NAMED])
    if len(places) > _MOST_NAMED:
        named += "; …"
    return _("Some saved work is damaged, and is left out: {places}.").format(places=named)
