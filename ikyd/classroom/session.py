"""One student's work, and what their teacher asks of them."""

from contextlib import suppress

from ikyd.classroom.kinds.attempts import Attempts
from ikyd.classroom.kinds.kind import WorkKind
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.people.roster import Roster, Student
from ikyd.classroom.store.database import Store, StoreError
from ikyd.classroom.store.digests import exact_content
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.setup import LessonSetup

# Before the key of a student's activity, it says that whole-class mode is on.
PROJECTED = "project/"


class Session:
    def __init__(self, store: Store, student: Student) -> None:
        self.roster, self.works, self.student = Roster(store), Works(store, student.id), student
        self.plan, self.attempts = self.roster.plan_of(student.class_id), Attempts(self.works)

    @classmethod
    def alone(cls, store: Store | None = None, token: str = "alone") -> "Session":
        """For someone with no teacher. With no store, nothing outlasts the process."""
        roster = Roster(store or Store())
        return cls(roster.store, roster.holder_of([token]) or roster.join(token))

    @property
    def owner(self) -> tuple[int, int]:
        return self.student.class_id, self.student.id

    @property
    def has_work(self) -> bool:
        return bool(self.works.where("student_id = ?", self.student.id))

    @property
    def has_moved(self) -> bool:
        condition = "student_id = ? AND EXISTS (SELECT 1 FROM moves WHERE work_id = id)"
        return bool(self.works.where(condition, self.student.id))

    def is_still_ours(self) -> bool:
        """Reads the teacher's plan again. False once the class has ended or the seat has moved."""
        student = self.roster.holder_of([self.student.token or ""])
        if student is None or student.id != self.student.id:
            return False
        self.student, self.plan = student, self.roster.plan_of(student.class_id)
        return True

    def note_activity(self, key: str, *, whole_class: bool = False) -> None:
        """Stores what is open on the student's screen, so that a reload comes back to it."""
        activity = PROJECTED + key if whole_class else key
        if activity != self.student.activity:
            with suppress(StoreError):  # A full disk must not trap a student on one screen.
                self.roster.note_activity(self.student.id, activity)
                self.student = self.student._replace(activity=activity)

    def latest(self, activity: str) -> Work | None:
        return next(reversed(self._works_on(activity)), None)

    def _works_on(self, activity: str) -> list[Work]:
        return self.works.where("student_id = ? AND activity = ?", self.student.id, activity)

    def as_set(self, name: str) -> LessonSetup | None:
        """The stored copy of a lesson that the teacher has set, once anyone has begun it."""
        if self.plan.lesson != name:
            return None
        found = self.works.where("activity = ? AND material = ?", name, self.plan.material)
        return self.works.sound_lesson(found[0]) if found else None

    def work_on(self, lesson: LessonSetup, *, afresh: bool = False) -> Work:
        """Begun work keeps the lesson as it was. `afresh` leaves it if the lesson has since changed."""
        self.works.know(lesson)
        lesson = self.as_set(lesson.name) or lesson
        with self.works.store.changing():
            work = self.latest(lesson.name)
            is_old = work and work.material != exact_content(lesson).digest
            if work is None or (is_old and (afresh or not self.works.sound_lesson(work))):
                return LESSON.begin(self.works, self.owner, lesson.name, lesson)
            return work

    def work_with(self, deck: Deck, key: str, kind: WorkKind) -> Work:
        """Returns the student's one work under this key on this very deck, and begins it if there is none."""
        self.works.know(deck)
        for work in self._works_on(key):
            if work.material == exact_content(deck).digest:
                return work
        return kind.begin(self.works, self.owner, key, deck)

    def last_moved(self, activity: str) -> Work | None:
        condition = """id = (SELECT id FROM works JOIN moves ON work_id = id
            WHERE student_id = ? AND activity = ? ORDER BY made DESC LIMIT 1)"""
        return next(iter(self.works.where(condition, self.student.id, activity)), None)
