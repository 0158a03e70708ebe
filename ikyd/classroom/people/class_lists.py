"""This module makes a class from a list, and brings a class up to date with one."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from ikyd.classroom.people.labels import by_name
from ikyd.classroom.people.list_matching import WhoQuestion, match
from ikyd.classroom.people.names import MOST_LABEL, is_same_name, name_key
from ikyd.classroom.people.roster import Class, Roster, Student
from ikyd.classroom.store.database import Store
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.grids import tidy
from ikyd.files.tables.options import some
from ikyd.files.tables.people.name_lists import ListedName, ListLayout, NameList
from ikyd.files.tables.people.name_order import in_spoken_order
from ikyd.files.tables.people.name_tables import SOURCE_NAMES
from ikyd.rules.cards import folded


def find_class(roster: Roster, name: str) -> Class | None:
    """Returns the class that has this title in any letter case, or None. It refuses if several have."""
    classes = [class_ for class_ in roster.classes() if folded(class_.title) == folded(name)]
    if len(classes) > 1:
        cause = _("{n} classes are called {name}. Rename one in the console, under Results.")
        raise IkydError(cause.format(n=len(classes), name=quoted(name)))
    return classes[0] if classes else None


def class_named(roster: Roster, name: str) -> Class:
    """Returns the one class that has this title, or raises an error that gives the titles there are."""
    if class_ := find_class(roster, name):
        return class_
    titles = ", ".join(quoted(class_.title) for class_ in roster.classes())
    if not titles:
        cause = _("There is no class called {name}, as there is no class yet.")
    else:
        cause = _("There is no class called {name}. The classes are: {titles}.")
    raise IkydError(cause.format(name=quoted(name), titles=titles))


def checked_class_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= MOST_LABEL:
        raise IkydError(_("Give the class a name of up to {n} letters.").format(n=MOST_LABEL))
    return name


def new_class(roster: Roster, name: str) -> Class:
    """Makes a class without opening it. If the open class has no name and no students, it becomes that."""
    name = checked_class_name(name)
    with roster.store.changing():
        current = roster.current
        is_unused = not current.name and not roster.students_where("class_id = ?", current.id)
        if find_class(roster, name) not in (None, current if is_unused else None):
            raise IkydError(_("There is already a class called {name}.").format(name=quoted(name)))
        if is_unused:
            roster.name_class(current.id, name)
        else:
            roster.add_class(name)
        return class_named(roster, name)


def listed_students(roster: Roster, class_id: int) -> list[Student]:
    """Returns the students who have a personal code, in order of their names."""
    return by_name(student for student in roster.students(class_id) if student.code)


def add_by_hand(roster: Roster, class_id: int, name: str) -> Student:
    """Puts one student on a class's list. The one nickname that has this label, if one has, becomes them."""
    name = in_spoken_order(tidy(name))
    if not 0 < len(name) <= MOST_LABEL:
        raise IkydError(_("Type a name of up to {n} letters.").format(n=MOST_LABEL))
    with roster.store.changing():
        namesakes = [student for student in roster.students(class_id) if is_same_name(student.label, name)]
        if len(namesakes) == 1 and not namesakes[0].code:
            return roster.give_new_code(namesakes[0].id)
        return roster.give_new_code(roster.add_student(class_id, name).id)


def layout_of(store: Store, class_id: int) -> ListLayout:
    """Returns the layout of a class's list. It is plain if the class has none, or if it is damaged."""
    text = store.value("SELECT json FROM list_layouts WHERE class_id = ?", class_id)
    try:
        return msgspec.json.decode(text or "{}", type=ListLayout)
    except msgspec.DecodeError:
        store.add_damage(_("the list of class {id}").format(id=class_id))
        return ListLayout()


def cells_of(store: Store, class_id: int) -> dict[int, tuple[str, ...]]:
    """Returns each listed student's cells under the layout's titles, by their id, in the list's order."""
    roster = Roster(store)
    everyone = {student.id: student for student in roster.students_where("class_id = ?", class_id)}
    sql = """SELECT student_id, json FROM list_rows JOIN students ON students.id = student_id
        WHERE class_id = ? ORDER BY place"""
    rows = dict(store.rows(sql, class_id))
    rowless = [student for student in roster.students(class_id) if student.id not in rows]
    cells = {}
    for student_id, text in rows.items():
        listed = everyone[student_id]
        owner = _heir(listed, rowless) if listed.is_removed else listed
        try:
            if owner:
                cells[owner.id] = msgspec.json.decode(text, type=tuple[str, ...])
        except msgspec.DecodeError:
            store.add_damage(_("the list of class {id}").format(id=class_id))
    return cells


def ids_in_list(store: Store, class_id: int) -> dict[int, list[str]]:
    """Returns, by each student's id, the cells of their row by which a school's system knows them."""
    keys = layout_of(store, class_id).keys
    return {
        student_id: [cell for at, cell in enumerate(cells) if at in keys]
        for student_id, cells in cells_of(store, class_id).items()
    }


def _heir(merged: Student, students: list[Student]) -> Student | None:
    """Returns the student who took over a merged student's ID, or else their email, if exactly one did."""
    if merged.school_id:
        heirs = [student for student in students if student.school_id == merged.school_id]
    else:
        heirs = [student for student in students if merged.email and student.email == merged.email]
    return heirs[0] if len(heirs) == 1 else None


class ListPreview(NamedTuple):
    """A preview says what a list would do to a class."""

    added: list[ListedName]
    renamed: list[tuple[ListedName, Student]]
    kept: list[tuple[ListedName, Student]]
    # They keep their code and their work, but a gradebook's export leaves them out.
    unlisted: list[Student]
    questions: list[WhoQuestion]
    doubts: list[str]
    notes: list[str]

    @property
    def open_questions(self) -> list[WhoQuestion]:
        return [question for question in self.questions if question.answer is None]

    @property
    def outcome(self) -> dict[int, int]:
        """Returns the id of each student whom the list has been matched with, by their line."""
        return {listed.line: student.id for listed, student in (*self.renamed, *self.kept)}


def preview(roster: Roster, class_id: int | None, read: NameList, answers: Mapping[int, int]) -> ListPreview:
    """Returns what a list would do to a class, or to a new one if the id is None. It changes nothing."""
    for listed in read.names:
        if len(listed.name) > MOST_LABEL:
            cause = _("The name in row {row} has more than the limit of {n} letters: {name}")
            raise IkydError(cause.format(row=listed.line, n=MOST_LABEL, name=quoted(listed.name)))
    students = roster.students(class_id) if class_id else []
    found = match(read.names, students, answers)
    waiting = [question for question in found.questions if question.answer is None]
    waiting_lines = {question.listed.line for question in waiting}
    accounted_for = {*found.students.values(), *(one for question in waiting for one in question.candidates)}
    pairs = [(listed, found.students[listed.line]) for listed in read.names if listed.line in found.students]
    result = ListPreview(
        added=[listed for listed in read.names if listed.line not in found.students.keys() | waiting_lines],
        renamed=[(listed, student) for listed, student in pairs if listed.name != student.label],
        kept=[(listed, student) for listed, student in pairs if listed.name == student.label],
        unlisted=[student for student in students if student.code and student not in accounted_for],
        questions=found.questions,
        doubts=[*read.remarks.doubts, *found.doubts],
        notes=[*read.remarks.notes],
    )
    if class_id:
        _remark_on_the_class(roster, class_id, read, result)
    return result


def _remark_on_the_class(roster: Roster, class_id: int, read: NameList, result: ListPreview) -> None:
    removed = {name_key(one.label) for one in roster.students_where("class_id = ? AND is_removed", class_id)}
    if back := [listed.name for listed in result.added if name_key(listed.name) in removed]:
        doubt = _(
            "These were removed from the class, and would come back without their work: {names}. To keep it, "
            "first undo that under Students."
        )
        result.doubts.append(doubt.format(names=some(back)))
    old = layout_of(roster.store, class_id)
    if old.source in SOURCE_NAMES and old.source != read.layout.source:
        if _replaces(read.layout, old):
            doubt = _("The class’s list came from {gradebook}. This one would end the export to that.")
            result.doubts.append(doubt.format(gradebook=SOURCE_NAMES[old.source]))
        else:
            note = _("Grades will still be exported for the students on the list from {gradebook}.")
            result.notes.append(note.format(gradebook=SOURCE_NAMES[old.source]))


def _replaces(new: ListLayout, old: ListLayout) -> bool:
    """Says whether a layout takes another's place. Bare names never cost a class its gradebook's IDs."""
    return bool(new.keys) or not old.keys


def save_list(roster: Roster, class_id: int, read: NameList, answers: Mapping[int, int]) -> None:
    """Brings a class up to date with a list, wholly or not at all. Nobody loses their code or work."""
    store = roster.store
    with store.changing():
        planned = preview(roster, class_id, read, answers)
        if names := [question.listed.name for question in planned.open_questions]:
            raise IkydError(_("First say who each of these is: {names}.").format(names=some(names)))
        known = planned.outcome
        ids = [_save_student(roster, class_id, listed, known.get(listed.line)) for listed in read.names]
        if not _replaces(read.layout, layout_of(store, class_id)):
            return
        store.change("INSERT OR REPLACE INTO list_layouts VALUES (?, ?)", class_id, _json(read.layout))
        store.change(
            "DELETE FROM list_rows WHERE student_id IN (SELECT id FROM students WHERE class_id = ?)", class_id
        )
        for place, (student_id, listed) in enumerate(zip(ids, read.names, strict=True)):
            store.change("INSERT INTO list_rows VALUES (?, ?, ?)", student_id, place, _json(listed.cells))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _save_student(roster: Roster, class_id: int, listed: ListedName, student_id: int | None) -> int:
    """Stores what a list says of a student, who is added if there is no id, and returns their id."""
    student = roster.student(student_id) if student_id else roster.add_student(class_id)
    if listed.school_id:  # No two of a class have the same ID.
        sql = "UPDATE students SET school_id = '' WHERE class_id = ? AND school_id = ? AND NOT is_removed"
        roster.store.change(sql, class_id, listed.school_id)
    sql = "UPDATE students SET label = ?, school_id = ?, email = ? WHERE id = ?"
    roster.store.change(
        sql, listed.name, listed.school_id or student.school_id, listed.email or student.email, student.id
    )
    if not student.code:
        roster.give_new_code(student.id)
    return student.id
