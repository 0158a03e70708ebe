"""Keeps what is tried under plain `ikyd serve` apart from a class that was held with --lan.

A class is a home class if its first student joined it without --lan.
"""

from ikyd.classroom.people.roster import Roster, Student
from ikyd.common.translation import _

_SETTING = "home classes"


def _home_classes(roster: Roster) -> set[int]:
    marked = (roster.store.setting(_SETTING) or "").split()
    return {one.id for one in roster.classes() if str(one.id) in marked}


def _mark(roster: Roster, classes: set[int]) -> None:
    roster.store.remember(_SETTING, " ".join(map(str, sorted(classes))))


def open_classes(roster: Roster, *, is_class: bool) -> None:
    """As a server starts. If the last class was of the other kind, newcomers get a different one."""
    with roster.store.changing():
        last, home = roster.current, _home_classes(roster)
        roster.reopen(last.id)
        if not roster.students(last.id) or (last.id in home) != is_class:
            return
        if is_class:
            roster.begin_class()
            return
        if not home:
            home = {roster.begin_class().id}
            roster.name_class(max(home), _("On this computer"))
            roster.reopen(last.id)
            _mark(roster, home)
        roster.store.remember("class apart", max(home))


def join(roster: Roster, *, is_class: bool) -> Student:
    with roster.store.changing():
        student = roster.join()
        if is_class or roster.sizes()[student.class_id] == 1:
            others = _home_classes(roster) - {student.class_id}
            _mark(roster, others if is_class else others | {student.class_id})
        return student
