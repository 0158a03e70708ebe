"""Where a student who has come back as someone new asks for their own nickname."""

from ikyd.classroom.people import nickname_requests
from ikyd.classroom.session import Session
from ikyd.common.translation import _
from ikyd.screens.screen import Screen, whole_number


class ClaimScreen(Screen):
    title, template = _("Your nickname"), "claim"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.is_done = session, False
        self._claim = self._standing()

    def _standing(self) -> tuple[int, int] | None:
        return next((pair for pair in self._session.plan.claims if pair[0] == self._session.student.id), None)

    def refresh(self) -> bool:
        before, self._claim = self._claim, self._standing()
        if before and not self._claim:
            self.notice = _("Your teacher said no to that one.")
            self.new_turn()
        return True

    def names(self) -> dict[str, object]:
        roster, student = self._session.roster, self._session.student
        wanted = [one for one in roster.students(student.class_id) if (student.id, one.id) == self._claim]
        offered = sorted(nickname_requests.claimable(roster, student), key=lambda one: one.nickname)
        return {"offered": offered, "wanted": wanted[0] if wanted else None}

    def on_claim(self, value: str) -> None:
        nickname_requests.ask(self._session.roster, self._session.student, wanted := whole_number(value))
        self._claim = self._session.student.id, wanted
        self.new_turn()

    def on_unclaim(self, _value: str) -> None:
        nickname_requests.settle(self._session.roster, [self._claim] if self._claim else [], is_granted=False)
        self._claim = None
        self.new_turn()

    def on_newcomer(self, _value: str) -> None:
        self.is_done = self._claim is None
