"""A page that has work asks who is there, before it shows any of that work."""

from collections.abc import Callable, Mapping

from ikyd.classroom.homework.pages.work import PageWork, key_of
from ikyd.classroom.people.codes import MOST_TYPED_CODE, as_code
from ikyd.classroom.people.last_here import last_here
from ikyd.classroom.people.roster import Student
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.screens.screen import Screen, whole_number

_MOST_TITLES = 3


class WhoIsAtThePage(Screen):
    """This screen asks about one person, or with none lists everyone who has work here.

    It calls `then` with the person who is there, or with None for someone new.
    """

    template = "published_who"

    def __init__(
        self,
        work: PageWork,
        titles: Mapping[str, str],
        person: Student | None,
        then: Callable[[Student | None], None],
    ) -> None:
        super().__init__()
        self._work, self._all_titles, self._then = work, titles, then
        self._asked = person
        # Once someone has said who they are, they are asked about work that may be theirs from other pages.
        self._found: Student | None = None
        # This is what has been typed, while namesakes are being told apart by their codes.
        self._code: str | None = None

    def _titles(self, person: Student) -> list[str]:
        """Returns the titles of the person's latest activities, which help where there is no name."""
        keys = dict.fromkeys(key_of(work.activity) for work in reversed(self._work.people.works_of(person)))
        return [self._all_titles[key] for key in keys if key in self._all_titles][:_MOST_TITLES]

    def names(self) -> dict[str, object]:
        people = self._work.people.known()
        return {
            "person": self._asked,
            "titles": {one.id: self._titles(one) for one in ([self._asked] if self._asked else people)},
            "when": {number: last_here(made) for number, made in self._work.people.last_moves().items()},
            "code": self._code,
            "most_code": MOST_TYPED_CODE,
            "is_another": self._found is not None,
            "people": people,
        }

    def on_this_person(self, value: str) -> None:
        for person in self._work.people.known():
            if person.id == whole_number(value) and self._asked is None:
                self._asked = person
                self.new_turn()

    def on_its_me(self, _value: str) -> None:
        if self._asked is None:
            return
        if self._found is None:
            has_rival = any(other.code for other in self._work.people.namesakes_of(self._asked))
            if self._asked.code and has_rival:
                self._code = ""
                self.new_turn("card-code")
            else:
                self._go_on_as(self._asked)
            return
        # The id that the teacher may have seen already is the one to keep.
        one, other = self._found, self._asked
        if self._work.people.notes(other).handed_in and not self._work.people.notes(one).handed_in:
            one, other = other, one
        self._go_on_as(self._work.join(one, other))

    def on_card_code(self, value: str) -> None:
        if self._code is not None:
            self._code = value[:MOST_TYPED_CODE]

    def on_check_code(self, _value: str) -> None:
        """Goes on as whichever namesake has the typed code."""
        if self._asked is None or self._code is None:
            return
        for person in (self._asked, *self._work.people.namesakes_of(self._asked)):
            if person.code and person.code == as_code(self._code):
                self._go_on_as(person)
                return
        raise IkydError(_("No work here has that name and code. Look at your card again."))

    def on_no_card(self, _value: str) -> None:
        """Takes the child's word, since a lost or replaced card must not lock them out of their work."""
        if self._asked and self._code is not None:
            self._go_on_as(self._asked)

    def on_not_me(self, _value: str) -> None:
        if self._found and self._asked:
            self._work.people.note_strangers(self._found, self._asked)
            self._go_on_as(self._found)
        else:
            self._then(None)

    def _go_on_as(self, person: Student) -> None:
        self._code = None
        others = self._work.people.may_also_be(person)
        if not others:
            self._then(person)
            return
        self._found, self._asked = person, others[0]
        self.new_turn()
