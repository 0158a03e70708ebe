"""This module gives a screen one student's work, and what their teacher asks of them."""

from contextlib import suppress

from ikyd.classroom.corrections.history import times_corrected
from ikyd.classroom.kinds.attempts import Attempts
from ikyd.classroom.kinds.kind import WorkKind
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.kinds.steppers import STEPPER_KIND
from ikyd.classroom.people.roster import Roster, Student
from ikyd.classroom.store.database import Store, StoreError
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.classroom.store.logs import StoredLog, Work, decoded
from ikyd.classroom.store.resuming import in_resuming_order
from ikyd.classroom.store.works import NOT_HANDED_IN, Works
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.dealing import new_version
from ikyd.teaching.lessons.setup import NO_DEAL, LessonSetup
from ikyd.teaching.prediction_sheet import PredictionSheet

# This prefix on the key of a student's activity says that whole-class mode is on.
PROJECTED = "project/"


class Session:
    """A session is one student's way into the store: their works, their attempts and the class's plan."""

    def __init__(self, store: Store, student: Student) -> None:
        self.student = student
        self.roster = Roster(store)
        self.works = Works(store, student.id)
        self.plan = self.roster.plan_of(student.class_id)
        self.attempts = Attempts(self.works)
        # Versions are drawn with these, so beginning again brings the same one.
        self.dice = Dice(f"{student.id} {student.token}")
        self._times_corrected = times_corrected(store, student.id)

    @classmethod
    def alone(cls, store: Store | None = None, token: str = "alone") -> "Session":
        """Returns a session for someone with no teacher. With no store, nothing outlasts the process."""
        roster = Roster(store or Store())
        return cls(roster.store, roster.holder_of([token]) or roster.join(token))

    @property
    def owner(self) -> tuple[int, int]:
        """Returns the ids of the class and the student, under which a new work is stored."""
        return self.student.class_id, self.student.id

    @property
    def has_work(self) -> bool:
        return bool(self.works.where("student_id = ?", self.student.id))

    @property
    def has_moved(self) -> bool:
        """Says whether the student has made a move in any work."""
        condition = "student_id = ? AND EXISTS (SELECT 1 FROM moves WHERE work_id = id)"
        return bool(self.works.where(condition, self.student.id))

    def is_still_ours(self) -> bool:
        """Says whether this device still has the student's seat, and if so reads the plan again.

        The seat is lost when the class ends, or when it is moved to another device.
        """
        student = self.roster.holder_of([self.student.token or ""])
        if student is None or student.id != self.student.id:
            return False
        self.student, self.plan = student, self.roster.plan_of(student.class_id)
        return True

    @property
    def is_outdated(self) -> bool:
        """Says whether the teacher has moved work to or from the student since the session began."""
        return times_corrected(self.works.store, self.student.id) != self._times_corrected

    def note_activity(self, key: str, *, whole_class: bool = False) -> None:
        """Stores what is open on the student's screen, so that a reload comes back to it."""
        activity = PROJECTED + key if whole_class else key
        if activity != self.student.activity:
            with suppress(StoreError):  # A full disk must not trap a student on one screen.
                self.roster.note_activity(self.student.id, activity)
                self.student = self.student._replace(activity=activity)

    def latest(self, activity: str) -> Work | None:
        """Returns the student's work on this activity that they go on with, if there is any."""
        works = in_resuming_order(self.works.store, self._works_on(activity))
        return works[-1] if works else None

    def _works_on(self, activity: str) -> list[Work]:
        return self.works.where(
            f"student_id = ? AND activity = ? AND {NOT_HANDED_IN}", self.student.id, activity
        )

    def as_set(self, name: str) -> LessonSetup | None:
        """Returns the stored copy of this lesson, if the teacher has set it and anyone has begun it."""
        if self.plan.lesson != name:
            return None
        begun = self.works.where("activity = ? AND material = ?", name, self.plan.material)
        lesson = self.works.sound_lesson(begun[0]) if begun else None
        return lesson.as_written if lesson else None

    def deal_of(self, lesson: LessonSetup) -> str:
        """Returns the student's version of a problem set: one that they have had, or else a new one."""
        if not lesson.problem_set.pools:
            return NO_DEAL
        condition = "student_id = ? AND kind = ? AND setup != ?"
        for work in self.works.where(condition, self.student.id, LESSON.name, NO_DEAL):
            earlier = self.works.sound_lesson(work)
            if earlier and outline(earlier) == outline(lesson):
                return work.setup
        return new_version(lesson, self.dice(outline(lesson))).deal

    def work_on(self, lesson: LessonSetup, *, afresh: bool = False) -> Work:
        """Returns the student's latest work on a lesson, and begins one if there is none.

        A work keeps the lesson as it was when the work began. If the lesson has changed since, a new work is
        begun only with `afresh`, or if the old copy is damaged. A puzzle that is half done is kept.
        """
        self.works.know(lesson)
        lesson = self.as_set(lesson.name) or lesson
        with self.works.store.changing():
            work = self.latest(lesson.name)
            if work is not None:
                if work.material == exact_content(lesson).digest:
                    return work
                # A puzzle has one step, so all that a student has done of it may be a draft.
                is_half_done = lesson.is_puzzle and any(
                    StoredLog(self.works.store, work, self.student.id).drafts.values()
                )
                if (is_half_done or not afresh) and self.works.sound_lesson(work):
                    return work
            return LESSON.begin(self.works, self.owner, lesson.name, lesson, self.deal_of(lesson))

    def work_with(self, deck: Deck, key: str, kind: WorkKind) -> Work:
        """Returns the student's one work under this key on this very deck, and begins it if there is none."""
        self.works.know(deck)
        for work in reversed(in_resuming_order(self.works.store, self._works_on(key))):
            if work.material == exact_content(deck).digest:
                return work
        return kind.begin(self.works, self.owner, key, deck)

    def work_on_sheet(self, sheet: PredictionSheet) -> Work:
        """Returns the student's work on a stepper, in today's wording, and begins it if there is none."""
        key = STEPPER_KIND.key_for(sheet.name)
        with self.works.store.changing():
            for work in reversed(in_resuming_order(self.works.store, self._works_on(key))):
                try:
                    stored = decoded(self.works.content_of(work).json, PredictionSheet)
                except IkydError:
                    # The first two releases kept the deck instead. This also mends a copy that is damaged.
                    return self.works.set_material(work, sheet)
                if outline(stored) == outline(sheet):
                    return work if stored == sheet else self.works.set_material(work, sheet)
            return STEPPER_KIND.begin(self.works, self.owner, key, sheet)

    def last_moved(self, activity: str) -> Work | None:
        """Returns the work on this activity in which the student moved most recently, if there is one."""
        condition = f"""id = (SELECT id FROM works JOIN moves ON work_id = id
            WHERE student_id = ? AND activity = ? AND {NOT_HANDED_IN} ORDER BY made DESC LIMIT 1)"""
        return next(iter(self.works.where(condition, self.student.id, activity)), None)
