"""Work that is done in a notebook. It is kept in a store beside the notebook."""

import warnings
from pathlib import Path

from ikyd.classroom.homework.notebook_owners import Owners
from ikyd.classroom.people.roster import Student
from ikyd.classroom.session import Session
from ikyd.classroom.store import drafts
from ikyd.classroom.store.database import Store
from ikyd.common.errors import IkydError
from ikyd.common.settings import Notebook
from ikyd.common.translation import _

STORE = Path("ikyd-work", "work.sqlite")
# A kernel serves one notebook however that is renamed, so its student is looked for once. And a widget is
# never freed, so each one with a connection of its own would use up the open files.
_OPEN: dict[Path, tuple[Store, int]] = {}


def notebook_session(notebook: Notebook | None, activity: str = "") -> Session:
    """Returns the notebook's session. With no notebook, or no place for its work, nothing is kept."""
    if notebook is None:
        return Session.alone()
    folder = notebook.path.parent
    try:
        store, student = _opened(notebook)
        owners, session = Owners(store, folder), Session(store, student)
        owners.note(student, notebook.cell)
        if activity and session.latest(activity) is None:
            _follow_renaming(session, owners, folder, activity)
    except IkydError as error:
        text = _("This work will be lost when the kernel stops. {path}: {why}")
        warnings.warn(text.format(path=folder / STORE, why=error), stacklevel=4)
        return Session.alone()
    return session


def _opened(notebook: Notebook) -> tuple[Store, Student]:
    path = notebook.path
    if path not in _OPEN or not _OPEN[path][0].is_in_place:
        store = Store(path.parent / STORE)
        _OPEN[path] = store, Owners(store, path.parent).owner(path.name, notebook.cell).id
    store, student_id = _OPEN[path]
    return store, store.records(Student, "SELECT * FROM students WHERE id = ?", student_id)[0]


def _follow_renaming(session: Session, owners: Owners, folder: Path, activity: str) -> None:
    """Takes over the latest work of a notebook that has gone, and that was known only by its name."""
    store = session.works.store
    students = {one.id: one for one in session.roster.students(session.student.class_id)}
    for work in reversed(session.works.where("activity = ? AND student_id IS NOT NULL", activity)):
        old = students[work.student_id or 0]
        if not owners.traces_of(old).cells and not (folder / str(old.token)).exists():
            store.change("UPDATE works SET student_id = ? WHERE id = ?", session.student.id, work.id)
            drafts.hand_over(store, work.id, old.id, session.student.id)
            return
