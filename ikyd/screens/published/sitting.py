"""A sitting is one person's time at a published page."""

from collections.abc import Sequence

from ikyd.classroom.homework.pages.work import PageWork
from ikyd.classroom.people.roster import Student
from ikyd.classroom.session import PROJECTED, Session
from ikyd.classroom.store.database import Store
from ikyd.common.translation import _
from ikyd.screens.published.asking import WhoIsAtThePage
from ikyd.screens.published.frame import PageFrame
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import Confirm, DisplayOptions, Page, Screen
from ikyd.teaching.library import Library

# Each dialog, and what takes the keyboard when it opens.
_FOCUS = {
    "naming": "own-name",
    "handing in": "own-name",
    "other name": "someone-else",
    "whose steps": "not-now",
    "text": "copy",
    "reopening": "not-now",
}


class SittingFrame(PageFrame):
    """This frame knows who is at the page and which dialog is open, and lets the next person take over.

    `stores` begins with the page's own store. `link` is an activity that the address asks for. Unless it
    `is_new_sitting`, whoever sat here last goes on with no question, as they do after a reload.
    """

    session: Session

    def __init__(
        self,
        stores: Sequence[Store],
        library: Library,
        keys: list[str],
        link: str = "",
        first: str = "",
        *,
        is_new_sitting: bool = False,
    ) -> None:
        super().__init__(library, keys, first)
        # The big screen reveals answers, so it is nobody's work.
        self.is_projected = link.startswith(PROJECTED)
        self.work = PageWork([Store()] if self.is_projected else stores, self.library, self.keys, KINDS)
        self.people = self.work.people
        self.dialog = ""
        # The link waits until it is known who is there.
        self._link = link.removeprefix(PROJECTED)
        # The browser covers its other tabs when the first goes up, and clears their stores with the second.
        self.times_changed = self.times_cleared = 0
        # The names of those who have work that is not handed in, in the browser's other pages.
        self.waiting_elsewhere: list[str] = []
        sitter = self.people.sitter
        if sitter and not is_new_sitting:
            self.seat(sitter)
        elif self.people.known():
            self.begin_sitting()
        else:
            self.seat(self.people.newcomer())

    @property
    def is_asking(self) -> bool:
        return isinstance(self.child, WhoIsAtThePage)

    def begin_sitting(self) -> None:
        """Asks who is there, if anyone has left anything here."""
        known = self.people.known()
        if known and not self.is_projected:
            self._ask_about(known[0])

    def _ask_about(self, person: Student | None) -> None:
        self.confirm = None
        self.open("")
        self.show(WhoIsAtThePage(self.work, self.titles(), person, self._on_answer))

    def _on_answer(self, person: Student | None) -> None:
        if person:
            self.seat(person)
        else:
            self.on_not_me("")

    def seat(self, person: Student) -> None:
        """Shows a person their own work."""
        self.people.seat(person)
        self.session = self.work.session(person)
        hands_in_as = "" if self.is_projected else str(person.token)
        display = DisplayOptions(may_project=self.is_projected, hands_in_as=hands_in_as)
        link, self._link = self._link, ""
        self.show_home(self.session, display, link)

    @property
    def innermost(self) -> Screen:
        """Returns this screen while a dialog is open, so that the dialog gets the files and the notices."""
        return self if self.dialog else super().innermost

    @property
    def is_covered(self) -> bool:
        return bool(self.dialog) or super().is_covered

    def allows(self, do: str) -> bool:
        return do == "licenses" or not (self.is_asking or self.is_projected)

    def page(self) -> Page:
        page = super().page()
        if self.dialog and not self.confirm:
            return page._replace(focus=_FOCUS[self.dialog], announcement=self.notice)
        return page

    def open(self, dialog: str) -> None:
        """Opens a dialog, or with "" closes the one that is open."""
        self.dialog = dialog
        self.notice = ""
        self.new_turn()

    def on_not_now(self, _value: str) -> None:
        self.open("")

    def on_not_me(self, _value: str) -> None:
        """Seats someone new. The last person's work stays in the store, for when they come back."""
        self.welcome(self.people.newcomer())

    def welcome(self, newcomer: Student) -> None:
        """Seats a newcomer, and asks their name."""
        self.times_changed += 1
        self.seat(newcomer)
        self.open("naming")

    def on_here_before(self, _value: str) -> None:
        self._ask_about(None)

    def on_next_person(self, _value: str) -> Confirm:
        def clear() -> None:
            self.people.forget_everyone()
            self.waiting_elsewhere = []
            self.times_changed += 1
            self.times_cleared += 1
            self.seat(self.people.newcomer())

        text = _("Everyone’s work will be gone from this browser, other homework too.")
        if names := dict.fromkeys([*self.people.not_handed_in(), *self.waiting_elsewhere]):
            warning = _("Not handed in yet: {names}. To keep that work, go back and press Not me.")
            text = f"{text} {warning.format(names=', '.join(names))}"
        return Confirm(_("Clear it for the next person?"), text, _("Yes, clear it"), clear)
