"""Results are saved as CSV or xlsx, in which a student's text stays text."""

import csv
import io
import re
from collections.abc import Sequence

from ikyd.classroom.people.roster import Student
from ikyd.classroom.reports.habit_book import HabitRow
from ikyd.classroom.reports.results import ResultRow
from ikyd.common.translation import _
from ikyd.teaching.scenes.questions import SCORED


def summary(found: Sequence[ResultRow], students: Sequence[Student]) -> list[list[object]]:
    """Returns a header, and for each student how many answers of a first attempt were right, of how many."""
    scored = [row for row in found if row.mark in SCORED and row.attempt == 1]
    titles = [*dict.fromkeys(row.activity for row in scored)]
    headings = (f"{title}: {part}" for title in titles for part in (_("right"), _("answered")))
    table: list[list[object]] = [["nickname", "label", *headings]]
    for student in students:
        table.append([student.nickname, student.label])
        for title in titles:
            marks = [row.mark for row in scored if (row.nickname, row.activity) == (student.nickname, title)]
            table[-1] += [marks.count("right"), len(marks)] if marks else [None, None]
    return table


def as_csv(found: Sequence[ResultRow]) -> bytes:
    """CSV can't mark a cell as text, so one that a spreadsheet would run gets an apostrophe."""

    def inert(cell: object) -> object:
        # Where the separator is a semicolon, a spreadsheet starts a cell after each of those too.
        formula = r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])"
        return re.sub(formula, r"\1'", cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    csv.writer(text).writerows([ResultRow._fields, *(map(inert, row) for row in found)])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads every accent.


def as_xlsx(found: Sequence[ResultRow], students: Sequence[Student], habits: Sequence[HabitRow]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    sheets: dict[str, Sequence[Sequence[object]]] = {
        _("Summary"): summary(found, students),
        _("Answers"): [ResultRow._fields, *found],
        _("Habits"): [HabitRow._fields, *habits],
    }
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, values in enumerate(zip(*table, strict=True), 1):
            width = 3 + max(len(str(one)) for one in values)
            sheet.column_dimensions[get_column_letter(column)].width = min(50, width)
            for row, value in enumerate(values, 1):
                if isinstance(value, str):
                    value = re.sub(r"[\ufffe\uffff]", " ", ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell = sheet.cell(row, column, value)
                if isinstance(value, str):
                    cell.data_type, cell.quotePrefix = "s", True
            sheet.cell(1, column).font = Font(bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
