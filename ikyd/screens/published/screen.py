"""This is a published page that keeps its work in the browser, and from which a student hands it in."""

from functools import cached_property

from ikyd.classroom.homework.incoming import megabytes_for
from ikyd.classroom.people.roster import Student
from ikyd.screens.published.handing_in import HandingInPart
from ikyd.screens.published.reopening import NOT_WORK, reopen
from ikyd.screens.published.sitting import SittingFrame
from ikyd.screens.screen import Download


class PublishedScreen(SittingFrame):
    """This screen frames the home page with who is there, and the ways to hand work in and to reopen it."""

    template = "published_frame"
    child_actions = (
        *("not-me", "here-before", "next-person", "not-now", "reopen", "licenses"),
        *("my-name", "own-name", "own-code", "keep-name", "same-person", "someone-else", "my-steps"),
        *("hand-in", "save-work", "as-text"),
    )
    hears_from_insets = ("hand-in",)
    # This is true if the page was made for a course's system, and has not found one.
    lacks_its_course = False

    @cached_property
    def _handing_in(self) -> HandingInPart:
        return HandingInPart(self)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._handing_in

    def seat(self, person: Student) -> None:
        super().seat(person)
        self._handing_in.fill_in(self.session.student)

    def names(self) -> dict[str, object]:
        person = None if self.is_asking or self.is_projected else self.session.student
        is_naming = person is not None and self.dialog == "naming"
        return self._handing_in.names() | {
            "is_kept": self.is_kept or self.is_projected,
            "lacks_its_course": self.lacks_its_course and not self.is_projected,
            "is_at_home": self.is_at_home,
            "dialog": self.dialog,
            "person": person,
            "has_others": is_naming and any(one.id != self.session.student.id for one in self.people.known()),
        }

    def act(self, do: str, value: str) -> Download | None:
        """Takes over every Hand in button, since a lesson's own would save only that lesson."""
        if do != "hand-in":
            return super().act(do, value)
        if self.allows(do):
            self._handing_in.on_hand_in(value)
        return None

    def on_not_now(self, value: str) -> None:
        super().on_not_now(value)
        self._handing_in.fill_in(self.session.student)

    def on_not_me(self, value: str) -> None:
        # Whoever answers "Is this you?" has not been shown the work, so none of it is theirs.
        if self.is_asking or not self._handing_in.ask_before_not_me():
            super().on_not_me(value)

    def on_reopen(self, _value: str) -> None:
        self.open("reopening")

    def wants_file(self, name: str, size: int, count: int) -> bool:
        if size > megabytes_for(name) * 10**6:
            self.notice = NOT_WORK
            return False
        return self.dialog == "reopening"

    def receive(self, name: str, data: bytes) -> None:
        reopen(self, name, data)
