"""A student says who they are, and hands in their work as a file or as text."""

import time
from collections.abc import Callable
from functools import partial

from ikyd.classroom.homework.carrying_on import MUST_REDO
from ikyd.classroom.homework.handed_in import all_work
from ikyd.classroom.homework.handed_text import as_text
from ikyd.classroom.homework.pages.parting import (
    DoubtfulStep,
    LaterWork,
    doubtful_steps,
    later_work,
    part_from,
)
from ikyd.classroom.homework.pages.people import PagePeople
from ikyd.classroom.homework.pages.work import key_of
from ikyd.classroom.people.codes import MOST_TYPED_CODE, as_code, checked_personal_code
from ikyd.classroom.people.names import MOST_LABEL, as_name, for_a_file, is_same_name, is_same_or_near
from ikyd.classroom.people.roster import Student
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, ngettext, quoted
from ikyd.screens.published.sitting import SittingFrame
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import Download, whole_number

_Then = Callable[[], Download | None]


class HandingInPart:
    """This part has the dialogs that take a name and a code."""

    def __init__(self, frame: SittingFrame) -> None:
        self._frame = frame
        self._name = self._code = self._text = ""
        # While the student is asked about a change of name, these are the dialog and the press that wait.
        self._waiting: tuple[str, _Then] | None = None
        # While they are asked what they did, these are the steps, and what takes those that they claim.
        self._doubtful: list[DoubtfulStep] = []
        self._part: Callable[[list[DoubtfulStep]], Download | None] | None = None
        self._is_handed_in = False

    @property
    def _person(self) -> Student:
        return self._frame.session.student

    @property
    def _people(self) -> PagePeople:
        return self._frame.people

    def fill_in(self, person: Student) -> None:
        """Puts a person's own name and code in the boxes, in place of whatever was typed there."""
        self._name, self._code = person.label, person.code
        self._text = ""
        self._is_handed_in = False

    def names(self) -> dict[str, object]:
        return {
            "name": self._name,
            "code": self._code,
            "most_name": MOST_LABEL,
            "most_code": MOST_TYPED_CODE,
            "text": self._text,
            "is_handed_in": self._is_handed_in,
            "is_unlike": self._frame.dialog == "other name" and self._is_another_name and not self._is_alike,
            "has_new_code": self._has_new_code,
            "late": self._late_steps(),
        }

    def _late_steps(self) -> list[tuple[str, int]]:
        """Returns the title and the step of each thing that the student is being asked about."""
        if self._frame.dialog != "whose steps":
            return []
        titles = self._frame.titles()
        return [
            (titles.get(key_of(work.activity), work.activity), late.step) for work, late in self._doubtful
        ]

    @property
    def _has_new_code(self) -> bool:
        return (
            self._frame.dialog == "other name"
            and bool(self._person.code)
            and as_code(self._code) not in ("", self._person.code)
        )

    def on_hand_in(self, _value: str) -> None:
        self._frame.open("handing in")

    def on_my_name(self, _value: str) -> None:
        self._frame.open("naming")

    def on_own_name(self, value: str) -> None:
        self._name = value[:MOST_LABEL]
        # The last child's code must not go with the next one's name.
        if self._is_another_name and as_code(self._code) == self._person.code and not self._is_alike:
            self._code = ""

    def on_own_code(self, value: str) -> None:
        self._code = value[:MOST_TYPED_CODE]

    def on_keep_name(self, _value: str) -> Download | None:
        return self._sign(lambda: self._frame.open(""))

    def on_save_work(self, _value: str) -> Download | None:
        return self._sign(self._save)

    def on_as_text(self, _value: str) -> Download | None:
        return self._sign(self._show_text)

    @property
    def _is_another_name(self) -> bool:
        name = as_name(self._name)
        return bool(name) and not is_same_name(name, self._person.label)

    @property
    def _is_alike(self) -> bool:
        """Says whether the typed name could be the one that the work has, as it could if that has none."""
        return not self._person.label or is_same_or_near(self._name, self._person.label)

    def _check_code(self) -> None:
        code = checked_personal_code(self._code)
        holder = self._people.with_code(code)
        if holder and holder.id != self._person.id and not is_same_or_near(self._name, holder.label):
            raise IkydError(
                _("That code has another name here. Check your name and card, or leave the code out.")
            )

    def _sign(self, then: _Then) -> Download | None:
        """Puts the name and code on the work and goes on, once it is clear whose work it is."""
        self._check_code()
        person = self._person
        code = as_code(self._code)
        if not self._frame.session.has_moved:
            return self._as_the_same_person(then)
        has_started_afresh = bool(
            self._people.notes(person).handed_in and later_work(self._people, person).restarts
        )
        if self._is_another_name and has_started_afresh and not self._is_alike:
            return self._as_someone_else(then)
        is_in_doubt = self._is_another_name and (person.label or has_started_afresh)
        is_another_code = code not in ("", person.code) and (person.code or has_started_afresh)
        if is_in_doubt or is_another_code:
            self._waiting = self._frame.dialog, then
            self._frame.open("other name")
            return None
        return self._as_the_same_person(then)

    def _stop_waiting(self) -> _Then | None:
        """Goes back to the dialog from which the question came, and returns the press that waits there."""
        if self._waiting is None or self._frame.dialog != "other name":
            return None
        dialog, then = self._waiting
        self._waiting = None
        self._frame.open(dialog)
        return then

    def on_same_person(self, _value: str) -> Download | None:
        then = self._stop_waiting()
        if then and self._is_another_name and not self._is_alike:
            # Quite another name never replaces a person's own, by which they will look for their work.
            self.fill_in(self._person)
            self._frame.notice = _("This work keeps the name {name}.").format(name=quoted(self._name))
            return None
        return self._as_the_same_person(then) if then else None

    def on_someone_else(self, _value: str) -> Download | None:
        then = self._stop_waiting()
        return self._as_someone_else(then) if then else None

    def _as_the_same_person(self, then: _Then) -> Download | None:
        person = self._person
        if self._is_another_name and not self._is_alike and not self._frame.session.has_moved:
            # The id may be on the last person's work in other pages.
            return self._as_someone_else(then)
        # An empty name leaves the old one, by which the next person is asked whether the work is theirs.
        self._name = as_name(self._name) or person.label
        self._name_as(person)
        return then()

    def _as_someone_else(self, then: _Then) -> Download | None:
        later = later_work(self._people, self._person)
        part = partial(self._part_and_sign, self._frame.dialog, then, later)
        return None if self._asks_whose(later, part) else part([])

    def ask_before_not_me(self) -> bool:
        """Asks a newcomer about any steps that are not handed in, and says whether it did."""
        return self._asks_whose(LaterWork({}, []), self._part_and_ask_name)

    def _asks_whose(self, later: LaterWork, part: Callable[[list[DoubtfulStep]], Download | None]) -> bool:
        self._doubtful = doubtful_steps(self._people, self._person, KINDS, later)
        self._part = part
        if self._doubtful:
            self._frame.open("whose steps")
        return bool(self._doubtful)

    def on_my_steps(self, value: str) -> Download | None:
        """Takes the place of the first step that the newcomer did. With no place, they did none."""
        if self._frame.dialog != "whose steps" or self._part is None:
            return None
        return self._part(self._doubtful[whole_number(value) :] if value.isdecimal() else [])

    def _part_and_ask_name(self, claimed: list[DoubtfulStep]) -> None:
        frame = self._frame
        newcomer, is_whole = part_from(self._people, self._person, KINDS, LaterWork({}, []), claimed)
        frame.welcome(newcomer)
        frame.notice = "" if is_whole else MUST_REDO

    def _part_and_sign(
        self, dialog: str, then: _Then, later: LaterWork, claimed: list[DoubtfulStep]
    ) -> Download | None:
        frame = self._frame
        if as_code(self._code) == self._person.code:
            self._code = ""
        had_work = frame.session.has_moved
        frame.times_changed += 1
        newcomer, is_whole = part_from(self._people, self._person, KINDS, later, claimed)
        self._name_as(newcomer)
        if not is_whole or (had_work and not frame.session.has_moved):
            frame.open("")
            afresh = _("This page is your own now. Do the steps yourself, and then hand in.")
            frame.innermost.notice = afresh if is_whole else MUST_REDO
            return None
        frame.open(dialog)
        file = then()
        if any(late.number for _work, late in claimed):
            text = _("Only your own answers are yours. Go back to do the steps before them.")
            frame.innermost.notice = f"{frame.innermost.notice} {text}".strip()
        return file

    def _name_as(self, person: Student) -> None:
        """Stores the name and code. A code that was given here before brings back the work that has it."""
        frame = self._frame
        holder = self._people.with_code(self._code)
        if holder and holder.id != person.id:
            person = frame.work.join(holder, person)
        person = self._people.name(person, self._name, self._code)
        if person.id == self._person.id:
            frame.session.student = self._person._replace(label=person.label, code=person.code)
        else:
            frame.seat(person)

    def _handed_in(self) -> tuple[bytes, str]:
        """Returns the file, and a sentence about anything that is not in it."""
        first_ids = self._people.notes(self._person).first_ids
        content, left_out = all_work(self._frame.session.works, self._person, KINDS, first_ids)
        self._is_handed_in = True
        self._people.note_handing_in(self._person, self._people.lengths(self._person))
        text = ngettext(
            "{n} game or lesson could not go in. Tell your teacher.",
            "{n} games or lessons could not go in. Tell your teacher.",
            left_out,
        )
        return content, text.format(n=left_out) if left_out else ""

    def _save(self) -> Download:
        content, remark = self._handed_in()
        whose = for_a_file(self._person.label) or self._person.nickname
        name = f"{whose} {time.strftime('%Y-%m-%d')}.json"
        # No browser tells a page whether a file was saved, and one in a frame may drop it with no word.
        text = _(
            "Look for {name} in your downloads, and send it to your teacher. Not there? Use text instead."
        )
        self._frame.notice = f"{text.format(name=quoted(name))} {remark}".strip()
        return Download(name, content)

    def _show_text(self) -> None:
        content, remark = self._handed_in()
        self._frame.open("text")
        self._text = as_text(content)
        self._frame.notice = remark
