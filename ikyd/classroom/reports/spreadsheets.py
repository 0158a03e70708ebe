"""Results are saved as CSV or xlsx, in which a student's text stays text."""

import csv
import io
import re
from collections.abc import Collection, Sequence

from ikyd.classroom.people.roster import Student
from ikyd.classroom.reports.habit_book import HabitRow
from ikyd.classroom.reports.results import ResultRow
from ikyd.common.translation import _
from ikyd.teaching.scenes.questions import SCORED


def summary(results: Sequence[ResultRow], students: Sequence[Student]) -> list[list[object]]:
    """Returns a header, and for each student how many answers of a first attempt were right, of how many."""
    scored = [row for row in results if row.mark in SCORED and row.attempt == 1]
    titles = list(dict.fromkeys(row.activity for row in scored))
    header: list[object] = ["nickname", "label"]
    for title in titles:
        header += [f"{title}: {part}" for part in (_("right"), _("answered"))]
    table = [header]
    for student in students:
        cells: list[object] = [student.nickname, student.label]
        for title in titles:
            marks = [row.mark for row in scored if (row.nickname, row.activity) == (student.nickname, title)]
            if marks:
                cells += [marks.count("right"), len(marks)]
            else:
                cells += [None, None]
        table.append(cells)
    return table


def as_csv(results: Sequence[ResultRow]) -> bytes:
    """Returns a CSV file. CSV can't mark a cell as text, so one that would be run gets an apostrophe."""

    def inert(cell: object) -> object:
        # Where the separator is a semicolon, a spreadsheet starts a cell after each of those too.
        formula = r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])"
        return re.sub(formula, r"\1'", cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    csv.writer(text).writerows([ResultRow._fields, *(map(inert, row) for row in results)])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads every accent.


def as_xlsx(
    results: Sequence[ResultRow],
    students: Sequence[Student],
    habits: Sequence[HabitRow],
    damage: Collection[str] = (),
) -> bytes:
    """Returns a workbook with a sheet each for the summary, the answers, the habits and any damage."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    sheets: dict[str, Sequence[Sequence[object]]] = {
        _("Summary"): summary(results, students),
        _("Answers"): [ResultRow._fields, *results],
        _("Habits"): [HabitRow._fields, *habits],
    }
    if damage:
        sheets[_("Damage")] = [[_("Left out, because it is damaged")], *([place] for place in sorted(damage))]
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, values in enumerate(zip(*table, strict=True), 1):
            width = 3 + max(len(str(content)) for content in values)
            sheet.column_dimensions[get_column_letter(column)].width = min(50, width)
            for row, value in enumerate(values, 1):
                if isinstance(value, str):
                    value = re.sub(r"[\ufffe\uffff]", " ", ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell = sheet.cell(row, column, value)
                if isinstance(value, str):
                    # Marked as text, the cell is never run as a formula.
                    cell.data_type = "s"
                    cell.quotePrefix = True
            sheet.cell(1, column).font = Font(bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
