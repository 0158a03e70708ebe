"""Adds a log from elsewhere to a student's work, so that the same moves never count twice."""

from collections.abc import Sequence

from ikyd.classroom.people.roster import Student
from ikyd.classroom.store.logs import StoredMove, Work, stored_moves
from ikyd.classroom.store.works import Material, Works


def merge(
    works: Works, student: Student, like: Work, copy: Material, moves: Sequence[StoredMove]
) -> tuple[Work, int]:
    """Returns the work that now has these moves, and how many of them were new.

    `like` gives its activity, kind, set-up and start. A log that differs from the earlier ones is
    another attempt.
    """
    store, plain = works.store, [(move.name, move.json) for move in moves]
    work, count = None, 0
    condition = "student_id = ? AND activity = ? AND setup = ?"
    with store.changing():
        for one in works.where(condition, student.id, like.activity, like.setup):
            old = [(move.name, move.json) for move in stored_moves(store, one)]
            agrees = old[: len(plain)] == plain[: len(old)]
            if like.begun in (0, one.begun) and agrees and len(old) >= count:
                work, count = one, len(old)
        if work is None:
            work = works.begin((student.class_id, student.id), like.activity, like.kind, copy, like.setup)
            work = work._replace(begun=like.begun or work.begun)
            store.change("UPDATE works SET begun = ? WHERE id = ?", work.begun, work.id)
        for move in moves[count:]:
            store.change("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", work.id, *move)
    return work, len(moves[count:])
