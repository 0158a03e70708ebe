"""On this screen, a student who has come back as someone new asks for their own nickname."""

from contextlib import suppress

from ikyd.classroom.people import nickname_requests
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import StoreError
from ikyd.common.translation import _
from ikyd.screens.screen import Screen, whole_number


class NicknameRequestScreen(Screen):
    title = _("Your nickname")
    template = "nickname_request"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._is_new = False
        self._claim = self._waiting_claim()
        if self._last_answer == "new":
            nickname_requests.note_answer(session.roster, session.student, "")

    @property
    def _last_answer(self) -> str:
        return nickname_requests.last_answer(self._session.roster, self._session.student)

    @property
    def is_done(self) -> bool:
        """Says whether the student has said that they are new, here or in another widget."""
        return self._is_new or self._last_answer == "new"

    def _waiting_claim(self) -> tuple[int, int] | None:
        """Returns the request that awaits the teacher, as this student's id and the id that they want."""
        for newcomer, wanted in nickname_requests.waiting(self._session.roster).items():
            if newcomer.id == self._session.student.id:
                return newcomer.id, wanted.id
        return None

    def refresh(self) -> bool:
        claim_before = self._claim
        self._claim = self._waiting_claim()
        if claim_before and not self._claim:
            if self._last_answer != "withdrawn":
                self.notice = _("Your teacher said no to that one.")
            self.new_turn()
        return True

    def names(self) -> dict[str, object]:
        roster = self._session.roster
        student = self._session.student
        wanted = [
            other for other in roster.students(student.class_id) if (student.id, other.id) == self._claim
        ]
        offered = sorted(nickname_requests.claimable(roster, student), key=lambda other: other.nickname)
        return {"offered": offered, "wanted": wanted[0] if wanted else None}

    def on_claim(self, value: str) -> None:
        wanted = whole_number(value)
        nickname_requests.ask(self._session.roster, self._session.student, wanted)
        self._claim = self._session.student.id, wanted
        self.new_turn()

    def on_unclaim(self, _value: str) -> None:
        roster = self._session.roster
        with roster.store.changing():
            nickname_requests.settle(roster, [self._claim] if self._claim else [], is_granted=False)
            nickname_requests.note_answer(roster, self._session.student, "withdrawn")
        self._claim = None
        self.new_turn()

    def on_newcomer(self, _value: str) -> None:
        """Goes on as someone new, unless a request is still waiting for the teacher."""
        if self._waiting_claim() is None:
            self._is_new = True
            with suppress(StoreError):  # A full disk must not trap a student on this screen.
                nickname_requests.note_answer(self._session.roster, self._session.student, "new")
