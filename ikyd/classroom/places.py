"""This module knows where a student is on the home page, and what they were last doing."""

from ikyd.classroom.session import Session

# With this prefix, a student's activity is a shelf of the home page. They have opened nothing.
BROWSING = "home/"


def latest_first(session: Session) -> list[str]:
    """Returns the keys of the activities in which a student has moved, with the latest first."""
    sql = """SELECT activity FROM works JOIN moves ON work_id = id WHERE student_id = ?
        GROUP BY activity ORDER BY max(made) DESC, max(id) DESC"""
    return [str(activity) for (activity,) in session.works.store.rows(sql, session.student.id)]
