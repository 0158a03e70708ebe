"""The gradebook tab shows any class's points, and opens a lesson or a student's work for marking."""

from contextlib import suppress
from typing import NamedTuple

from ikyd.classroom.people.class_lists import layout_of
from ikyd.classroom.people.labels import found_by, namesake_details
from ikyd.classroom.people.roster import Class, Student
from ikyd.classroom.reports import grading
from ikyd.classroom.reports.gradebook import Gradebook, GradebookColumn, Gradebooks
from ikyd.classroom.reports.grades import Grade, StepGrade, grade_of
from ikyd.classroom.reports.lms_export import lms_export
from ikyd.classroom.reports.spreadsheets import file_name
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, ngettext
from ikyd.files.tables.people.name_tables import SOURCE_NAMES
from ikyd.screens.console.class_state import ClassState, walked_steps
from ikyd.screens.console.tab import Tab
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import Download, whole_number
from ikyd.teaching.lessons.checking import walked_problem_step
from ikyd.teaching.lessons.scoring import scored_steps
from ikyd.teaching.steps.step import Walked

STUDENTS_ON_A_PAGE = 40
# These are the marks that a teacher can give, by their buttons' values. No value takes a mark back.
_POINTS = {"0": 0.0, "half": 0.5, "1": 1.0, "": None}


class MarkingLine(NamedTuple):
    """A line is one student's answer to one step. `walked` is None if its question can't be shown."""

    student: Student
    grade: Grade
    step: StepGrade
    walked: Walked | None
    # In a problem set, this is the number that the step had on the student's screen.
    own_number: int | None = None


class GradebookTab(Tab):
    title = _("Gradebook")
    template = "gradebook"

    def __init__(self, room: ClassState) -> None:
        super().__init__(room)
        self._gradebooks = Gradebooks(room.works, KINDS, room.library)
        # The id of the class on show, and of the class that was open when it was chosen.
        self._class_id = self._open_id = room.current.id
        self._search = ""
        self._page = 0
        # What the teacher should know of the last export.
        self._remarks: list[str] = []
        # The name of the lesson that is open for marking, and either a step or a student's id in it.
        self._name = ""
        self._step = self._student_id = 0
        # The id of the student's attempt that the teacher is only looking at, if there is one.
        self._work_id = 0

    @property
    def place(self) -> tuple[object, str]:
        return (self._student_id, self._name) if self._name else None, "heading"

    @property
    def school_class(self) -> Class:
        """Returns the class on show. It is the open one until the teacher chooses another."""
        room = self.room
        chosen = room.roster.class_with(self._class_id)
        if chosen and self._open_id == room.current.id:
            return chosen
        self.on_class(str(room.current.id))
        return room.current

    @property
    def book(self) -> Gradebook:
        return self._gradebooks.of(self.school_class.id)

    def names(self) -> dict[str, object]:
        book = self.book
        names: dict[str, object] = {"shown_class": self.school_class, "book": book}
        column = next((column for column in book.columns if self._name in column.names), None)
        if column is None:
            return names | self._grid(book)
        names["column"] = column
        for student in book.students:
            if student.id == self._student_id and student.id in column.grades:
                grade = column.grades[student.id]
                return names | self._work(student, grade)
        return names | self._question(book, column)

    def _grid(self, book: Gradebook) -> dict[str, object]:
        found = found_by(self._search, book.students)
        self._page = min(self._page, max(0, len(found) - 1) // STUDENTS_ON_A_PAGE)
        first = self._page * STUDENTS_ON_A_PAGE
        listed = {name for column in (*book.columns, *book.left_out) for name in column.names}
        listings = self.room.library.listings
        addable = {name: form.title for name, form in listings.items() if name not in listed}
        return {
            "view": "grid",
            "classes": {one.id: one.title for one in self.room.roster.classes()},
            "addable": {"": _("Add a lesson…")} | addable,
            "search": self._search,
            "gradebook_name": SOURCE_NAMES.get(layout_of(self.room.store, self.school_class.id).source),
            "remarks": self._remarks,
            "namesakes": namesake_details(book.students),
            "has_pages": len(book.students) > STUDENTS_ON_A_PAGE,
            "page_number": self._page,
            "first": first,
            "found": len(found),
            "students": found[first : first + STUDENTS_ON_A_PAGE],
        }

    def _work(self, student: Student, grade: Grade) -> dict[str, object]:
        """Returns the answers that count for a student, or else those of the attempt that is looked at."""
        attempt = next((attempt for attempt in grade.attempts if attempt.work.id == self._work_id), None)
        shown = grade_of([attempt]) if attempt else grade
        lines = [self._line(student, shown, step) for step in shown.steps]
        return {"view": "student", "student": student, "grade": grade, "attempt": attempt, "lines": lines}

    def _question(self, book: Gradebook, column: GradebookColumn) -> dict[str, object]:
        unmarked = _unmarked_by_step(column)
        if self._step not in unmarked:
            self._step = next((number for number, count in unmarked.items() if count), min(unmarked))
        # With edits or versions, each answer goes under the question that its student saw.
        by_question: dict[object, list[MarkingLine]] = {}
        for student in book.students:
            grade = column.grades.get(student.id)
            if grade and (step := grade.step(self._step)):
                line = self._line(student, grade, step)
                asked = (grade.paper.outline, line.walked and line.walked.question.in_full)
                by_question.setdefault(asked, []).append(line)
        groups = [sorted(lines, key=lambda line: not line.step.first) for lines in by_question.values()]
        return {
            "view": "question",
            "unmarked": unmarked,
            "step": self._step,
            "groups": groups,
            "next_up": next((line for lines in groups for line in lines if line.step.is_unmarked), None),
            "has_repeats": any(len(grade.attempts) > 1 for grade in column.grades.values()),
        }

    def _line(self, student: Student, grade: Grade, step: StepGrade) -> MarkingLine:
        with suppress(IkydError):  # The mark stands, even if this release can't play its lesson.
            lesson = self.room.works.lesson(step.attempt.work)
            at = lesson.own_place(step.number - 1)
            if lesson.written and at is not None and lesson.problem_set.problem_with(step.number - 1):
                return MarkingLine(student, grade, step, walked_problem_step(lesson, at), at + 1)
            return MarkingLine(student, grade, step, walked_steps(lesson.as_written)[step.number - 1])
        return MarkingLine(student, grade, step, None)

    def _column(self, name: str) -> GradebookColumn:
        book = self.book
        for column in (*book.columns, *book.left_out):
            if name in column.names:
                return column
        raise IllegalMove(_("That lesson is no longer in the gradebook."))

    def _grade(self, student_id: str, name: str) -> Grade:
        if grade := self._column(name).grades.get(whole_number(student_id)):
            return grade
        raise IllegalMove(_("That work has been moved or deleted."))

    def on_class(self, number: str) -> None:
        self._class_id, self._open_id = whole_number(number), self.room.current.id
        self._name = self._search = ""
        self._page = 0
        self._remarks = []

    def on_export(self, _value: str) -> Download:
        """Saves the points in the layout of the class's list."""
        school_class, book = self.school_class, self.book
        suffix, content, self._remarks = lms_export(self.room.store, school_class, book.graded())
        if unmarked := sum(column.unmarked for column in book.columns):
            text = ngettext(
                "{n} written answer is not marked yet, so it has 0 points in that file.",
                "{n} written answers are not marked yet, so they have 0 points in that file.",
                unmarked,
            )
            self._remarks.append(text.format(n=unmarked))
        return Download(file_name(school_class, f" {_('grades')}{suffix}"), content)

    def on_find(self, text: str) -> None:
        self._search = text[:100]
        self._page = 0

    def on_page(self, number: str) -> None:
        self._page = max(0, whole_number(number))

    def on_add(self, name: str) -> None:
        """Counts a lesson as set, though nobody may have answered it yet."""
        if not name:
            return
        lesson = self.room.library.lesson(name)
        if lesson is None:
            raise IllegalMove(_("That lesson’s file is gone, or has a mistake."))
        if not scored_steps(lesson):
            raise IllegalMove(_("That lesson has no questions, so it is worth no points."))
        grading.note_as_set(self.room.store, self.school_class.id, lesson)

    def on_leave_out(self, name: str) -> None:
        grading.leave_out(self.room.store, self.school_class.id, self._column(name).names)
        self._name = ""

    def on_bring_back(self, name: str) -> None:
        names = self._column(name).names
        grading.leave_out(self.room.store, self.school_class.id, names, is_left_out=False)

    def on_grid(self, _value: str) -> None:
        self._name = ""

    def on_column(self, name: str) -> None:
        self._name = name
        self._step = self._student_id = 0

    def on_question(self, number: str) -> None:
        self._step = whole_number(number)

    def on_cell(self, value: str) -> None:
        """Opens one student's work. The value has their id and the lesson's name."""
        student_id, _colon, self._name = value.partition(":")
        self._student_id, self._work_id = whole_number(student_id), 0

    def on_attempt(self, work_id: str) -> None:
        self._work_id = whole_number(work_id)

    def on_mark(self, value: str) -> None:
        """Gives or takes back a mark. The value has a student's id, a step, its key and the points."""
        student_id, number, key, points = [*value.split(":"), "", "", ""][:4]
        grade = self._grade(student_id, self._name)
        step = grade.step(whole_number(number))
        if step is None or step.key != key or points not in _POINTS:
            raise IllegalMove(_("That answer changed just before you pressed. Read it, and mark it again."))
        grading.give_mark(self.room.store, grade, step, _POINTS[points])

    def on_count(self, value: str) -> None:
        """Chooses the attempt that counts. The value has a student's id, and any chosen work's."""
        student_id, _colon, work_id = value.partition(":")
        grade = self._grade(student_id, self._name)
        chosen = next((attempt for attempt in grade.attempts if str(attempt.work.id) == work_id), None)
        if work_id and chosen is None:
            raise IllegalMove(_("That work has been moved or deleted."))
        grading.choose_attempt(self.room.store, grade, chosen)
        self._work_id = 0

    def on_count_all(self, which: str) -> None:
        """Counts the "latest" attempt of everyone who has several, or else their earliest answers."""
        grades = self._column(self._name).grades.values()
        with self.room.store.changing():
            for grade in grades:
                latest = None
                if which == "latest" and len(grade.attempts) > 1:
                    latest = max(grade.attempts, key=lambda attempt: attempt.first_answered)
                grading.choose_attempt(self.room.store, grade, latest)


def _unmarked_by_step(column: GradebookColumn) -> dict[int, int]:
    """Returns how many answers await a mark at each step of any version that counts, in the steps' order."""
    counts = dict.fromkeys(column.paper.steps, 0)
    for grade in column.grades.values():
        for step in grade.steps:
            counts.setdefault(step.number, 0)
            if step.is_unmarked:
                counts[step.number] += 1
    return dict(sorted(counts.items()))
