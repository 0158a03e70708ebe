"""A class's results as rows, and as a DataFrame, CSV or xlsx in which a student's text stays text."""

from __future__ import annotations

import csv
import gc
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from ikyd.classroom import game_tables
from ikyd.classroom.kinds.stored_games import resume_game, resume_who
from ikyd.classroom.people.roster import Class, Roster, Student
from ikyd.classroom.reports.attempts import Attempt, Attempts
from ikyd.classroom.reports.habit_book import HabitBook, HabitRow
from ikyd.classroom.store.database import Damaged, Store
from ikyd.classroom.store.logs import Work, note_damage
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.frames import frame_of
from ikyd.common.settings import STORE_NAME
from ikyd.common.translation import _
from ikyd.games.match import Match
from ikyd.games.spec import GameSpec
from ikyd.games.who.game import KIND as WHO
from ikyd.teaching.scenes.questions import SCORED

if TYPE_CHECKING:
    import pandas as pd

_MOST_NAMED = 5
Rows = TypeVar("Rows")


class ResultRow(NamedTuple):
    """A student's answers to one step of a lesson, or one of their games."""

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
    # Which time this is that the student answered this lesson. Another begins only if its file has changed.
    attempt: int | None = None
    # Those that the student tested in that step.
    cards: str = ""


def rows(works: Works, of: Class, games: Mapping[str, GameSpec]) -> list[ResultRow]:
    students = {one.id: one for one in Roster(works.store).students(of.id)}
    found: list[tuple[int, ResultRow]] = []
    begun: Counter[tuple[int, str]] = Counter()
    for attempt in Attempts(works).of_class(of.id):
        if student := students.get(attempt.work.student_id or 0):
            begun[key := (student.id, attempt.work.activity)] += bool(attempt.answered)
            found += [(student.id, row) for row in _lesson_rows(of, student, attempt, begun[key])]
    known = {"lesson", "explorer", WHO, *games, *(f"{name} companion" for name in games)}
    for work in works.where("class_id = ?", of.id):
        is_a_table = work.student_id is None and work.kind in games
        if work.kind not in known or not (is_a_table or work.student_id in students):
            note_damage(works.store, work)
            continue
        for student, mark in _endings(works, work, games.get(work.kind), students):
            who, when = (of.title, student.nickname, student.label), _clock(work.begun)
            found.append((student.id, ResultRow(*who, work.kind, None, "game", mark, "", "", None, "", when)))
    return [row for _student, row in sorted(found, key=lambda pair: pair[0])]


def damage_report(store: Store) -> str:
    found = sorted(store.damage)
    named = "; ".join(found[:_MOST_NAMED]) + "; …" * bool(found[_MOST_NAMED:])
    return _("Some saved work is damaged, and is left out: {places}. The rest is sound.").format(places=named)


def _clock(seconds: float) -> datetime | None:
    return datetime.fromtimestamp(int(seconds)) if seconds else None


def _lesson_rows(of: Class, student: Student, attempt: Attempt, number: int) -> Iterator[ResultRow]:
    who = (of.title, student.nickname, student.label, attempt.lesson.title)
    for row in attempt.rows():
        yield ResultRow._make(
            [*who, *row[:-1], _clock(attempt.answered[row.step - 1].made), number, row.cards]
        )


def _endings(
    works: Works, work: Work, game: GameSpec | None, students: dict[int, Student]
) -> Iterator[tuple[Student, str]]:
    gone = []
    try:
        if game is None:
            if work.kind == WHO and (state := resume_who(works, work).state).named:
                yield students[work.student_id or 0], "finished" if state.is_over else "unfinished"
            return
        if work.student_id is None:
            shared = game_tables.SharedTable(works, work, game)
            match, seated = shared.match, [(place.student, [place.seat]) for place in shared.places]
            gone = [place.student for place in shared.places if place.is_taken_over]
        else:
            match = cast(Match[Any, Any], resume_game(works, work, game).running)
            people = [seat.number for seat in match.seats if seat.is_person]
            seated = [(students[work.student_id], people if match.options.people == 1 else [])]
    except Damaged:
        return  # One damaged game must not cost the teacher all the other results.
    is_played = any(hasattr(move, "seat") for move in match.activity.log)
    for student, seats in seated if is_played else ():
        if student in gone:
            yield student, "left"
        elif match.winners is None or seats in ([], [game_tables.KEEPER_SEAT]):
            yield student, "unfinished" if match.winners is None else "finished"
        else:
            yield student, "won" if seats[0] in match.winners else "lost"


def summary(found: Sequence[ResultRow], students: Sequence[Student]) -> list[list[object]]:
    """A header, and a row for each student: their right answers in a first attempt, and of how many."""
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


def _of_classes(
    folder: Path, class_name: str | None, rows_of: Callable[[Works], Callable[[Class], Sequence[Rows]]]
) -> list[Rows]:
    path = folder / STORE_NAME
    if not path.is_file():
        cause = _("No class has been held with the folder {folder}. Give the one that you gave to --data.")
        raise IkydError(cause.format(folder=folder))
    with within(str(path)):
        works = Works(Store(path, create=False))
    # Replaying makes many objects and no cycles, so collections would add a fifth to the time for nothing.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        classes = Roster(works.store).classes()[::-1]
        if class_name is not None:
            wanted = one_of("class_name", class_name, [one.title for one in classes])
            classes = [one for one in classes if one.title == wanted]
        found = [row for some in map(rows_of(works), classes) for row in some]
    finally:
        works.store.close()
        if was_collecting:
            gc.enable()
    if works.store.damage:
        warnings.warn(damage_report(works.store), stacklevel=4)
    return found


def results_frame(folder: Path, class_name: str | None, games: Mapping[str, GameSpec]) -> pd.DataFrame:
    found = _of_classes(folder, class_name, lambda works: partial(rows, works, games=games))
    return frame_of(found, ResultRow._fields).astype({"step": "Int64", "tries": "Int64", "attempt": "Int64"})


def habits_frame(folder: Path, class_name: str | None, games: Mapping[str, GameSpec]) -> pd.DataFrame:
    found = _of_classes(folder, class_name, lambda works: HabitBook(works, Attempts(works), games).rows)
    return frame_of(found, HabitRow._fields)
