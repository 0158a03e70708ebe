"""The classes, their students, and what the teacher has planned for them."""

import secrets
import time
from collections.abc import Collection, Iterable
from typing import Annotated, Any, NamedTuple

import msgspec

from ikyd.classroom.people import nicknames
from ikyd.classroom.store import drafts
from ikyd.classroom.store.database import Store, Time
from ikyd.common.errors import IkydError
from ikyd.common.translation import _

# No vowels, so that a code spells no word, and no L, which a child may read as I or 1.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 6
MOST_LABEL = 60
# A browser keeps its seat in this many classes, in one cookie.
COOKIE, MOST_TOKENS = "ikyd-seats", 12
_CURRENT = "(SELECT value FROM settings WHERE name = 'class')"
# While there is one, newcomers join it instead. See trial_classes.py.
_APART = "(SELECT value FROM settings WHERE name = 'class apart')"
_Place = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]


class ClassPlan(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the teacher has asked of every screen."""

    hidden: tuple[str, ...] = ()
    # Everyone is in this lesson, and with a `step` is held there.
    lesson: str = ""
    step: _Place | None = None
    # That lesson's version, so that an edit to its file doesn't split the class.
    material: str = ""
    # Everyone is at a table whose work has this id or a later one.
    tables_from: _Place | None = None
    is_paused: bool = False
    # What the projector shows: a step of a lesson, and each writing that the teacher has picked.
    projected: tuple[str, _Place] | None = None
    quoted: tuple[str, ...] = ()
    # The cards that the class has tested together there, against its own rules.
    tested: tuple[str, ...] = ()
    # By a newcomer's id, the earlier student whom they say they are. Each waits for the teacher's word.
    claims: tuple[tuple[_Place, _Place], ...] = ()


class _Class(NamedTuple):
    id: int
    code: str
    name: str
    begun: Time
    plan: str


class Class(NamedTuple):
    id: int
    code: str
    name: str
    begun: float
    plan: ClassPlan

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.begun)) if self.begun else ""

    @property
    def title(self) -> str:
        return self.name or _("Class {number}").format(number=self.id)


class Student(NamedTuple):
    id: int
    class_id: int
    token: str | None
    nickname: str
    picture: str
    # The teacher's private note of who this is.
    label: str
    # What is open on their screen.
    activity: str
    is_here: bool


def tokens_in(cookie: str) -> list[str]:
    return [token for token in cookie.split(".") if token][:MOST_TOKENS]


class Roster:
    def __init__(self, store: Store) -> None:
        self.store = store

    def classes(self, where: str = "1") -> list[Class]:
        """The latest first."""
        rows = self.store.records(_Class, f"SELECT * FROM classes WHERE {where} ORDER BY id DESC")
        return [Class(row.id, row.code, row.name, row.begun, self._plan(row)) for row in rows]

    def _plan(self, row: _Class) -> ClassPlan:
        try:
            return msgspec.json.decode(row.plan, type=ClassPlan)
        except msgspec.DecodeError:
            self.store.damage.add(_("the plan of class {id}").format(id=row.id))
            return ClassPlan()

    @property
    def current(self) -> Class:
        """The class that devices join. The first is begun when it is first asked for."""
        where = f"id = {_CURRENT}"
        if found := self.classes(where):
            return found[0]
        with self.store.changing():
            return next(iter(self.classes(where)), None) or self.begin_class()

    @property
    def apart(self) -> Class | None:
        return next(iter(self.classes(f"id = {_APART}")), None)

    def plan_of(self, class_id: int) -> ClassPlan:
        return next((one.plan for one in self.classes(f"id = {class_id:d}")), ClassPlan())

    def begin_class(self) -> Class:
        """The class that was open gives up its number if nobody joined it and it has no name."""
        with self.store.changing():
            taken = {one.code for one in self.classes()}
            unused = "name = '' AND NOT EXISTS (SELECT 1 FROM students WHERE class_id = classes.id)"
            unused_now = self.classes(f"id = {_CURRENT} AND {unused}")
            while (code := "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))) in taken:
                continue
            sql = "INSERT OR REPLACE INTO classes (id, code, begun) VALUES (?, ?, ?)"
            self.reopen(self.store.change(sql, unused_now[0].id if unused_now else None, code, time.time()))
            return self.current

    def reopen(self, class_id: int) -> None:
        with self.store.changing():
            self.store.remember("class", class_id)
            self.store.remember("class apart", "")
            self.store.change("UPDATE students SET is_here = 0 WHERE is_here")

    def name_class(self, class_id: int, name: str) -> None:
        self.store.change("UPDATE classes SET name = ? WHERE id = ?", name.strip()[:MOST_LABEL], class_id)

    def delete_class(self, class_id: int) -> None:
        with self.store.changing():
            self.store.change("DELETE FROM classes WHERE id = ?", class_id)
            self.store.change("DELETE FROM materials WHERE digest NOT IN (SELECT material FROM works)")
        self._leave_no_trace()

    def _leave_no_trace(self) -> None:
        self.store.damage.clear()
        drafts.delete_strays(self.store)
        self.store.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # The write-ahead log holds copies.

    def replan(self, **changes: Any) -> None:
        with self.store.changing():
            current = self.current
            if changes.get("projected", current.plan.projected) != current.plan.projected:
                changes["tested"] = ()
            plan = msgspec.json.encode(msgspec.structs.replace(current.plan, **changes)).decode()
            self.store.change("UPDATE classes SET plan = ? WHERE id = ?", plan, current.id)

    def students(self, class_id: int) -> list[Student]:
        return self.store.records(Student, "SELECT * FROM students WHERE class_id = ? ORDER BY id", class_id)

    def sizes(self) -> dict[int, int]:
        """How many students each class has."""
        return dict(self.store.rows("SELECT class_id, count(*) FROM students GROUP BY class_id"))

    def holder_of(self, tokens: Iterable[str]) -> Student | None:
        """The student of an open class whose seat a browser holds."""
        sql = f"SELECT * FROM students WHERE token = ? AND class_id IN ({_CURRENT}, {_APART})"
        return next((one for token in tokens for one in self.store.records(Student, sql, token)), None)

    def join(self, token: str = "", class_id: int = 0, nickname: str = "") -> Student:
        """They get the `nickname` if it is one of ours, and free."""
        token = token or secrets.token_hex(16)
        with self.store.changing():
            class_id = class_id or (self.apart or self.current).id
            taken = {(one.nickname, one.picture) for one in self.students(class_id)}
            if len(taken) >= nicknames.MOST:
                raise IkydError(_("This class has no nickname left. Ask your teacher to start a new class."))
            self.store.change("UPDATE students SET token = NULL WHERE token = ?", token)
            sql = "INSERT INTO students (class_id, token, nickname, picture) VALUES (?, ?, ?, ?)"
            self.store.change(sql, class_id, token, *nicknames.fresh(taken, nickname))
            student = self.holder_of([token])
        assert student, "It was added in the same transaction."
        return student

    def label(self, student_id: int, label: str) -> None:
        sql = "UPDATE students SET label = ? WHERE id = ?"
        self.store.change(sql, label.strip()[:MOST_LABEL], student_id)

    def note_activity(self, student_id: int, activity: str) -> None:
        self.store.change("UPDATE students SET activity = ? WHERE id = ?", activity, student_id)

    def note_who_is_here(self, here: Collection[int]) -> None:
        were = {number for (number,) in self.store.rows("SELECT id FROM students WHERE is_here")}
        if changed := were.symmetric_difference(here):
            with self.store.changing():
                for number in changed:
                    self.store.change("UPDATE students SET is_here = ? WHERE id = ?", number in here, number)

    def free_device(self, student_id: int) -> None:
        """The device must join afresh. A student who has done nothing but be moved along is forgotten."""
        with self.store.changing():
            self.store.change("UPDATE students SET token = NULL, is_here = 0 WHERE id = ?", student_id)
            if not self.has_worked(student_id):
                self.store.change("DELETE FROM students WHERE id = ? AND label = ''", student_id)

    def has_worked(self, student_id: int) -> bool:
        sql = """SELECT 1 FROM works JOIN moves ON work_id = works.id WHERE student_id = ?1 AND name != 'GoTo'
            UNION ALL SELECT 1 FROM places WHERE student_id = ?1 LIMIT 1"""
        return bool(self.store.value(sql, student_id))

    def remove(self, student_id: int) -> None:
        """Deletes a student and their own work. A game at a table is the others' too, and needs its seats."""
        with self.store.changing():
            if self.store.value("SELECT 1 FROM places WHERE student_id = ?", student_id):
                raise IkydError(_("This student has sat at a table, so the others’ games need their seat."))
            self.store.change("DELETE FROM students WHERE id = ?", student_id)
        self._leave_no_trace()

    def become(self, student: Student, token: str, nickname: str, label: str) -> None:
        """Makes them the student whom a teacher knows by this token, as from a file that they handed in."""
        with self.store.changing():
            self.store.change("UPDATE students SET token = NULL WHERE token = ?", token)
            others = {
                (one.nickname, one.picture) for one in self.students(student.class_id) if one.id != student.id
            }
            sql = "UPDATE students SET token = ?, nickname = ?, picture = ? WHERE id = ?"
            self.store.change(sql, token, *nicknames.fresh(others, nickname or student.nickname), student.id)
            self.label(student.id, label or student.label)

    def move_seat(self, student_id: int, to_device_of: int) -> None:
        """Gives a student's nickname and work to the device that has joined as someone else."""
        with self.store.changing():
            token = self.store.value("SELECT token FROM students WHERE id = ?", to_device_of)
            if token is None or student_id == to_device_of:
                raise IkydError(_("Choose another device that has joined this class."))
            self.free_device(to_device_of)
            self.store.change("UPDATE students SET token = ? WHERE id = ?", token, student_id)
