"""A log from elsewhere is added to a student's work in such a way that the same moves never count twice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ikyd.classroom.kinds.kind import WorkKind
from ikyd.classroom.people.roster import Student
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.digests import ExactContent, outline
from ikyd.classroom.store.logs import StoredMove, Work, stored_moves
from ikyd.classroom.store.works import Works


class Arrival(NamedTuple):
    """An arrival is a work that was done elsewhere: in a handed-in file, or in another page's store."""

    kind: WorkKind
    # The key to file it under, and any other that it may have been filed under already.
    keys: Sequence[str]
    content: ExactContent
    # This returns the outline of that content. It may have to build a lesson, so it is seldom called.
    outline: Callable[[], str]
    setup: str
    # A notebook's file doesn't say when its work was begun, and has 0.
    begun: float
    moves: Sequence[StoredMove]


def merge(works: Works, student: Student, arrival: Arrival) -> tuple[Work, int]:
    """Returns the work that has these moves from here on, and how many of them were new.

    A log that differs from the earlier ones, or that answers other questions, is another attempt.
    """
    store, kind = works.store, arrival.kind
    work, count = None, 0
    condition = "student_id = ? AND kind = ? AND setup = ?"
    with store.changing():
        for one in works.where(condition, student.id, kind.name, arrival.setup):
            if not _may_be(one, arrival):
                continue
            old = stored_moves(store, one)
            if len(old) >= count and _agree(old, arrival.moves) and _asks_the_same(works, one, arrival):
                work, count = one, len(old)
        if work is None:
            owner = (student.class_id, student.id)
            work = works.begin(owner, arrival.keys[0], kind.name, arrival.content, arrival.setup)
            work = works.set_begun(work, arrival.begun or work.begun)
        new = arrival.moves[count:]
        for move in new:
            store.change("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", work.id, *move)
    return work, len(new)


def _may_be(work: Work, arrival: Arrival) -> bool:
    """The time at which a work was begun is a better sign than its key, which a teacher can rename."""
    if arrival.begun:
        return work.begun == arrival.begun
    return work.activity in arrival.keys


def _agree(old: Sequence[StoredMove], new: Sequence[StoredMove]) -> bool:
    """Says whether the shorter log is the beginning of the longer, whenever their moves were made."""
    return all(one._replace(made=other.made) == other for one, other in zip(old, new, strict=False))


def _asks_the_same(works: Works, work: Work, arrival: Arrival) -> bool:
    if work.material == arrival.content.digest:
        return True
    with suppress(Damaged):
        return outline(arrival.kind.material(works, work)) == arrival.outline()
    return False
