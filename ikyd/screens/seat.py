"""A student's screen in a class: it learns whose it is, and obeys a pause and the end of the class."""

from collections.abc import Callable

from ikyd.classroom.people import nickname_requests
from ikyd.classroom.people.roster import Roster, tokens_in
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Store
from ikyd.common.errors import IkydError
from ikyd.screens.nickname_request import ClaimScreen
from ikyd.screens.screen import Download, Screen, Standing


class SeatScreen(Screen):
    """`user` is given where one person has the store to themselves, as under JupyterHub.

    Until the page says whose it is, the activity stands as `unbegun` does.
    """

    template, wraps_child, is_live, child_actions = "seat", True, True, ("reclaim",)

    def __init__(
        self,
        title: str,
        store: Store,
        build: Callable[[Session], Screen],
        user: str = "",
        unbegun: Screen | None = None,
    ) -> None:
        super().__init__()
        self._unbegun = unbegun
        self.title, self._store, self._build, self._user = title, store, build, user
        self._cookie: str | None = None
        self._seated: tuple[Session, Screen] | None = None
        self._claiming: ClaimScreen | None = None
        self._version: object = None
        self._state, self._trouble = "waiting", ""

    def standing(self) -> Standing | None:
        activity = self._seated[1] if self._seated else self._unbegun
        return activity.standing() if activity else None

    def heartbeat(self, cookie: str) -> None:
        self._cookie = cookie
        if self._state == "trouble":
            self._version = None

    def refresh(self) -> bool:
        if self._cookie is None or self._state in ("over", "no cookie"):
            return False
        before = self._state
        try:
            if (version := self._store.version) == self._version:
                return False
            self._version = version
            has_changed = self._follow(self._cookie)
        except IkydError as error:
            self._state, self._trouble, has_changed = "trouble", str(error), False
        shown = {"working": self._seated and self._seated[1], "claiming": self._claiming}
        self.show(shown.get(self._state))
        return has_changed or self._state != before

    def act(self, do: str, value: str) -> Download | None:
        file = super().act(do, value)
        if self._claiming:
            self._version = None
            self.refresh()
        return file

    def on_reclaim(self, _value: str) -> None:
        if self._seated and not self._user:
            self._claiming = ClaimScreen(self._seated[0])

    def _follow(self, cookie: str) -> bool:
        if self._seated is None:
            if self._user:
                session = Session.alone(self._store, self._user)
            elif student := Roster(self._store).holder_of(tokens_in(cookie)):
                session = Session(self._store, student)
            else:
                self._state = "over" if cookie else "no cookie"
                return True
            self._seated = session, self._build(session)
            if session.student.id in dict(session.plan.claims) or nickname_requests.is_likely_back(
                session.roster, session.student
            ):
                self.on_reclaim("")
        session, inner = self._seated
        is_ours = session.is_still_ours()
        if is_ours and self._claiming and not self._claiming.is_done:
            self._state = "claiming"
            return self._claiming.refresh()
        self._claiming = None
        self._state = "over" if not is_ours else "paused" if session.plan.is_paused else "working"
        return self._state == "working" and inner.refresh()

    def names(self) -> dict[str, object]:
        student = self._seated[0].student if self._seated and not self._user else None
        return {
            "state": self._state,
            "student": None if self._claiming else student,
            "trouble": self._trouble,
            "is_at_home": self._state == "paused" and bool(self._store.setting("class apart")),
        }
