"""A student may ask for their nickname back, and the teacher approves or refuses.

A cookie belongs to one address, so at another address a browser joins as someone new.
"""

from collections.abc import Collection
from itertools import chain
from typing import Literal

from ikyd.classroom.people.devices import move_to_device
from ikyd.classroom.people.roster import Roster, Student
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _


def note_address(roster: Roster, newcomer: Student, host: str) -> None:
    """Remembers the first student who joined since this computer's address changed.

    `host` is this computer's address, as the newcomer's browser has it.
    """
    if roster.store.setting("last host") != host:
        with roster.store.changing():
            roster.store.remember("last host", host)
            roster.store.remember("first at that host", newcomer.id)


def claimable(roster: Roster, newcomer: Student) -> list[Student]:
    """Returns the students who joined before the newcomer, are away, and are part of no request.

    A student on the class's list has a code, and so neither asks nor is asked for.
    """
    if newcomer.code:
        return []
    in_a_request = set(chain.from_iterable(roster.plan_of(newcomer.class_id).nickname_requests))
    earlier = roster.students_where(
        "class_id = ? AND id < ? AND code = '' AND NOT is_removed", newcomer.class_id, newcomer.id
    )
    return [student for student in earlier if not student.is_here and student.id not in in_a_request]


def note_answer(roster: Roster, newcomer: Student, answer: Literal["new", "withdrawn", ""]) -> None:
    """Stores what a newcomer last said, since each widget of a served notebook asks them for itself."""
    if last_answer(roster, newcomer) != answer:
        roster.store.remember(f"nickname answer {newcomer.id}", answer)


def last_answer(roster: Roster, newcomer: Student) -> str:
    return roster.store.setting(f"nickname answer {newcomer.id}") or ""


def is_likely_back(roster: Roster, newcomer: Student) -> bool:
    """Says whether a newcomer has done nothing yet, and someone is away who joined at another address."""
    setting = roster.store.setting("first at that host") or ""
    first_at_this_address = int(setting) if setting.isdecimal() else 0
    if newcomer.id < first_at_this_address or last_answer(roster, newcomer) == "new":
        return False
    is_anyone_stranded = any(student.id < first_at_this_address for student in claimable(roster, newcomer))
    return is_anyone_stranded and not roster.has_worked(newcomer.id)


def ask(roster: Roster, newcomer: Student, wanted: int) -> None:
    """Stores a newcomer's request to be the student whose id is `wanted`, in place of any earlier one."""
    with roster.store.changing():
        if wanted not in {student.id for student in claimable(roster, newcomer)}:
            raise IllegalMove(_("Someone else has that nickname. Look again."))
        others = [pair for pair in roster.current.plan.nickname_requests if pair[0] != newcomer.id]
        roster.replan(nickname_requests=(*others, (newcomer.id, wanted)))
        note_answer(roster, newcomer, "")


def waiting(roster: Roster) -> dict[Student, Student]:
    """Returns each newcomer whose request still stands, with the student whom they say they are."""
    current = roster.current
    if not current.plan.nickname_requests:
        return {}
    students = {student.id: student for student in roster.students(current.id)}
    requests = {}
    for newcomer_id, wanted_id in current.plan.nickname_requests:
        newcomer, wanted = students.get(newcomer_id), students.get(wanted_id)
        if newcomer and newcomer.token and wanted:
            requests[newcomer] = wanted
    return requests


def settle(roster: Roster, requests: Collection[tuple[int, int]], *, is_granted: bool) -> None:
    """Grants or refuses those of the `requests` that still stand.

    Other requests go on waiting, so that the teacher approves just what was on show.
    """
    with roster.store.changing():
        standing = [(newcomer.id, wanted.id) for newcomer, wanted in waiting(roster).items()]
        for newcomer, wanted in standing:
            if is_granted and (newcomer, wanted) in requests:
                move_to_device(roster, wanted, newcomer)
        roster.replan(nickname_requests=tuple(pair for pair in standing if pair not in requests))
