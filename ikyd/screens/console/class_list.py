"""On the class list screen, a teacher gives a class its students, and prints their sign-in cards."""

import re
from functools import partial

from ikyd.classroom.people import class_lists
from ikyd.classroom.people.class_lists import ListPreview
from ikyd.classroom.people.labels import card_details, distinct_labels
from ikyd.classroom.people.list_matching import described
from ikyd.classroom.people.names import name_key
from ikyd.classroom.people.roster import Class, Student
from ikyd.common.errors import IkydError, IllegalMove, within
from ikyd.common.translation import _
from ikyd.drawing.paper.sign_in_cards import sign_in_cards
from ikyd.files.tables.people.name_tables import MOST_LIST_MEGABYTES, MOST_STUDENTS
from ikyd.files.text import check_size
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.given_list import GivenList
from ikyd.screens.screen import Confirm, Download, Screen, whole_number

_PAPER_SETTING = "paper of cards"


class ClassListScreen(Screen):
    title = _("Class list")
    template = "console/class_list"

    def __init__(self, room: ClassState, class_id: int) -> None:
        super().__init__()
        self._room = room
        self._roster = room.roster
        self._class_id = class_id
        # The list that has been given and not yet saved, and its preview as the teacher last saw it.
        self._given: GivenList | None = None
        self._shown: ListPreview | None = None
        self._is_for_a_new_class = False
        self._new_class_name = self._typed_name = ""
        # The address that the teacher has typed for the cards, if they have typed one.
        self._typed_address: str | None = None
        # A box is emptied by giving it a new key, so these count what has been saved from each.
        self._lists_saved = self._names_added = 0

    @property
    def parts(self) -> tuple[object, ...]:
        return (self, self._given) if self._given else (self,)

    @property
    def _class(self) -> Class:
        if class_ := self._roster.class_with(self._class_id):
            return class_
        raise IllegalMove(_("That class has been deleted."))

    @property
    def _address(self) -> str:
        """Returns the address for the cards, which is empty if other devices can't reach any."""
        if self._typed_address is not None:
            return self._typed_address
        joining = self._room.joining
        return joining.typed if joining.is_open and not joining.is_offline else ""

    @property
    def _paper(self) -> str:
        return self._room.store.setting(_PAPER_SETTING) or "a4"

    def _preview(self, given: GivenList) -> ListPreview:
        class_id = None if self._is_for_a_new_class else self._class.id
        return class_lists.preview(self._roster, class_id, given.read(), given.answers)

    def names(self) -> dict[str, object]:
        fault = ""
        self._shown = None
        if self._given:
            try:
                self._shown = self._preview(self._given)
            except IkydError as error:
                fault = str(error)
        students = class_lists.listed_students(self._roster, self._class_id)
        return {
            "one": self._roster.class_with(self._class_id),
            "is_open": self._class_id == self._room.current.id,
            "students": students,
            "labels": distinct_labels(students),
            "given": self._given,
            "preview": self._shown,
            "fault": fault,
            "described": described,
            "is_for_a_new_class": self._is_for_a_new_class,
            "new_class_name": self._new_class_name,
            "address": self._address,
            "paper": self._paper,
            "lists_saved": self._lists_saved,
            "names_added": self._names_added,
            "most_students": MOST_STUDENTS,
            "most_megabytes": MOST_LIST_MEGABYTES,
        }

    def wants_file(self, name: str, size: int, count: int) -> bool:
        try:
            with within(name.lstrip("/")):
                check_size(size, MOST_LIST_MEGABYTES)
        except IkydError as error:
            self.notice = str(error)
            return False
        return not self.confirm

    def receive(self, name: str, data: bytes) -> None:
        self.notice = ""
        self._given = GivenList(name.lstrip("/"), data)
        self.new_turn("preview")

    def on_list_for(self, value: str) -> None:
        self._is_for_a_new_class = value == "new"

    def on_new_class_name(self, name: str) -> None:
        self._new_class_name = name

    def on_drop_list(self, _value: str) -> None:
        self._given = None
        self.new_turn()

    def on_save_list(self, _value: str) -> None:
        if not self._given:
            return
        with self._room.store.changing():
            planned = self._preview(self._given)
            if not self._shown or planned.outcome != self._shown.outcome:
                raise IllegalMove(_("The class has just changed. Check the list again, and then save it."))
            is_new = self._is_for_a_new_class
            class_ = class_lists.new_class(self._roster, self._new_class_name) if is_new else self._class
            class_lists.save_list(self._roster, class_.id, self._given.read(), self._given.answers)
        self._class_id = class_.id
        self._given = None
        self._is_for_a_new_class = False
        self._new_class_name = ""
        self._lists_saved += 1
        self.notice = _("The list of {name} is saved.").format(name=class_.title)
        self.new_turn()

    def on_student_name(self, name: str) -> None:
        self._typed_name = name

    def on_add_student(self, _value: str) -> Confirm | None:
        """Adds the student whose name was typed. It asks first if the list has that name already."""
        name = self._typed_name
        for student in class_lists.listed_students(self._roster, self._class.id):
            if name.strip() and name_key(student.label) == name_key(name):
                title = _("Add another {name}?").format(name=student.label)
                text = _("The list has that name already. Each will have their own code, nickname and work.")
                return Confirm(title, text, _("Yes, add another"), partial(self._add, name))
        self._add(name)
        return None

    def _add(self, name: str) -> None:
        student = class_lists.add_by_hand(self._roster, self._class.id, name)
        self._typed_name = ""
        self._names_added += 1
        self.notice = _("{name} is on the list, with the code {code}.").format(
            name=student.name, code=student.code
        )
        self.new_turn("student-name")

    def _student(self, number: str) -> Student:
        for student in class_lists.listed_students(self._roster, self._class_id):
            if student.id == whole_number(number):
                return student
        raise IllegalMove(_("That student is no longer in this class."))

    def _label(self, student: Student) -> str:
        return distinct_labels(class_lists.listed_students(self._roster, self._class_id))[student.id]

    def on_new_code(self, number: str) -> Confirm:
        title = _("Give {name} a new code?").format(name=self._label(self._student(number)))
        text = _(
            "Their old card will stop working, and homework that has the old code will no longer be matched "
            "by it. They keep all their work."
        )
        return Confirm(title, text, _("Yes, give a new code"), partial(self._give_new_code, number))

    def _give_new_code(self, number: str) -> None:
        student = self._roster.give_new_code(self._student(number).id)
        self.notice = _("The new code of {name} is {code}.").format(
            name=self._label(student), code=student.code
        )

    def on_card_address(self, address: str) -> None:
        self._typed_address = address

    def on_card_paper(self, paper: str) -> None:
        self._room.store.remember(_PAPER_SETTING, "letter" if paper == "letter" else "a4")

    def on_cards(self, number: str) -> Download:
        """Makes the card of the student with this id, or with no id the cards of the whole list."""
        class_ = self._class
        listed = class_lists.listed_students(self._roster, class_.id)
        students = [self._student(number)] if number else listed
        cards = sign_in_cards(
            class_.title, students, self._address, self._paper, details=card_details(listed)
        )
        self.notice = cards.remark
        name = _("{name} sign-in").format(name=self._label(students[0]) if number else class_.title)
        return Download(re.sub(r"[^\w-]+", " ", name).strip() + ".pdf", cards.pdf)
