"""Taking back a nickname. A cookie belongs to one address, so at another a browser joins as someone new."""

from collections.abc import Collection

from ikyd.classroom.people.roster import Roster, Student
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _


def note_address(roster: Roster, newcomer: Student, host: str) -> None:
    """`host` is this computer's address, as the newcomer's browser has it."""
    if roster.store.setting("last host") != host:
        with roster.store.changing():
            roster.store.remember("last host", host)
            roster.store.remember("first at that host", newcomer.id)


def claimable(roster: Roster, newcomer: Student) -> list[Student]:
    """Those who joined earlier, are away, and have not been asked for."""
    asked = {number for pair in roster.plan_of(newcomer.class_id).claims for number in pair}
    earlier = [one for one in roster.students(newcomer.class_id) if one.id < newcomer.id]
    return [one for one in earlier if not one.is_here and one.id not in asked]


def is_likely_back(roster: Roster, newcomer: Student) -> bool:
    """Whether they have done nothing yet, and someone is away who joined at another address."""
    setting = roster.store.setting("first at that host") or ""
    first = int(setting) if setting.isdecimal() else 0
    is_stranded = first <= newcomer.id and any(one.id < first for one in claimable(roster, newcomer))
    return is_stranded and not roster.has_worked(newcomer.id)


def ask(roster: Roster, newcomer: Student, wanted: int) -> None:
    with roster.store.changing():
        if wanted not in {one.id for one in claimable(roster, newcomer)}:
            raise IllegalMove(_("Someone else has that nickname. Look again."))
        others = [pair for pair in roster.current.plan.claims if pair[0] != newcomer.id]
        roster.replan(claims=(*others, (newcomer.id, wanted)))


def waiting(roster: Roster) -> dict[Student, Student]:
    """Each newcomer who has asked, and whom they say they are."""
    current = roster.current
    students = {one.id: one for one in roster.students(current.id)} if current.plan.claims else {}
    pairs = [(students.get(newcomer), students.get(wanted)) for newcomer, wanted in current.plan.claims]
    return {newcomer: wanted for newcomer, wanted in pairs if newcomer and newcomer.token and wanted}


def settle(roster: Roster, claims: Collection[tuple[int, int]], *, is_granted: bool) -> None:
    """Only those that still stand, so that the teacher approves just what was on show."""
    with roster.store.changing():
        standing = [(newcomer.id, wanted.id) for newcomer, wanted in waiting(roster).items()]
        for newcomer, wanted in standing:
            if is_granted and (newcomer, wanted) in claims:
                roster.move_seat(wanted, newcomer)
        roster.replan(claims=tuple(pair for pair in standing if pair not in claims))
