"""A published page's work. It belongs to its lessons and games, and not to the page that held them.

Each set of activities that was ever published has a store of its own in the browser. A page is given its own
store, and each other one with work on any of its activities. It goes on in one, and copies the rest to that.
"""

from collections.abc import Sequence
from contextlib import suppress

from ikyd.classroom.homework.merging import Arrival, merge
from ikyd.classroom.kinds.kind import Kinds, WorkKind
from ikyd.classroom.people.roster import Roster, Student
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Damaged, Store
from ikyd.classroom.store.digests import outline
from ikyd.classroom.store.drafts import DraftFile
from ikyd.classroom.store.logs import Work, draft_name, stored_moves
from ikyd.classroom.store.works import Works
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.library import Library

PRACTICE_KEY = "tool/practice"


def key_of(activity: str) -> str:
    """Returns the key of the activity through which a student comes to this work."""
    return PRACTICE_KEY if activity.startswith(PRACTICE) else activity


def keys_in(store: Store) -> list[str]:
    return sorted({key_of(str(activity)) for (activity,) in store.rows("SELECT activity FROM works")})


class PageWork:
    """`stores` has the page's own first. `keys` are those of its activities."""

    def __init__(self, stores: Sequence[Store], library: Library, keys: Sequence[str], kinds: Kinds) -> None:
        self._kinds = kinds
        self._all, self._library, self._keys = [Works(store) for store in stores], library, keys

    def session(self) -> Session:
        """Returns a session that has all the work on this page's activities, and sees no other."""
        session = self._gathered()
        # From now on only that store is used, so that the others' pages can be open meanwhile.
        self._all = [Works(session.works.store)]
        return session

    def _gathered(self) -> Session:
        found = [(works, work) for works in self._all for work in self._here(works)]
        # The work that was begun first decides, so that a teacher gets each later file from the same student.
        found.sort(key=lambda one: (one[0] is not self._all[0], one[1].begun))
        if not found:
            return Session(self._all[0].store, self._newcomer())
        store, student = found[0][0].store, self._student_of(*found[0])
        session = Session(store, student)
        ours = {work.id for works, work in found if works.store is store}
        theirs = session.works.where("student_id = ?", student.id)
        session.works.set_aside = {work.id for work in theirs} - ours
        grown = set()
        for works, work in found:
            other = self._student_of(works, work)
            is_someone_else = student.label and other.label and student.label != other.label
            if (works.store, other.id) != (store, student.id) and not is_someone_else:
                with suppress(Damaged):
                    if _bring(works, work, self._kinds[work.kind], session):
                        grown.add(work.activity)
        for activity in grown:
            _go_on_from_the_last_moved(session, activity)
        return session

    def _here(self, works: Works) -> list[Work]:
        return [work for work in works.where("student_id IS NOT NULL") if self._is_here(works, work)]

    def _is_here(self, works: Works, work: Work) -> bool:
        if key_of(work.activity) not in self._keys:
            return False
        # Work of a kind that only a later release knows stays where it is.
        return work.kind in self._kinds and self._kinds[work.kind].is_on_offer(works, work, self._library)

    def _student_of(self, works: Works, work: Work) -> Student:
        return works.store.records(Student, "SELECT * FROM students WHERE id = ?", work.student_id)[0]

    def _newcomer(self) -> Student:
        works, roster = self._all[0], Roster(self._all[0].store)
        for student in roster.students(roster.current.id):
            if not works.where("student_id = ?", student.id):
                return student
        return roster.join()


def _drafts_of(works: Works, work: Work) -> DraftFile:
    return DraftFile(works.store, work.student_id, draft_name(work))


def _bring(source: Works, work: Work, kind: WorkKind, session: Session) -> bool:
    """Copies a work into the session, and says whether that added anything."""
    moves, is_first = stored_moves(source.store, work), session.latest(work.activity) is None
    if not (moves or is_first):
        return False
    arrival = Arrival(
        kind=kind,
        keys=[work.activity],
        content=source.content_of(work),
        outline=lambda: outline(kind.material(source, work)),
        setup=work.setup,
        begun=work.begun,
        moves=moves,
    )
    brought, count = merge(session.works, session.student, arrival)
    if count or is_first:
        _drafts_of(session.works, brought).write(_drafts_of(source, work).read())
    return bool(count)


def _go_on_from_the_last_moved(session: Session, activity: str) -> None:
    """A student goes on with the work that was stored last, so an older one that was brought must not be."""
    works, last = session.works, session.last_moved(activity)
    if last and last != session.latest(activity):
        drafts = _drafts_of(works, last).read()
        _drafts_of(works, works.make_latest(last)).write(drafts)
