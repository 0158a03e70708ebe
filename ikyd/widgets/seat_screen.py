"""A student's screen in a class: it learns whose it is, and obeys a pause and the end of the class."""

import os
from collections.abc import Callable
from pathlib import Path

from ikyd.classroom.desk import Desk
from ikyd.classroom.roll import Roll, tokens_in
from ikyd.classroom.store import FILE_NAME, STORE, Store
from ikyd.drawing.pages import page
from ikyd.files.places import usual_folder
from ikyd.logic.errors import IkydError
from ikyd.widgets.screen import Following, Page

Build = Callable[[Desk], Following]


class SeatScreen:
    """`user` is given where one person has the store to themselves, as under JupyterHub."""

    def __init__(self, title: str, store: Store, build: Build, user: str = "") -> None:
        self.title, self._store, self._build, self._user = title, store, build, user
        self._cookie: str | None = None
        self._sitting: tuple[Desk, Following] | None = None
        self._version: object = None
        self._state, self._trouble = "waiting", ""

    def greet(self, cookie: str) -> None:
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
        return has_changed or self._state != before

    def _follow(self, cookie: str) -> bool:
        if self._sitting is None:
            if self._user:
                desk = Desk.alone(self._store, self._user)
            elif student := Roll(self._store).holder_of(tokens_in(cookie)):
                desk = Desk(self._store, student)
            else:
                self._state = "over" if cookie else "no cookie"
                return True
            self._sitting = desk, self._build(desk)
        desk, inner = self._sitting
        self._state = "over" if not desk.is_still_ours() else "paused" if desk.plan.is_paused else "working"
        return self._state == "working" and inner.refresh()

    def page(self) -> Page:
        desk, screen = self._sitting or (None, None)
        inner = screen.page() if screen and self._state == "working" else None
        html = page(
            "seat",
            state=self._state,
            student=desk.student if desk and not self._user else None,
            inner=inner and inner.html,
            trouble=self._trouble,
        )
        return inner._replace(html=html) if inner else Page(html, self._state)

    def act(self, do: str, value: str) -> None:
        if self._sitting and self._state == "working":
            self._sitting[1].act(do, value)


def seat(title: str, build: Build) -> SeatScreen | None:
    """A screen that keeps its work, if this kernel belongs to a served page. In JupyterLab none does."""
    if path := os.environ.get(STORE):
        return SeatScreen(title, Store(Path(path)), build)
    if (user := os.environ.get("JUPYTERHUB_USER")) and "VOILA_KERNEL_ID" in os.environ:
        return SeatScreen(title, Store(usual_folder() / FILE_NAME), build, f"hub {user}")
    return None
