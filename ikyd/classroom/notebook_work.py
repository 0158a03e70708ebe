"""Work that is done in JupyterLab. It is kept in a store beside the notebook, whose name is its student."""

import warnings
from pathlib import Path

from ikyd.classroom.session import Session
from ikyd.classroom.store import Store
from ikyd.common.errors import IkydError
from ikyd.common.translation import _

STORE = Path("ikyd-work", "work.sqlite")
# A widget is never freed, so each one with a connection of its own would use up the open files.
_OPEN: dict[Path, Store] = {}


def notebook_session(notebook: Path | None, activity: str = "") -> Session:
    """With no notebook, or no place to keep its work, nothing outlasts the process."""
    if notebook is None:
        return Session.alone()
    path = notebook.parent / STORE
    try:
        if path not in _OPEN or not _OPEN[path].is_in_place:
            _OPEN[path] = Store(path)
        session = Session.alone(_OPEN[path], notebook.name)
        if activity and session.latest(activity) is None:
            _follow_renaming(session, notebook.parent, activity)
    except IkydError as error:
        text = _("This work will be lost when the kernel stops. {path}: {why}")
        warnings.warn(text.format(path=path, why=error), stacklevel=4)
        return Session.alone()
    return session


def _follow_renaming(session: Session, folder: Path, activity: str) -> None:
    """Takes over the latest work of a notebook that is no longer there."""
    store = session.works.store
    sql = """SELECT works.id, token FROM works JOIN students ON students.id = student_id
        WHERE works.activity = ? ORDER BY works.id DESC"""
    for work, name in store.rows(sql, activity):
        if not (folder / str(name)).exists():
            store.change("UPDATE works SET student_id = ? WHERE id = ?", session.student.id, work)
            return
