"""This module works out which of a class's students each name on a list is, and asks where it can't tell."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from ikyd.classroom.people.names import is_same_name, name_key
from ikyd.classroom.people.roster import Student
from ikyd.common.translation import _
from ikyd.files.tables.options import some
from ikyd.files.tables.people.name_lists import ListedName

# As an answer, this says that a name is nobody who is in the class already.
SOMEONE_NEW = 0
Grouped = TypeVar("Grouped")


class WhoQuestion(NamedTuple):
    """This asks the teacher which of some students a name is, if it is any of them."""

    listed: ListedName
    candidates: list[Student]
    # A student's id, or SOMEONE_NEW, or None until the teacher has answered.
    answer: int | None


class ListMatch(NamedTuple):
    """A match says who on a list is who in a class."""

    # Each student is under the line on which the list has them.
    students: dict[int, Student]
    questions: list[WhoQuestion]
    doubts: list[str]


def _words(name: str) -> set[str]:
    return {*re.findall(r"\w+", name_key(name))}


def _grouped(members: Iterable[Grouped], key: Callable[[Grouped], str]) -> dict[str, list[Grouped]]:
    """Returns the members under their keys, without those whose key is empty."""
    groups = defaultdict(list)
    for member in members:
        if name := key(member):
            groups[name].append(member)
    return groups


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one.casefold() != other.casefold()


def match(names: list[ListedName], students: list[Student], answers: Mapping[int, int]) -> ListMatch:
    """Matches by ID, then by email, then by name. `answers` has the teacher's, by the line asked about."""
    matcher = _ListMatcher(names, students, answers)
    matcher.by_id()
    matcher.by_sameness()
    matcher.by_email()
    matcher.by_name()
    matcher.by_likeness()
    return matcher.found


class _ListMatcher:
    """Each pass settles some of the names and students that the earlier passes have left."""

    def __init__(self, names: list[ListedName], students: list[Student], answers: Mapping[int, int]) -> None:
        self._names = {listed.line: listed for listed in names}
        self._students = {student.id: student for student in students}
        self._answers = answers
        self.found = ListMatch({}, [], [])
        # This is true if the list numbers its students otherwise than the last did, as another system would.
        self._has_other_ids = False

    def _pair(self, listed: ListedName, student: Student) -> None:
        self.found.students[listed.line] = self._students.pop(student.id)
        del self._names[listed.line]

    def _ask(self, listed: ListedName, candidates: list[Student]) -> None:
        # Whoever was the answer to an earlier question is no longer on offer.
        candidates = [student for student in candidates if student.id in self._students]
        answer = self._answers.get(listed.line) if candidates else SOMEONE_NEW
        if answer not in (SOMEONE_NEW, *(student.id for student in candidates)):
            answer = None
        if candidates:
            self.found.questions.append(WhoQuestion(listed, candidates, answer))
        if answer:
            self._pair(listed, self._students[answer])
        else:
            del self._names[listed.line]

    def _conflict(self, listed: ListedName, student: Student) -> bool:
        """Says whether an ID or an email address speaks against these two being one."""
        has_another_id = _differ(listed.school_id, student.school_id) and not self._has_other_ids
        return has_another_id or _differ(listed.email, student.email)

    def by_id(self) -> None:
        holders = _grouped(self._students.values(), lambda student: student.school_id)
        with_ids = [listed for listed in self._names.values() if listed.school_id]
        for listed in with_ids:
            students = holders.get(listed.school_id, [])
            if len(students) == 1 and _words(listed.name) & _words(students[0].label):
                self._pair(listed, students[0])
            elif students:
                # Two classes' lists may both number their students from 1.
                self._ask(listed, students)
        labels = {name_key(student.label) for student in self._students.values() if student.school_id}
        known = sum(name_key(listed.name) in labels for listed in with_ids)
        is_this_class = known > max(1, len(with_ids) / 2)
        if is_this_class and not any(listed.school_id in holders for listed in with_ids):
            self._has_other_ids = True
            doubt = _(
                "None of the list’s IDs is one that this class has, such as {ids}. The list’s will be used."
            )
            self.found.doubts.append(doubt.format(ids=some([*holders][:1])))

    def by_sameness(self) -> None:
        """Pairs those of whom the list says just what it said before, however many share a name."""

        def in_full(person: ListedName | Student) -> str:
            return repr((name_key(person.name), person.school_id, person.email.casefold()))

        holders = _grouped((student for student in self._students.values() if student.code), in_full)
        for key, names in _grouped(self._names.values(), in_full).items():
            if len(names) == len(holders.get(key, [])):
                for listed, student in zip(names, holders[key], strict=True):
                    self._pair(listed, student)

    def by_email(self) -> None:
        holders = _grouped(self._students.values(), lambda student: student.email.casefold())
        for email, names in _grouped(self._names.values(), lambda listed: listed.email.casefold()).items():
            students = holders.get(email, [])
            # Brothers and sisters may share a parent's address, and are then told apart by name.
            if len(names) != 1 or len(students) != 1:
                continue
            is_renamed = not is_same_name(names[0].name, students[0].label)
            if is_renamed and self._conflict(names[0], students[0]):
                self._ask(names[0], students)
            else:
                self._pair(names[0], students[0])

    def by_name(self) -> None:
        holders = _grouped(self._students.values(), lambda student: name_key(student.label))
        for key, names in _grouped(self._names.values(), lambda listed: name_key(listed.name)).items():
            students = holders.get(key, [])
            on_the_list = [student for student in students if student.code]
            if len(on_the_list) >= len(names):
                students = on_the_list
            is_one_each = len(names) == len(students) == 1
            # Where the list says the same of each, it can't matter which is which.
            are_alike = len({(listed.school_id, listed.email) for listed in names}) == 1
            is_any_order = are_alike and students == on_the_list and len(names) >= len(students)
            has_conflict = any(self._conflict(listed, student) for listed in names for student in students)
            if (is_one_each or is_any_order) and not has_conflict:
                for listed, student in zip(names, students, strict=False):
                    self._pair(listed, student)
            else:
                for listed in names:
                    self._ask(listed, students)

    def by_likeness(self) -> None:
        """Asks about a new name that is much like one that has gone, since it may be a correction."""

        def in_any_order(name: str) -> str:
            return " ".join(sorted(_words(name)))

        holders = _grouped(self._students.values(), lambda student: in_any_order(student.label))
        for listed in [*self._names.values()]:
            keys = get_close_matches(in_any_order(listed.name), holders, cutoff=0.85)
            alike = [
                student for key in keys for student in holders[key] if not self._conflict(listed, student)
            ]
            self._ask(listed, alike)


def described(person: ListedName | Student) -> str:
    """Returns a name, with whatever ID and email address tell it from a namesake's."""
    details = ", ".join(filter(None, (person.school_id, person.email)))
    return f"{person.name} ({details})" if details else person.name
