"""A sitting is one kernel's time with a notebook. It knows whose work all the notebook's widgets have."""

import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ikyd.classroom.homework.carrying_on import LateStep, late_steps, own_part
from ikyd.classroom.homework.handed_in import NOTEBOOKS_KIND, handed_in
from ikyd.classroom.homework.notebooks.people import NotebookPeople, NotebookPerson
from ikyd.classroom.homework.signing import NameAndCode, Signer
from ikyd.classroom.people.names import is_same_name
from ikyd.classroom.people.roster import Roster
from ikyd.classroom.people.sittings import NOTING_SECONDS
from ikyd.classroom.people.tokens import new_token
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import StoreError
from ikyd.classroom.store.digests import outline
from ikyd.classroom.store.drafts import DraftFile
from ikyd.classroom.store.logs import Work, draft_name, stored_moves
from ikyd.common.activity import Activity
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.moves import StartAgain

_MOST_OFFERED = 4


def key_for_lesson(lesson: LessonSetup) -> str:
    """Returns the key under which a notebook keeps the work on a lesson."""
    return f"{NOTEBOOKS_KIND.key}/{outline(lesson)}"


class NotebookSitting(Signer):
    """While a sitting `is_asking`, its person is whoever worked last, and nobody has said that it is them.

    A program gets that person's work, since it can't answer. A screen must not show it.
    """

    def __init__(self, people: NotebookPeople) -> None:
        self.people = people
        # Each of these brings a widget up to date.
        self.watchers: list[Callable[[], None]] = []
        # This goes up whenever the widgets must build their screens again.
        self.changes_of_person = 0
        # Whether the last newcomer claimed answers that could not stand without the other person's.
        self.has_lost_answers = False
        self.greet()

    def greet(self) -> None:
        """Works out who is probably there, and whether they must be asked."""
        people = self.people
        earlier = people.with_work()
        if people.hub_user:
            if own := [person for person in earlier if person.hub_user]:
                self._seat(own[0])
                return
            # Only of work from format 1 can't we tell whether it came from someone else.
            earlier = [person for person in earlier if person.is_from_format_1]
        if earlier:
            self._seat(earlier[0], is_asking=True)
        else:
            self._seat(people.newcomer(is_someone_else=False))

    def _seat(self, person: NotebookPerson, *, is_asking: bool = False) -> None:
        self.person = person
        self.is_asking = is_asking
        self.changes_of_person += 1

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    def session(self) -> Session:
        store = self.people.store
        return Session(store, Roster(store).student(self.person.student_id))

    def has_released_work(self) -> bool:
        """Says whether the person has any work that was begun with a release."""
        works = self.session().works.where("student_id = ?", self.person.student_id)
        return any(map(self.people.is_from_format_1, works))

    def others(self) -> list[NotebookPerson]:
        """Returns the other people who have work in this notebook."""
        return [person for person in self.people.with_work() if person.student_id != self.person.student_id]

    def resume(self, person: NotebookPerson) -> None:
        """Goes on as someone who has worked here before."""
        person = self.people.claim(person, time.time())
        if person.student_id == self.person.student_id:
            self.person = person
            self.is_asking = False
        else:
            self._seat(person)

    def start_afresh(self) -> None:
        """Goes on as someone new. The last person's work stays as it is."""
        self._seat(self.people.newcomer(is_someone_else=True))

    def _change(self, **changes: Any) -> None:
        """Changes what is known of the person. A failing disk must not stop them from handing in."""
        self.person = self.person._replace(**changes)
        with suppress(StoreError):
            self.people.change(self.person, **changes)

    def note_press(self) -> None:
        now = time.time()
        if now - self.person.worked > NOTING_SECONDS:
            self._change(worked=now)

    @property
    def signature(self) -> NameAndCode:
        return self.person.signature

    def signatures_on_offer(self) -> list[NameAndCode]:
        """Returns those that were lately given in the folder's other notebooks, if this work has none."""
        if self.people.hub_user or any(self.signature):
            return []
        denied = {person.token for person in self.others()}
        signatures = [
            person.signature
            for person in self.people.in_folder()
            if person.name and person.place == self.people.place and person.token not in denied
        ]
        return list(dict.fromkeys(signatures))[:_MOST_OFFERED]

    @property
    def may_have_older_work(self) -> bool:
        """Says whether the person is only assumed to be the one whose work the folder had in format 1."""
        return not any(self.signature) and self.people.has_unclaimed_old_token(self.person)

    def settle_older_work(self, *, is_theirs: bool) -> None:
        if is_theirs:
            self.people.claim_old_token()
        else:
            self._change(token=new_token())

    def is_anothers(self, signature: NameAndCode) -> bool:
        if self.people.hub_user or not self.person.worked:
            return False
        return super().is_anothers(signature)

    def sign(self, signature: NameAndCode) -> None:
        person = self.person
        token = person.token
        is_first = not (any(person.signature) and person.worked)
        if is_first and not self.people.hub_user:
            with suppress(StoreError):
                token = self.people.token_for(person, signature)
        self._change(token=token, **signature._asdict())

    def file(self, activity: Activity[Any, Any]) -> bytes:
        lesson: Any = activity.setup
        begun = 0.0
        made: list[float] = []
        with suppress(StoreError):
            work = self.session().latest(key_for_lesson(lesson))
            # The teacher may have a file of an older work that gave no times. With them, this one would be
            # taken for a second attempt.
            if work and not self.people.is_from_format_1(work):
                begun = work.begun
                moves = stored_moves(self.people.store, work)[: len(activity.log)]
                made = [round(move.made) for move in moves]
        self._change(handed=time.time())
        return handed_in(lesson, activity.log, self.person.token, *self.signature, begun=begun, made=made)

    def file_for_program(self, activity: Activity[Any, Any], given: NameAndCode) -> bytes:
        if self.is_asking and any(given):
            has_same_name = given.name and is_same_name(given.name, self.signature.name)
            if not (has_same_name or given.is_same_as(self.signature)) or self.signature.contradicts(given):
                text = _(
                    "This work may be someone else’s. Answer “Is this you?” in the lesson, and try again."
                )
                raise IkydError(text)
        elif self.is_asking and self.people.is_from_elsewhere(self.person):
            text = _(
                "This file has work that was done in another folder, and is handed in as whoever did that. "
                "If it was not you, press Not me in the lesson, and hand in again."
            )
            warnings.warn(text, stacklevel=3)
        content = super().file_for_program(activity, given)
        self.tell_watchers()
        return content

    def fresh_start_in(self, activity: Activity[Any, Any]) -> int | None:
        """Returns the number of the last Start again, if that may have been someone else's.

        It may if it came after the work was last handed in. Otherwise this returns None.
        """
        lesson: Any = activity.setup
        work = self.session().latest(key_for_lesson(lesson))
        starts = [number for number, move in enumerate(activity.log) if isinstance(move, StartAgain)]
        if work is None or not starts:
            return None
        moves = stored_moves(self.people.store, work, starts[-1])
        if len(moves) < 2 or moves[0].made <= self.person.handed:
            return None
        return starts[-1]

    def late_steps_in(self, activity: Activity[Any, Any], end: int | None) -> list[LateStep]:
        """Returns the steps that were worked on since the last hand-in, and before move number `end`."""
        lesson: Any = activity.setup
        work = self.session().latest(key_for_lesson(lesson))
        moves = stored_moves(self.people.store, work)[:end] if work else []
        return late_steps(lesson, moves, sum(move.made <= self.person.handed for move in moves))

    def start_afresh_as(
        self, signature: NameAndCode, activity: Activity[Any, Any], first_own: int | None
    ) -> None:
        """Goes on as someone new with this signature, who takes a lesson's moves from `first_own` on."""
        lesson: Any = activity.setup
        key = key_for_lesson(lesson)
        if signature.code == self.signature.code:  # The box still had the last person's code.
            signature = signature._replace(code="")
        with self.people.store.changing():
            work = self.session().latest(key)
            person = self.people.newcomer(is_someone_else=True)
            self.has_lost_answers = False
            if work and first_own is not None:
                self._pass_on(work, lesson, first_own, person)
        self._seat(person)
        self.note_press()
        self.sign(signature)

    def _pass_on(self, work: Work, lesson: LessonSetup, first: int, person: NotebookPerson) -> None:
        """Takes a work's moves from number `first` on, and gives a person those that can stand alone."""
        store = self.people.store
        works = self.session().works
        moves = stored_moves(store, work)
        part = own_part(lesson, moves, first)
        self.has_lost_answers = not part.is_whole
        store.change("DELETE FROM moves WHERE work_id = ? AND number >= ?", work.id, first)
        draft = DraftFile(store, work.student_id, draft_name(work))
        if part.moves:
            own = NOTEBOOKS_KIND.begin(
                works, (work.class_id, person.student_id), work.activity, lesson, work.setup
            )
            own = works.set_begun(own, moves[first].made)
            for move in part.moves:
                store.change("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", own.id, *move)
            DraftFile(store, person.student_id, draft_name(own)).write(draft.read())
        draft.write({})
