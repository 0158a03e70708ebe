"""This module exports a class's points in the layout of its list, so that its gradebook takes them back."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from ikyd.classroom.people.class_lists import cells_of, layout_of
from ikyd.classroom.people.labels import by_name
from ikyd.classroom.people.roster import Class, Roster, Student
from ikyd.classroom.reports.graded import GradedActivity
from ikyd.classroom.reports.spreadsheets import inert
from ikyd.classroom.reports.xlsx import workbook
from ikyd.classroom.store.database import Store
from ikyd.common.translation import _, and_list, quoted
from ikyd.files.tables.grids import tidy
from ikyd.files.tables.people.name_lists import ListLayout
from ikyd.files.tables.people.name_tables import SOURCE_NAMES

# An ID such as "-17" or "+ann@school.example" can call nothing, and a gradebook must get it as it is.
_HARMLESS = re.compile(r"[\w.@+-]*")
# Canvas passes over a column that has one of these in its title.
_CANVAS_TOTAL = re.compile(
    r"(?<=Current )(Score|Points|Grade)|(?<=Final )(Score|Points|Grade)|(?<=Override )(Score|Grade)"
)
_Cell = str | float | None


class LmsExport(NamedTuple):
    # The end of the file's name, such as ".csv".
    suffix: str
    content: bytes
    # What the teacher should know, as whole sentences.
    remarks: list[str]


class _Identities(NamedTuple):
    """These are the columns that say who each student is. The rows are by each student's id."""

    titles: list[str]
    keys: set[int]
    rows: dict[int, list[str]]


def lms_export(store: Store, class_: Class, activities: Sequence[GradedActivity]) -> LmsExport:
    """Returns the class's points as a file. It has none of the gradebook's own grades, which may be stale."""
    layout = layout_of(store, class_.id)
    students = Roster(store).students(class_.id)
    rows = {student_id: [*cells] for student_id, cells in cells_of(store, class_.id).items()}
    rows = {student_id: cells for student_id, cells in rows.items() if len(cells) == len(layout.titles)}
    who = _Identities([*layout.titles], {*layout.keys}, rows)
    if layout.source == "canvas":
        return _for_canvas(who, students, activities)
    if layout.source == "moodle":
        return _for_moodle(who, students, activities)

    who = _with_everyone(who, layout, students) if layout.titles else _plain(students)
    table = _table(who, [_with_its_maximum(activity) for activity in activities], activities)
    remarks = []
    if layout.source == "classroom":
        remarks.append(_("Google Classroom can’t import grades from a file. Type them in from this one."))
    elif layout.separator not in ("", "\t"):  # Pasted cells have tabs, which no reader of a .csv expects.
        return LmsExport(".csv", _csv(table, who.keys, layout.separator, "utf-8-sig"), remarks)
    return LmsExport(".xlsx", workbook({_("Grades"): table}), remarks)


def _plain(students: list[Student]) -> _Identities:
    """Returns the name of each student, and their ID and email if anyone has one."""
    students = by_name(students)
    columns = {_("Name"): [student.name for student in students]}
    for title, cells in (
        (_("ID"), [student.school_id for student in students]),
        (_("Email"), [student.email for student in students]),
        (_("Nickname"), [student.nickname for student in students]),
    ):
        if any(cells):
            columns[title] = cells
    rows = {student.id: [cells[at] for cells in columns.values()] for at, student in enumerate(students)}
    return _Identities([*columns], set(), rows)


def _with_everyone(who: _Identities, layout: ListLayout, students: list[Student]) -> _Identities:
    """Adds a row, with only a name, for each student who is not on the list."""
    for student in students:
        cells = [student.name if at == layout.name_at else "" for at in range(len(who.titles))]
        who.rows.setdefault(student.id, cells)
    return who


def _with_its_maximum(activity: GradedActivity) -> str:
    return _("{activity} (out of {points})").format(activity=activity.title, points=_number(activity.out_of))


def _table(
    who: _Identities, titles: list[str], activities: Sequence[GradedActivity], blank: str | None = None
) -> list[list[_Cell]]:
    def points_of(student_id: int, activity: GradedActivity) -> _Cell:
        return round(activity.points[student_id], 2) if student_id in activity.points else blank

    table: list[list[_Cell]] = [[*who.titles, *titles]]
    for student_id, cells in who.rows.items():
        table.append([*cells, *(points_of(student_id, activity) for activity in activities)])
    return table


def _left_out(who: _Identities, students: list[Student], source: str) -> list[str]:
    names = [student.name for student in students if student.id not in who.rows]
    if not names:
        return []
    remark = _("These students are left out, as {gradebook} would not know them from its list: {names}.")
    return [remark.format(gradebook=SOURCE_NAMES[source], names=and_list(names))]


def _for_canvas(who: _Identities, students: list[Student], activities: Sequence[GradedActivity]) -> LmsExport:
    titles: list[str] = []
    for activity in activities:
        # Canvas takes a last number in parentheses for the id of one of its own assignments.
        title = re.sub(r"\((\d+)\)$", r"[\1]", tidy(activity.title))
        title = _CANVAS_TOTAL.sub(lambda word: word[0].lower(), title)
        while title in (*who.titles, *titles):
            title += " (ikyd)"
        titles.append(title)
    table = _table(who, titles, activities)
    # Canvas knows this row by these English words, whatever its language.
    blanks = [""] * (len(who.titles) - 1)
    table.insert(1, ["Points Possible", *blanks, *(activity.out_of for activity in activities)])
    # A byte order mark would hide the title "LastName" from Canvas.
    return LmsExport(".csv", _csv(table, who.keys, ",", "utf-8"), _left_out(who, students, "canvas"))


def _for_moodle(who: _Identities, students: list[Student], activities: Sequence[GradedActivity]) -> LmsExport:
    """Returns Moodle's file, in which no column that Moodle can match by has a gap.

    Where that cell is empty or 0, Moodle gives the row's grades to the student of the row above.
    """

    def is_usable(cell: str) -> bool:
        return cell not in ("", "0") and _inert(cell, is_a_key=True) == cell

    def usable_cells(at: int) -> int:
        return sum(is_usable(cells[at]) for cells in who.rows.values())

    best = max(sorted(who.keys), key=usable_cells, default=None)
    if best is None or not usable_cells(best):
        remarks = [_("The class’s list has no ID or email address, which Moodle needs to match students by.")]
    else:
        rows = {student_id: cells for student_id, cells in who.rows.items() if is_usable(cells[best])}
        whole = {at for at in who.keys if all(is_usable(cells[at]) for cells in rows.values())}
        remark = _(
            "In Moodle, identify users by {column}. A new grade item is out of 100, so then give each the "
            "maximum that is in its title."
        )
        remarks = [remark.format(column=quoted(who.titles[best]))]
        kept = [at for at in range(len(who.titles)) if at in whole or at not in who.keys]
        who = _Identities(
            [who.titles[at] for at in kept],
            {kept.index(at) for at in whole},
            {student_id: [cells[at] for at in kept] for student_id, cells in rows.items()},
        )
    table = _table(who, [*map(_with_its_maximum, activities)], activities, blank="-")
    return LmsExport(
        ".csv", _csv(table, who.keys, ",", "utf-8-sig"), remarks + _left_out(who, students, "moodle")
    )


def _number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").removesuffix(".")


def _inert(text: str, *, is_a_key: bool) -> str:
    """Returns a cell with an apostrophe in front of whatever a spreadsheet would run."""
    if text == "-" or (is_a_key and _HARMLESS.fullmatch(text)):
        return text
    return inert(text)


def _csv(table: list[list[_Cell]], keys: set[int], separator: str, encoding: str) -> bytes:
    def written(at: int, cell: _Cell) -> str:
        if cell is None:
            return ""
        if isinstance(cell, str):
            return _inert(cell, is_a_key=at in keys)
        # A spreadsheet that parts its cells with semicolons has a decimal comma.
        return _number(cell).replace(".", ",") if separator == ";" else _number(cell)

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [written(*cell) for cell in enumerate(row)] for row in table
    )
    return text.getvalue().encode(encoding)
