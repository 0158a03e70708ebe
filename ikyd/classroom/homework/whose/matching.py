"""A signature names a student by personal code, then by the school's system, then by the typed name.

All that it says must agree. Anything else is a doubt, which the teacher settles.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ikyd.classroom.corrections.history import HAS_LEFT
from ikyd.classroom.homework.whose.signatures import Signature
from ikyd.classroom.people.class_lists import ids_in_list
from ikyd.classroom.people.names import is_near, is_part_of, loose_key, run_together
from ikyd.classroom.people.roster import Roster, Student
from ikyd.common.translation import _, quoted

# A shorter id, such as 1, is too easily the name of a folder or file by chance.
_SHORTEST_ID = 3


class Attribution(NamedTuple):
    """An attribution has the student whose file it is, or a doubt. With neither, the student is a new one."""

    student: Student | None = None
    doubt: str = ""
    likely: Sequence[Student] = ()
    # Whether the next file with the same signature could as well be someone else's.
    fits_several: bool = False
    # If all that the file says fits only students who have left the class, these are they.
    gone: Sequence[Student] = ()


class _Sign(NamedTuple):
    """A sign is one part of a signature, with the students whom it names exactly."""

    students: list[Student]
    # This is a whole sentence that tells the teacher what it says.
    says: str
    name: str = ""


def _as_id(text: str) -> str:
    return "".join(text.casefold().split())


def removed(*students: Student) -> Attribution:
    text = _("It seems to be from {name}, who was removed from the class.")
    return Attribution(doubt=text.format(name=students[0].name), gone=students)


class Matcher:
    """A matcher finds signatures' students in one class, as it was when the matcher was made."""

    def __init__(self, roster: Roster, class_id: int) -> None:
        self._roster, self.class_id = roster, class_id
        self._everyone = roster.students_where("class_id = ?", class_id)
        self._present = [student for student in self._everyone if not student.is_removed]
        condition = f"class_id = ? AND code != '' AND {HAS_LEFT}"
        self._unlisted = {student.id for student in roster.students_where(condition, class_id)}
        listed_ids = ids_in_list(roster.store, class_id)
        self._ids = {
            student.id: set(map(_as_id, (student.school_id, student.email, *listed_ids.get(student.id, ()))))
            for student in self._everyone
        }
        self.has_list = any(student.code for student in self._present)

    def _those(self, students: list[Student]) -> list[Student]:
        """Returns the students who are still in the class, or all of them if none is."""
        return [student for student in students if not student.is_removed] or students

    def _namesakes(self, students: list[Student]) -> list[Student]:
        """Returns `_those`, with any who was taken off the list, since their files may still come."""
        return [
            *dict.fromkeys(self._those(students) + [each for each in students if each.id in self._unlisted])
        ]

    def _with_id(self, text: str) -> list[Student]:
        wanted = _as_id(text)
        return self._those([each for each in self._everyone if wanted and wanted in self._ids[each.id]])

    def _called(self, name: str, *, is_run_together: bool = False) -> list[Student]:
        """Returns the students who have this name, or have it as their id."""
        key = loose_key(name)
        if not key:
            return []
        if is_run_together:
            return self._namesakes([each for each in self._everyone if key in run_together(each.label)])
        called = [each for each in self._everyone if key == loose_key(each.label)]
        if called:
            # "Ann" is as much Ann Smith's name as that of a student who is listed only as Ann.
            return self._namesakes(called + [each for each in self._present if is_part_of(name, each.label)])
        return self._with_id(name) if len(name) >= _SHORTEST_ID else []

    def near(self, *names: str) -> list[Student]:
        """Returns the students whose name any of these could be."""
        return [each for each in self._present if any(is_near(name, each.label) for name in names)]

    def pieces_that_name(self, signature: Signature) -> list[str]:
        """Returns the names of a file and its folders that are exactly some student's."""
        return [piece for piece in signature.pieces if self._called(piece)]

    def _signs(self, signature: Signature, coded: Student | None) -> list[_Sign]:
        """Returns the parts of a signature that say anything, with the surest first."""
        signs = []
        lms = signature.lms
        if coded:
            signs.append(_Sign([coded], _("The personal code belongs to {name}.").format(name=coded.name)))
        if students := self._with_id(lms.id):
            text = _("The id from your school’s system belongs to {name}.")
            signs.append(_Sign(students, text.format(name=students[0].name)))
        if lms.name:
            students = self._called(lms.name, is_run_together=lms.is_run_together)
            says = _("Your school’s system says {name}.").format(name=quoted(lms.name))
            signs.append(_Sign(students, says, lms.name))
        if name := signature.typed_name:
            signs.append(
                _Sign(self._called(name), _("The typed name is {name}.").format(name=quoted(name)), name)
            )
        outer_names = self.pieces_that_name(signature)
        if signature.outer_name and not (signs or outer_names):
            outer_names = [signature.outer_name]
        for name in outer_names:
            says = _("The file or its folder is called {name}.").format(name=quoted(name))
            signs.append(_Sign(self._called(name), says, name))
        return signs

    def find(self, signature: Signature) -> Attribution:
        """Returns what a signature alone says. With no list, a file with no name is a new student's."""
        holders = self._roster.students_where("code = ? AND code != ''", signature.code)
        coded = holders[0] if holders else None
        signs = self._signs(signature, coded)
        named = [student for sign in signs for student in sign.students if not student.is_removed]
        likely = [*dict.fromkeys([*named, *self.near(*(sign.name for sign in signs))])]
        if signature.code and coded is None:
            return self._mistyped(signature.code, likely)
        if coded and not coded.is_removed and coded.class_id != self.class_id:
            text = _("The personal code belongs to {name}, who is in {title}.")
            title = self._roster.class_of(coded).title
            return Attribution(doubt=text.format(name=coded.name, title=title), likely=likely)
        naming = [sign for sign in signs if sign.students]
        if not naming:
            return self._unknown(signs, likely)
        fitting = [each for each in naming[0].students if all(_fits(sign, each) for sign in signs)]
        if not fitting:
            return _disagreement(signs, likely)
        present = [student for student in fitting if not student.is_removed]
        if not present:
            return removed(*fitting)._replace(fits_several=len(fitting) > 1)
        if len(fitting) > 1:
            text = _("More than one student could be {name}.")
            name = quoted(naming[0].name or signature.lms.id)
            return Attribution(doubt=text.format(name=name), likely=present, fits_several=True)
        return Attribution(fitting[0])

    def _mistyped(self, code: str, likely: list[Student]) -> Attribution:
        by_code = {student.code: student for student in self._present}
        close = [by_code[each] for each in get_close_matches(code, by_code, cutoff=0.8)]
        doubt = _("Nobody has the personal code {code}.").format(code=quoted(code))
        return Attribution(doubt=doubt, likely=[*dict.fromkeys(likely + close)], fits_several=len(likely) > 1)

    def _listed_elsewhere(self, signs: list[_Sign]) -> list[Student]:
        """Returns the students on other classes' lists who have a sign's name."""
        keys = {loose_key(sign.name) for sign in signs}
        listed = self._roster.students_where("class_id != ? AND code != '' AND NOT is_removed", self.class_id)
        return [student for student in listed if keys & run_together(student.label)]

    def _unknown(self, signs: list[_Sign], likely: list[Student]) -> Attribution:
        """Returns the attribution for a signature that names nobody in the class exactly."""
        if not signs:
            return no_name() if self.has_list else Attribution()
        name = signs[0].name
        if not all(is_near(name, sign.name) for sign in signs):
            return _disagreement(signs, likely)
        if likely:
            doubt = _("{name} is not quite any student’s name.").format(name=quoted(name))
            return Attribution(doubt=doubt, likely=likely, fits_several=len(likely) > 1)
        if elsewhere := self._listed_elsewhere(signs):
            text = _("{name} is not in this class, but is on the list of {title}.")
            title = self._roster.class_of(elsewhere[0]).title
            doubt = text.format(name=elsewhere[0].name, title=title)
            return Attribution(doubt=doubt, likely=elsewhere, fits_several=len(elsewhere) > 1)
        if self.has_list:
            return Attribution(doubt=_("{name} is not on the class’s list.").format(name=quoted(name)))
        return Attribution()


def no_name(likely: Sequence[Student] = ()) -> Attribution:
    return Attribution(doubt=_("It has no name on it."), likely=likely, fits_several=True)


def _fits(sign: _Sign, student: Student) -> bool:
    """Says whether a sign allows the student. A name that is nobody's may be theirs, misspelled."""
    return student in sign.students if sign.students else is_near(sign.name, student.label)


def _disagreement(signs: list[_Sign], likely: list[Student]) -> Attribution:
    sentences = [_("It names more than one person."), *dict.fromkeys(sign.says for sign in signs)]
    return Attribution(doubt=" ".join(sentences), likely=likely, fits_several=True)


def label_in(signature: Signature) -> str:
    """Returns the best name for a signature's student if they are new, or "" if it has none."""
    lms = signature.lms
    if lms.is_run_together:
        return signature.typed_name or lms.name
    return lms.name or signature.typed_name or signature.outer_name
